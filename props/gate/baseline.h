// Known failures, each held with the case that shows it.
#pragma once

#include "props/gate/results.h"

namespace plumbline {

inline constexpr int baseline_format = 1;

struct KnownFailure {
  SavedCase counterexample;
  std::string comment;

  friend bool operator==(const KnownFailure&, const KnownFailure&) = default;
};

using Baseline = std::vector<KnownFailure>;

// Throws std::runtime_error, naming the entry, for text that is not a baseline.
Baseline parse_baseline(std::string_view text);
Baseline read_baseline(const std::string& path);
std::string to_text(const Baseline& baseline);

const KnownFailure* find_known(const Baseline& baseline, std::string_view check_id);

// The baseline after a run, whose failures thereby become expected. Comments are kept, and so are the entries
// of checks that did not run. A failure that does not repeat cannot be held, and stays a failure.
Baseline absorb_failures(Baseline baseline, RunResult& run);

}  // namespace plumbline
