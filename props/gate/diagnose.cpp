#include "props/gate/diagnose.h"

#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/gate/interrupt.h"
#include "props/gate/investigate.h"

namespace plumbline {
namespace {

constexpr std::uint64_t probe_seed = 0xd1a6;
// Agreeing on fewer wrong answers than this could be chance.
constexpr std::size_t least_shared_failures = 3;
// Each of these costs a restart or a timeout, so only a few are provoked.
constexpr std::size_t most_fatal_probes = 4;

// Verdicts are compared and not replies, since one mistake can be written in many encodings.
bool are_alike(const Trial& a, const Trial& b) {
  if (a.verdict.failed() != b.verdict.failed()) return false;
  if (!a.verdict.failed()) return true;
  const Reply::Kind kind = a.replies[*a.verdict.call].kind;
  if (a.verdict.call != b.verdict.call || kind != b.replies[*b.verdict.call].kind) return false;
  if (kind != Reply::Kind::ok) return true;
  return a.verdict.message == b.verdict.message && a.verdict.where == b.verdict.where &&
         a.verdict.actual == b.verdict.actual;
}

bool has_ties(const Case& test_case) {
  return std::ranges::any_of(test_case.calls, [](const Call& call) {
    const Operation& operation = operation_named(call.op);
    return operation.has_ties && operation.has_ties(call.args);
  });
}

class Lineup {
 public:
  Lineup(const Check& failed, std::span<const Suspect> suspects, Subject& subject) : subject_(subject) {
    for (const Suspect& suspect : suspects) {
      const auto offers = [&](const std::string& op) { return suspect.adapter->claims.offers(op); };
      if (std::ranges::all_of(failed.ops, offers)) left_.push_back(&suspect);
    }
  }

  std::size_t size() const { return left_.size(); }

  void dismiss_unlike(const Check& check, const Trial& actual) {
    std::erase_if(left_, [&](const Suspect* one) {
      return !are_alike(trial_of(*one, check, actual.saved.test_case), actual);
    });
    if (actual.verdict.failed()) ++shared_failures_;
  }

  // Puts fresh cases to the subject: the first `always` of them, and later ones where the suspects differ.
  void probe(const Check& check, std::size_t always) {
    for (std::size_t number = 0; number < 8 * always && size() > (number < always ? 0 : 1); ++number) {
      throw_if_interrupted();
      Tape tape = Tape::from_seed(mix(probe_seed, number));
      const Case test_case = check.generate(tape, subject_.claims());
      if (exclusion(test_case, subject_.claims()) || has_ties(test_case)) continue;
      const Trial first = trial_of(*left_[0], check, test_case);
      const auto differs = [&](const Suspect* other) {
        return !are_alike(first, trial_of(*other, check, test_case));
      };
      if (number >= always && std::none_of(left_.begin() + 1, left_.end(), differs)) continue;
      if (std::ranges::any_of(first.replies, &Reply::is_fatal) && ++fatal_probes_ > most_fatal_probes)
        continue;
      const Trial actual = try_case(check, {check.id, test_case}, subject_);
      if (actual.verdict.outcome != Verdict::Outcome::skipped) dismiss_unlike(check, actual);
    }
  }

  std::optional<Term> culprit() const {
    if (size() != 1 || shared_failures_ < least_shared_failures) return std::nullopt;
    return left_[0]->fault;
  }

 private:
  Trial trial_of(const Suspect& suspect, const Check& check, const Case& test_case) const {
    Trial trial;
    for (const Call& call : test_case.calls) trial.replies.push_back(suspect.adapter->answer(call));
    trial.verdict = judge(check, test_case, trial.replies, subject_.claims());
    return trial;
  }

  Subject& subject_;
  std::vector<const Suspect*> left_;
  std::size_t shared_failures_ = 0;
  std::size_t fatal_probes_ = 0;
};

}  // namespace

std::optional<Term> diagnose(const Check& check, const Trial& failing, std::span<const Suspect> suspects,
                             Subject& subject) {
  Lineup lineup(check, suspects, subject);
  if (!has_ties(failing.saved.test_case)) lineup.dismiss_unlike(check, failing);
  for (const Check* related : all_checks()) {
    // Keeping to the level means that a run at `correct` never sends damaged input.
    const bool is_related =
        related->ops == check.ops && (related->level == check.level || related->level == Level::correct);
    if (!is_related || !related->generate || exclusion(*related, subject.claims())) continue;
    lineup.probe(*related, related->default_cases(subject.claims()) / 4 + 1);
  }
  return lineup.culprit();
}

}  // namespace plumbline
