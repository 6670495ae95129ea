// Running kept inputs and cases again, with no fuzzing engine.
#pragma once

#include "fuzz/harness/target.h"

namespace plumbline::fuzz {

// A broken property is reported and counted. A crash or a hang ends the program, naming the input.
class Replayer {
 public:
  explicit Replayer(unsigned timeout_seconds);

  // Each path is a file or a folder.
  void inputs(const Target& target, const std::string& path);
  void cases(const std::string& path);

  // Every target's own seeds and a few mutations of each, then seeds/TARGET, findings/TARGET and
  // regressions under the folder.
  void corpus(const std::string& folder);

  std::size_t count() const { return count_; }
  std::size_t failures() const { return failures_; }

 private:
  void attempt(const std::string& name, const std::function<void()>& property);
  void attempt(const std::string& name, const Target& target, ByteView input);
  void seeds(const Target& target);

  unsigned timeout_seconds_;
  std::size_t count_ = 0;
  std::size_t failures_ = 0;
};

}  // namespace plumbline::fuzz
