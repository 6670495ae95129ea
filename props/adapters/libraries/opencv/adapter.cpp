// OpenCV's rectangles and its line iterator.
#include <opencv2/imgproc.hpp>

#include "props/gate/serve.h"
#include "props/json/geometry.h"

namespace plumbline {
namespace {

cv::Point cv_point(Point point) { return {point.x, point.y}; }

cv::Rect cv_rect(const Value& value) {
  const Rect rect = rect_from(value);
  return {rect.x, rect.y, rect.w, rect.h};
}

Reply contains(const Value& args) {
  return cv_rect(args["rect"]).contains(cv_point(point_from(args["point"])));
}

Reply intersects(const Value& args) { return !(cv_rect(args["a"]) & cv_rect(args["b"])).empty(); }

Reply line_cells(const Value& args) {
  const Line line = line_from(args["line"]);
  cv::LineIterator cell(cv_point(line.from), cv_point(line.to), /*connectivity=*/8);
  const int count = std::min(cell.count, args["limit"].integer<int>());
  Array cells;
  for (int i = 0; i < count; ++i, ++cell) cells.push_back(to_value(Point{cell.pos().x, cell.pos().y}));
  return cells;
}

Adapter opencv() {
  return Adapter("OpenCV " + cv::getVersionString())
      .declare("lazy_lines")
      .on("rect.contains", contains)
      .on("rect.intersects", intersects)
      .on("line.cells", line_cells);
}

}  // namespace
}  // namespace plumbline

int main() { return plumbline::serve(plumbline::opencv()); }
