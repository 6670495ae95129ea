// Telling which failures are one and the same, so that each is shown once.
#pragma once

#include "props/gate/results.h"

namespace plumbline {

// Failed checks that appear to have one cause, the clearest first.
using FailureGroup = std::vector<const CheckResult*>;
std::vector<FailureGroup> group_failures(const RunResult& run);

}  // namespace plumbline
