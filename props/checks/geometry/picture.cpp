// Rectangles, points and lines on a grid of characters.
#include <fmt/core.h>

#include "props/checks/geometry/domain.h"
#include "props/json/geometry.h"
#include "props/model/grid.h"

namespace plumbline::geometry {
namespace {

constexpr std::size_t most_coordinates = 24;

// The coordinates worth showing on one axis: those around each mark, and gaps short enough to show whole.
std::vector<std::int32_t> shown_coordinates(const std::set<std::int64_t>& marks) {
  std::set<std::int32_t> shown;
  std::int64_t previous = *marks.begin();
  for (const std::int64_t mark : marks) {
    for (std::int64_t at = mark - previous <= 8 ? previous - 1 : mark - 1; at <= mark + 1; ++at) {
      if (fits_32_bits(at) && shown.size() < most_coordinates) shown.insert(static_cast<std::int32_t>(at));
    }
    previous = mark;
  }
  return {shown.begin(), shown.end()};
}

// The points in an answer, whether it is one point or a list of them.
std::vector<Point> points_in(const std::optional<Value>& answer) {
  try {
    if (!answer || answer->find("w") != nullptr) return {};
    return answer->is(Value::Kind::array) ? cells_from(*answer) : std::vector{point_from(*answer)};
  } catch (const ShapeError&) {
    return {};
  }
}

char symbol(Point cell, const Shapes& shapes, const std::vector<Point>& answered) {
  const bool in_a = !shapes.rects.empty() && model::holds(shapes.rects[0], cell);
  const bool in_b = shapes.rects.size() > 1 && model::holds(shapes.rects[1], cell);
  const bool is_point = std::ranges::count(shapes.points, cell) > 0;
  if (std::ranges::count(answered, cell) > 0) return in_a || is_point ? '@' : '*';
  if (is_point) return in_a ? 'P' : 'p';
  return in_a && in_b ? 'X' : in_a ? 'a' : in_b ? 'b' : '.';
}

std::string legend(const std::string& cells) {
  std::string out;
  for (const std::string_view entry : {"a rectangle", "b other rectangle", "X both", "p point",
                                       "P point, inside", "* answer", "@ answer, on the input"}) {
    if (cells.find(entry[0]) != std::string::npos)
      out += fmt::format("{}{}", out.empty() ? "" : "   ", entry);
  }
  return out;
}

}  // namespace

std::string draw(const Value& args, const Verdict& verdict) {
  const Shapes shapes = shapes_in(args);
  const std::vector<Point> answered = points_in(verdict.actual);
  std::set<std::int64_t> x_marks;
  std::set<std::int64_t> y_marks;
  for (const Rect& rect : shapes.rects) {
    x_marks.insert({rect.x, rect.x_end() - (rect.w > 0 ? 1 : 0)});
    y_marks.insert({rect.y, rect.y_end() - (rect.h > 0 ? 1 : 0)});
  }
  for (const auto* points : {&shapes.points, &answered}) {
    for (const Point point : *points) {
      x_marks.insert(point.x);
      y_marks.insert(point.y);
    }
  }
  const std::vector<std::int32_t> xs = shown_coordinates(x_marks);
  const std::vector<std::int32_t> ys = shown_coordinates(y_marks);
  const std::size_t label_width =
      std::max(std::to_string(ys.front()).size(), std::to_string(ys.back()).size());
  std::string out = fmt::format("{:{}} x = {} to {}\n", "", label_width + 4, xs.front(), xs.back());
  std::string symbols;
  for (std::size_t row = 0; row < ys.size(); ++row) {
    if (row > 0 && ys[row] != ys[row - 1] + 1) out += fmt::format("{:>{}}\n", "~", label_width + 4);
    out += fmt::format("{}{:>{}}", row == 0 ? "y = " : "    ", ys[row], label_width);
    for (std::size_t column = 0; column < xs.size(); ++column) {
      if (column > 0 && xs[column] != xs[column - 1] + 1) out += " ~";
      symbols += symbol({xs[column], ys[row]}, shapes, answered);
      out += {' ', symbols.back()};
    }
    out += '\n';
  }
  return out + legend(symbols) + '\n';
}

}  // namespace plumbline::geometry
