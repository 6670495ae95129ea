// Columns and maps for the tests in this folder.
#pragma once

#include <gtest/gtest.h>

#include <climits>

#include "core/vxl/map.h"

namespace plumbline::vxl {

inline void PrintTo(const Cell& cell, std::ostream* out) { *out << cell.x << ',' << cell.y << ',' << cell.z; }
inline void PrintTo(const Voxel& voxel, std::ostream* out) { *out << stack_word(voxel); }

// A header, among the words of a column.
constexpr std::uint32_t slab(unsigned next, unsigned z1, unsigned z1c, unsigned z0) {
  return next | z1 << 8 | z1c << 16 | z0 << 24;
}

inline Bytes words(const std::vector<std::uint32_t>& values) {
  Bytes bytes;
  for (const std::uint32_t value : values) append(bytes, value);
  return bytes;
}

inline Bytes operator+(Bytes a, const Bytes& b) {
  append_bytes(a, b);
  return a;
}

inline Bytes repeated(const Bytes& part, int times) {
  Bytes bytes;
  for (int i = 0; i < times; ++i) append_bytes(bytes, part);
  return bytes;
}

inline Bytes ground(unsigned z, Color color = 7) { return words({slab(0, z, z, 0), color}); }

inline Bytes voxlap_header(std::uint32_t width, std::uint32_t height) {
  return words({0x09072000, width, height}) + Bytes(96);
}

inline Map voxlap_map(int side, const Bytes& column) {
  return *Map::load(voxlap_header(side, side) + repeated(column, side * side));
}

// Solid over [10, 20) and from 30, with a seam at 16. The colored cells are 10, 11, 15, 19 and 30, and each
// color is its z.
inline Bytes cave() {
  return words({slab(4, 10, 11, 0), 10, 11, 15, slab(2, 16, 15, 16), 19, slab(0, 30, 30, 20), 30});
}

// As a color, a cell's z, y and x, and a tag of 0x80.
inline Color color_by_place(Cell cell) { return cell.z | cell.y << 8 | cell.x << 16 | 0x80000000; }

// "rule@offset", or "ok".
inline std::string verdict(const std::optional<Problem>& problem) {
  return problem ? std::string(problem->rule) + "@" + std::to_string(problem->offset) : "ok";
}
template <typename T>
std::string verdict(const Result<T>& result) {
  return result ? "ok" : verdict(result.error());
}

}  // namespace plumbline::vxl
