// Puts plumbline's calls to your library. To refuse an input, throw or return Reply::error; for a case that
// cannot be put to the library at all, return Reply::skip.
#include "adapter.h"

#include "props/json/geometry.h"

plumbline::Adapter make_adapter() {
  plumbline::Adapter adapter("mylib");
  adapter.on("rect.contains", [](const plumbline::Value& args) -> plumbline::Reply {
    const auto rect = plumbline::rect_from(args["rect"]);
    const auto point = plumbline::point_from(args["point"]);
    // Call your library here instead.
    const std::int64_t dx = std::int64_t{point.x} - rect.x;
    const std::int64_t dy = std::int64_t{point.y} - rect.y;
    return dx >= 0 && dx < rect.w && dy >= 0 && dy < rect.h;
  });
  return adapter;
}
