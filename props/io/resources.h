// Files built into the library, so that it works wherever it is installed or linked: the recordings, the
// regression cases and the starter kits. Each is named by its path in the source tree.
#pragma once

#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace plumbline {

struct Resource {
  std::string_view name;
  ByteView contents;
};

// In order of name. Defined in a file that resources.cmake writes.
std::span<const Resource> all_resources();

std::vector<Resource> resources_under(std::string_view folder);
ByteView resource_named(std::string_view name);  // Throws std::runtime_error if there is none.

}  // namespace plumbline
