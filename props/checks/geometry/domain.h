// The geometry part of the table, and what its files share.
#pragma once

#include "props/checks/check.h"
#include "props/generate/grid.h"

namespace plumbline {

Domain geometry_domain();

namespace geometry {

// The protocol's bound on an answer.
inline constexpr std::int64_t most_cells = 65536;

std::vector<Operation> operations();
std::vector<Trait> traits();
std::vector<Check> point_checks();
std::vector<Check> rect_checks();
std::vector<Check> line_checks();

// What the subject's traits leave to generators.
generate::Grid grid_for(const Claims& claims);
Exclusion excludes(const Value& args, const Claims& claims);

// Everything in the arguments. A line counts as its two ends as well.
struct Shapes {
  std::vector<Point> points;
  std::vector<Rect> rects;
  std::optional<Line> line;
};
Shapes shapes_in(const Value& args);

// Reduces one call on rectangles and points by closing the gaps between their edges. The last edge stays.
void squeeze(const Case& failing, const StillFails& still_fails);

std::string draw(const Value& args, const Verdict& verdict);

// Exhaustive checks cover a square window of this side at three places: the two ends of the 32-bit range,
// and across the origin. These give the window's least coordinate.
inline constexpr std::size_t window_places = 3;
std::int32_t window_start(std::size_t place, std::int32_t side);

}  // namespace geometry
}  // namespace plumbline
