// The geometry operations, answered by the core.
#include <numeric>

#include "props/checks/geometry/domain.h"
#include "props/json/geometry.h"
#include "props/json/shape.h"

namespace plumbline::geometry {
namespace {

std::size_t limit_in(const Value& args) { return args["limit"].integer_between(0, most_cells); }

template <typename T>
Reply answer_or_refuse(const std::optional<T>& result) {
  return result ? Reply(to_value(*result)) : Reply::error("there is no such result within 32 bits");
}

// The true line passes halfway between two cells exactly when its slope, in lowest terms, has an even run.
bool has_ties(const Value& args) {
  const auto line = shapes_in(args).line;
  if (!line || line->from == line->to) return false;
  const std::int64_t dx = axis_distance(line->from.x, line->to.x);
  const std::int64_t dy = axis_distance(line->from.y, line->to.y);
  return std::max(dx, dy) / std::gcd(dx, dy) % 2 == 0;
}

// The sum of the magnitudes of all coordinates, sizes and margins.
std::uint64_t size_of(const Value& value) {
  if (!value.is(Value::Kind::object)) return axis_distance(value.integer(), 0);
  std::uint64_t sum = 0;
  for (const auto& [key, member] : value.object())
    sum += key == "limit" || key == "count" ? 0 : size_of(member);
  return sum;
}

}  // namespace

std::vector<Operation> operations() {
  const Value number = shape::integer();
  const Value point = shape::named("Point", shape::object({{"x", number}, {"y", number}}));
  const Value rect =
      shape::named("Rect", shape::object({{"x", number}, {"y", number}, {"w", number}, {"h", number}}));
  const Value line = shape::named("Line", shape::object({{"from", point}, {"to", point}}));
  const Value limit = shape::integer(0, most_cells);
  std::vector<Operation> all{
      {"point.manhattan", "The distance along the axes. It can exceed 32 bits.", "docs/geometry.md#points",
       shape::object({{"a", point}, {"b", point}}), shape::integer(0, std::int64_t{1} << 33),
       [](const Value& args) { return manhattan(point_from(args["a"]), point_from(args["b"])); }},
      {"point.neighbors", "The 4 or 8 cells around a point, in any order.", "docs/geometry.md#points",
       shape::object({{"point", point}, {"count", shape::one_of_values({4, 8})}}), shape::array(point),
       [](const Value& args) {
         return cells_to_value(Neighbors(point_from(args["point"]), args["count"] == 8));
       }},
      {"rect.contains", "Whether the point is one of the rectangle's cells.", "docs/geometry.md#rectangles",
       shape::object({{"rect", rect}, {"point", point}}), shape::boolean(),
       [](const Value& args) { return rect_from(args["rect"]).contains(point_from(args["point"])); }},
      {"rect.intersects", "Whether two rectangles share a cell.", "docs/geometry.md#rectangles",
       shape::object({{"a", rect}, {"b", rect}}), shape::boolean(),
       [](const Value& args) { return rect_from(args["a"]).intersects(rect_from(args["b"])); }},
      {"rect.center", "(x + w/2, y + h/2) of a rectangle that is not empty.", "docs/geometry.md#centers",
       shape::object({{"rect", rect}}), point,
       [](const Value& args) { return answer_or_refuse(rect_from(args["rect"]).center()); }},
      {"rect.inflate",
       "(x - by, y - by, w + 2 by, h + 2 by) of a rectangle that is not empty. Any empty result equals any "
       "other.",
       "docs/geometry.md#rectangles", shape::object({{"rect", rect}, {"by", number}}), rect,
       [](const Value& args) {
         return answer_or_refuse(rect_from(args["rect"]).inflate(args["by"].integer<std::int32_t>()));
       }},
      {"rect.cells", "Each cell once, in any order. The adapter stops after `limit` cells.",
       "docs/geometry.md#rectangles", shape::object({{"rect", rect}, {"limit", limit}}), shape::array(point),
       [](const Value& args) { return cells_to_value(rect_from(args["rect"]).cells(), limit_in(args)); }},
      {"line.cells",
       "The cells from `from` to `to` inclusive, in order. The adapter stops after `limit` cells.",
       "docs/geometry.md#lines", shape::object({{"line", line}, {"limit", limit}}), shape::array(point),
       [](const Value& args) { return cells_to_value(line_from(args["line"]).cells(), limit_in(args)); }},
  };
  for (Operation& operation : all) {
    operation.excludes = excludes;
    operation.draw = draw;
    operation.size = size_of;
    operation.has_ties = has_ties;
  }
  return all;
}

}  // namespace plumbline::geometry
