// From a case that failed once to the smallest one that fails on a fresh subject.
#pragma once

#include "props/gate/results.h"
#include "props/gate/subject.h"

namespace plumbline {

// Runs a case, after its earlier calls on a fresh subject if it has any.
Trial try_case(const Check& check, SavedCase saved, Subject& subject);

// `tape` is what the case was generated from, if it was. `history` is what the subject had been sent.
// An interrupt cuts the work short, and leaves the best case so far.
Failure investigate(const Check& check, Trial first, std::optional<Tape> tape, std::vector<Call> history,
                    Subject& subject);

}  // namespace plumbline
