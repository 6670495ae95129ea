#include "core/vxl/index.h"

#include <utility>

namespace plumbline::vxl {
namespace {

// Lists the offsets of consecutive columns. Walking a column is slow because each slab's address waits on the
// slab before. The two shortcuts expect a size instead, so the processor can run ahead. A port needs neither.
struct ColumnLister {
  ByteView file;
  std::size_t offset;  // Of the next column.
  std::span<std::uint32_t> out;
  std::size_t count;

  void add(std::size_t size) {
    out[count++] = static_cast<std::uint32_t>(std::exchange(offset, offset + size));
  }

  // Most columns are one slab with one color.
  void add_single_colors(unsigned depth) {
    constexpr std::size_t size = 2 * word_bytes;
    for (const std::size_t most = std::min(out.size(), count + (file.size() - offset) / size);
         count < most;) {
      const auto header = load_validated<std::uint32_t>(file, offset);
      const unsigned z = header >> 8 & 0xff;
      if (header != (z << 8 | z << 16) || z >= depth) return;
      add(size);
    }
  }

  // The rules look only at headers, so a column with those of the one before keeps them too.
  void add_repeats(std::size_t size) {
    while (count < out.size() && size <= file.size() - offset) {
      for (std::size_t at = offset;;) {
        const auto header = load_validated<std::uint32_t>(file, at - size);
        if (header != load_validated<std::uint32_t>(file, at)) return;
        if ((header & 0xff) == 0) break;
        at += word_bytes * (header & 0xff);
      }
      add(size);
    }
  }
};

}  // namespace

Result<ColumnIndex> finish_index(const IndexRequest& request, ColumnIndex begun) {
  const ByteView file = request.file;
  const int depth = request.depth;
  int least_depth = begun.least_depth;
  int deepest_marker = begun.has_end_marker ? least_depth : -1;
  int first_z0s = begun.has_stray_z0 ? 1 : 0;
  const std::size_t listed = begun.offsets.size();
  begun.offsets.resize(request.room());
  ColumnLister columns{file, begun.end, begun.offsets, listed};
  while (columns.count < request.most_columns && columns.offset < file.size()) {
    const ColumnWalk walk = walk_column(file, columns.offset, depth);
    if (walk.fault) return describe(*walk.fault, walk.offset, depth);
    const std::size_t size = walk.offset - columns.offset;
    // The rules keep slabs in order of z, so the last is the deepest.
    least_depth = std::max(least_depth, walk.last.z1c + 1);
    if (walk.last.floor_colors() == 0 && (size == word_bytes || walk.last.z0 < walk.last.z1)) {
      deepest_marker = std::max<int>(deepest_marker, walk.last.z1);
    }
    first_z0s |= load_validated<SlabHeader>(file, columns.offset).z0;
    columns.add(size);
    columns.add_repeats(size);
    columns.add_single_colors(least_depth);
  }
  begun.offsets.resize(columns.count);
  return ColumnIndex{std::move(begun.offsets), columns.offset, least_depth, deepest_marker == least_depth,
                     first_z0s != 0};
}

Result<ColumnIndex> index_columns_plain(const IndexRequest& request) {
  return finish_index(request, {.end = request.start});
}

Result<ColumnIndex> index_columns(const IndexRequest& request) {
  if (auto index = index_columns_wide(request)) return std::move(*index);
  return index_columns_plain(request);
}

}  // namespace plumbline::vxl
