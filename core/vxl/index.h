// Finding and checking every column of a map's body, which has no table of its own.
#pragma once

#include <algorithm>
#include <memory>

#include "core/vxl/slab.h"

namespace plumbline::vxl {

// Leaves a vector's new elements unwritten. Zeroing an index first would add a tenth to a load.
template <typename T>
struct UnfilledAllocator : std::allocator<T> {
  UnfilledAllocator() = default;
  template <typename Other>
  UnfilledAllocator(const UnfilledAllocator<Other>& /*other*/) {}
  static void construct(T* /*place*/) {}
};
using Offsets = std::vector<std::uint32_t, UnfilledAllocator<std::uint32_t>>;

struct IndexRequest {
  ByteView file;  // At most limits::file_bytes.
  std::size_t start = 0;
  std::size_t most_columns = 0;  // Indexing stops after this many, or at the end of the file.
  int depth = full_depth;

  std::size_t room() const { return std::min(most_columns, file.size() / word_bytes); }
};

struct ColumnIndex {
  Offsets offsets;  // Of each column, in the file.
  std::size_t end = 0;
  int least_depth = 0;          // No shallower map could hold these slabs.
  bool has_end_marker = false;  // Some column ends in air, and then a slab with no colors, at that depth.
  bool has_stray_z0 = false;    // Byte 3 of some first slab is not 0.

  friend bool operator==(const ColumnIndex&, const ColumnIndex&) = default;
};

// The plain walk, which alone names the rule that a file breaks.
Result<ColumnIndex> index_columns_plain(const IndexRequest& request);

// The plain walk from `begun.end` on, for an index that is right so far.
Result<ColumnIndex> finish_index(const IndexRequest& request, ColumnIndex begun);

// The same answer, faster, with AVX-512. Gives nothing for an invalid file or without those instructions.
std::optional<ColumnIndex> index_columns_wide(const IndexRequest& request);
bool has_wide_indexer();

// The fastest of the two that has an answer.
Result<ColumnIndex> index_columns(const IndexRequest& request);

}  // namespace plumbline::vxl
