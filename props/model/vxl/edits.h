// Edits of a voxel map, cell by cell.
#pragma once

#include "props/model/vxl/voxel_map.h"

namespace plumbline::model {

struct MapEdit {
  enum class Op { setcube, setrect, setspans, setsphere };
  enum class Mode { remove, paint, insert };  // Only setcube paints.
  using Span = std::array<std::uint8_t, 4>;   // x, y, and the first and last z.

  Op op = Op::setcube;
  Mode mode = Mode::remove;
  std::uint8_t tag = 0;  // For the color function.
  Cell at;               // The cell, a corner, the offset of the spans, or the center.
  Cell opposite;         // The other corner.
  Color color = 0;
  std::vector<Span> spans;
  int radius = 0;
  int power = 2;
};

// The color function of the protocol: the bytes z, y, x and tag.
Color tagged_color(Cell cell, std::uint8_t tag);

// The cells [from, to) of one column.
struct Stroke {
  Place place;
  int from = 0;
  int to = 0;
};

// The cells of the map that an edit covers. No stroke is empty.
std::vector<Stroke> strokes_of(const MapEdit& edit, const MapForm& form);

bool removes_from_bottom(const MapEdit& edit, const MapForm& form);
bool reaches_outside(const MapEdit& edit, const MapForm& form);

enum class Bottom { fixed, open };

// Leaves a color only where every correct library has that color: a voxel that the edit inserts, or digs out
// of the ground, is left hidden.
void apply(VoxelMap& map, const MapEdit& edit, Bottom bottom = Bottom::fixed);

// Gives a color to each exposed voxel that has none, in these columns.
void color_bare_cells(VoxelMap& map, const std::set<Place>& places, const vxl::ColorFunction& color_of);

}  // namespace plumbline::model
