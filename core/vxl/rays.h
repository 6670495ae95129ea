// Rays through a map, rounded exactly as the original rounds them. A number that is not finite, or a
// coordinate past limits::ray_coordinate, is an error.
#pragma once

#include "core/vxl/map.h"

namespace plumbline::vxl {

using Vector = std::array<double, 3>;
using Vector32 = std::array<float, 3>;

struct RayHit {
  Cell cell;      // What was hit, or the first cell outside the map.
  int face = -1;  // The last move: 0 +x, 1 -x, 2 +y, 3 -y, 4 +z, 5 -z; -1 if the ray never moved.
  // Where in the cell's column the original looks for the color; nothing if the ray hit nothing.
  std::optional<int> color_offset;
  // The cell's color, if it has one. For a ray that starts in solid, whatever the column holds at that
  // offset.
  std::optional<Color> color;

  friend bool operator==(const RayHit&, const RayHit&) = default;
};

// hitscan. The direction may have any length, even 0.
Result<RayHit> cast_ray(const Map& map, const Vector& from, const Vector& direction);

struct Sight {
  bool visible = false;
  Cell cell;  // The solid cell in the way, or where the walk ended.

  friend bool operator==(const Sight&, const Sight&) = default;
};

// cansee.
Result<Sight> line_of_sight(const Map& map, const Vector32& from, const Vector32& to);

}  // namespace plumbline::vxl
