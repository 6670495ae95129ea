#include "props/cli/terminal.h"

#include <chrono>
#include <cstdlib>
#include <system_error>

#include "props/io/descriptor.h"
#include "props/json/text.h"

namespace plumbline::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_terminal(int stream) { return isatty(stream) != 0 && environment("TERM") != "dumb"; }

}  // namespace

void print(std::string_view text) {
  if (write_all(STDOUT_FILENO, bytes_of(text))) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

// Later lines get a margin, so that quoted text cannot start a line that a CI system would act on.
void tell(std::string_view message) {
  std::string text = "plumbline: ";
  for (const char c : printable(message.substr(0, message.find_last_not_of('\n') + 1))) {
    text += c == '\n' ? "\n  | " : std::string(1, c);
  }
  write_all(STDERR_FILENO, bytes_of(text + "\n"));
}

bool wants_color() { return is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(); }

ProgressLine::ProgressLine() : is_shown_(is_terminal(STDERR_FILENO)) {}
ProgressLine::~ProgressLine() { show(""); }

bool ProgressLine::is_due() {
  const long tick = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(100);
  return is_shown_ && std::exchange(last_tick_, tick) != tick;
}

void ProgressLine::show(std::string_view text) const {
  if (is_shown_) write_all(STDERR_FILENO, bytes_of("\r" + std::string(text) + "\x1b[K"));
}

}  // namespace plumbline::cli
