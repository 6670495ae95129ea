#include <ostream>

#include "core/geometry/line.h"
#include "core/geometry/rect.h"

namespace plumbline {

std::ostream& operator<<(std::ostream& out, Point point) {
  return out << '(' << point.x << ", " << point.y << ')';
}

std::ostream& operator<<(std::ostream& out, const Rect& rect) {
  return out << rect.w << 'x' << rect.h << " at " << Point{rect.x, rect.y};
}

std::ostream& operator<<(std::ostream& out, const Line& line) {
  return out << line.from << " to " << line.to;
}

}  // namespace plumbline
