// Applying a check: the rules that all checks share, around each one's own judge.
#pragma once

#include "props/checks/adapter.h"
#include "props/checks/check.h"

namespace plumbline {

// Why a check, or one case, is not for a subject.
Exclusion exclusion(const Check& check, const Claims& claims);
Exclusion exclusion(const Case& test_case, const Claims& claims);

// `replies` has one reply for each call, or ends early with a crash or a hang.
Verdict judge(const Check& check, const Case& test_case, std::span<const Reply> replies,
              const Claims& claims);

// Excludes the case, or else asks the adapter and judges its replies.
Verdict run_case(const Check& check, const Case& test_case, const Adapter& adapter);

// Why a case that was read from a file cannot be judged by its check, as when it lacks a call or a `given`.
// Left unasked, that would be laid to the subject.
std::optional<std::string> misfit(const Check& check, const Case& test_case);

// The traits, each with a value, under which a failing case would not have failed.
Object explaining_traits(const Check& check, const Case& failing, std::span<const Reply> replies,
                         const Claims& claims);

}  // namespace plumbline
