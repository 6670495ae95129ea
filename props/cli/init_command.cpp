// `init`: copies out a starter kit.
#include <fmt/core.h>
#include <unistd.h>

#include "props/checks/table.h"
#include "props/cli/commands.h"
#include "props/cli/terminal.h"
#include "props/io/files.h"
#include "props/io/resources.h"

namespace plumbline::cli {

int init(const std::string& language, const std::string& folder) {
  require_among("language", language, {"python", "rust", "javascript", "cpp"});
  const std::string kit = "props/adapters/kits/" + language;
  const auto destination = [&](const Resource& file) {
    return folder + std::string(file.name.substr(kit.size()));
  };
  const std::vector<Resource> files = resources_under(kit);
  for (const Resource& file : files) {
    if (access(destination(file).c_str(), F_OK) != 0) continue;
    throw std::runtime_error(destination(file) +
                             " already exists, so nothing was written; name another folder");
  }
  for (const Resource& file : files) write_file(destination(file), file.contents);
  tell(fmt::format("wrote {} files in {}", files.size(), folder));
  print(text_of(resource_named(kit + "/README.md")));
  return 0;
}

}  // namespace plumbline::cli
