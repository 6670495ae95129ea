#include "props/generate/shrink.h"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace plumbline {
namespace {

using Edits = std::vector<Choices>;
using ChoiceView = std::span<const std::uint64_t>;

// Edits that pair choices cost the square of the tape's length, so they wait until it is this short.
constexpr std::size_t short_tape = 96;

ChoiceView part(const Recording& tape, std::size_t begin, std::size_t end) {
  return ChoiceView(tape.choices).subspan(begin, end - begin);
}

Choices spliced(const Recording& tape, std::size_t begin, std::size_t end, ChoiceView replacement = {}) {
  Choices out(tape.choices.size() - (end - begin) + replacement.size());
  auto next = std::ranges::copy(part(tape, 0, begin), out.begin()).out;
  next = std::ranges::copy(replacement, next).out;
  std::ranges::copy(part(tape, end, tape.choices.size()), next);
  return out;
}

// The span at `index` and the siblings that follow it directly.
std::vector<Span> siblings_from(const Recording& tape, std::size_t index) {
  std::vector<Span> siblings{tape.spans[index]};
  for (const Span& span : std::span(tape.spans).subspan(index + 1)) {
    if (span.depth > siblings[0].depth) continue;
    if (span.depth < siblings[0].depth || span.begin != siblings.back().end) break;
    siblings.push_back(span);
  }
  return siblings;
}

// Deletes a span along with ever fewer of its siblings, so that a long list goes in a few steps.
Edits delete_spans(const Recording& tape, std::size_t index) {
  const std::vector<Span> siblings = siblings_from(tape, index);
  Edits edits;
  // The last sibling is usually the flag that ends the list.
  for (std::size_t count = std::max<std::size_t>(siblings.size() - 1, 1); count > 0; count /= 2) {
    edits.push_back(spliced(tape, siblings[0].begin, siblings[count - 1].end));
  }
  return edits;
}

Edits zero_span(const Recording& tape, std::size_t index) {
  const Span span = tape.spans[index];
  if (span.end - span.begin < 2) return {};
  Choices zeros(span.end - span.begin);
  Edits edits{spliced(tape, span.begin, span.end, std::array<std::uint64_t, 1>{}),
              spliced(tape, span.begin, span.end, zeros)};
  // Keeping the first choice keeps an element in its list.
  zeros[0] = tape.choices[span.begin];
  edits.push_back(spliced(tape, span.begin, span.end, zeros));
  return edits;
}

// Replaces a span by one of its descendants, or by all the elements of a list inside it.
Edits hoist_descendants(const Recording& tape, std::size_t index) {
  constexpr std::size_t most_edits = 64;
  const Span outer = tape.spans[index];
  Edits edits;
  for (std::size_t inner = index + 1; inner < tape.spans.size() && edits.size() < most_edits; ++inner) {
    const Span span = tape.spans[inner];
    if (span.depth <= outer.depth) break;
    if (span.end - span.begin < 2) continue;
    edits.push_back(spliced(tape, outer.begin, outer.end, part(tape, span.begin, span.end)));
    if (tape.spans[inner - 1].depth >= span.depth) continue;
    const std::vector<Span> children = siblings_from(tape, inner);
    if (children.size() > 2) {
      edits.push_back(spliced(tape, outer.begin, outer.end, part(tape, span.begin, children.back().begin)));
    }
  }
  return edits;
}

// Taking off each power of two in turn is a binary search that also keeps the sign of a ranked integer.
Edits lower_choice(const Recording& tape, std::size_t index) {
  const std::uint64_t choice = tape.choices[index];
  Edits edits;
  const auto offer = [&](std::uint64_t lower) {
    if (lower < choice) edits.push_back(spliced(tape, index, index + 1, std::array{lower}));
  };
  for (const std::uint64_t lowest : {0, 1, 2, 3, 4}) offer(lowest);
  if (choice > 0xff) offer(choice >> (std::bit_width(choice) / 2) << 1 | (choice & 1));
  for (std::uint64_t step = std::bit_floor(choice); step > 0; step /= 2) offer(choice - step);
  return edits;
}

// A lower choice often takes a branch that reads fewer choices, which then have to go as well.
Edits lower_and_delete(const Recording& tape, std::size_t index) {
  if (tape.choices.size() > short_tape) return {};
  const std::uint64_t choice = tape.choices[index];
  Edits edits;
  for (std::size_t end = index + 1; end <= std::min(index + 5, tape.choices.size()); ++end) {
    if (end <= index + 2) edits.push_back(spliced(tape, index, end));
    if (choice == 0 || end == index + 1) continue;
    edits.push_back(spliced(tape, index, end, std::array<std::uint64_t, 1>{}));
    if (choice > 1) edits.push_back(spliced(tape, index, end, std::array{choice - 1}));
  }
  return edits;
}

// For values that must stay equal, a fixed distance apart, or at a fixed sum.
Edits lower_pair(const Recording& tape, std::size_t first) {
  const Choices& choices = tape.choices;
  if (choices.size() > short_tape || choices[first] == 0) return {};
  Edits edits;
  const auto offer = [&](std::size_t second, std::uint64_t off_first, std::uint64_t off_second) {
    edits.push_back(choices);
    edits.back()[first] -= off_first;
    edits.back()[second] -= off_second;
  };
  for (std::size_t second = first + 1; second < choices.size(); ++second) {
    const std::uint64_t room = std::min(choices[first], choices[second]);
    if (room == 0) continue;
    offer(second, choices[first], choices[second]);
    for (const std::uint64_t step : {room, room / 4 * 2, std::uint64_t{2}, std::uint64_t{1}}) {
      if (step > 0 && step <= room) offer(second, step, step);
    }
    if (second <= first + 4) offer(second, choices[first], 0 - choices[first]);
  }
  return edits;
}

struct Pass {
  bool is_over_spans;
  Edits (*edits)(const Recording& tape, std::size_t index);
  // A pass that can take off just 1 would count a large choice down, where another would halve it.
  bool repeats = true;

  std::size_t size(const Recording& tape) const {
    return is_over_spans ? tape.spans.size() : tape.choices.size();
  }
};

constexpr std::array<Pass, 6> passes{{{true, delete_spans},
                                      {true, hoist_descendants},
                                      {true, zero_span},
                                      {false, lower_choice},
                                      {false, lower_and_delete, false},
                                      {false, lower_pair, false}}};

std::uint64_t fingerprint(const Choices& choices) {
  std::uint64_t hash = 0;
  for (const std::uint64_t choice : choices) hash = mix(hash, choice);
  return hash;
}

}  // namespace

bool is_simpler(const Choices& a, const Choices& b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

std::size_t count_edit_groups(const Recording& recording) {
  std::size_t count = 0;
  for (const Pass& pass : passes) count += pass.size(recording);
  return count;
}

std::vector<Choices> edit_group(const Recording& recording, std::size_t index) {
  for (const Pass& pass : passes) {
    if (index < pass.size(recording)) return pass.edits(recording, index);
    index -= pass.size(recording);
  }
  return {};
}

Recording shrink(Recording failing, const Attempt& attempt, const std::function<bool()>& may_go_on) {
  std::unordered_set<std::uint64_t> tried;
  const auto improve = [&](const Pass& pass, std::size_t index) {
    for (Choices& candidate : pass.edits(failing, index)) {
      if (!is_simpler(candidate, failing.choices) || !tried.insert(fingerprint(candidate)).second) continue;
      if (!may_go_on()) return false;
      if (auto better = attempt(std::move(candidate), failing.choices)) {
        failing = std::move(*better);
        return true;
      }
    }
    return false;
  };
  for (bool improved = true; improved;) {
    improved = false;
    for (const Pass& pass : passes) {
      for (std::size_t index = 0; index < pass.size(failing) && may_go_on(); ++index) {
        while (index < pass.size(failing) && improve(pass, index)) {
          improved = true;
          if (!pass.repeats) break;
        }
      }
    }
  }
  return failing;
}

}  // namespace plumbline
