// The entry points of libFuzzer. One program holds every target, and runs the one it is told to.
#include <fmt/core.h>

#include <cstdlib>

#include "fuzz/harness/commands.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most_size);

namespace {

const plumbline::fuzz::Target* target = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  const plumbline::fuzz::CommandLine line(*count, *words);
  try {
    if (const auto status = run_command(line)) std::exit(*status);
    target = &line.target();
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "{}\n", error.what());
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (!plumbline::fuzz::holds([&] { target->run({data, size}); })) std::abort();
  return 0;
}

// Half the mutations know the format. The others are libFuzzer's, which find what nobody thought of.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most_size,
                                               unsigned seed) {
  if (target->mutate && plumbline::mix(seed, 0) % 2 == 0) {
    plumbline::Tape tape = plumbline::Tape::from_seed(seed);
    const plumbline::Bytes mutated = target->mutate(tape, {data, size});
    if (!mutated.empty() && mutated.size() <= most_size) return std::ranges::copy(mutated, data).out - data;
  }
  return LLVMFuzzerMutate(data, size, most_size);
}
