// The harness itself: for each operation, generating, judging and answering over the protocol; and shrinking.
#include <benchmark/benchmark.h>

#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/faults/fault.h"
#include "props/gate/run.h"

namespace plumbline {
namespace {

const Adapter& core() {
  static const Adapter adapter = core_adapter();
  return adapter;
}

std::vector<Case> cases_of(const Check& check) {
  std::vector<Case> cases;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Tape tape = Tape::from_seed(seed);
    cases.push_back(check.generate(tape, core().claims));
  }
  return cases;
}

void generate(benchmark::State& state, const Check* check) {
  std::uint64_t seed = 0;
  while (state.KeepRunning()) {
    Tape tape = Tape::from_seed(++seed);
    benchmark::DoNotOptimize(check->generate(tape, core().claims));
  }
}

// With the generator, this is the body of the check's fuzz target.
void answer_and_judge(benchmark::State& state, const Check* check) {
  const std::vector<Case> cases = cases_of(*check);
  while (state.KeepRunningBatch(std::ssize(cases))) {
    for (const Case& test_case : cases) benchmark::DoNotOptimize(run_case(*check, test_case, core()));
  }
}

// The time is for one call, through the pipes to `plumbline serve` and back.
void protocol(benchmark::State& state, const Check* check) {
  std::vector<Call> calls;
  for (const Case& test_case : cases_of(*check))
    calls.insert(calls.end(), test_case.calls.begin(), test_case.calls.end());
  const auto subject = child_process({PLUMBLINE_PROGRAM, "serve"})();
  while (state.KeepRunningBatch(std::ssize(calls))) benchmark::DoNotOptimize(subject->ask(calls));
}

void find_and_shrink(benchmark::State& state, const char* fault) {
  const MakeSubject subject = in_process(fault_named(fault).faulty);
  RunOptions options{.stops_at_first_failure = true};
  for (; state.KeepRunning(); ++options.seed) benchmark::DoNotOptimize(run_checks(subject, options));
}
BENCHMARK_CAPTURE(find_and_shrink, rects, "cross-overlap-missed");
BENCHMARK_CAPTURE(find_and_shrink, gff, "locstrings-merged-by-length");
BENCHMARK_CAPTURE(find_and_shrink, map, "merge-leaves-ghost-run");

[[maybe_unused]] const bool is_registered = [] {
  for (const std::string& op : core().claims.ops) {
    const auto check = std::ranges::find_if(all_checks(), [&](const Check* one) {
      return one->generate && one->ops == std::vector{op} && !exclusion(*one, core().claims);
    });
    if (check == all_checks().end()) continue;
    benchmark::RegisterBenchmark(("generate/" + op).c_str(), generate, *check);
    benchmark::RegisterBenchmark(("answer_and_judge/" + op).c_str(), answer_and_judge, *check);
    benchmark::RegisterBenchmark(("protocol/" + op).c_str(), protocol, *check)->UseRealTime();
  }
  return true;
}();

}  // namespace
}  // namespace plumbline
