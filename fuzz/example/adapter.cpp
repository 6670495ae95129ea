// The same adapter that `plumbline::serve` and `plumbline::register_checks` take.
#include "props/checks/adapter.h"

#include "props/json/geometry.h"
#include "tiles.h"

plumbline::Adapter make_adapter() {
  plumbline::Adapter adapter("tiles");
  adapter.on("rect.contains", [](const plumbline::Value& args) -> plumbline::Reply {
    const auto [left, top, width, height] = plumbline::rect_from(args["rect"]);
    const auto [x, y] = plumbline::point_from(args["point"]);
    return room_has_tile({left, top, width, height}, x, y) != 0;
  });
  return adapter;
}
