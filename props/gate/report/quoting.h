// Commands for a person to paste into a shell.
#pragma once

#include <string>
#include <vector>

namespace plumbline {

// A POSIX shell reads this back as exactly these words.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace plumbline
