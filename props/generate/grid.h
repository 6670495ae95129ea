// Points, rectangles and lines, aimed at edges: their own, each other's, and those of the 32-bit range.
#pragma once

#include "core/geometry/line.h"
#include "core/geometry/rect.h"
#include "props/generate/tape.h"

namespace plumbline::generate {

// What a subject takes.
struct Grid {
  std::int32_t least = INT32_MIN;  // Bounds on every coordinate.
  std::int32_t most = INT32_MAX;
  std::int32_t largest_size = INT32_MAX;
  bool has_empty_rects = true;

  Grid without_empty_rects() const { return {least, most, largest_size, false}; }
  Grid with_sizes_up_to(std::int32_t size) const {
    return {least, most, std::min(size, largest_size), has_empty_rects};
  }
};

Point point(Tape& tape, const Grid& grid = {});
Point point_near(Tape& tape, Point other, const Grid& grid = {});
Point point_near(Tape& tape, const Rect& rect, const Grid& grid = {});  // Mostly on or beside an edge.

// The last cell of a rectangle is always inside the grid.
Rect rect(Tape& tape, const Grid& grid = {});
Rect rect_near(Tape& tape, const Rect& other,
               const Grid& grid = {});  // Mostly with edges close to the other's.

// A line that spans at most `grid.largest_size` on each axis. A straight one is level, upright or diagonal.
Line line(Tape& tape, const Grid& grid = {}, bool is_straight = false);

}  // namespace plumbline::generate
