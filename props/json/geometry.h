// Points, rectangles and lines in the JSON of the protocol, which is what Rust's serde derives for them.
#pragma once

#include "core/geometry/line.h"
#include "core/geometry/rect.h"
#include "props/json/value.h"

namespace plumbline {

inline Value to_value(Point point) { return object({{"x", point.x}, {"y", point.y}}); }
inline Value to_value(const Rect& rect) {
  return object({{"x", rect.x}, {"y", rect.y}, {"w", rect.w}, {"h", rect.h}});
}
inline Value to_value(const Line& line) {
  return object({{"from", to_value(line.from)}, {"to", to_value(line.to)}});
}

inline Point point_from(const Value& value) {
  return {value["x"].integer<std::int32_t>(), value["y"].integer<std::int32_t>()};
}

inline Rect rect_from(const Value& value) {
  const Point corner = point_from(value);
  return {corner.x, corner.y, value["w"].integer<std::int32_t>(), value["h"].integer<std::int32_t>()};
}

inline Line line_from(const Value& value) { return {point_from(value["from"]), point_from(value["to"])}; }

// The first `limit` cells of a range.
template <typename Cells>
Value cells_to_value(const Cells& cells, std::size_t limit = SIZE_MAX) {
  Array points;
  for (const Point cell : cells) {
    if (points.size() == limit) break;
    points.push_back(to_value(cell));
  }
  return points;
}

inline std::vector<Point> cells_from(const Value& value) {
  std::vector<Point> cells;
  for (const Value& point : value.array()) cells.push_back(point_from(point));
  return cells;
}

}  // namespace plumbline
