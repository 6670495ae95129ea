// libtcod's lines, through the callback form, which is the one that includes the first cell.
#include <libtcod/bresenham.h>
#include <libtcod/version.h>

#include "props/gate/serve.h"
#include "props/json/geometry.h"

namespace plumbline {
namespace {

Reply line_cells(const Value& args) {
  // The callback has no argument for its caller's state.
  static Array cells;
  static std::size_t limit = 0;
  cells.clear();
  limit = args["limit"].integer<std::size_t>();
  const Line line = line_from(args["line"]);
  TCOD_line(line.from.x, line.from.y, line.to.x, line.to.y, [](int x, int y) {
    if (cells.size() == limit) return false;
    cells.push_back(to_value(Point{x, y}));
    return true;
  });
  return cells;
}

Adapter libtcod() {
  return Adapter("libtcod " TCOD_STRVERSION).declare("lazy_lines").on("line.cells", line_cells);
}

}  // namespace
}  // namespace plumbline

int main() { return plumbline::serve(plumbline::libtcod()); }
