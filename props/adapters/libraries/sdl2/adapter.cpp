// SDL2's rectangles.
#include <SDL2/SDL_rect.h>
#include <SDL2/SDL_version.h>
#include <fmt/core.h>

#include "props/gate/serve.h"
#include "props/json/geometry.h"

namespace plumbline {
namespace {

SDL_Rect sdl_rect(const Value& value) {
  const Rect rect = rect_from(value);
  return {rect.x, rect.y, rect.w, rect.h};
}

Reply contains(const Value& args) {
  const SDL_Rect rect = sdl_rect(args["rect"]);
  const Point cell = point_from(args["point"]);
  const SDL_Point point{cell.x, cell.y};
  return SDL_PointInRect(&point, &rect) == SDL_TRUE;
}

Reply intersects(const Value& args) {
  const SDL_Rect a = sdl_rect(args["a"]);
  const SDL_Rect b = sdl_rect(args["b"]);
  return SDL_HasIntersection(&a, &b) == SDL_TRUE;
}

Adapter sdl2() {
  SDL_version version;
  SDL_GetVersion(&version);
  return Adapter(fmt::format("SDL2 {}.{}.{}", version.major, version.minor, version.patch))
      .on("rect.contains", contains)
      .on("rect.intersects", intersects);
}

}  // namespace
}  // namespace plumbline

int main() { return plumbline::serve(plumbline::sdl2()); }
