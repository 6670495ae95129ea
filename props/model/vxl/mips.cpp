#include "props/model/vxl/mips.h"

namespace plumbline::model {

MipVoxel mip_voxel(const VoxelMap& map, int level, Cell cell) {
  if (level == 0) {
    const Voxel voxel = map.at(cell);
    return {voxel, voxel.is_solid() && !(voxel.has_color() && map.is_exposed(cell))};
  }
  MipVoxel whole;
  std::array<Color, 4> sums{};
  Color colored = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const auto [voxel, has_unseen_parts] = mip_voxel(
        map, level - 1, {2 * cell.x + corner % 2, 2 * cell.y + corner / 2 % 2, 2 * cell.z + corner / 4});
    whole.has_unseen_parts |= has_unseen_parts;
    if (voxel.is_solid()) whole.voxel = Voxel::hidden();
    if (!voxel.has_color()) continue;
    ++colored;
    for (int byte = 0; byte < 4; ++byte) sums[byte] += voxel.color >> (8 * byte) & 0xff;
  }
  if (colored == 0) return whole;
  const Color reciprocal = colored == 1 ? 32767 : 32768 / colored;
  Color mean = 0;
  for (int byte = 0; byte < 4; ++byte) mean |= (2 * sums[byte] + 1) * reciprocal / 65536 << (8 * byte);
  whole.voxel = Voxel::colored(mean);
  return whole;
}

}  // namespace plumbline::model
