#include "core/vxl/map.h"

namespace plumbline::vxl {

std::string_view name_of(Dialect dialect) { return dialect == Dialect::voxlap ? "voxlap" : "headerless"; }

std::string_view name_of(DepthBasis basis) {
  constexpr std::array<std::string_view, 4> names = {"format", "stated", "pinned", "guessed"};
  return names.at(static_cast<std::size_t>(basis));
}

MapFacts Map::facts() const {
  MapFacts facts;
  for (std::size_t number = 0; number < number_of(0, side_); ++number) {
    std::uint64_t slabs = 0;
    std::uint64_t bytes = 0;
    columns_[number].for_each_slab([&](const Slab& slab) {
      ++slabs;
      bytes += slab.bytes();
      facts.seams += slab.is_seam() ? 1 : 0;
      facts.solid_voxels += std::min(slab.end, depth_) - slab.z1;
      facts.colored_voxels += slab.colors();
      facts.max_next = std::max<std::uint64_t>(facts.max_next, slab.next);
    });
    facts.slabs += slabs;
    facts.max_slabs_in_column = std::max(facts.max_slabs_in_column, slabs);
    facts.max_column_bytes = std::max(facts.max_column_bytes, bytes);
  }
  return facts;
}

std::optional<std::size_t> Map::file_offset(int x, int y) const {
  return contains(x, y) ? columns_.file_offset(number_of(x, y)) : std::nullopt;
}

int Map::floor(Cell cell) const { return contains(cell.x, cell.y) ? inside(cell).floor(cell.z) : cell.z; }

bool Map::any_solid(int x, int y, int from, int to) const {
  return contains(x, y) && inside({x, y}).any_solid(from, to);
}

bool Map::any_air(int x, int y, int from, int to) const {
  return !contains(x, y) || inside({x, y}).any_air(from, to);
}

Stack Map::stack(int x, int y) const {
  if (contains(x, y)) return inside({x, y}).stack();
  Stack outside;
  outside.fill(Voxel::colored(0));
  return outside;
}

bool Map::exposed(Cell cell) const {
  if (cell.z >= depth_ || !is_solid(cell)) return false;
  const auto [x, y, z] = cell;
  const std::array<Cell, 6> around = {
      {{x - 1, y, z}, {x + 1, y, z}, {x, y - 1, z}, {x, y + 1, z}, {x, y, z - 1}, {x, y, z + 1}}};
  return std::ranges::any_of(around, [&](Cell next) { return contains(next.x, next.y) && !is_solid(next); });
}

}  // namespace plumbline::vxl
