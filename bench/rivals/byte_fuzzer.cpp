// libFuzzer's own mutations against one fault, with the core as the oracle. Its first two arguments are
// --FAULT and --SECONDS, which libFuzzer passes over. It prints the CPU seconds up to a finding, or nothing.
#include <fmt/core.h>

#include <cstdlib>

#include "bench/rivals/answers.h"

namespace plumbline::rivals {
namespace {

const Fault* fault = nullptr;
double budget_seconds = 0;

// Just the one operation that shows the fault is called, which spares the fuzzer the others.
bool is_finding(ByteView input) {
  const Call call = call_on(fault->witness.op, Bytes(input.begin(), input.end()));
  const Reply expected = core().answer(call);
  const Reply reply = fault->faulty.answer(call);
  if (agrees(call, fault->faulty.claims, reply, expected)) return false;
  const Reply mended = fault->mended.answer(call);
  return reply.is_fatal() ? !mended.is_fatal() : agrees(call, fault->mended.claims, mended, expected);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* /*count*/, char*** words) {
  fault = &fault_named((*words)[1] + 2);
  budget_seconds = std::stod((*words)[2] + 2);
  core();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const double start = cpu_seconds();
  const bool is_found = is_finding({data, size});
  const double seconds = cpu_seconds() - start;
  if (!is_found && seconds < budget_seconds) return 0;
  if (is_found) fmt::print("{}\n", seconds);
  std::_Exit(std::fflush(stdout));
}

}  // namespace plumbline::rivals
