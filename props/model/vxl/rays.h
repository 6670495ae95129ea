// Where a ray really goes. Each crossing of a cell's face is worked out afresh from the start, so no error
// builds up. There is an answer only for a ray on which every sound method of rounding must agree.
#pragma once

#include "props/model/vxl/voxel_map.h"

namespace plumbline::model {

using Triple = std::array<double, 3>;

// A ray's ends must lie inside the map, at least this far from every face of their cells.
inline constexpr double end_margin = 1.0 / 16;

// Having gone `distance` cells along its main axis, a ray must pass this far from every edge, unless all the
// cells at that edge are air. The original drifts by up to a cell in 1,024.
constexpr double edge_margin(double distance) { return 1.0 / 32 + distance / 512; }

struct RayEnd {
  enum class Kind { hit, left_map, arrived };

  Kind kind = Kind::hit;
  Cell cell;
  int face = -1;  // The last move: 0 +x, 1 -x, 2 +y, 3 -y, 4 +z, 5 -z.
};

// From a point in air, to the first solid cell or out of the map.
std::optional<RayEnd> trace_ray(const VoxelMap& map, const Triple& from, const Triple& direction);

// From one point to another, or to the first solid cell on the way, the two ends included.
std::optional<RayEnd> trace_sight(const VoxelMap& map, const Triple& from, const Triple& to);

}  // namespace plumbline::model
