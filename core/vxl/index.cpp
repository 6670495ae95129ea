#include "core/vxl/index.h"

namespace plumbline::vxl {

Result<ColumnIndex> finish_index(const IndexRequest& request, ColumnIndex begun) {
  const auto [file, start, most_columns, depth] = request;
  std::size_t columns = begun.offsets.size();
  std::size_t offset = begun.end;
  int least_depth = begun.least_depth;
  int deepest_marker = begun.has_end_marker ? least_depth : -1;
  int first_z0s = begun.has_stray_z0 ? 1 : 0;
  begun.offsets.resize(request.room());
  const std::span offsets(begun.offsets);
  while (columns < most_columns && offset < file.size()) {
    // Most columns are one slab with one color. Expecting that, the processor can run on to the next.
    if (const auto words = load<std::array<SlabHeader, 2>>(file, offset)) {
      const SlabHeader slab = words->front();
      if ((slab.next | slab.z0 | (slab.z1 ^ slab.z1c)) == 0 && slab.z1c < least_depth) {
        offsets[columns++] = static_cast<std::uint32_t>(offset);
        offset += sizeof(*words);
        continue;
      }
    }
    const ColumnWalk walk = walk_column(file, offset, depth);
    if (walk.fault) return describe(*walk.fault, walk.offset, depth);
    // The rules keep slabs in order of z, so the last is the deepest.
    least_depth = std::max(least_depth, walk.last.z1c + 1);
    if (walk.last.floor_colors() == 0 &&
        (walk.offset == offset + word_bytes || walk.last.z0 < walk.last.z1)) {
      deepest_marker = std::max<int>(deepest_marker, walk.last.z1);
    }
    first_z0s |= load_validated<SlabHeader>(file, offset).z0;
    offsets[columns++] = static_cast<std::uint32_t>(offset);
    offset = walk.offset;
  }
  begun.offsets.resize(columns);
  return ColumnIndex{std::move(begun.offsets), offset, least_depth, deepest_marker == least_depth,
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
