#include "props/model/vxl/rays.h"

#include <algorithm>
#include <cmath>

namespace plumbline::model {
namespace {

using Index = std::array<int, 3>;

Cell cell_at(const Index& index) { return {index[0], index[1], index[2]}; }
int floor_of(double value) { return static_cast<int>(std::floor(value)); }
Index index_of(const Triple& point) { return {floor_of(point[0]), floor_of(point[1]), floor_of(point[2])}; }

bool is_well_inside(const VoxelMap& map, const Triple& point) {
  const auto is_clear = [](double value) {
    return std::abs(value) < 1e6 && std::abs(value - std::round(value)) >= end_margin;
  };
  return std::ranges::all_of(point, is_clear) && map.contains(cell_at(index_of(point)));
}

// Whether a ray that crosses a face at this point might, rounded otherwise, meet something else.
bool grazes(const VoxelMap& map, const Triple& point, double margin) {
  const Index least = index_of({point[0] - margin, point[1] - margin, point[2] - margin});
  const Index most = index_of({point[0] + margin, point[1] + margin, point[2] + margin});
  int cells = 0;
  bool is_all_air = true;
  for (int x = least[0]; x <= most[0]; ++x) {
    for (int y = least[1]; y <= most[1]; ++y) {
      for (int z = least[2]; z <= most[2]; ++z, ++cells) {
        is_all_air = is_all_air && map.contains(Cell{x, y, z}) && !map.at({x, y, z}).is_solid();
      }
    }
  }
  return cells > 2 && !is_all_air;
}

// Follows from + t * direction for t up to `last_time`.
std::optional<RayEnd> trace(const VoxelMap& map, const Triple& from, const Triple& direction,
                            double last_time) {
  const double speed = std::max({std::abs(direction[0]), std::abs(direction[1]), std::abs(direction[2])});
  Index index = index_of(from);
  RayEnd end{RayEnd::Kind::hit, cell_at(index)};
  while (!map.at(end.cell).is_solid()) {
    Triple times{};
    for (int axis = 0; axis < 3; ++axis) {
      const double face = index[axis] + (direction[axis] > 0 ? 1 : 0);
      times[axis] = direction[axis] == 0 ? INFINITY : (face - from[axis]) / direction[axis];
    }
    const auto axis = static_cast<int>(std::ranges::min_element(times) - times.begin());
    const double time = times[axis];
    if (time > last_time) return RayEnd{RayEnd::Kind::arrived, end.cell, end.face};
    const Triple point{from[0] + time * direction[0], from[1] + time * direction[1],
                       from[2] + time * direction[2]};
    if (grazes(map, point, edge_margin(time * speed))) return std::nullopt;

    index[axis] += direction[axis] > 0 ? 1 : -1;
    end = {RayEnd::Kind::hit, cell_at(index), 2 * axis + (direction[axis] > 0 ? 0 : 1)};
    if (map.contains(end.cell)) continue;
    // Libraries differ on what lies below an open bottom, and beyond an edge that wraps.
    if (end.cell.z >= map.depth() || (map.wraps && axis != 2)) return std::nullopt;
    return RayEnd{RayEnd::Kind::left_map, end.cell, end.face};
  }
  return end;
}

}  // namespace

std::optional<RayEnd> trace_ray(const VoxelMap& map, const Triple& from, const Triple& direction) {
  const double length = std::abs(direction[0]) + std::abs(direction[1]) + std::abs(direction[2]);
  const bool is_ordinary = length > 1e-6 && length < 1e6;
  if (!is_ordinary || !is_well_inside(map, from) || map.at(cell_at(index_of(from))).is_solid())
    return std::nullopt;
  return trace(map, from, direction, INFINITY);
}

std::optional<RayEnd> trace_sight(const VoxelMap& map, const Triple& from, const Triple& to) {
  if (!is_well_inside(map, from) || !is_well_inside(map, to)) return std::nullopt;
  return trace(map, from, {to[0] - from[0], to[1] - from[1], to[2] - from[2]}, 1);
}

}  // namespace plumbline::model
