// The slab, of which columns are made, and the rules that a chain of slabs must keep.
#pragma once

#include "core/bytes.h"
#include "core/result.h"
#include "core/vxl/voxel.h"

namespace plumbline::vxl {

// Headers and colors are one word each.
inline constexpr std::size_t word_bytes = 4;

// A slab is this header, its floor colors, and then its ceiling colors.
struct SlabHeader {
  std::uint8_t next;  // The slab's size in words, header included; 0 in a column's last slab.
  std::uint8_t z1;    // Its highest cell, where the floor colors begin.
  std::uint8_t z1c;   // The last cell with a floor color; z1 - 1 if there is none.
  std::uint8_t z0;    // The first cell of the gap above it, and so the end of the slab before.

  constexpr bool is_last() const { return next == 0; }
  constexpr int floor_colors() const { return z1c + 1 - z1; }
  constexpr int colors() const { return is_last() ? floor_colors() : next - 1; }
  constexpr std::size_t bytes() const { return word_bytes * (1 + colors()); }
};

enum class SlabFault : std::uint8_t { truncated, floor_range, depth, size, gap, overlap };

// The fault of the slab at `offset`, in words.
Problem describe(SlabFault fault, std::size_t offset, int depth);

// How far a walk along one column got: past its last slab, or up to the slab that has a fault.
struct ColumnWalk {
  std::size_t offset;
  std::optional<SlabFault> fault;
  SlabHeader last{};  // Without a fault, the last slab.
};

// Checks the column at `offset` in a map `depth` deep. These are all the rules there are: real maps keep
// them, and break most of the narrower habits of Voxlap's own compilers.
inline ColumnWalk walk_column(ByteView bytes, std::size_t offset, int depth) {
  int colors_end = 0;  // The slab before needs the cells up to here for its colors.
  for (bool first = true;; first = false) {
    const auto slab = load<SlabHeader>(bytes, offset);
    if (!slab) return {offset, SlabFault::truncated};
    if (slab->floor_colors() < 0) return {offset, SlabFault::floor_range};
    if (slab->z1c >= depth) return {offset, SlabFault::depth};
    if (slab->colors() < slab->floor_colors()) return {offset, SlabFault::size};
    if (!first && slab->z0 > slab->z1) return {offset, SlabFault::gap};
    if (slab->z0 < colors_end) return {offset, SlabFault::overlap};
    if (slab->is_last()) {
      if (!slice(bytes, offset, slab->bytes())) return {offset, SlabFault::truncated};
      return {offset + slab->bytes(), std::nullopt, *slab};
    }
    if (!slice(bytes, offset, slab->bytes())) return {offset, SlabFault::truncated};
    offset += slab->bytes();
    colors_end = slab->z1 + slab->colors();
  }
}

}  // namespace plumbline::vxl
