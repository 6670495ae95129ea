// What a geometry library may declare, and which calls it is then spared.
#include "props/checks/geometry/domain.h"
#include "props/json/geometry.h"
#include "props/json/shape.h"

namespace plumbline::geometry {
namespace {

bool is_straight(const Line& line) {
  const std::int64_t dx = axis_distance(line.from.x, line.to.x);
  const std::int64_t dy = axis_distance(line.from.y, line.to.y);
  return dx == 0 || dy == 0 || dx == dy;
}

// Whether every cell that the call names or asks for is on the grid.
bool stays_on(const generate::Grid& grid, const Shapes& shapes, const Value& args) {
  const auto holds = [&](std::int64_t first, std::int64_t last) {
    return std::min(first, last) >= grid.least && std::max(first, last) <= grid.most;
  };
  const std::int64_t reach = args.find("count") != nullptr ? 1 : 0;
  const std::int64_t margin = args.find("by") != nullptr ? args["by"].integer() : 0;
  const auto holds_extent = [&](std::int64_t start, std::int64_t size) {
    const std::int64_t last = start + size - (size > 0 ? 1 : 0);
    return holds(start, last) && holds(start - margin, last + margin) && fits_32_bits(size + 2 * margin);
  };
  return std::ranges::all_of(
             shapes.points,
             [&](Point p) { return holds(p.x - reach, p.x + reach) && holds(p.y - reach, p.y + reach); }) &&
         std::ranges::all_of(shapes.rects,
                             [&](const Rect& r) { return holds_extent(r.x, r.w) && holds_extent(r.y, r.h); });
}

}  // namespace

generate::Grid grid_for(const Claims& claims) {
  generate::Grid grid{.has_empty_rects = !claims.declares("positive_sizes_only")};
  if (const Value* range = claims.trait("coordinate_range")) {
    grid.least = (*range)["min"].integer<std::int32_t>();
    grid.most = (*range)["max"].integer<std::int32_t>();
  }
  return grid;
}

Exclusion excludes(const Value& args, const Claims& claims) {
  if (claims.traits.object().empty()) return std::nullopt;
  const Shapes shapes = shapes_in(args);
  const generate::Grid grid = grid_for(claims);
  if (claims.trait("coordinate_range") != nullptr && !stays_on(grid, shapes, args))
    return "trait coordinate_range";
  if (shapes.line && claims.declares("straight_lines_only") && !is_straight(*shapes.line)) {
    return "trait straight_lines_only";
  }
  const std::int64_t shrinkage =
      args.find("by") != nullptr ? std::min<std::int64_t>(2 * args["by"].integer(), 0) : 0;
  for (const Rect& rect : shapes.rects) {
    if (!grid.has_empty_rects && std::min(rect.w, rect.h) + shrinkage <= 0)
      return "trait positive_sizes_only";
  }
  return std::nullopt;
}

std::vector<Trait> traits() {
  const auto range = [](std::int32_t least, std::int32_t most) {
    return object({{"min", least}, {"max", most}});
  };
  return {
      {"coordinate_range",
       shape::object({{"min", shape::integer(INT32_MIN, 0)}, {"max", shape::integer(15, INT32_MAX)}}),
       "Every cell that the library is given or asked for has both coordinates in this range, ends included.",
       "coordinates outside the declared range",
       [range](const Case&, auto) {
         return Array{range(-(1 << 29), 1 << 29), range(-32768, 32767), range(0, INT32_MAX)};
       }},
      {"positive_sizes_only", shape::boolean(), "The library has no empty rectangles.",
       "rectangles with a size of 0 or less"},
      {"straight_lines_only", shape::boolean(), "The library draws only level, upright and diagonal lines.",
       "lines of any other slope"},
      {"lazy_lines", shape::boolean(),
       "A promise, not a limit: the adapter stops a line after `limit` cells without working out the rest, "
       "so "
       "it may be sent lines of any length."},
      {"center_rule", shape::one_of_values({"half_size", "last_cell_mean", "last_cell_floor", "corner_mean"}),
       "How a center is found on each axis: `half_size` is x + w/2, the default; `last_cell_floor` is x + "
       "(w-1)/2; "
       "`last_cell_mean` is (x + (x+w-1)) / 2 and `corner_mean` is (x + (x+w)) / 2, both rounded toward "
       "zero.",
       "that the center is x + w/2",
       [](const Case&, auto) { return Array{"last_cell_floor", "last_cell_mean", "corner_mean"}; }},
  };
}

}  // namespace plumbline::geometry
