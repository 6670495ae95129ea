// The numbered cases of one check in one run. A number always means the same case, however the work is split.
#pragma once

#include "props/gate/options.h"

namespace plumbline {

// Whether the check would hold the core to its own answers, which proves nothing.
inline bool asks_itself(const Check& check, const RunOptions& options) {
  return check.trusts_core && options.is_built_in_core;
}

class Plan {
 public:
  enum class Source { file, generator, listing };
  struct Item {
    Source source;
    std::size_t number;  // Within its source.
  };

  Plan(const Check& check, const Claims& claims, const RunOptions& options);

  // The user's files come first, then generated cases, then the listing. Under a time limit, more
  // generated cases follow without end.
  std::size_t size() const;
  std::size_t default_size() const { return files_ + generated_ + listed_; }
  Item item(std::size_t index) const;
  bool is_in_shard(std::size_t index) const { return index % options_.shards == options_.shard; }

  // The most items in one turn. The pipeline drains at the end of each, so they are long.
  std::size_t turn_size() const { return 16 * std::max<std::size_t>(check_.default_cases(claims_), 1); }
  bool covers_listing(std::size_t items_done) const;

  std::vector<Case> cases(Item item) const;  // One, except from a file.
  Tape tape(Item item) const;
  std::string origin(Item item) const;

 private:
  bool can_generate() const;

  const Check& check_;
  const Claims& claims_;
  const RunOptions& options_;
  std::uint64_t seed_;
  std::size_t files_ = 0, generated_ = 0, listed_ = 0, listing_size_ = 0, stride_ = 1;
};

}  // namespace plumbline
