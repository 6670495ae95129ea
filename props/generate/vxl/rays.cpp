#include "props/generate/vxl/rays.h"

#include <cmath>

namespace plumbline::generate {
namespace {

using model::Triple;
using vxl::Cell;

Triple inside(Tape& tape, Cell cell) {
  const auto within = [&](int start) { return start + 0.5 + tape.integer(-26, 26) / 64.0; };
  return {within(cell.x), within(cell.y), within(cell.z)};
}

}  // namespace

Triple point_in_air(Tape& tape, const model::VoxelMap& map, Cell site) {
  Cell cell = cell_near(tape, map, site);
  const vxl::Stack stack = map.column({cell.x, cell.y});
  while (cell.z > 0 && stack[cell.z].is_solid()) --cell.z;
  while (cell.z < map.depth() - 1 && stack[cell.z].is_solid()) ++cell.z;
  return inside(tape, cell);
}

Triple point_in_map(Tape& tape, const model::VoxelMap& map, Cell site) {
  return inside(tape, cell_near(tape, map, site));
}

Triple point_anywhere(Tape& tape, const model::VoxelMap& map, Cell site) {
  Triple point = tape.chance(30) ? point_in_map(tape, map, site) : point_in_air(tape, map, site);
  for (double& coordinate : point) {
    switch (tape.weighted({60, 20, 14, 6})) {
      case 1: coordinate = std::floor(coordinate); break;
      case 2: coordinate = std::floor(coordinate) + 0.5; break;
      case 3: coordinate = -tape.integer(1, 12) / 4.0; break;
      default: break;
    }
  }
  return point;
}

Triple ray_direction(Tape& tape, const Triple& from, const Triple& target) {
  const double scale = tape.pick({1.0, 0.125, 16.0, -1.0});
  Triple direction{};
  for (int axis = 0; axis < 3; ++axis) {
    direction[axis] = (target[axis] - from[axis]) * scale;
    if (tape.chance(15)) direction[axis] = std::copysign(0.0, direction[axis]);
  }
  return direction;
}

}  // namespace plumbline::generate
