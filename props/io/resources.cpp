#include "props/io/resources.h"

#include <stdexcept>
#include <string>

namespace plumbline {

std::vector<Resource> resources_under(std::string_view folder) {
  const std::string prefix = std::string(folder) + "/";
  std::vector<Resource> found;
  for (const Resource& resource : all_resources()) {
    if (resource.name.starts_with(prefix)) found.push_back(resource);
  }
  return found;
}

ByteView resource_named(std::string_view name) {
  for (const Resource& resource : all_resources()) {
    if (resource.name == name) return resource.contents;
  }
  throw std::runtime_error("no built-in file is named " + std::string(name));
}

}  // namespace plumbline
