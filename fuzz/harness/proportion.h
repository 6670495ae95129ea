// Holding a reader's time and memory to the size of its input.
#pragma once

#include <optional>

#include "fuzz/harness/target.h"

namespace plumbline::fuzz {

// How many bytes may be allocated in all, freed or not. Only a build with a sanitizer can count them.
struct Allowance {
  std::size_t for_each_byte = 0;
  std::size_t spare = 4096;
};

// Throws Finding if `work` takes too much. To tell slowness from a busy machine, it may run `work` again.
void require_in_proportion(std::string_view what, std::size_t input_bytes, Allowance allowance,
                           const std::function<void()>& work);

template <typename Work>
auto in_proportion(std::string_view what, ByteView input, Allowance allowance, Work work) {
  std::optional<decltype(work())> result;
  require_in_proportion(what, input.size(), allowance, [&] { result.emplace(work()); });
  return std::move(*result);
}

}  // namespace plumbline::fuzz
