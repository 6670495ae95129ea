// The program's two output streams.
#pragma once

#include <string_view>

namespace plumbline::cli {

// Results go to standard output. Throws std::runtime_error for a full disk or a closed pipe.
void print(std::string_view text);

// The program's own messages go to standard error, made printable.
void tell(std::string_view message);

// Whether standard output is a terminal and NO_COLOR is unset.
bool wants_color();

// One line on standard error that is rewritten in place, and erased at the end. Shown only on a terminal.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  bool is_due();  // True a few times a second.
  void show(std::string_view text) const;

 private:
  bool is_shown_;
  long last_tick_ = 0;
};

}  // namespace plumbline::cli
