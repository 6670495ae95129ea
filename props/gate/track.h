// One check's way through a run: its stored cases, then its turns, then its conclusion.
#pragma once

#include <map>

#include "props/gate/turn.h"

namespace plumbline {

// The scheduler's lock guards this, except during open() and conclude(), which have the track to themselves.
class Track {
 public:
  Track(const Check& check, const Claims& claims, const RunOptions& options);

  const Check& check() const { return *result_.check; }
  const Plan& plan() const { return *plan_; }
  const CheckResult& result() const { return result_; }

  // Runs the known failure, or else the stored cases, and makes the plan.
  void open(Subject& subject);

  bool has_turns_left() const;
  bool has_finding() const { return has_finding_; }
  Turn next_turn();
  void record(Turn turn);
  bool give_up(std::string why);  // False if the check has its result already.

  // Settles the result. Without a subject, as when the run is cut short, a finding is left unshrunk.
  void conclude(Subject* subject);

 private:
  bool try_known_failure(Subject& subject);
  void conclude_with_finding(Turn all, Subject* subject);
  void conclude_without_finding(Turn all);
  void explain_failure(Subject* subject);

  const Claims& claims_;
  const RunOptions& options_;
  CheckResult result_;
  std::optional<Plan> plan_;
  std::map<std::size_t, Turn> turns_;  // By their start, since they may finish in any order.
  std::string passed_over_;            // Why a stored case was skipped or excluded.
  std::size_t next_index_ = 0;
  std::size_t turn_size_ = 2;
  bool has_finding_ = false;
  bool is_settled_ = false;
};

}  // namespace plumbline
