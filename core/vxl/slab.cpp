#include "core/vxl/slab.h"

namespace plumbline::vxl {

Problem describe(SlabFault fault, std::size_t offset, int depth) {
  const std::array<Problem, 6> in_order_of_faults = {{
      {"slab.truncated", offset, "the data ends before the column does"},
      {"slab.floor-range", offset, "the slab's floor colors end more than one cell above its top"},
      {"slab.depth", offset, "the slab reaches below a depth of " + std::to_string(depth)},
      {"slab.size", offset, "the slab is too short to hold its floor colors"},
      {"slab.gap", offset, "the gap above the slab starts below the slab's top"},
      {"slab.overlap", offset, "the gap above the slab leaves the slab before fewer cells than colors"},
  }};
  return in_order_of_faults.at(static_cast<std::size_t>(fault));
}

}  // namespace plumbline::vxl
