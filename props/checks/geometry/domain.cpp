#include "props/checks/geometry/domain.h"

#include "props/json/geometry.h"

namespace plumbline {

Domain geometry_domain() {
  Domain domain{.name = "geometry", .operations = geometry::operations(), .traits = geometry::traits()};
  for (const auto& group : {geometry::point_checks(), geometry::rect_checks(), geometry::line_checks()}) {
    domain.checks.insert(domain.checks.end(), group.begin(), group.end());
  }
  return domain;
}

namespace geometry {

Shapes shapes_in(const Value& args) {
  Shapes shapes;
  for (const auto& [key, value] : args.object()) {
    if (key == "line") {
      shapes.line = line_from(value);
      shapes.points = {shapes.line->from, shapes.line->to};
    } else if (value.find("w") != nullptr) {
      shapes.rects.push_back(rect_from(value));
    } else if (value.find("x") != nullptr) {
      shapes.points.push_back(point_from(value));
    }
  }
  return shapes;
}

std::int32_t window_start(std::size_t place, std::int32_t side) {
  return place == 0 ? -side / 2 : place == 1 ? INT32_MIN : INT32_MAX - side + 1;
}

}  // namespace geometry
}  // namespace plumbline
