// Reduced copies of a map, for drawing it from afar.
#pragma once

#include "core/vxl/map.h"

namespace plumbline::vxl {

// One level of genmipvxl. It holds cells and not slabs, since the original's cutting is not known.
class ReducedCopy {
 public:
  int side() const { return side_; }
  int depth() const { return depth_; }

  // As in a map, beside and above it is air, and below it is hidden solid.
  Voxel voxel(Cell cell) const;

 private:
  friend Result<ReducedCopy> reduce(const Map& map, int level);

  struct ReducedColumn {
    ZSet solid;
    ZSet colored;
    std::size_t first_color;
  };

  int side_ = 0;
  int depth_ = 0;
  std::vector<ReducedColumn> columns_;
  std::vector<Color> colors_;
};

// The map halved `level` times (0 to 8) along each axis. An odd size rounds up, as if padded with air.
Result<ReducedCopy> reduce(const Map& map, int level);

}  // namespace plumbline::vxl
