#include "props/model/vxl/differences.h"

#include <algorithm>

namespace plumbline::model {

void for_each_difference(const VoxelMap& a, const VoxelMap& b,
                         const std::function<bool(const VoxelDifference&)>& visit) {
  const int depth = std::min(a.depth(), b.depth());
  bool goes_on = true;
  for_each_place(std::min(a.side(), b.side()), [&](Place place) {
    if (!goes_on) return;
    const bool is_as_stored = !a.is_changed(place) && !b.is_changed(place);
    if (is_as_stored && text_of(a.stored_bytes(place)) == text_of(b.stored_bytes(place))) return;
    const Stack in_a = a.column(place);
    const Stack in_b = b.column(place);
    for (int z = 0; z < depth && goes_on; ++z) {
      if (in_a[z] != in_b[z]) goes_on = visit({{place.x, place.y, z}, in_a[z], in_b[z]});
    }
  });
}

bool is_visible(const VoxelDifference& difference, const VoxelMap& a, const VoxelMap& b) {
  return difference.a.is_solid() != difference.b.is_solid() || a.is_exposed(difference.cell) ||
         b.is_exposed(difference.cell);
}

}  // namespace plumbline::model
