#include "props/generate/tape.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace plumbline {
namespace {

// Numbers the values of a range by their distance from the one nearest zero: 0, 1, -1, 2, -2, and on
// along the longer side once the shorter has run out.
class Ranking {
 public:
  Ranking(std::int64_t least, std::int64_t most)
      : origin_(static_cast<std::uint64_t>(std::clamp<std::int64_t>(0, least, most))),
        above_(static_cast<std::uint64_t>(most) - origin_),
        below_(origin_ - static_cast<std::uint64_t>(least)),
        paired_(std::min(above_, below_)) {}

  std::uint64_t last_rank() const { return above_ + below_; }

  std::int64_t value(std::uint64_t rank) const {
    const bool is_paired = rank <= 2 * paired_;
    const std::uint64_t distance = is_paired ? (rank + 1) / 2 : rank - paired_;
    const bool is_above = is_paired ? rank % 2 == 1 : above_ > below_;
    return static_cast<std::int64_t>(is_above ? origin_ + distance : origin_ - distance);
  }

  // The rank of the value `distance` from the origin on one side, or of that side's end.
  std::uint64_t rank(bool above, std::uint64_t distance) const {
    distance = std::min(distance, above ? above_ : below_);
    if (distance > paired_) return distance + paired_;
    return 2 * distance - (above && distance > 0 ? 1 : 0);
  }

  std::uint64_t reach(bool above) const { return above ? above_ : below_; }

 private:
  std::uint64_t origin_, above_, below_, paired_;
};

}  // namespace

// The finalizer of SplitMix64.
std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
  std::uint64_t bits = a + (b + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

std::uint64_t fnv1a(ByteView bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

Tape::Tape(Source source) : source_(source) {
  recording_.choices.reserve(64);
  recording_.spans.reserve(16);
}

Tape Tape::from_seed(std::uint64_t seed) {
  Tape tape(Source::seed);
  tape.state_ = mix(seed, 0);
  return tape;
}

Tape Tape::from_choices(Choices choices) {
  Tape tape(Source::choices);
  tape.replayed_ = std::move(choices);
  return tape;
}

Tape Tape::from_bytes(ByteView bytes) {
  Tape tape(Source::bytes);
  tape.bytes_ = bytes;
  return tape;
}

// A fuzzer's bytes stand in for the random numbers, not for the choices, so they keep a generator's aim.
std::uint64_t Tape::entropy(std::uint64_t most) {
  std::uint64_t bits = 0;
  if (source_ == Source::seed) {
    bits = mix(state_ += 0x9e3779b97f4a7c15, 0);
  } else {
    const std::size_t size = std::min<std::size_t>((std::bit_width(most) + 7) / 8, bytes_.size());
    for (std::size_t i = 0; i < size; ++i) bits |= std::uint64_t{bytes_[i]} << (8 * i);
    bytes_ = bytes_.subspan(size);
  }
  return most == UINT64_MAX ? bits : bits % (most + 1);
}

// Records the outcome and not the random bits behind it, so that a lower choice is a simpler value.
template <typename Sample>
std::uint64_t Tape::choose(std::uint64_t most, Sample sample) {
  const std::size_t position = recording_.choices.size();
  std::uint64_t choice = 0;
  if (source_ != Source::choices) {
    choice = sample();
  } else if (position < replayed_.size()) {
    choice = replayed_[position];
  }
  return recording_.choices.emplace_back(std::min(choice, most));
}

std::uint64_t Tape::draw(std::uint64_t most) {
  return choose(most, [&] { return entropy(most); });
}

bool Tape::chance(int percent) { return weighted({100 - percent, percent}) == 1; }

std::size_t Tape::weighted(std::initializer_list<int> weights) {
  const auto* const weight = weights.begin();
  std::size_t index = choose(weights.size() - 1, [&] {
    auto ticket = static_cast<int>(entropy(std::accumulate(weights.begin(), weights.end(), 0) - 1));
    std::size_t winner = 0;
    while (ticket >= weight[winner]) ticket -= weight[winner++];
    return winner;
  });
  // An option of weight 0 is ruled out, even for the shrinker.
  while (weight[index] == 0) index = (index + 1) % weights.size();
  return index;
}

std::int64_t Tape::between(std::int64_t least, std::int64_t most, Favor favor) {
  if (least > most) throw std::logic_error("a generator drew from an empty range");
  const Ranking ranking(least, most);
  const std::uint64_t last = ranking.last_rank();
  const auto below_bits = [&](std::uint64_t bits) { return entropy(std::min(last, ~(UINT64_MAX << bits))); };
  const auto any_width = [&] { return entropy(std::min<std::uint64_t>(std::bit_width(last), 63)); };
  const auto small = [&] { return below_bits(entropy(15) == 15 ? any_width() : 2 + entropy(2)); };
  const auto edge = [&]() -> std::uint64_t {
    const std::uint64_t kind = entropy(7);
    if (kind < 3) return small();
    if (kind == 7) return entropy(1) == 0 ? below_bits(any_width()) : entropy(last);
    const bool above = ranking.reach(false) == 0 || (ranking.reach(true) > 0 && entropy(1) == 0);
    const std::uint64_t reach = ranking.reach(above);
    if (kind < 5) return ranking.rank(above, reach - std::min(reach, entropy(1) * entropy(4)));
    // Widths of whole bytes, and one bit short of them, are where integer types end.
    const std::uint64_t width = any_width();
    const std::uint64_t bit = kind == 5 ? width : std::min<std::uint64_t>((width | 7) + entropy(1), 63);
    return ranking.rank(above, (std::uint64_t{1} << bit) - 1 + entropy(2));
  };
  return ranking.value(choose(last, [&] {
    return favor == Favor::nothing ? entropy(last) : favor == Favor::small ? small() : edge();
  }));
}

// The flag is recorded even where it is forced, so that deleting an element never shifts the others.
bool Tape::goes_on(Count count, std::size_t done) {
  const bool is_forced = done < count.least || done >= count.most;
  const std::size_t extra = count.usual > count.least ? count.usual - count.least : 1;
  const bool flag = choose(is_forced ? 0 : 1, [&] { return is_forced ? 0 : entropy(extra); }) == 1;
  if (done < count.least) recording_.choices.back() = 1;
  return done < count.least || flag;
}

Tape::Scope::Scope(Tape& tape) : tape_(tape), index_(tape.recording_.spans.size()) {
  tape.recording_.spans.push_back({.begin = tape.recording_.choices.size(), .depth = tape.depth_++});
}

Tape::Scope::~Scope() {
  --tape_.depth_;
  tape_.recording_.spans[index_].end = tape_.recording_.choices.size();
}

}  // namespace plumbline
