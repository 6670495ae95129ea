// One cell of a reduced copy, worked out from the block of the map that it stands for.
#pragma once

#include "props/model/vxl/voxel_map.h"

namespace plumbline::model {

struct MipVoxel {
  Voxel voxel;                    // With the original's rounding of the mean color.
  bool has_unseen_parts = false;  // The block has a solid voxel that is buried or has no color.
};

// The whole block must lie inside the map.
MipVoxel mip_voxel(const VoxelMap& map, int level, Cell cell);

}  // namespace plumbline::model
