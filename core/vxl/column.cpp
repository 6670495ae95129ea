#include "core/vxl/column.h"

#include "core/limits.h"

namespace plumbline::vxl {

Result<Column> validate_column(ByteView bytes, int depth) {
  bytes = bytes.first(std::min(bytes.size(), limits::file_bytes - 1));  // Offsets in a column fit an int.
  const ColumnWalk walk = walk_column(bytes, 0, depth);
  if (walk.fault) return describe(*walk.fault, walk.offset, depth);
  return Column(bytes);
}

int Column::floor(int z) const {
  Slab slab = slab_around(z);
  while (!slab.has_cells()) slab = slab_after(slab);
  return std::max<int>(z, slab.z1);
}

// Quirk empty-range-can-hit: neither range query asks whether from < to, so an empty or reversed range
// gives true when both its ends fall within one slab, or one gap.
bool Column::any_solid(int from, int to) const {
  Slab slab = slab_around(from);
  while (!slab.has_cells()) slab = slab_after(slab);
  return to > slab.z1;
}

// Quirk seam-counts-as-air: a seam's gap has no cells, but a range that spans it is said to hold air.
bool Column::any_air(int from, int to) const {
  Slab slab = first_slab();
  while (from >= slab.z1) {
    if (slab.is_last()) return false;
    slab = slab_after(slab);
  }
  return slab.is_first() || to > slab.z0;
}

ColumnCells Column::cells() const {
  ColumnCells cells;
  cells.solid = solid_cells();
  read_colors(cells);
  return cells;
}

Stack Column::stack() const {
  const ColumnCells column = cells();
  Stack stack;
  column.solid.for_each([&](int z) { stack[z] = Voxel::hidden(); });
  column.colored.for_each([&](int z) { stack[z] = Voxel::colored(column.colors[z]); });
  return stack;
}

}  // namespace plumbline::vxl
