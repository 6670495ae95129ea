// Naming the known fault, if any, whose wrong answers a subject's are.
#pragma once

#include "props/gate/results.h"
#include "props/gate/subject.h"

namespace plumbline {

struct Suspect {
  Term fault;
  const Adapter* adapter = nullptr;
};

// The one suspect that answers as the subject does, right and wrong alike: on the failing case, on fresh
// cases of every check of the same operations, and on cases that set the suspects apart.
std::optional<Term> diagnose(const Check& check, const Trial& failing, std::span<const Suspect> suspects,
                             Subject& subject);

}  // namespace plumbline
