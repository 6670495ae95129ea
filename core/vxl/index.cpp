#include "core/vxl/index.h"

#include <algorithm>

namespace plumbline::vxl {

Result<ColumnIndex> index_columns_plain(const IndexRequest& request) {
  const auto [file, start, most_columns, depth] = request;
  Offsets offsets(std::min(most_columns, file.size() / word_bytes + 1));
  std::size_t columns = 0;
  std::size_t offset = start;
  int least_depth = 0;
  int deepest_marker = -1;
  int first_z0s = 0;
  while (columns < most_columns && offset < file.size()) {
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
  offsets.resize(columns);
  return ColumnIndex{std::move(offsets), offset, least_depth, deepest_marker == least_depth, first_z0s != 0};
}

Result<ColumnIndex> index_columns(const IndexRequest& request) {
  if (auto index = index_columns_wide(request)) return std::move(*index);
  return index_columns_plain(request);
}

}  // namespace plumbline::vxl
