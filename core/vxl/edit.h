// Editing a map. Each edit takes any coordinates and clips them to the map. It gives nothing, or the problem
// that stopped it, and then has changed nothing.
#pragma once

#include "core/vxl/map.h"

namespace plumbline::vxl {

enum class EditMode : std::uint8_t { insert, remove };

// Whether a removal may take the bottom layer. Slabs can say so only in a map at most 255 deep.
enum class Floor : std::uint8_t { fixed, open };

struct Brush {
  EditMode mode = EditMode::insert;
  ColorFunction color_of;  // For each cell that the edit exposes. It may read the map, as it was before.
  Floor floor = Floor::fixed;
};

// Cells `first` to `last`, inclusive, of one column.
struct Span {
  std::uint8_t x = 0;
  std::uint8_t y = 0;
  std::uint8_t first = 0;
  std::uint8_t last = 0;
};

using EditProblem = std::optional<Problem>;

// setcube, inserting or removing.
[[nodiscard]] EditProblem edit_cell(Map& map, Cell cell, const Brush& brush);

// setcube with a color: recolors a colored cell, fills an air cell, and leaves a hidden one alone.
[[nodiscard]] EditProblem paint_cell(Map& map, Cell cell, Color color);

// setrect: the box with these opposite corners, both inclusive, in any order.
[[nodiscard]] EditProblem edit_box(Map& map, Cell a, Cell b, const Brush& brush);

// setspans: each span, moved by `offset`. The original needs them sorted; these may come in any order.
[[nodiscard]] EditProblem edit_spans(Map& map, std::span<const Span> spans, Cell offset, const Brush& brush);

// setsphere: the cells with |dx|^power + |dy|^power + |dz|^power < radius^power, for a power of 1, 2 or 3.
[[nodiscard]] EditProblem edit_sphere(Map& map, Cell center, int radius, int power, const Brush& brush);

}  // namespace plumbline::vxl
