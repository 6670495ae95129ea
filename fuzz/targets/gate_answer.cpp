// Any answer at all from a subject, through a judge and into a report. The input is a check's id, a seed for
// its case, and the answers, as a JSON array. The core answers the calls that it leaves out.
#include "fuzz/harness/check_targets.h"
#include "fuzz/mutators/json.h"
#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/gate/report/explanation.h"
#include "props/json/shape.h"
#include "props/json/text.h"

namespace plumbline::fuzz {
namespace {

constexpr std::size_t most_answers = 4;

Trial trial_by_the_core(const Check& check, std::int64_t seed) {
  Tape tape = Tape::from_seed(seed);
  Trial trial{.saved = {check.id, case_from(check, tape)}};
  for (const Call& call : trial.saved.test_case.calls) trial.replies.push_back(subject().answer(call));
  return trial;
}

std::optional<Trial> trial_in(ByteView input) {
  const Check* check = nullptr;
  std::int64_t seed = 0;
  Array answers;
  try {
    const Value parts = parse_json(text_of(input));
    check = &check_named(parts[0].string());
    seed = parts[1].integer();
    answers = parts[2].array();
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  static const std::vector<const Check*> checks = tape_checks();
  if (std::ranges::count(checks, check) == 0) return std::nullopt;
  Trial trial = trial_by_the_core(*check, seed);
  std::copy_n(answers.begin(), std::min(answers.size(), trial.replies.size()), trial.replies.begin());
  return trial;
}

void require_guesses_fit(const Trait& trait, const Trial& trial) {
  Array guesses;
  try {
    guesses = trait.guesses(trial.saved.test_case, trial.replies);
  } catch (const ShapeError&) {
    return;  // An answer of the wrong shape suggests nothing.
  }
  for (const Value& guess : guesses) {
    try {
      shape::require(trait.shape, guess);
    } catch (const ShapeError& error) {
      throw Finding{"a guess at " + trait.name + " could not be declared", error.what()};
    }
  }
}

void run(ByteView input) {
  std::optional<Trial> trial = trial_in(input);
  const Claims& claims = subject().claims;
  if (!trial || exclusion(trial->saved.test_case, claims)) return;
  const Check& check = check_named(trial->saved.check);
  trial->verdict = judge(check, trial->saved.test_case, trial->replies, claims);
  if (!trial->verdict.failed()) return;
  require(!trial->verdict.message.empty(), "a failure has no message");
  require(trial->verdict.call < trial->replies.size(), "a failure is laid to no call");
  for (const Trait& trait : domain_of(check).traits) require_guesses_fit(trait, *trial);
  const Object traits = explaining_traits(check, trial->saved.test_case, trial->replies, claims);
  const CheckResult result{.check = &check,
                           .status = Status::failed,
                           .failure = Failure{.trial = *trial, .explaining_traits = traits}};
  const std::string report = rows_as_text(explain({&result}, {}));
  require(printable(report) == report, "a subject's text reaches a report unescaped");
}

Bytes seed(Tape& tape) {
  const Check& check = *tape.pick(tape_checks());
  const int case_seed = tape.integer(0, 999);
  std::vector<Reply> replies = trial_by_the_core(check, case_seed).replies;
  replies.resize(std::min(replies.size(), most_answers));
  return to_bytes(to_json(array({check.id, case_seed, array_of(replies, std::mem_fn(&Reply::value))})));
}

Bytes mutate(Tape& tape, ByteView input) {
  try {
    const Value parts = parse_json(text_of(input));
    const Bytes answers = mutate_json(tape, bytes_of(to_json(parts[2])));
    return to_bytes(to_json(array({parts[0], parts[1], parse_json(text_of(answers))})));
  } catch (const ShapeError&) {
    return seed(tape);
  }
}

const Registration registration([] {
  return Target{
      .name = "gate-answer",
      .statement =
          "Whatever a subject answers, the gate reaches a verdict and explains it in printable text.",
      .run = run,
      .seed = seed,
      .dictionary = json_dictionary({"x", "y", "cell", "color", "type", "root", "fields", "label", "value"}),
      .mutate = mutate,
      .seed_count = tape_checks().size(),
  };
});

}  // namespace
}  // namespace plumbline::fuzz
