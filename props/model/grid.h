// The grid, the obvious way: a rectangle is a set of cells, and arithmetic is too wide to overflow.
// It uses the core's types as plain data and calls none of their functions.
#pragma once

#include <set>

#include "core/geometry/line.h"
#include "core/geometry/rect.h"

namespace plumbline::model {

using CellSet = std::set<Point>;

bool holds(const Rect& rect, Point point);
bool share_a_cell(const Rect& a, const Rect& b);
std::int64_t cell_count(const Rect& rect);
CellSet cells_of(const Rect& rect);  // For small rectangles whose cells fit 32 bits.

std::int64_t steps_apart(Point a, Point b);  // Moving along the axes.
CellSet cells_around(Point point, int count);

std::int64_t line_steps(const Line& line);  // One fewer than its cells.
// Whether `cell` is at most half a cell, on each axis, from where the true line is after `step` steps.
bool may_be_on_line(const Line& line, std::int64_t step, Point cell);

}  // namespace plumbline::model
