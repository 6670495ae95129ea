#include "core/vxl/reduce.h"

namespace plumbline::vxl {
namespace {

constexpr int last_level = 8;  // One cell deep.

// The colors of one 2 x 2 x 2 block.
class Blend {
 public:
  void add(const ColumnCells& cells, int z) {
    if (!cells.colored.contains(z)) return;
    ++count_;
    for (int i = 0; i < 4; ++i) sums_[i] += cells.colors[z] >> 8 * i & 0xff;
  }

  // Quirk average-is-fixed-point: the original multiplies by a 15-bit reciprocal in place of dividing.
  Color average() const {
    const unsigned reciprocal = std::min(32768 / count_, 32767U);
    Color color = 0;
    for (int i = 0; i < 4; ++i) color |= (2 * sums_[i] + 1) * reciprocal / 65536 << 8 * i;
    return color;
  }

 private:
  unsigned count_ = 0;
  std::array<unsigned, 4> sums_{};
};

void read_column(const Map& map, int x, int y, ColumnCells& cells) {
  const auto column = map.column(x, y);
  if (!column) return;
  cells.solid = column->solid_cells() - ZSet::from(map.depth());
  column->read_colors(cells);
}

// Fills `cells`, which starts as air. Working down from each final column, no level between is ever stored.
[[gnu::flatten]] void reduce_column(const Map& map, int level, int x, int y, ColumnCells& cells) {
  if (level == 0) return read_column(map, x, y, cells);
  if (!map.contains(x << level, y << level)) return;
  std::array<ColumnCells, 4> parts;
  for (int i = 0; i < 4; ++i) reduce_column(map, level - 1, 2 * x + i % 2, 2 * y + i / 2, parts[i]);
  const ZSet solid = parts[0].solid | parts[1].solid | parts[2].solid | parts[3].solid;
  solid.tops().for_each(
      [&](int top) { cells.solid = cells.solid | ZSet::range(top / 2, (solid.next_out(top) + 1) / 2); });
  for (const ColumnCells& part : parts) part.colored.for_each([&](int z) { cells.colored.add(z / 2); });
  cells.colored.for_each([&](int z) {
    Blend blend;
    for (const ColumnCells& part : parts) {
      blend.add(part, 2 * z);
      blend.add(part, 2 * z + 1);
    }
    cells.colors[z] = blend.average();
  });
}

}  // namespace

Voxel ReducedCopy::voxel(Cell cell) const {
  if (std::min({cell.x, cell.y, cell.z}) < 0 || std::max(cell.x, cell.y) >= side_) return Voxel::air();
  if (cell.z >= depth_) return Voxel::hidden();
  const ReducedColumn& column = columns_[cell.y * side_ + cell.x];
  if (!column.colored.contains(cell.z)) return column.solid.contains(cell.z) ? Voxel::hidden() : Voxel::air();
  return Voxel::colored(colors_[column.first_color + (column.colored - ZSet::from(cell.z)).size()]);
}

Result<ReducedCopy> reduce(const Map& map, int level) {
  if (level < 0 || level > last_level) {
    return Problem{"reduce.level", 0, "a level is from 0 to 8, not " + std::to_string(level)};
  }
  ReducedCopy copy;
  copy.side_ = ((map.side() - 1) >> level) + 1;
  copy.depth_ = ((map.depth() - 1) >> level) + 1;
  copy.columns_.reserve(static_cast<std::size_t>(copy.side_) * copy.side_);
  for (int y = 0; y < copy.side_; ++y) {
    for (int x = 0; x < copy.side_; ++x) {
      ColumnCells cells;
      reduce_column(map, level, x, y, cells);
      copy.columns_.push_back({cells.solid, cells.colored, copy.colors_.size()});
      cells.colored.for_each([&](int z) { copy.colors_.push_back(cells.colors[z]); });
    }
  }
  return copy;
}

}  // namespace plumbline::vxl
