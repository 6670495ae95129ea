#include "props/generate/grid.h"

namespace plumbline::generate {
namespace {

// One axis of a rectangle.
struct Extent {
  std::int32_t start = 0;
  std::int32_t size = 0;
};

std::int32_t clamped(std::int64_t value, const Grid& grid) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, grid.least, grid.most));
}

// The choice between plain and edgy values is made once for a whole shape, or few shapes would be plain.
std::int32_t number(Tape& tape, bool is_edgy, std::int32_t least, std::int32_t most) {
  return is_edgy ? tape.edgy_integer(least, most) : tape.small_integer(least, most);
}

std::int32_t near(Tape& tape, std::int64_t anchor, const Grid& grid) {
  return clamped(anchor + tape.small_integer(-64, 64), grid);
}

std::int32_t near_extent(Tape& tape, Extent extent, const Grid& grid) {
  const std::int64_t start = extent.start;
  const std::int64_t anchor = tape.pick({start, start + extent.size, start + extent.size / 2});
  const std::size_t kind = tape.weighted({12, 3, 1});
  const std::int32_t step = tape.edgy_integer(kind == 0 ? -1 : INT32_MIN, kind == 0 ? 1 : INT32_MAX);
  if (kind == 2) return clamped(step, grid);
  return clamped(anchor + (kind == 1 ? step % 8 : step), grid);
}

// The size is cut to end inside the grid, which puts many far edges exactly on its last cell.
Extent fitted(std::int32_t start, std::int64_t size, const Grid& grid) {
  const std::int64_t least = grid.has_empty_rects ? std::int64_t{grid.least} - start + 1 : 1;
  const std::int64_t most = std::min<std::int64_t>(std::int64_t{grid.most} - start + 1, grid.largest_size);
  return {start, static_cast<std::int32_t>(std::clamp<std::int64_t>(
                     size, std::max<std::int64_t>(least, -grid.largest_size), most))};
}

std::int64_t size(Tape& tape, bool is_edgy, const Grid& grid) {
  const bool is_empty = tape.chance(grid.has_empty_rects ? 8 : 0);
  const std::int64_t magnitude = number(tape, is_edgy, 0, grid.largest_size - 1);
  return is_empty ? -magnitude : magnitude + 1;
}

Extent extent(Tape& tape, bool is_edgy, const Grid& grid) {
  const std::int32_t start = number(tape, is_edgy, grid.least, grid.most);
  return fitted(start, size(tape, is_edgy, grid), grid);
}

Extent extent_near(Tape& tape, Extent other, const Grid& grid) {
  const std::int32_t edge = near_extent(tape, other, grid);
  const std::size_t kind = tape.weighted({3, 2, 2});
  if (kind == 2) {
    const std::int32_t other_edge = near_extent(tape, other, grid);
    return fitted(std::min(edge, other_edge), axis_distance(edge, other_edge), grid);
  }
  const std::int64_t length = size(tape, tape.chance(20), grid);
  return fitted(kind == 0 ? edge : clamped(edge - length, grid), length, grid);
}

Rect joined(Extent x, Extent y) { return {x.start, y.start, x.size, y.size}; }

}  // namespace

Point point(Tape& tape, const Grid& grid) {
  const Tape::Scope scope(tape);
  const bool is_edgy = tape.chance(50);
  return {number(tape, is_edgy, grid.least, grid.most), number(tape, is_edgy, grid.least, grid.most)};
}

Point point_near(Tape& tape, Point other, const Grid& grid) {
  const Tape::Scope scope(tape);
  return {near(tape, other.x, grid), near(tape, other.y, grid)};
}

Point point_near(Tape& tape, const Rect& rect, const Grid& grid) {
  const Tape::Scope scope(tape);
  return {near_extent(tape, {rect.x, rect.w}, grid), near_extent(tape, {rect.y, rect.h}, grid)};
}

Rect rect(Tape& tape, const Grid& grid) {
  const Tape::Scope scope(tape);
  const bool is_edgy = tape.chance(50);
  const Extent x = extent(tape, is_edgy, grid);
  return joined(x, extent(tape, is_edgy, grid));
}

Rect rect_near(Tape& tape, const Rect& other, const Grid& grid) {
  const Tape::Scope scope(tape);
  const Extent x = extent_near(tape, {other.x, other.w}, grid);
  return joined(x, extent_near(tape, {other.y, other.h}, grid));
}

Line line(Tape& tape, const Grid& grid, bool is_straight) {
  const Tape::Scope scope(tape);
  const Point from = point(tape, grid);
  const bool is_edgy = tape.chance(30);
  // A line may span the whole grid, which is twice as wide as the largest rectangle.
  const std::int64_t reach = grid.largest_size == INT32_MAX ? UINT32_MAX : grid.largest_size;
  const auto offset = [&](std::int64_t start) {
    const std::int64_t least = std::max(grid.least - start, -reach);
    const std::int64_t most = std::min(grid.most - start, reach);
    return is_edgy ? tape.edgy_integer(least, most) : tape.small_integer(least, most);
  };
  std::int64_t dx = offset(from.x);
  std::int64_t dy = offset(from.y);
  if (is_straight && dx != 0 && dy != 0) {
    const std::int64_t length = std::min(axis_distance(dx, 0), axis_distance(dy, 0));
    dx = dx < 0 ? -length : length;
    dy = dy < 0 ? -length : length;
  }
  return {from, {clamped(from.x + dx, grid), clamped(from.y + dy, grid)}};
}

}  // namespace plumbline::generate
