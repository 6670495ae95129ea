// The one table of operations and checks.
#pragma once

#include "props/checks/check.h"

namespace plumbline {

const std::vector<Domain>& domains();
const std::vector<const Check*>& all_checks();

// These throw std::runtime_error for an unknown name, suggesting the nearest known one.
const Operation& operation_named(std::string_view name);
const Check& check_named(std::string_view id);
const Domain& domain_of(const Check& check);

// Throws the same way for an unknown operation, profile or trait, and for a trait of the wrong shape.
void require_known(const Claims& claims);

// Throws, unless `name` is among `known`: `unknown trait "wrap"; did you mean "wraps"?`.
void require_among(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

// Whether `name` is not `known`, but is close enough to be a slip for it.
bool is_near_miss(std::string_view name, std::string_view known);

}  // namespace plumbline
