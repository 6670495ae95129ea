// What a run found.
#pragma once

#include "props/checks/case_file.h"
#include "props/checks/check.h"

namespace plumbline {

// One case put to a subject.
struct Trial {
  SavedCase saved;
  std::vector<Reply> replies;
  Verdict verdict;
  std::string log;  // What the subject wrote to standard error meanwhile.

  const Call& offending_call() const { return saved.test_case.calls[verdict.call.value_or(0)]; }
  bool has_hung() const { return !replies.empty() && replies.back().kind == Reply::Kind::hang; }
};

struct Failure {
  Trial trial;  // The smallest that failed. Its note says where the case came from.
  bool repeats = true;
  bool was_stored = false;
  std::size_t shrink_tries = 0;
  std::size_t after_cases = 0;  // Of the whole run, when it was first seen.
  double after_seconds = 0;
  Object explaining_traits;
  std::optional<Term> diagnosis;
  std::vector<std::string> files;  // Where it is saved: the case first, then its inputs.
};

struct Tally {
  std::size_t judged = 0;
  std::size_t listed = 0;      // Of those judged, the recorded or exhaustive ones.
  std::size_t skipped = 0;     // By the adapter.
  std::size_t excluded = 0;    // By traits and profiles.
  std::size_t from_files = 0;  // Of those judged.

  Tally& operator+=(const Tally& other) {
    return *this = {judged + other.judged, listed + other.listed, skipped + other.skipped,
                    excluded + other.excluded, from_files + other.from_files};
  }
};

enum class Status { passed, failed, expected, skipped };

struct CheckResult {
  const Check* check = nullptr;
  Status status = Status::skipped;
  std::string reason;  // Why it was skipped, or why it failed if not for the counterexample's own verdict.
  Tally tally;
  std::size_t planned = 0;  // The cases that it would have run, had it not failed.
  bool is_listing_complete = false;
  bool is_unexpected_pass = false;
  std::optional<Failure> failure;
};

struct RunResult {
  Claims claims;
  std::uint64_t seed = 0;
  double seconds = 0;
  std::vector<CheckResult> checks;
  std::string error;          // Why the run could not be made, or ended early.
  bool has_given_up = false;  // The error is only that checks were left out because of hangs.

  std::size_t count(Status status) const { return std::ranges::count(checks, status, &CheckResult::status); }
  Tally tally() const {
    Tally sum;
    for (const CheckResult& result : checks) sum += result.tally;
    return sum;
  }
  int exit_status() const { return count(Status::failed) > 0 ? 1 : error.empty() ? 0 : 2; }
};

}  // namespace plumbline
