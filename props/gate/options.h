// What a run is asked to do.
#pragma once

#include "props/gate/baseline.h"
#include "props/gate/diagnose.h"

namespace plumbline {

struct UserFile {
  std::string path;
  Value contents;
};

struct StoredCase {
  SavedCase saved;
  std::string path;  // Empty for one that is built in.
};

struct RunOptions {
  std::vector<std::string> only;  // Globs over check ids. Like `levels`, empty means all.
  std::vector<Level> levels;
  std::uint64_t seed = 1;
  std::optional<std::size_t> cases;  // For each check, in place of its default.
  std::optional<Seconds> time;       // Keep generating until this is up.
  bool is_exhaustive = false;        // Run exhaustive listings in full, not just a sample.
  bool is_built_in_core = false;
  bool stops_at_first_failure = false;
  std::size_t jobs = 1;
  std::size_t shard = 0;  // From 0.
  std::size_t shards = 1;

  std::vector<UserFile> files;
  std::vector<StoredCase> stored;  // Run first.
  Baseline baseline;
  bool updates_baseline = false;  // A check whose known failure is gone then runs on, and does not fail.
  std::vector<Suspect> suspects;

  // Called from any thread, one call at a time.
  std::function<void(std::size_t cases, std::size_t checks_left, std::size_t failures)> on_progress;
};

}  // namespace plumbline
