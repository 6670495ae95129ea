// Any text as a saved case and as a baseline, both of which people edit.
#include "fuzz/harness/check_targets.h"
#include "fuzz/harness/proportion.h"
#include "fuzz/mutators/json.h"
#include "props/gate/baseline.h"
#include "props/json/text.h"

namespace plumbline::fuzz {
namespace {

constexpr std::size_t most_repeats = 64;
// Repeats may nest, which these targets allow two deep.
constexpr Allowance for_reading{.for_each_byte = 4 * most_repeats * most_repeats, .spare = 1 << 20};

// How many times over a document's shorthand repeats a part of it.
double expansion_of(const Value& value) {
  double most = 1;
  if (value.is(Value::Kind::array)) {
    for (const Value& element : value.array()) most = std::max(most, expansion_of(element));
  } else if (value.is(Value::Kind::object)) {
    double repeats = 1;
    for (const auto& [key, member] : value.object()) {
      const bool is_number = member.is(Value::Kind::integer) || member.is(Value::Kind::real);
      if (key == "repeat" && is_number) repeats = std::max(repeats, member.real());
      most = std::max(most, expansion_of(member));
    }
    most *= repeats;
  }
  return most;
}

// A short case may stand for a whole map, up to a limit that has tests of its own. That is not for here.
bool is_meant_to_expand(ByteView input) {
  const std::string_view text = text_of(input);
  try {
    return expansion_of(parse_json(text.substr(std::min(text.find('{'), text.size())))) > most_repeats;
  } catch (const ShapeError&) {
    return false;
  }
}

template <typename Read, typename Write>
void require_round_trip(const std::string& what, ByteView input, Read read, Write write) {
  if (is_meant_to_expand(input)) return;
  const auto parsed = in_proportion("reading " + what, input, for_reading, [&] {
    std::optional<decltype(read(""))> result;
    try {
      result = read(text_of(input));
    } catch (const std::runtime_error& error) {
      require(*error.what() != '\0', what + " is refused with no reason");
    }
    return result;
  });
  require(!parsed || read(write(*parsed)) == *parsed, what + " does not read the same once written");
}

SavedCase read_case(std::string_view text) {
  SavedCase saved = saved_case_from(parse_document(text, case_format));
  require_well_formed(saved);
  return saved;
}

std::string case_text(const SavedCase& saved) { return to_json(to_value(saved)); }

SavedCase any_case(Tape& tape) {
  const Check& check = *tape.pick(tape_checks());
  SavedCase saved{check.id, case_from(check, tape)};
  saved.test_case.calls.resize(std::min<std::size_t>(saved.test_case.calls.size(), 3));
  if (tape.chance(20)) saved.earlier = {saved.test_case.calls.front()};
  if (tape.chance(50)) saved.note = "a note";
  return saved;
}

Bytes any_baseline(Tape& tape) {
  Baseline baseline;
  tape.repeat({0, 2, 3}, [&] { baseline.push_back({any_case(tape), "a comment"}); });
  return to_bytes(to_json(parse_json(to_text(baseline))));
}

std::vector<std::string> dictionary() {
  return json_dictionary({"format", "check", "note", "earlier", "common", "calls", "given", "op", "args",
                          "path", "file", "contents", "repeat", "each", "bytes", "known_failures",
                          "counterexample", "comment"});
}

const Registration of_cases([] {
  return Target{
      .name = "gate-case",
      .statement = "A saved case is refused with a reason, or reads the same once written.",
      .run = [](ByteView input) { require_round_trip("a case", input, read_case, case_text); },
      .seed = [](Tape& tape) { return to_bytes(case_text(any_case(tape))); },
      .dictionary = dictionary(),
      .mutate = mutate_json,
      .seed_count = 96,
  };
});

const Registration of_baselines([] {
  return Target{
      .name = "gate-baseline",
      .statement = "A baseline is refused with a reason, or reads the same once written.",
      .run = [](ByteView input) { require_round_trip("a baseline", input, parse_baseline, to_text); },
      .seed = any_baseline,
      .dictionary = dictionary(),
      .mutate = mutate_json,
  };
});

}  // namespace
}  // namespace plumbline::fuzz
