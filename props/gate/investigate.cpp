#include "props/gate/investigate.h"

#include "props/checks/judging.h"
#include "props/gate/interrupt.h"
#include "props/generate/shrink.h"

namespace plumbline {
namespace {

// Effort is counted and not timed, so that a run shrinks to the same case on any machine.
constexpr std::int64_t effort_budget = 20000;
constexpr std::int64_t effort_of_a_restart = 150;
constexpr std::int64_t effort_of_a_hang = 800;
constexpr std::size_t file_bytes_per_effort = 4096;
// The one exception: a subject that is very slow must not hold up the run.
constexpr Seconds longest_shrinking{60};
constexpr double patience_with_hangs = 0.05;

struct BudgetSpent : std::exception {};

std::int64_t effort_of(const Trial& trial) {
  std::int64_t effort = 1;
  for (const Call& call : trial.saved.test_case.calls) {
    convert_paths(call.args, [&](const Value& contents) {
      effort += static_cast<std::int64_t>(contents.bytes().size() / file_bytes_per_effort);
      return contents;
    });
  }
  if (trial.has_hung()) return effort + effort_of_a_hang;
  const bool has_restarted =
      !trial.saved.earlier.empty() || (!trial.replies.empty() && trial.replies.back().is_fatal());
  return has_restarted ? effort + effort_of_a_restart : effort;
}

// A wrong answer, a refusal and a crash are seldom the same fault, so shrinking keeps to the kind it began
// with.
Reply::Kind kind_of_failure(const Trial& trial) { return trial.replies[trial.verdict.call.value_or(0)].kind; }

class Investigation {
 public:
  Investigation(const Check& check, Trial first, Subject& subject)
      : check_(check), subject_(subject), failure_{.trial = std::move(first)} {}

  void run(std::optional<Tape> tape, std::vector<Call> history) {
    if (!confirm(failure_.trial.saved)) return blame_history(std::move(history));
    const Trial confirmed = failure_.trial;
    subject_.set_patience(confirmed.has_hung() ? patience_with_hangs : 1);
    if (tape) shrink_tape(std::move(*tape));
    reduce();
    subject_.set_patience(1);
    // The small case may have failed only thanks to the tries before it, or to the shorter timeout.
    if (failure_.shrink_tries == 0 || confirm(failure_.trial.saved)) return;
    failure_.trial = confirmed;
    failure_.repeats = confirm(confirmed.saved);
  }

  Failure result() && { return std::move(failure_); }

 private:
  bool has_budget() const { return effort_ < effort_budget && Clock::now() - start_ < longest_shrinking; }

  bool fails(SavedCase candidate) {
    throw_if_interrupted();
    Trial trial = try_case(check_, std::move(candidate), subject_);
    effort_ += effort_of(trial);
    if (!trial.verdict.failed() || kind_of_failure(trial) != kind_of_failure(failure_.trial)) return false;
    failure_.trial = std::move(trial);
    return true;
  }

  bool confirm(SavedCase saved) {
    subject_.restart();
    Trial trial = try_case(check_, std::move(saved), subject_);
    const bool has_failed = trial.verdict.failed();
    if (has_failed) failure_.trial = std::move(trial);
    return has_failed;
  }

  bool still_fails(const Case& candidate) {
    ++failure_.shrink_tries;
    return fails({check_.id, candidate, {}, failure_.trial.saved.note});
  }

  void shrink_tape(Tape tape) {
    const auto generate = [&](Tape& choices) { return check_.generate(choices, subject_.claims()); };
    generate(tape);
    // A simpler tape that makes the very same case need not trouble the subject.
    const auto test = [&](const Case& candidate) {
      return candidate == failure_.trial.saved.test_case || still_fails(candidate);
    };
    // A quarter is kept back for the check's own reductions.
    const auto may_go_on = [&] {
      return has_budget() && (!check_.reduce || effort_ < effort_budget * 3 / 4);
    };
    shrink_with(std::move(tape).recording(), generate, test, may_go_on);
  }

  void reduce() {
    if (!check_.reduce) return;
    try {
      check_.reduce(Case(failure_.trial.saved.test_case), [&](const Case& candidate) {
        if (!has_budget()) throw BudgetSpent();
        return still_fails(candidate);
      });
    } catch (const BudgetSpent&) {
      return;  // The best so far is already kept.
    }
  }

  // Drops ever smaller stretches of the earlier calls while the case still fails.
  void blame_history(std::vector<Call> history) {
    SavedCase saved = failure_.trial.saved;
    const std::vector<Call>& own = saved.test_case.calls;
    if (history.size() >= own.size() && std::equal(own.rbegin(), own.rend(), history.rbegin())) {
      history.resize(history.size() - own.size());
    }
    saved.earlier = std::move(history);
    const Trial first = failure_.trial;
    failure_.repeats = !saved.earlier.empty() && confirm(saved);
    if (!failure_.repeats) return;
    for (auto stretch = std::ssize(saved.earlier) / 2; stretch > 0; stretch /= 2) {
      for (std::ptrdiff_t start = 0; start + stretch <= std::ssize(saved.earlier) && has_budget();) {
        SavedCase candidate = saved;
        candidate.earlier.erase(candidate.earlier.begin() + start,
                                candidate.earlier.begin() + start + stretch);
        if (!candidate.earlier.empty() && fails(candidate)) {
          saved = std::move(candidate);
        } else {
          start += stretch;
        }
      }
    }
    failure_.repeats = confirm(saved);
    if (!failure_.repeats) failure_.trial = first;
  }

  const Check& check_;
  Subject& subject_;
  Failure failure_;
  std::int64_t effort_ = 0;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

Trial try_case(const Check& check, SavedCase saved, Subject& subject) {
  Trial trial{.saved = std::move(saved)};
  const Case& test_case = trial.saved.test_case;
  if (Exclusion why = exclusion(test_case, subject.claims())) {
    trial.verdict = excluded(std::move(*why));
    return trial;
  }
  if (!trial.saved.earlier.empty()) {
    subject.restart();
    const Reply last = subject.ask(trial.saved.earlier).back();
    if (last.is_fatal()) trial.replies = {last};
  }
  if (trial.replies.empty()) {
    subject.take_log();
    trial.replies = subject.ask(test_case.calls);
  }
  trial.verdict = judge(check, test_case, trial.replies, subject.claims());
  trial.log = subject.take_log();
  return trial;
}

Failure investigate(const Check& check, Trial first, std::optional<Tape> tape, std::vector<Call> history,
                    Subject& subject) {
  Investigation investigation(check, std::move(first), subject);
  try {
    investigation.run(std::move(tape), std::move(history));
  } catch (const Interrupted&) {
    subject.restart();
  }
  return std::move(investigation).result();
}

}  // namespace plumbline
