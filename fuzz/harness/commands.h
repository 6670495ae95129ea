// What a fuzzing program does besides fuzzing. It is the same with libFuzzer and without.
#pragma once

#include <optional>

#include "fuzz/harness/target.h"

namespace plumbline::fuzz {

// libFuzzer passes over options that start with two dashes, and hands them on to the processes it starts.
class CommandLine {
 public:
  CommandLine(int count, char** words) : words_(words, words + count) {}

  // The value of `--name=VALUE`, which is empty for a bare `--name`.
  std::optional<std::string> option(std::string_view name) const;
  std::vector<std::string> paths() const;

  // The one that `--target` names, or else the one that the program's file is named after.
  const Target& target() const;

 private:
  std::vector<std::string> words_;
};

extern const std::string_view usage;

// Carries out the command, if the line has one, and gives the exit status.
std::optional<int> run_command(const CommandLine& line);

// Says on standard error what `property` found, and returns false; or returns true.
bool holds(const std::function<void()>& property);

}  // namespace plumbline::fuzz
