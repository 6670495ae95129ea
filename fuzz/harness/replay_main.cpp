// The same targets without libFuzzer, for any compiler.
#include <fmt/core.h>

#include "fuzz/harness/commands.h"

int main(int count, char** words) {
  using namespace plumbline::fuzz;
  try {
    if (const auto status = run_command(CommandLine(count, words))) return *status;
    fmt::print(stderr, "This build has no libFuzzer, so it does all of these but the second:\n{}", usage);
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "{}\n", error.what());
  }
  return 2;
}
