#include "fuzz/harness/proportion.h"

#include <fmt/core.h>

#include <chrono>
#include <ctime>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the sanitizers chose the name.
extern "C" [[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*,
                                                                                std::size_t),
                                                                       void (*)(const volatile void*));

namespace plumbline::fuzz {
namespace {

// Far above what linear work costs under the sanitizers, and below what a blow-up does.
constexpr double spare_seconds = 0.25;
constexpr double seconds_for_each_byte = 20e-6;
constexpr int tries = 3;

thread_local std::size_t allocated_bytes = 0;

[[maybe_unused]] const bool is_counting =
    __sanitizer_install_malloc_and_free_hooks != nullptr &&
    __sanitizer_install_malloc_and_free_hooks(
        [](const volatile void*, std::size_t size) { allocated_bytes += size; },
        [](const volatile void*) {}) != 0;

double processor_seconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

void require_in_proportion(std::string_view what, std::size_t input_bytes, Allowance allowance,
                           const std::function<void()>& work) {
  const std::size_t before = allocated_bytes;
  const auto start = std::chrono::steady_clock::now();
  work();
  double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (const std::size_t used = allocated_bytes - before;
      used > allowance.for_each_byte * input_bytes + allowance.spare) {
    throw Finding{fmt::format("{} takes memory out of proportion", what),
                  fmt::format("{} bytes for an input of {}", used, input_bytes)};
  }
  const double most_seconds = spare_seconds + seconds_for_each_byte * static_cast<double>(input_bytes);
  for (int i = 0; i < tries && seconds > most_seconds; ++i) seconds = processor_seconds(work);
  if (seconds > most_seconds) {
    throw Finding{fmt::format("{} takes time out of proportion", what),
                  fmt::format("{:.2f} s for an input of {} bytes", seconds, input_bytes)};
  }
}

}  // namespace plumbline::fuzz
