// A map as a dense array of voxels, with the naive codec of whole files. A column is expanded only when it is
// looked at, so that real maps fit in memory.
#pragma once

#include <memory>
#include <set>
#include <unordered_map>

#include "core/result.h"
#include "props/model/vxl/slabs.h"

namespace plumbline::model {

struct MapForm {
  int side = 1;
  int depth = full_depth;
  bool has_header = false;  // Voxlap's; such a map is 256 deep.

  friend bool operator==(const MapForm&, const MapForm&) = default;
};

// A column's position. These sort in the order of the file.
struct Place {
  int x = 0;
  int y = 0;

  friend bool operator==(const Place&, const Place&) = default;
  friend auto operator<=>(Place a, Place b) { return std::pair(a.y, a.x) <=> std::pair(b.y, b.x); }
};

inline constexpr std::size_t header_bytes = 108;
bool starts_with_header(ByteView file);
Bytes header_for(const MapForm& form);  // Empty for a headerless map.

// Not to be shared between threads, even when const. Copies are independent.
class VoxelMap {
 public:
  // What is not stated is inferred: a headerless map's side from the number of its columns, and its depth
  // from an end marker, or else as the first of 64, 240 and 256 that fits. A Voxlap header overrides both.
  static Result<VoxelMap> decode(ByteView file, std::optional<int> side = {}, std::optional<int> depth = {});
  // The same valid column everywhere.
  static VoxelMap filled(const MapForm& form, ByteView column);

  // Columns that were never set keep their bytes.
  Bytes encode(const Cutting& cutting = {}) const;

  const MapForm& form() const { return form_; }
  int side() const { return form_.side; }
  int depth() const { return form_.depth; }
  std::size_t trailing_bytes() const { return file_->size() - offsets_.back(); }

  bool contains(Place place) const {
    return std::min(place.x, place.y) >= 0 && std::max(place.x, place.y) < side();
  }
  bool contains(Cell cell) const {
    return contains(Place{cell.x, cell.y}) && cell.z >= 0 && cell.z < depth();
  }

  // These take only places and cells inside the map.
  Stack column(Place place) const;
  Voxel at(Cell cell) const { return expanded({cell.x, cell.y})[cell.z]; }
  void set(Cell cell, Voxel voxel) { change({cell.x, cell.y})[cell.z] = voxel; }
  Stack& change(Place place);
  ByteView stored_bytes(Place place) const;  // As decoded, whatever was set since.

  bool is_changed(Place place) const { return changed_.contains(number_of(place)); }
  std::set<Place> changed_places() const;

  // Whether each edge of the map touches the opposite one. Otherwise all beside the map is solid.
  bool wraps = false;

  std::vector<Place> sides_of(Place place) const;
  std::set<Place> with_sides(const std::set<Place>& places) const;
  std::vector<Cell> neighbors_of(Cell cell) const;  // Those of the six that are in the map.

  // Solid, with air on one of six sides. Above the map is air.
  bool is_exposed(Cell cell) const;
  // The exposed cells of a column that have no color.
  std::vector<Cell> bare_cells(Place place) const;

 private:
  VoxelMap() = default;

  std::size_t number_of(Place place) const { return static_cast<std::size_t>(place.y) * side() + place.x; }
  const Stack& expanded(Place place) const;  // Lasts until the next call.

  MapForm form_;
  std::shared_ptr<const Bytes> file_;
  std::vector<std::size_t> offsets_;  // Of each column, and of the end of the last.
  std::unordered_map<std::size_t, Stack> changed_;
  mutable std::unordered_map<std::size_t, Stack> recent_;
};

template <typename Visit>
void for_each_place(int side, Visit visit) {
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) visit(Place{x, y});
  }
}

// Whether any column has air in the bottom layer.
bool has_open_bottom(const VoxelMap& map);

}  // namespace plumbline::model
