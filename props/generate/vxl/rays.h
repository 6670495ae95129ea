// Points and directions for rays. All are exact in binary32.
#pragma once

#include "props/generate/vxl/maps.h"
#include "props/model/vxl/rays.h"

namespace plumbline::generate {

// A point well inside a cell near the site; in air, if that cell's column has any.
model::Triple point_in_air(Tape& tape, const model::VoxelMap& map, vxl::Cell site);
// A point well inside a cell near the site, solid or not.
model::Triple point_in_map(Tape& tape, const model::VoxelMap& map, vxl::Cell site);
// Also on faces, edges and corners, and outside the map.
model::Triple point_anywhere(Tape& tape, const model::VoxelMap& map, vxl::Cell site);

// Toward the target, at some length, and at times with a part made 0 or -0.
model::Triple ray_direction(Tape& tape, const model::Triple& from, const model::Triple& target);

}  // namespace plumbline::generate
