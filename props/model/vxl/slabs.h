// The naive codec of one column: slabs to a dense array of voxels, and back in any legal way. It shares no
// logic with the core, so that each is a second opinion on the other.
#pragma once

#include <string>

#include "core/bytes.h"
#include "core/vxl/voxel.h"

namespace plumbline::model {

using vxl::Cell;
using vxl::Color;
using vxl::full_depth;
using vxl::Stack;  // In a map that is less than 256 deep, the cells below it are hidden.
using vxl::Voxel;

// A slab's header as it is stored, whether or not it makes sense.
struct RawSlab {
  std::size_t offset = 0;
  int next = 0;
  int z1 = 0;
  int z1c = 0;
  int z0 = 0;

  int floor_colors() const { return z1c - z1 + 1; }
  int colors() const { return next == 0 ? floor_colors() : next - 1; }
  std::size_t end_offset() const { return offset + 4 + 4 * static_cast<std::size_t>(std::max(colors(), 0)); }
};

// The headers that the links lead to from `start`, up to a last slab or the end of the bytes.
std::vector<RawSlab> follow_slabs(ByteView bytes, std::size_t start = 0);
// The same into a vector that is used again, for walking a million columns.
void follow_slabs(ByteView bytes, std::size_t start, std::vector<RawSlab>& slabs);

// Whether the chain reaches a last slab, and that slab's colors are all there.
bool is_whole(std::span<const RawSlab> slabs, ByteView bytes);

// The first rule that a chain breaks, in words; nothing if it is a valid column.
std::optional<std::string> broken_rule(std::span<const RawSlab> slabs, ByteView bytes,
                                       int depth = full_depth);

// The column that the bytes start with, if it is valid.
std::optional<Stack> decode_column(ByteView bytes, int depth = full_depth);

// Picks a number from 0 to `most` wherever the format leaves a choice. Always picking 0 cuts as few slabs as
// can be, as the usual writers do.
using PickCut = std::function<int(int most)>;

struct Cutting {
  PickCut pick = [](int) { return 0; };
  // Slabs with no cells in the middle of a gap. The rules allow them, but the original misreads them.
  bool has_slabs_in_air = false;
};

// Cell 255 must be solid. Slabs cannot say that cell 0 is hidden, so it must be air or colored.
Bytes encode_column(const Stack& stack, int depth = full_depth, const Cutting& cutting = {});

// Air down to `ground`, and hidden from there.
Stack bare_ground(int ground);

// Run lists: top, end, top, end, ... of each stretch of solid cells.
std::vector<int> runs_in(const Stack& stack);
Stack stack_with_runs(std::span<const int> runs);

// Whether cell z is solid with air above it, below it, or in one of the columns beside it.
bool is_exposed(const Stack& stack, std::span<const Stack> sides, int z);

}  // namespace plumbline::model
