#include "props/model/vxl/edits.h"

#include <algorithm>
#include <cstdlib>

namespace plumbline::model {
namespace {

using Wide = std::int64_t;
using Op = MapEdit::Op;
using Mode = MapEdit::Mode;

// Both corners are inclusive.
struct Box {
  std::array<Wide, 3> least;
  std::array<Wide, 3> most;
};

// Boxes that hold the edit's cells; for all but a sphere, just those cells.
std::vector<Box> boxes_of(const MapEdit& edit) {
  const auto [x, y, z] = std::array<Wide, 3>{edit.at.x, edit.at.y, edit.at.z};
  const auto [x2, y2, z2] = std::array<Wide, 3>{edit.opposite.x, edit.opposite.y, edit.opposite.z};
  const Wide reach = Wide{edit.radius} - 1;
  switch (edit.op) {
    case Op::setcube: return {{{x, y, z}, {x, y, z}}};
    case Op::setsphere: return {{{x - reach, y - reach, z - reach}, {x + reach, y + reach, z + reach}}};
    case Op::setrect:
      return {{{std::min(x, x2), std::min(y, y2), std::min(z, z2)},
               {std::max(x, x2), std::max(y, y2), std::max(z, z2)}}};
    case Op::setspans: break;
  }
  std::vector<Box> boxes;
  boxes.reserve(edit.spans.size());
  for (const auto& [dx, dy, first, last] : edit.spans) {
    boxes.push_back({{x + dx, y + dy, z + first}, {x + dx, y + dy, z + last}});
  }
  return boxes;
}

bool is_in_sphere(const MapEdit& sphere, Place place, int z) {
  const auto raised = [&](Wide distance) {
    return std::abs(distance) * (sphere.power > 1 ? std::abs(distance) : 1) *
           (sphere.power > 2 ? std::abs(distance) : 1);
  };
  const Cell center = sphere.at;
  return raised(place.x - center.x) + raised(place.y - center.y) + raised(z - center.z) <
         raised(sphere.radius);
}

void dig(VoxelMap& map, Place place, int from, int to) {
  std::vector<Place> around = map.sides_of(place);
  around.push_back(place);
  // A library may have dropped the color of a buried voxel, so the color is forgotten before it could show.
  for (const Place other : around) {
    const Stack stack = map.column(other);
    for (int z = std::max(from - 1, 0); z < std::min(to + 1, map.depth()); ++z) {
      const Cell cell{other.x, other.y, z};
      if (stack[z].has_color() && !map.is_exposed(cell)) map.set(cell, Voxel::hidden());
    }
  }
  Stack& stack = map.change(place);
  for (int z = from; z < to; ++z) stack[z] = Voxel::air();
}

}  // namespace

Color tagged_color(Cell cell, std::uint8_t tag) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  return std::bit_cast<Color>(std::array{byte(cell.z), byte(cell.y), byte(cell.x), tag});
}

std::vector<Stroke> strokes_of(const MapEdit& edit, const MapForm& form) {
  const auto clipped = [](Wide value, int end) { return static_cast<int>(std::clamp<Wide>(value, 0, end)); };
  std::vector<Stroke> strokes;
  for (const auto& [least, most] : boxes_of(edit)) {
    for (int y = clipped(least[1], form.side); y < clipped(most[1] + 1, form.side); ++y) {
      for (int x = clipped(least[0], form.side); x < clipped(most[0] + 1, form.side); ++x) {
        int from = clipped(least[2], form.depth);
        int to = clipped(most[2] + 1, form.depth);
        while (edit.op == Op::setsphere && from < to && !is_in_sphere(edit, {x, y}, from)) ++from;
        while (edit.op == Op::setsphere && from < to && !is_in_sphere(edit, {x, y}, to - 1)) --to;
        if (from < to) strokes.push_back({{x, y}, from, to});
      }
    }
  }
  return strokes;
}

bool removes_from_bottom(const MapEdit& edit, const MapForm& form) {
  const auto goes_low = [&](const Box& box) { return box.most[2] >= form.depth - 1; };
  return edit.mode == Mode::remove && std::ranges::any_of(boxes_of(edit), goes_low) &&
         std::ranges::count(strokes_of(edit, form), form.depth, &Stroke::to) > 0;
}

bool reaches_outside(const MapEdit& edit, const MapForm& form) {
  return std::ranges::any_of(boxes_of(edit), [&](const Box& box) {
    return std::ranges::min(box.least) < 0 || std::max(box.most[0], box.most[1]) >= form.side ||
           box.most[2] >= form.depth;
  });
}

void apply(VoxelMap& map, const MapEdit& edit, Bottom bottom) {
  // No slab can say that cell 255 is air.
  const int removable = std::min(bottom == Bottom::open ? map.depth() : map.depth() - 1, full_depth - 1);
  for (const auto [place, from, to] : strokes_of(edit, map.form())) {
    if (edit.mode == Mode::remove) {
      dig(map, place, from, std::min(to, removable));
      continue;
    }
    for (Voxel& voxel : std::span(map.change(place)).subspan(from, to - from)) {
      if (edit.mode == Mode::paint && voxel != Voxel::hidden()) voxel = Voxel::colored(edit.color);
      if (!voxel.is_solid()) voxel = Voxel::hidden();
    }
  }
}

void color_bare_cells(VoxelMap& map, const std::set<Place>& places, const vxl::ColorFunction& color_of) {
  for (const Place place : places) {
    for (const Cell cell : map.bare_cells(place)) map.set(cell, Voxel::colored(color_of(cell)));
  }
}

}  // namespace plumbline::model
