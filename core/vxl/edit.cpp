#include "core/vxl/edit.h"

#include <cmath>

#include "core/vxl/compile.h"

namespace plumbline::vxl {

// New columns for a map, which take effect together or not at all.
class MapChange {
 public:
  explicit MapChange(Map& map) : map_(map) { map_.columns_.begin_change(); }

  std::span<std::uint8_t> space(std::size_t bytes) { return map_.columns_.space(bytes); }

  bool stage(int x, int y, std::size_t length) {
    fits_ = map_.columns_.stage(map_.number_of(x, y), length);
    return fits_;
  }

  // Follows the last call of `stage`, or the first that fails.
  EditProblem finish() {
    if (!fits_) return Problem{"map.too-large", 0, "the edit would take the map over its limit in bytes"};
    map_.columns_.commit();
    return std::nullopt;
  }

 private:
  Map& map_;
  bool fits_ = true;
};

namespace {

// The integers from `first` to `last`, inclusive. The default is empty, and stays so when it is widened.
struct Extent {
  int first = 2 * limits::map_side;
  int last = -limits::map_side;

  bool empty() const { return first > last; }
  Extent widened(int by) const { return {first - by, last + by}; }
  Extent operator|(Extent other) const { return {std::min(first, other.first), std::max(last, other.last)}; }
};

// The part of `first` to `last` that lies in [0, size).
Extent clip(std::int64_t first, std::int64_t last, int size) {
  first = std::max<std::int64_t>(first, 0);
  last = std::min<std::int64_t>(last, size - 1);
  return first <= last ? Extent{static_cast<int>(first), static_cast<int>(last)} : Extent{};
}

// For each row from `first_y` on, the least and greatest x of some columns.
struct Footprint {
  int first_y = 0;
  std::vector<Extent> rows;

  int end_y() const { return first_y + static_cast<int>(rows.size()); }
  Extent row(int y) const { return y >= first_y && y < end_y() ? rows[y - first_y] : Extent{}; }

  // With the sides of those columns.
  Footprint grown() const {
    Footprint result{first_y - 1, std::vector<Extent>(rows.size() + 2)};
    for (int y = result.first_y; y < result.end_y(); ++y) {
      result.rows[y - result.first_y] = row(y).widened(1) | row(y - 1) | row(y + 1);
    }
    return result;
  }
};

// The solid cells of a stretch of columns in one row.
class SolidRow {
 public:
  template <typename SolidAt>
  void fill(Extent extent, int y, SolidAt solid_at) {
    first_x_ = extent.first;
    columns_.resize(std::max(extent.last + 1 - extent.first, 0));
    for (int x = extent.first; x <= extent.last; ++x) columns_[x - first_x_] = solid_at(x, y);
  }
  const ZSet& operator[](int x) const { return columns_[x - first_x_]; }

 private:
  int first_x_ = 0;
  std::vector<ZSet> columns_;
};

EditProblem check(const Brush& brush, const Map& map) {
  if (!brush.color_of) return Problem{"edit.color", 0, "an edit needs a color function, even to remove"};
  if (brush.floor == Floor::fixed || map.depth() < full_depth) return std::nullopt;
  return Problem{"edit.open-floor", 0, "slabs cannot express air at the bottom of a map 256 deep"};
}

// Every edit: inserts or removes shape(x, y) in each visited column, then recompiles those and their sides.
// Quirk untouched-columns-are-recompiled: a row is recompiled from its first to its last such column, changed
// or not, which alters the bytes of any that compilerle did not write.
template <typename Shape>
[[gnu::flatten]] EditProblem apply(Map& map, const Footprint& visited, Shape shape, const Brush& brush) {
  if (auto problem = check(brush, map)) return problem;
  const ZSet floor = ZSet::from(brush.floor == Floor::fixed ? map.depth() - 1 : map.depth());
  const Footprint rewritten = visited.grown();
  const Footprint consulted = rewritten.grown();
  const auto fill = [&](SolidRow& row, int row_y) {
    row.fill(consulted.row(row_y), row_y, [&, edited = visited.row(row_y)](int x, int y) {
      const ZSet solid = map.solid_cells(x, y);
      if (x < edited.first || x > edited.last) return solid;
      return brush.mode == EditMode::insert ? solid | shape(x, y) : solid - (shape(x, y) - floor);
    });
  };

  MapChange change(map);
  SolidRow before, row, after;
  fill(row, rewritten.first_y - 1);
  fill(after, rewritten.first_y);
  for (int y = rewritten.first_y; y < rewritten.end_y(); ++y) {
    std::swap(before, row);
    std::swap(row, after);
    const Extent coming = consulted.row(y + 2);
    for (int x = coming.first; x <= coming.last; x += 2) map.prefetch({x, y + 3}, {x, y + 2});
    fill(after, y + 1);
    for (int x = rewritten.row(y).first, last = rewritten.row(y).last; x <= last; ++x) {
      if (!map.contains(x, y)) continue;
      const ColumnSite site{x, y, map.depth(), row[x - 1] & row[x + 1] & before[x] & after[x]};
      const ColumnSpace space(change.space(ColumnSpace::extent));
      const ByteView column = compile_cells(*map.column(x, y), row[x], site, brush.color_of, space);
      if (!change.stage(x, y, column.size())) return change.finish();
    }
  }
  return change.finish();
}

std::int64_t raised(std::int64_t distance, int power) {
  const std::int64_t base = std::abs(distance);
  return base * (power >= 2 ? base : 1) * (power == 3 ? base : 1);
}

// The greatest distance whose power is less than `room`, which is positive.
std::int64_t reach(std::int64_t room, int power) {
  if (power == 1) return room - 1;
  const auto real = static_cast<double>(room);
  const auto near = static_cast<std::int64_t>(power == 2 ? std::sqrt(real) : std::round(std::cbrt(real)));
  return raised(near, power) < room ? near : near - 1;
}

}  // namespace

EditProblem edit_cell(Map& map, Cell cell, const Brush& brush) { return edit_box(map, cell, cell, brush); }

EditProblem paint_cell(Map& map, Cell cell, Color color) {
  if (!map.is_solid(cell)) return edit_cell(map, cell, {EditMode::insert, [color](Cell) { return color; }});
  const Column column = *map.column(cell.x, cell.y);
  const auto offset = column.color_offset(cell.z);
  if (!offset) return std::nullopt;
  const std::size_t length = column.length();
  MapChange change(map);
  const auto painted = change.space(length);
  std::ranges::copy(map.column(cell.x, cell.y)->bytes(), painted.begin());
  store(painted, *offset, color);
  change.stage(cell.x, cell.y, length);
  return change.finish();
}

EditProblem edit_box(Map& map, Cell a, Cell b, const Brush& brush) {
  const auto between = [](int p, int q, int size) { return clip(std::min(p, q), std::max(p, q), size); };
  const Extent xs = between(a.x, b.x, map.side());
  const Extent ys = between(a.y, b.y, map.side());
  const Extent zs = between(a.z, b.z, map.depth());
  Footprint visited{ys.first};
  if (!ys.empty() && !zs.empty()) visited.rows.assign(ys.last + 1 - ys.first, xs);
  const ZSet cells = ZSet::range(zs.first, zs.last + 1);
  return apply(map, visited, [&](int /*x*/, int /*y*/) { return cells; }, brush);
}

EditProblem edit_spans(Map& map, std::span<const Span> spans, Cell offset, const Brush& brush) {
  struct Visit {
    std::pair<int, int> y_and_x;
    std::int64_t from, to;
  };
  std::vector<Visit> visits;
  for (const Span span : spans) {
    const std::int64_t x = offset.x, y = offset.y, z = offset.z;
    const Extent xs = clip(x + span.x, x + span.x, map.side());
    const Extent ys = clip(y + span.y, y + span.y, map.side());
    if (!xs.empty() && !ys.empty())
      visits.push_back({{ys.first, xs.first}, z + span.first, z + span.last + 1});
  }
  std::ranges::sort(visits, {}, &Visit::y_and_x);
  Footprint visited{visits.empty() ? 0 : visits.front().y_and_x.first};
  for (const Visit& visit : visits) {
    const auto [y, x] = visit.y_and_x;
    visited.rows.resize(y + 1 - visited.first_y);
    visited.rows.back() = visited.rows.back() | Extent{x, x};
  }
  // Columns are asked for in the order of the visits.
  const auto shape = [&, next = visits.begin()](int x, int y) mutable {
    ZSet cells;
    for (; next != visits.end() && next->y_and_x == std::pair(y, x); ++next) {
      cells = cells | ZSet::range(next->from, next->to);
    }
    return cells;
  };
  return apply(map, visited, shape, brush);
}

EditProblem edit_sphere(Map& map, Cell center, int radius, int power, const Brush& brush) {
  if (power < 1 || power > 3) {
    return Problem{"edit.power", 0, "a sphere's power is 1, 2 or 3, not " + std::to_string(power)};
  }
  if (radius > limits::sphere_radius) {
    return Problem{"edit.radius", 0, "a sphere's radius is at most " + std::to_string(limits::sphere_radius)};
  }
  const std::int64_t cx = center.x, cy = center.y, cz = center.z;
  const auto room_in_row = [&](int y) { return raised(radius, power) - raised(y - cy, power); };
  const Extent ys = clip(cy - radius + 1, cy + radius - 1, map.side());
  Footprint visited{ys.first};
  if (!clip(cz - radius, cz + radius, map.depth()).empty()) {
    for (int y = ys.first; y <= ys.last; ++y) {
      const std::int64_t dx = reach(room_in_row(y), power);
      visited.rows.push_back(clip(cx - dx, cx + dx, map.side()));
    }
  }
  const auto shape = [&](int x, int y) {
    const std::int64_t dz = reach(room_in_row(y) - raised(x - cx, power), power);
    return ZSet::range(cz - dz, cz + dz + 1);
  };
  return apply(map, visited, shape, brush);
}

}  // namespace plumbline::vxl
