#include "props/model/vxl/voxel_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/limits.h"

namespace plumbline::model {
namespace {

constexpr std::uint32_t signature = 0x09072000;
constexpr std::size_t most_recent_columns = 4096;

Problem refusal(std::size_t offset, std::string message) { return {"model", offset, std::move(message)}; }

// A column with no ground ends in a slab without colors, below air, at the map's depth.
class DepthEvidence {
 public:
  void add(std::span<const RawSlab> column) {
    const RawSlab& last = column.back();
    least_ = std::max(least_, last.z1c + 1);
    if (last.floor_colors() == 0 && (column.size() == 1 || last.z0 < last.z1))
      marker_ = std::max(marker_, last.z1);
  }

  int depth() const {
    if (marker_ == least_) return marker_;
    return least_ <= 64 ? 64 : least_ <= 240 ? 240 : full_depth;
  }

 private:
  int least_ = 1;
  int marker_ = 0;
};

}  // namespace

bool starts_with_header(ByteView file) { return load<std::uint32_t>(file, 0) == signature; }

Bytes header_for(const MapForm& form) {
  Bytes header;
  if (!form.has_header) return header;
  append(header, signature);
  append(header, std::array<std::int32_t, 2>{form.side, form.side});
  // A camera above the first column, looking along y.
  append(header, std::array<double, 12>{0.5, 0.5, -2, -1, 0, 0, 0, 0, 1, 0, 1, 0});
  return header;
}

Result<VoxelMap> VoxelMap::decode(ByteView file, std::optional<int> side, std::optional<int> depth) {
  const bool has_header = starts_with_header(file);
  if (has_header) {
    if (file.size() < header_bytes) return refusal(file.size(), "the file ends inside its header");
    side = load<std::int32_t>(file, 4);
    depth = full_depth;
    if (load<std::int32_t>(file, 8) != side) return refusal(8, "the header's width and height differ");
  }
  if (side && (*side < 1 || *side > limits::map_side))
    return refusal(0, fmt::format("no map is {} wide", *side));
  if (depth && (*depth < 1 || *depth > full_depth))
    return refusal(0, fmt::format("no map is {} deep", *depth));

  VoxelMap map;
  map.offsets_ = {has_header ? header_bytes : 0};
  const auto columns = [&] { return static_cast<std::int64_t>(map.offsets_.size()) - 1; };
  DepthEvidence evidence;
  std::vector<RawSlab> slabs;
  while (side ? columns() < std::int64_t{*side} * *side : map.offsets_.back() < file.size()) {
    follow_slabs(file, map.offsets_.back(), slabs);
    if (const auto rule = broken_rule(slabs, file, depth.value_or(full_depth))) {
      return refusal(map.offsets_.back(), fmt::format("in column {}, {}", columns(), *rule));
    }
    evidence.add(slabs);
    map.offsets_.push_back(slabs.back().end_offset());
  }
  const auto root = static_cast<int>(std::sqrt(columns()));
  if (root < 1 || root > limits::map_side || std::int64_t{root} * root != columns()) {
    return refusal(file.size(), fmt::format("{} columns make no square map", columns()));
  }
  map.form_ = {root, depth.value_or(evidence.depth()), has_header};
  map.file_ = std::make_shared<const Bytes>(file.begin(), file.end());
  return map;
}

VoxelMap VoxelMap::filled(const MapForm& form, ByteView column) {
  VoxelMap map;
  map.form_ = form;
  Bytes file = header_for(form);
  map.offsets_ = {file.size()};
  for_each_place(form.side, [&](Place) {
    append_bytes(file, column);
    map.offsets_.push_back(file.size());
  });
  map.file_ = std::make_shared<const Bytes>(std::move(file));
  return map;
}

Bytes VoxelMap::encode(const Cutting& cutting) const {
  Bytes out;
  std::size_t copied = 0;
  const auto copy_up_to = [&](std::size_t end) {
    append_bytes(out, ByteView(*file_).subspan(copied, end - copied));
  };
  for (const Place place : changed_places()) {
    copy_up_to(offsets_[number_of(place)]);
    append_bytes(out, encode_column(expanded(place), depth(), cutting));
    copied = offsets_[number_of(place) + 1];
  }
  copy_up_to(offsets_.back());
  return out;
}

ByteView VoxelMap::stored_bytes(Place place) const {
  const std::size_t start = offsets_.at(number_of(place));
  return ByteView(*file_).subspan(start, offsets_.at(number_of(place) + 1) - start);
}

const Stack& VoxelMap::expanded(Place place) const {
  const std::size_t number = number_of(place);
  if (const auto found = changed_.find(number); found != changed_.end()) return found->second;
  if (const auto found = recent_.find(number); found != recent_.end()) return found->second;
  if (recent_.size() >= most_recent_columns) recent_.clear();
  return recent_.emplace(number, decode_column(stored_bytes(place)).value()).first->second;
}

Stack VoxelMap::column(Place place) const { return expanded(place); }

Stack& VoxelMap::change(Place place) {
  return changed_.try_emplace(number_of(place), expanded(place)).first->second;
}

std::set<Place> VoxelMap::changed_places() const {
  std::set<Place> places;
  for (const auto& [number, stack] : changed_) {
    places.insert({static_cast<int>(number % side()), static_cast<int>(number / side())});
  }
  return places;
}

std::vector<Place> VoxelMap::sides_of(Place place) const {
  std::vector<Place> sides;
  sides.reserve(4);
  for (const Place step : {Place{-1, 0}, Place{1, 0}, Place{0, -1}, Place{0, 1}}) {
    Place beside{place.x + step.x, place.y + step.y};
    if (wraps) beside = {(beside.x + side()) % side(), (beside.y + side()) % side()};
    if (contains(beside)) sides.push_back(beside);
  }
  return sides;
}

std::set<Place> VoxelMap::with_sides(const std::set<Place>& places) const {
  std::set<Place> all = places;
  for (const Place place : places) std::ranges::copy(sides_of(place), std::inserter(all, all.end()));
  return all;
}

std::vector<Cell> VoxelMap::neighbors_of(Cell cell) const {
  std::vector<Cell> neighbors;
  neighbors.reserve(6);
  if (cell.z > 0) neighbors.push_back({cell.x, cell.y, cell.z - 1});
  if (cell.z + 1 < depth()) neighbors.push_back({cell.x, cell.y, cell.z + 1});
  for (const Place beside : sides_of({cell.x, cell.y})) neighbors.push_back({beside.x, beside.y, cell.z});
  return neighbors;
}

bool VoxelMap::is_exposed(Cell cell) const {
  const auto is_air = [&](Cell other) { return !at(other).is_solid(); };
  return !is_air(cell) && (cell.z == 0 || std::ranges::any_of(neighbors_of(cell), is_air));
}

std::vector<Cell> VoxelMap::bare_cells(Place place) const {
  std::array<bool, full_depth> has_air_beside{};
  for (const Place beside : sides_of(place)) {
    const Stack& other = expanded(beside);
    for (int z = 0; z < depth(); ++z) has_air_beside[z] |= !other[z].is_solid();
  }
  const Stack& stack = expanded(place);
  std::vector<Cell> cells;
  for (int z = 0; z < depth(); ++z) {
    if (stack[z].kind == Voxel::Kind::hidden && (has_air_beside[z] || model::is_exposed(stack, {}, z))) {
      cells.push_back({place.x, place.y, z});
    }
  }
  return cells;
}

bool has_open_bottom(const VoxelMap& map) {
  bool is_open = false;
  std::vector<RawSlab> slabs;
  for_each_place(map.side(), [&](Place place) {
    follow_slabs(map.stored_bytes(place), 0, slabs);
    // Only a column whose last slab starts at the map's depth is worth expanding.
    if (is_open || (slabs.back().z1 < map.depth() && !map.is_changed(place))) return;
    is_open = !map.at({place.x, place.y, map.depth() - 1}).is_solid();
  });
  return is_open;
}

}  // namespace plumbline::model
