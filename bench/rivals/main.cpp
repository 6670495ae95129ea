// One trial for run.py, in a fresh process so that none gains from what another has loaded. It prints the CPU
// seconds up to the first failure, or nothing.
#include <fmt/core.h>

#include <cstdlib>

#include "bench/rivals/answers.h"
#include "bench/rivals/round_trips.h"
#include "props/gate/run.h"

namespace plumbline::rivals {
namespace {

// The fuzz target whose seeds suit a fault in reading, which is one that a file alone can show.
std::string_view target_for(const Call& witness) {
  if (witness.args.find("bytes") != nullptr) return witness.op.starts_with("gff.") ? "gff" : "waypoints";
  const Value* edits = witness.args.find("edits");
  return edits != nullptr && edits->array().empty() ? "map" : "";
}

int run_gate(const Fault& fault, std::uint64_t seed) {
  core();
  const double start = cpu_seconds();
  const auto leave_at_a_failure = [&](std::size_t /*cases*/, std::size_t /*left*/, std::size_t failures) {
    if (failures == 0) return;
    fmt::print("{}\n", cpu_seconds() - start);
    std::_Exit(std::fflush(stdout));
  };
  return run_checks(in_process(fault.faulty), {.seed = seed, .on_progress = leave_at_a_failure})
      .exit_status();
}

int run(const std::vector<std::string>& words) {
  if (words.size() == 3 && words[0] == "gate") return run_gate(fault_named(words[1]), std::stoull(words[2]));
  if (words.size() == 2 && words[0] == "round-trips") {
    if (const auto seconds = seconds_of_round_trips(fault_named(words[1]))) fmt::print("{}\n", *seconds);
  } else if (words.size() == 1 && words[0] == "list") {
    for (const Fault& fault : all_faults()) fmt::print("{} {}\n", fault.name, target_for(fault.witness));
  } else {
    throw std::runtime_error("usage: plumbline_rivals list | gate FAULT SEED | round-trips FAULT");
  }
  return 0;
}

}  // namespace
}  // namespace plumbline::rivals

int main(int count, char** words) {
  try {
    return plumbline::rivals::run({words + 1, words + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
