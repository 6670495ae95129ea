#include "core/vxl/rays.h"

#include <cmath>

namespace plumbline::vxl {
namespace {

template <typename Real>
bool within(const std::array<Real, 3>& vector, double limit) {
  return std::ranges::all_of(vector, [&](double value) { return std::abs(value) <= limit; });
}

Problem out_of_range() {
  return {"ray.range", 0,
          "a ray's numbers must be finite, and its points within " + std::to_string(limits::ray_coordinate) +
              " cells of the origin"};
}

// Ties go to the even integer.
std::int64_t nearest(float value) { return std::llrint(value); }

// One axis of a ray, which moves a cell by `step` whenever this axis has the smallest clock.
struct RayAxis {
  int cell;
  int step;
  std::int64_t period;
  std::int64_t clock;

  void move() {
    cell += step;
    clock += period;
  }
  int face(int axis) const { return 2 * axis + (step < 0 ? 1 : 0); }
};

RayAxis ray_axis(int axis, const Vector& from, const Vector& direction, int side) {
  const auto longest = std::ranges::max_element(direction, {}, [](double d) { return std::abs(d); });
  const int whole_cap = ((1 << 30) - 1) / side;
  const auto cap = static_cast<float>(whole_cap);
  const double d = direction[axis];
  float k = cap;
  if (axis == longest - direction.begin()) {
    k = 1024;
  } else if (d != 0) {
    k = static_cast<float>(std::min<double>(std::abs(*longest / d) * 1024, cap));
  }
  // Quirk start-truncates-toward-zero: -0.5 is in cell 0.
  const auto cell = static_cast<int>(from[axis]);
  const std::int64_t period = nearest(k);
  const std::int64_t passed = nearest(static_cast<float>((from[axis] - cell) * k));
  if (std::signbit(d)) return {cell, -1, period, passed};
  return {cell, 1, period, period - passed};
}

RayHit hit_at(const Map& map, Cell cell, int face, bool buried) {
  const Voxel voxel = map.voxel(cell);
  if (!voxel.is_solid()) return {cell, face};
  const Column column = *map.column(cell.x, cell.y);
  const Slab slab = column.slab_around(cell.z);
  const bool in_floor = cell.z <= slab.z1c || slab.is_last();
  const int offset = in_floor ? slab.floor_color_offset(cell.z) : slab.ceiling_color_offset(cell.z);
  if (buried) return {cell, face, offset, load<Color>(column.bytes(), offset)};
  return {cell, face, offset, voxel.has_color() ? std::optional(voxel.color) : std::nullopt};
}

// One axis of a line of sight, from the cell of `a` to the cell of `b`.
struct SightAxis {
  int cell;
  int goal;
  int step = 0;
  float f = 0;  // How far it is to the first boundary.
  float g = 0;  // The whole distance, in 1,024ths of a cell.

  // Quirk boundary-goes-to-even-cell: both 2.0 and 3.0 are in cell 2.
  static int cell_of(float value) { return static_cast<int>(nearest(value - 0.5F)); }

  SightAxis(float a, float b) : cell(cell_of(a)), goal(cell_of(b)) {
    if (goal == cell) return;
    step = goal < cell ? -1 : 1;
    f = goal < cell ? a - static_cast<float>(cell) : static_cast<float>(cell + 1) - a;
    g = std::abs(b - a) * 1024;
  }

  std::int64_t distance() const { return std::abs(std::int64_t{goal} - cell); }
};

}  // namespace

Result<RayHit> cast_ray(const Map& map, const Vector& from, const Vector& direction) {
  if (!within(from, limits::ray_coordinate) || !within(direction, std::numeric_limits<double>::max())) {
    return out_of_range();
  }
  RayAxis x = ray_axis(0, from, direction, map.side());
  RayAxis y = ray_axis(1, from, direction, map.side());
  RayAxis z = ray_axis(2, from, direction, map.side());
  const auto cell = [&] { return Cell{x.cell, y.cell, z.cell}; };
  const auto z_is_due = [&] { return z.clock <= std::min(x.clock, y.clock); };
  const auto start = map.column(x.cell, y.cell);
  if (!start) return RayHit{cell()};
  // Quirk sky-ends-rising-ray: a ray that starts above the map and rises ends at its first z move.
  const int sky = std::min(z.cell, 0);

  // Quirk buried-start-goes-unnoticed: only a start in a column's last slab is seen to be solid. From any
  // other, the ray moves along z as if it were in the gap below, and may end with an offset that is not its
  // cell's.
  const Slab slab = start->slab_around(z.cell);
  const bool buried = z.cell >= slab.z1;
  if (buried) {
    if (slab.is_last()) return RayHit{cell()};
    const Slab below = start->slab_after(slab);
    while (z_is_due()) {
      z.move();
      if (z.cell < sky) return RayHit{cell(), z.face(2)};
      if (z.cell >= below.z0 && z.cell < below.z1) continue;
      const int offset = static_cast<int>(below.offset) + (z.cell < below.z0 ? -4 : 4);
      return RayHit{cell(), z.face(2), offset, load<Color>(start->bytes(), offset)};
    }
  }

  // Each row lies far from the last in memory, so the columns that the ray will meet some rows on are fetched
  // early.
  constexpr int rows = 4;
  const Cell lead = {x.step * static_cast<int>(rows * y.period / x.period), y.step * rows};
  for (Column column = *start;;) {
    while (z_is_due()) {
      z.move();
      if (z.cell < sky || column.is_solid(z.cell)) return hit_at(map, cell(), z.face(2), buried);
    }
    const bool along_y = y.clock <= x.clock;
    if (along_y) {
      y.move();
      map.prefetch({x.cell + 2 * lead.x, y.cell + 2 * lead.y}, {x.cell + lead.x, y.cell + lead.y});
    } else {
      x.move();
    }
    const auto next = map.column(x.cell, y.cell);
    if (!next || next->is_solid(z.cell)) return hit_at(map, cell(), along_y ? y.face(1) : x.face(0), buried);
    column = *next;
  }
}

Result<Sight> line_of_sight(const Map& map, const Vector32& from, const Vector32& to) {
  if (!within(from, limits::ray_coordinate) || !within(to, limits::ray_coordinate)) return out_of_range();
  SightAxis x(from[0], to[0]);
  SightAxis y(from[1], to[1]);
  SightAxis z(from[2], to[2]);
  const std::int64_t gx = nearest(x.g), gy = nearest(y.g), gz = nearest(z.g);
  std::int64_t xz = nearest(x.f * z.g - z.f * x.g);
  std::int64_t yz = nearest(y.f * z.g - z.f * y.g);
  std::int64_t xy = nearest(y.f * x.g - x.f * y.g);

  // Quirk sight-gives-up: after this many moves, more than any line inside the map takes, the way counts as
  // clear.
  auto moves = std::min<std::int64_t>(x.distance() + y.distance() + z.distance(), 4 * map.side() + 4096);
  while (!map.is_solid({x.cell, y.cell, z.cell})) {
    if (moves-- == 0) return Sight{true, {x.cell, y.cell, z.cell}};
    const bool z_is_due = xz >= 0 && yz >= 0 && z.cell != z.goal;
    if (!z_is_due && xy >= 0 && x.cell != x.goal) {
      x.cell += x.step;
      xz += gz;
      xy -= gy;
    } else if (!z_is_due && y.step != 0) {
      // Quirk sight-overshoots-in-y: y moves even when it has reached its goal.
      y.cell += y.step;
      yz += gz;
      xy += gx;
    } else {
      // Also where the original would move y by an uninitialized step: only z has moves left then.
      z.cell += z.step;
      xz -= gx;
      yz -= gy;
    }
  }
  return Sight{false, {x.cell, y.cell, z.cell}};
}

}  // namespace plumbline::vxl
