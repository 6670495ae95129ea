// The user's own files, as material for cases.
#pragma once

#include "props/gate/options.h"

namespace plumbline {

struct UserFiles {
  std::vector<UserFile> usable;
  std::vector<std::string> unreadable;  // Each with the reason. Files of other formats are not listed.
};

// The maps and GFF files at these paths, with those inside containers, each once.
// Throws std::runtime_error for a path that yields none.
UserFiles user_files_at(const std::vector<std::string>& paths);

}  // namespace plumbline
