#include "fuzz/harness/target.h"

#include "fuzz/harness/check_targets.h"
#include "props/checks/table.h"

namespace plumbline::fuzz {
namespace {

// Targets are made on first use, since they read tables that may not exist while globals are initialized.
std::vector<Target (*)()>& makers() {
  static std::vector<Target (*)()> all;
  return all;
}

}  // namespace

Registration::Registration(Target (*make)()) { makers().push_back(make); }

const std::vector<Target>& all_targets() {
  static const std::vector<Target> all = [] {
    std::vector<Target> targets = check_targets();
    for (const auto make : makers()) targets.push_back(make());
    std::ranges::sort(targets, {}, &Target::name);
    return targets;
  }();
  return all;
}

const Target& target_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Target& target : all_targets()) names.push_back(target.name);
  require_among("target", name, names);
  return *std::ranges::find(all_targets(), name, &Target::name);
}

std::vector<Bytes> seeds_of(const Target& target) {
  std::vector<Bytes> seeds;
  // A generator knows nothing of the target's size limit, so it gets several tries.
  for (std::size_t i = 0; i < 8 * target.seed_count && seeds.size() < target.seed_count; ++i) {
    Tape tape = i == 0 ? Tape::from_choices({}) : Tape::from_seed(mix(fnv1a(bytes_of(target.name)), i));
    Bytes seed = target.seed(tape);
    if (seed.size() <= target.most_bytes) seeds.push_back(std::move(seed));
  }
  return seeds;
}

void require_located(const Problem& problem, ByteView input) {
  require(problem.rule.find('.') != std::string_view::npos, "a problem names no rule");
  if (problem.message.empty()) throw Finding{std::string(problem.rule) + " has no message"};
  if (problem.offset > input.size()) {
    throw Finding{std::string(problem.rule) + " points outside the input", std::to_string(problem.offset)};
  }
}

}  // namespace plumbline::fuzz
