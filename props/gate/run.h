// Holding a subject to the checks.
#pragma once

#include "props/gate/options.h"

namespace plumbline {

// The checks that the options select. Throws std::runtime_error for a glob that matches none.
std::vector<const Check*> selected_checks(const RunOptions& options);

// Whatever goes wrong with the subject ends up in the result, so that reports can always be written.
RunResult run_checks(const MakeSubject& make_subject, const RunOptions& options);

// Runs just `options.stored`, with a result for each case.
RunResult replay_cases(const MakeSubject& make_subject, const RunOptions& options);

}  // namespace plumbline
