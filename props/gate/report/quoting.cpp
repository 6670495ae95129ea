#include "props/gate/report/quoting.h"

#include <fmt/core.h>

#include "props/json/text.h"

namespace plumbline {

std::string shell_command(const std::vector<std::string>& words) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";
  std::string command;
  for (const std::string& word : words) {
    if (!command.empty()) command += ' ';
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) {
      command += word;
      continue;
    }
    // Only $'...' can spell a control character without putting it on the screen.
    const bool needs_escapes = printable(word) != word || word.find('\n') != std::string::npos;
    command += needs_escapes ? "$'" : "'";
    for (const char c : word) {
      const bool is_escaped = needs_escapes && plain.find(c) == std::string_view::npos;
      command += is_escaped  ? fmt::format("\\{:03o}", static_cast<std::uint8_t>(c))
                 : c == '\'' ? "'\\''"
                             : std::string(1, c);
    }
    command += '\'';
  }
  return command;
}

}  // namespace plumbline
