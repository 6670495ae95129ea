// Comparing two maps by their voxels, however each is cut into slabs.
#pragma once

#include "props/model/vxl/voxel_map.h"

namespace plumbline::model {

struct VoxelDifference {
  Cell cell;
  Voxel a;
  Voxel b;
};

// Visits each cell that both maps have and in which they differ, in the order of the file, for as long as
// `visit` returns true.
void for_each_difference(const VoxelMap& a, const VoxelMap& b,
                         const std::function<bool(const VoxelDifference&)>& visit);

// Whether someone in the map could tell: the cell is air in just one of the two, or exposed in either.
bool is_visible(const VoxelDifference& difference, const VoxelMap& a, const VoxelMap& b);

}  // namespace plumbline::model
