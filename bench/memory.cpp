// Peak heap use for every benchmark, measured in an extra run that is not timed.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<bool> is_counting = false;
std::atomic<std::int64_t> allocations = 0, bytes_in_use = 0, peak_bytes = 0;

void count(void* block, int sign) {
  if (!is_counting.load(std::memory_order_relaxed)) return;
  if (sign > 0) ++allocations;
  const std::int64_t now = bytes_in_use += sign * static_cast<std::int64_t>(malloc_usable_size(block));
  if (now > peak_bytes) peak_bytes = now;
}

class HeapMeter : public benchmark::MemoryManager {
 public:
  void Start() override {
    allocations = bytes_in_use = peak_bytes = 0;
    is_counting = true;
  }
  void Stop(Result& result) override {
    is_counting = false;
    result.num_allocs = allocations;
    result.max_bytes_used = peak_bytes;
  }
  void Stop(Result* result) override { Stop(*result); }
};

HeapMeter meter;
[[maybe_unused]] const bool is_registered = (benchmark::RegisterMemoryManager(&meter), true);

}  // namespace

void* operator new(std::size_t size) {
  void* block = std::malloc(size == 0 ? 1 : size);
  if (block == nullptr) throw std::bad_alloc();
  count(block, 1);
  return block;
}

void operator delete(void* block) noexcept {
  count(block, -1);
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
