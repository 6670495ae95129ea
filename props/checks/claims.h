// What a subject says of itself in its greeting.
#pragma once

#include <algorithm>

#include "props/json/value.h"

namespace plumbline {

struct Claims {
  std::string name;
  std::vector<std::string> ops;
  std::vector<std::string> profiles;  // Empty means all.
  bool exact = false;
  Value traits = Object{};

  bool offers(std::string_view op) const { return std::ranges::find(ops, op) != ops.end(); }
  bool has_profile(std::string_view profile) const {
    return profiles.empty() || std::ranges::find(profiles, profile) != profiles.end();
  }

  // The declared value, which fits the trait's shape, or null.
  const Value* trait(std::string_view trait_name) const { return traits.find(trait_name); }
  bool declares(std::string_view flag) const { return trait(flag) != nullptr && *trait(flag) == true; }
};

}  // namespace plumbline
