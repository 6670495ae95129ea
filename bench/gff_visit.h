// What "visit every value" means in the benchmarks.
#pragma once

#include "core/gff/view.h"

namespace plumbline::bench {

// Adds up every number, and the length of every text and, if asked, of every label.
template <bool WithLabels>
std::uint64_t sum_values(const gff::StructView& source) {
  std::uint64_t sum = source.id();
  for (const gff::FieldView field : source) {
    if (WithLabels) sum += field.label().text().size();
    field.visit([&]<typename T>(const T& value) {
      if constexpr (std::is_same_v<T, gff::StructView>) {
        sum += sum_values<WithLabels>(value);
      } else if constexpr (std::is_same_v<T, gff::ListView>) {
        for (const gff::StructView element : value) sum += sum_values<WithLabels>(element);
      } else if constexpr (std::is_same_v<T, gff::LocStringView>) {
        sum += value.strref();
        value.for_each_substring([&](std::uint32_t id, std::string_view text) { sum += id + text.size(); });
      } else if constexpr (std::is_same_v<T, gff::ResRefView>) {
        sum += value.name.size();
      } else if constexpr (std::ranges::range<T>) {
        sum += value.size();
      } else if constexpr (std::is_integral_v<T>) {
        sum += value;
      } else {
        for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value))
          sum += word;
      }
    });
  }
  return sum;
}

}  // namespace plumbline::bench
