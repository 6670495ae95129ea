// The pictures of --png.
#pragma once

#include "core/gff/waypoint.h"
#include "core/vxl/map.h"
#include "props/inspect/canvas.h"
#include "props/inspect/game_text.h"

namespace plumbline::inspect {

struct MarkedColumn {
  int x = 0;
  int y = 0;
  Rgb color = red;
};

// From above, lit from the upper left, with x to the right and y downward. Marks turn the rest gray.
Canvas draw_map(const vxl::Map& map, const std::vector<MarkedColumn>& marks = {});

struct MarkedWaypoint {
  gff::Waypoint waypoint;
  Rgb color = blue;
};

// From above, with x to the right and y upward, on a grid of meters. A label is left out if it would cover
// another, and a waypoint if its position is not finite.
Canvas draw_waypoints(const std::vector<MarkedWaypoint>& waypoints, GameText& text);

}  // namespace plumbline::inspect
