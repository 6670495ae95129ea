// Loading a map: telling the dialects apart, and inferring what a headerless file does not store.
#include <cmath>

#include "core/vxl/map.h"

namespace plumbline::vxl {
namespace {

using std::to_string;

// As a slab header these bytes break slab.floor-range, so no headerless map starts with them.
constexpr std::uint32_t voxlap_signature = 0x09072000;
constexpr std::size_t width_offset = 4;
constexpr std::size_t height_offset = 8;
constexpr std::size_t camera_offset = 12;

constexpr std::size_t square(std::size_t side) { return side * side; }

// What is known of a map before its body is read.
struct Layout {
  std::size_t body_start = 0;
  std::optional<int> side;
  std::optional<int> depth;
  std::optional<Camera> camera;
};

std::optional<Problem> check_side(std::int64_t side, std::size_t offset) {
  if (side >= 1 && side <= limits::map_side) return std::nullopt;
  return Problem{"map.side", offset,
                 "a map has 1 to " + to_string(limits::map_side) + " columns a side, not " + to_string(side)};
}

Result<Layout> voxlap_layout(ByteView file) {
  const auto camera = load<Camera>(file, camera_offset);
  if (!camera) return Problem{"map.header", file.size(), "the file ends inside its 108-byte header"};
  const auto width = load_validated<std::uint32_t>(file, width_offset);
  const auto height = load_validated<std::uint32_t>(file, height_offset);
  if (auto problem = check_side(width, width_offset)) return std::move(*problem);
  if (height != width) {
    return Problem{"map.not-square", height_offset,
                   "the header says " + to_string(width) + " by " + to_string(height) + " columns"};
  }
  return Layout{voxlap_header_bytes, static_cast<int>(width), full_depth, camera};
}

Result<Layout> headerless_layout(ByteView file, const LoadOptions& options) {
  if (text_of(file).starts_with("Voxel Animation")) {
    return Problem{"map.westwood", 0, "this is a Westwood voxel model, which shares only the extension .vxl"};
  }
  if (const int depth = options.depth.value_or(1); depth < 1 || depth > full_depth) {
    return Problem{"map.depth", 0, "a map is 1 to 256 cells deep, not " + to_string(depth)};
  }
  if (auto problem = check_side(options.side.value_or(1), 0)) return std::move(*problem);
  return Layout{0, options.side, options.depth};
}

Result<int> side_of(const ColumnIndex& index, const Layout& layout, ByteView file) {
  const std::size_t columns = index.offsets.size();
  if (layout.side) {
    if (columns == square(*layout.side)) return *layout.side;
    return Problem{
        "map.truncated", file.size(),
        "the file ends after " + to_string(columns) + " of " + to_string(square(*layout.side)) + " columns"};
  }
  const auto side = static_cast<int>(std::sqrt(columns));
  if (square(side) != columns) {
    return Problem{"map.not-square", index.end,
                   "a headerless map is square, but this has " + to_string(columns) + " columns"};
  }
  if (auto problem = check_side(side, index.end)) return std::move(*problem);
  return side;
}

std::pair<int, DepthBasis> depth_of(const ColumnIndex& index, const Layout& layout) {
  if (layout.depth) return {*layout.depth, layout.camera ? DepthBasis::format : DepthBasis::stated};
  if (index.has_end_marker) return {index.least_depth, DepthBasis::pinned};
  for (const int usual : {64, 240}) {
    if (index.least_depth <= usual) return {usual, DepthBasis::guessed};
  }
  return {full_depth, DepthBasis::guessed};
}

std::vector<Problem> warnings_of(const ColumnIndex& index, const Layout& layout, ByteView file) {
  std::vector<Problem> warnings;
  if (layout.camera && !std::has_single_bit<unsigned>(*layout.side)) {
    warnings.push_back(
        {"map.side-not-power-of-two", width_offset,
         "no build of Voxlap loads a map with " + to_string(*layout.side) + " columns a side"});
  }
  if (!layout.camera && index.has_end_marker && layout.depth > index.least_depth) {
    warnings.push_back({"map.depth-differs", 0,
                        "end markers say that the map is " + to_string(index.least_depth) + " deep, so at " +
                            to_string(*layout.depth) + " its empty columns gain uncolored ground"});
  }
  if (index.has_stray_z0) {
    const auto stray = std::ranges::find_if(
        index.offsets, [&](std::size_t offset) { return load_validated<SlabHeader>(file, offset).z0 != 0; });
    warnings.push_back({"slab.first-z0", *stray + offsetof(SlabHeader, z0),
                        "byte 3 of a column's first slab is not 0; it is ignored here"});
  }
  if (index.end < file.size()) {
    warnings.push_back({"map.trailing-bytes", index.end,
                        to_string(file.size() - index.end) + " bytes follow the last column"});
  }
  return warnings;
}

}  // namespace

bool has_voxlap_header(ByteView file) { return load<std::uint32_t>(file, 0) == voxlap_signature; }

Result<Map> Map::borrow(ByteView file, const LoadOptions& options) {
  const std::size_t most_bytes = std::min(options.most_bytes, limits::file_bytes - 1);
  if (file.size() > most_bytes) {
    return Problem{"map.too-large", 0, "the file is over the limit of " + to_string(most_bytes) + " bytes"};
  }
  const auto layout = has_voxlap_header(file) ? voxlap_layout(file) : headerless_layout(file, options);
  if (!layout) return layout.error();
  const std::size_t most_columns = square(layout->side.value_or(limits::map_side + 1));
  auto index = index_columns({file, layout->body_start, most_columns, layout->depth.value_or(full_depth)});
  if (!index) return index.error();
  const auto side = side_of(*index, *layout, file);
  if (!side) return side.error();
  const auto [depth, depth_basis] = depth_of(*index, *layout);
  auto warnings = warnings_of(*index, *layout, file);

  Map map(ColumnStore(file, *std::move(index), most_bytes));
  map.side_ = *side;
  map.depth_ = depth;
  map.depth_basis_ = depth_basis;
  map.camera_ = layout->camera;
  map.warnings_ = std::move(warnings);
  return map;
}

Result<Map> Map::load(Bytes file, const LoadOptions& options) {
  auto owned = std::make_shared<const Bytes>(std::move(file));
  auto map = borrow(*owned, options);
  if (map) map->owned_file_ = std::move(owned);
  return map;
}

}  // namespace plumbline::vxl
