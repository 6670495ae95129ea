// A child process that is written to and read from by lines, without ever blocking on it.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "props/io/descriptor.h"

namespace plumbline {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

class ChildProcess {
 public:
  // Throws std::runtime_error if the command cannot be started.
  explicit ChildProcess(const std::vector<std::string>& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();  // Kills the child and whatever it started.

  // What is appended here reaches the child as it makes room.
  std::string& input() { return input_; }
  void flush();
  void close_input() {
    flush();
    stdin_.close();
  }
  bool has_unread_input() const;

  // The next line, valid until the next call; nothing if the output ends or the time runs out first.
  // Throws ProtocolError for a line past the limit, and Interrupted.
  std::optional<std::string_view> read_line(Seconds timeout);
  bool has_output_ended() const { return !stdout_; }
  std::string_view unfinished_line() const { return std::string_view(output_).substr(line_start_); }

  // Waits for the child to end, and says how: "exited with status 3". Nothing if it is still running.
  std::optional<std::string> wait(Seconds timeout);

  // The end of what the child has written to standard error since the last call.
  std::string take_log();

 private:
  void exchange(Seconds timeout);
  bool read_output();
  void read_log();
  std::optional<std::string> ending() const;

  pid_t pid_ = -1;
  Descriptor stdin_, stdout_, stderr_;
  std::string input_, output_, log_;
  std::size_t input_sent_ = 0;
  std::size_t line_start_ = 0;
  std::size_t searched_ = 0;  // No line ends in the output before this position.
};

}  // namespace plumbline
