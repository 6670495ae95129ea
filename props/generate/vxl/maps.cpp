#include "props/generate/vxl/maps.h"

#include <algorithm>

#include "props/model/vxl/edits.h"

namespace plumbline::generate {
namespace {

using model::MapForm;
using model::Place;
using model::VoxelMap;
using vxl::Cell;
using vxl::full_depth;
using vxl::Voxel;

// Offsets from a site wrap around the map, so that -1 stays the last column however the map shrinks.
int wrapped(int coordinate, int side) { return (coordinate % side + side) % side; }

MapForm map_form(Tape& tape, const MapLimits& limits, const Oddities& oddities) {
  const Tape::Scope scope(tape);
  const bool has_header =
      tape.weighted({limits.allows_headerless() ? 3 : 0, limits.allows_header() ? 2 : 0}) == 1;

  // Both draws are made for either dialect, so that shrinking one choice leaves the others in place.
  const auto few = static_cast<int>(1 + tape.weighted({10, 20, 30, 30, 10}));
  int side = std::max(few + (oddities.sizes ? tape.integer(0, 11) : 0), limits.least_side);
  if (has_header || limits.power_of_two_sides) side = static_cast<int>(std::bit_ceil<unsigned>(side));

  const int deepest = std::min(limits.greatest_depth, full_depth - 1);
  const int usual = std::min(tape.pick({64, 240}), deepest);
  const int depth = oddities.sizes ? tape.edgy_integer(std::min(4, deepest), deepest) : usual;
  return {limits.side.value_or(side), has_header ? full_depth : limits.depth.value_or(depth), has_header};
}

std::vector<Cell> sites_for(Tape& tape, const MapForm& form, int ground, int count) {
  std::vector<Cell> sites{{0, 0, ground}};
  const auto coordinate = [&] { return tape.chance(10) ? 0 : tape.integer(0, form.side - 1); };
  while (std::ssize(sites) < count) {
    sites.push_back({coordinate(), coordinate(), tape.chance(40) ? height(tape, form.depth) : ground});
  }
  return sites;
}

// Visits the cells of a small box near a site, or a random half of them.
template <typename Visit>
void visit_box(Tape& tape, VoxelMap& map, Cell site, Visit visit) {
  const Cell corner = cell_near(tape, map, site);
  const int width = std::min(tape.integer(1, 3), map.side());
  const int length = std::min(tape.integer(1, 3), map.side());
  const int cells = thickness(tape);
  const int top = tape.chance(50) ? corner.z : corner.z + 1 - cells;
  const std::uint64_t noise = tape.chance(20) ? 1 + tape.draw(255) : 0;
  for (int nth = 0; nth < width * length; ++nth) {
    const Place place{wrapped(corner.x + nth % width, map.side()),
                      wrapped(corner.y + nth / width, map.side())};
    vxl::Stack& stack = map.change(place);
    for (int z = std::max(top, 0); z < std::min(top + cells, map.depth()); ++z) {
      if (noise == 0 || mix(noise, nth * full_depth + z) % 2 == 0) visit(Cell{place.x, place.y, z}, stack[z]);
    }
  }
}

void shape_site(Tape& tape, VoxelMap& map, Cell site, bool may_open_bottom) {
  tape.repeat({0, 4, 12}, [&] {
    const Voxel fill = tape.chance(45) ? Voxel::air() : Voxel::hidden();
    const int lift = tape.chance(30) ? tape.integer(2, 5) : 0;
    visit_box(tape, map, {site.x, site.y, site.z - lift}, [&](Cell cell, Voxel& voxel) {
      if (cell.z < map.depth() - 1 || may_open_bottom) voxel = fill;
    });
  });
  if (!may_open_bottom) return;
  tape.repeat({0, 2, 6}, [&] {
    const Cell top = cell_near(tape, map, site);
    const int from = tape.chance(60) ? top.z : 0;
    for (int z = from; z < map.depth(); ++z) map.set({top.x, top.y, z}, Voxel::air());
  });
}

void color_oddly(Tape& tape, VoxelMap& map, Cell site, const vxl::ColorFunction& color_of) {
  tape.repeat({0, 2, 6}, [&] {
    const bool strips = tape.chance(50);
    visit_box(tape, map, site, [&](Cell cell, Voxel& voxel) {
      if (voxel.is_solid()) voxel = strips && cell.z > 0 ? Voxel::hidden() : Voxel::colored(color_of(cell));
    });
  });
}

}  // namespace

bool MapLimits::allows_header() const {
  return with_header && greatest_depth == full_depth && depth.value_or(full_depth) == full_depth &&
         std::has_single_bit<unsigned>(side.value_or(1));
}

bool MapLimits::allows_headerless() const {
  return headerless && depth.value_or(1) <= std::min(greatest_depth, full_depth - 1);
}

Terrain terrain(Tape& tape, const MapLimits& limits, const Oddities& oddities, int most_sites) {
  const Tape::Scope scope(tape);
  const MapForm form = map_form(tape, limits, oddities);
  // Few large maps are made, so each leaves room both for caves and for what floats.
  const int ground =
      limits.is_large() ? tape.integer(form.depth / 4, form.depth * 3 / 4) : height(tape, form.depth);
  const vxl::ColorFunction color_of = palette(tape, oddities);

  // The plain of a large map is all of one color, which keeps a saved case short.
  vxl::Stack plain = model::bare_ground(ground);
  plain[ground] = Voxel::colored(plain_color(mix(ground, 0)));
  const int site_count = limits.is_large() ? std::min(most_sites, form.side * form.side / 64) : 1;
  Terrain made{VoxelMap::filled(form, model::encode_column(plain, form.depth)),
               sites_for(tape, form, ground, site_count)};
  VoxelMap& map = made.map;
  if (!limits.is_large()) model::for_each_place(form.side, [&](Place place) { map.change(place); });

  const bool may_open_bottom = oddities.open_bottom && !limits.solid_bottom && !form.has_header;
  for (const Cell site : made.sites) shape_site(tape, map, site, may_open_bottom);

  // Real maps were written both by libraries that wrap and by ones that do not.
  map.wraps = limits.wraps != (oddities.coloring && tape.chance(40));
  const std::set<Place> shaped = map.changed_places();
  for (const Place place : shaped) {
    if (map.at({place.x, place.y, ground}).is_solid()) map.set({place.x, place.y, ground}, Voxel::hidden());
  }
  model::color_bare_cells(map, map.with_sides(shaped), color_of);
  map.wraps = limits.wraps;

  if (oddities.coloring) {
    for (const Cell site : made.sites) color_oddly(tape, map, site, color_of);
  }
  return made;
}

Bytes map_file(Tape& tape, const VoxelMap& map, const Oddities& oddities) {
  const Tape::Scope scope(tape);
  model::Cutting cuts = cutting(tape, oddities);
  cuts.has_slabs_in_air = oddities.cuts && !map.form().has_header && tape.chance(25);
  return map.encode(cuts);
}

Cell cell_near(Tape& tape, const VoxelMap& map, Cell site) {
  const Tape::Scope scope(tape);
  // A small map's only site stands for all of it.
  const int reach = map.side() <= 16 ? std::max(map.side() / 2, 2) : 2;
  const Place place{wrapped(site.x + tape.integer(-reach, reach), map.side()),
                    wrapped(site.y + tape.integer(-reach, reach), map.side())};
  std::vector<int> marks{site.z};
  const std::vector<Place> sides = map.sides_of(place);
  const std::size_t aim = tape.draw(7);
  const std::vector<int> runs =
      model::runs_in(map.column(aim >= 4 && aim - 4 < sides.size() ? sides[aim - 4] : place));
  marks.insert(marks.end(), runs.begin(), runs.end() - 1);
  return {place.x, place.y, height_near(tape, marks, map.depth())};
}

}  // namespace plumbline::generate
