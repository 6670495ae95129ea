#include "props/model/grid.h"

#include <cstdlib>

namespace plumbline::model {
namespace {

std::int64_t minus(std::int64_t a, std::int64_t b) { return a - b; }

}  // namespace

bool holds(const Rect& rect, Point point) {
  const std::int64_t column = minus(point.x, rect.x);
  const std::int64_t row = minus(point.y, rect.y);
  return 0 <= column && column < rect.w && 0 <= row && row < rect.h;
}

// If any cell is shared, the first one is, and it takes each coordinate from one of the two corners.
bool share_a_cell(const Rect& a, const Rect& b) {
  for (const std::int32_t x : {a.x, b.x}) {
    for (const std::int32_t y : {a.y, b.y}) {
      if (holds(a, {x, y}) && holds(b, {x, y})) return true;
    }
  }
  return false;
}

std::int64_t cell_count(const Rect& rect) {
  return rect.w > 0 && rect.h > 0 ? std::int64_t{rect.w} * rect.h : 0;
}

CellSet cells_of(const Rect& rect) {
  CellSet cells;
  for (std::int64_t index = 0; index < cell_count(rect); ++index) {
    cells.insert({rect.x + static_cast<std::int32_t>(index % rect.w),
                  rect.y + static_cast<std::int32_t>(index / rect.w)});
  }
  return cells;
}

std::int64_t steps_apart(Point a, Point b) { return std::abs(minus(a.x, b.x)) + std::abs(minus(a.y, b.y)); }

CellSet cells_around(Point point, int count) {
  CellSet cells;
  for (const Point cell : cells_of({point.x - 1, point.y - 1, 3, 3})) {
    if (cell != point && (count == 8 || steps_apart(cell, point) == 1)) cells.insert(cell);
  }
  return cells;
}

std::int64_t line_steps(const Line& line) {
  return std::max(std::abs(minus(line.to.x, line.from.x)), std::abs(minus(line.to.y, line.from.y)));
}

bool may_be_on_line(const Line& line, std::int64_t step, Point cell) {
  const __int128_t steps = line_steps(line);
  if (steps == 0) return cell == line.from;
  const auto is_near = [&](std::int32_t from, std::int32_t to, std::int32_t actual) {
    const __int128_t error = steps * minus(actual, from) - __int128_t{step} * minus(to, from);
    return -steps <= 2 * error && 2 * error <= steps;
  };
  return is_near(line.from.x, line.to.x, cell.x) && is_near(line.from.y, line.to.y, cell.y);
}

}  // namespace plumbline::model
