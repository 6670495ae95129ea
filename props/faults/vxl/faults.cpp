// Mistakes with slab columns and VXL maps.
#include "props/faults/fault.h"
#include "props/faults/vxl/naive_library.h"

namespace plumbline {
namespace vxl {
namespace {

using model::Bottom;
using model::MapEdit;
using model::MapForm;
using model::Place;
using model::VoxelMap;

// Witnesses.

// A headerless map with these run lists, the last one standing for all the rest, and its exposed voxels
// colored.
VoxelMap map_of(int side, int depth, const std::vector<std::vector<int>>& columns, bool wraps = false) {
  VoxelMap map = VoxelMap::filled({side, depth}, model::encode_column(model::bare_ground(1)));
  map.wraps = wraps;
  model::for_each_place(side, [&](Place place) {
    map.change(place) =
        model::stack_with_runs(columns[std::min<std::size_t>(place.y * side + place.x, columns.size() - 1)]);
  });
  model::color_bare_cells(map, map.changed_places(),
                          [](Cell cell) { return model::tagged_color(cell, 0x80); });
  return map;
}

Call saving(const VoxelMap& map, const std::vector<MapEdit>& edits = {}) {
  return {"map.rewrite",
          object({{"map", map_value(map.encode(), map.form())}, {"edits", array_of(edits, edit_value)}})};
}

Call reading(const VoxelMap& map, Cell cell, const std::vector<MapEdit>& edits = {}) {
  return {"map.voxels", saving(map, edits).args.with("cells", array({cell_value(cell)}))};
}

Call reading_one_color(Color color) {
  VoxelMap map = map_of(1, 64, {{63, 256}});
  map.set({0, 0, 63}, Voxel::colored(color));
  return reading(map, {0, 0, 63});
}

Call reading_bytes(Bytes file, int side, Cell cell) {
  return {"map.voxels", object({{"map", map_value(std::move(file), {side, 64})},
                                {"edits", Array{}},
                                {"cells", array({cell_value(cell)})}})};
}

// `mistake` changes a library that is right.
Fault seeded(const std::string& name, std::string description, Call witness, NaiveLibrary library,
             const std::function<void(NaiveLibrary&)>& mistake) {
  Adapter mended = library.adapter(name);
  mistake(library);
  return {name, std::move(description), std::move(mended), library.adapter(name), std::move(witness)};
}

// Loading.

auto loading_each_voxel(const std::function<Voxel(Voxel)>& change) {
  return [change](NaiveLibrary& library) {
    library.load = [change](ByteView file, const MapForm& form) {
      return with_voxels(NaiveLibrary::plain_load(file, form), change);
    };
  };
}

VoxelMap load_as_64_deep(ByteView file, const MapForm& form) {
  NaiveLibrary::plain_load(file, {form.side, std::min(form.depth, 64)});
  return NaiveLibrary::plain_load(file, form);
}

VoxelMap load_empty_floor_as_air(ByteView file, const MapForm& form) {
  VoxelMap map = NaiveLibrary::plain_load(file, form);
  model::for_each_place(map.side(), [&](Place place) {
    const model::RawSlab last = model::follow_slabs(map.stored_bytes(place)).back();
    for (int z = last.z1; last.floor_colors() == 0 && z < map.depth(); ++z)
      map.set({place.x, place.y, z}, Voxel::air());
  });
  return map;
}

VoxelMap load_with_y_and_z_swapped(ByteView file, const MapForm& form) {
  const VoxelMap read = NaiveLibrary::plain_load(file, form);
  VoxelMap stored = read;
  model::for_each_place(read.side(), [&](Place place) {
    Stack& stack = stored.change(place);
    for (int z = 0; z < read.depth(); ++z) {
      const Cell swapped{place.x, z, place.y};
      stack[z] = read.contains(swapped) ? read.at(swapped) : Voxel::air();
    }
  });
  return stored;
}

// What lies past the end reads as zeros, of which eight make a column.
VoxelMap load_past_the_end(ByteView file, const MapForm& form) {
  constexpr std::size_t longest_slab = 1028;
  Bytes padded(file.begin(), file.end());
  padded.resize(file.size() + longest_slab + 8 * static_cast<std::size_t>(form.side) * form.side);
  return NaiveLibrary::plain_load(padded, form);
}

std::vector<Fault> loading_faults() {
  const NaiveLibrary reader{.ops = {"map.voxels"}};
  const auto loading = [](const NaiveLibrary::Load& load) {
    return [load](NaiveLibrary& library) { library.load = load; };
  };
  Bytes three_columns = map_of(2, 64, {{63, 256}}).encode();
  three_columns.resize(three_columns.size() / 4 * 3);
  return {
      seeded("black-means-no-colour", "black is taken for the absence of a color, and comes back as dirt",
             reading_one_color(0x80000000), {}, loading_each_voxel([](Voxel voxel) {
               return voxel.has_color() && voxel.color << 8 == 0 ? Voxel::colored(dirt) : voxel;
             })),
      seeded("shade-byte-decides-solidity", "a voxel whose fourth color byte is 0 becomes a hole",
             reading_one_color(0x00405060), reader, loading_each_voxel([](Voxel voxel) {
               return voxel.has_color() && voxel.color >> 24 == 0 ? Voxel::air() : voxel;
             })),
      seeded("depth-assumed-64", "a map with slabs below z = 63 does not load",
             reading(map_of(1, 240, {{64, 256}}), {0, 0, 64}),
             {.ops = {"map.voxels"}, .profiles = {"aos"}, .traits = object({{"greatest_depth", 240}})},
             loading(load_as_64_deep)),
      seeded("empty-floor-run-read-as-air", "a last slab with no floor colors is read as empty space",
             reading_bytes({2, 61, 61, 0, 1, 2, 3, 4, 0, 62, 61, 62}, 1, {0, 0, 63}), reader,
             loading(load_empty_floor_as_air)),
      seeded("load-swaps-two-axes", "voxels are stored with y and z exchanged",
             reading(map_of(2, 64, {{63, 256}, {62, 256}, {63, 256}}), {1, 0, 62}), reader,
             loading(load_with_y_and_z_swapped)),
      seeded("truncated-map-read-past-end", "a map that is cut short is read on past its end",
             reading_bytes(three_columns, 2, {1, 1, 0}), reader, loading(load_past_the_end)),
  };
}

// Editing and saving.

template <typename Visit>
void for_each_cell(const VoxelMap& map, Visit visit) {
  model::for_each_place(map.side(), [&](Place place) {
    const Stack stack = map.column(place);
    for (int z = 0; z < map.depth(); ++z) visit(Cell{place.x, place.y, z}, stack[z]);
  });
}

// Colors are kept in the order of the file, and a new one that belongs between two goes in one place late.
void edit_with_misplaced_color(VoxelMap& map, const MapEdit& edit) {
  const bool is_new =
      edit.mode == MapEdit::Mode::paint && map.contains(edit.at) && !map.at(edit.at).is_solid();
  model::apply(map, edit);
  if (!is_new) return;
  std::vector<Cell> store;
  for_each_cell(map, [&](Cell cell, Voxel voxel) {
    if (voxel.has_color()) store.push_back(cell);
  });
  const auto place = std::ranges::find(store, edit.at);
  if (place == store.begin() || place + 1 == store.end()) return;
  map.set(edit.at, map.at(place[1]));
  map.set(place[1], Voxel::colored(edit.color));
}

// The stale run overlaps the merged one, which the encoder then cuts off below its top.
void edit_leaving_ghost_run(VoxelMap& map, const MapEdit& edit) {
  const VoxelMap before = map;
  model::apply(map, edit);
  if (edit.mode == MapEdit::Mode::remove) return;
  for (const model::Stroke& stroke : model::strokes_of(edit, map.form())) {
    const std::vector<int> old_runs = model::runs_in(before.column(stroke.place));
    const std::vector<int> runs = model::runs_in(map.column(stroke.place));
    const int top = runs[runs.size() - 2];
    if (old_runs.size() < 4 || top > old_runs[old_runs.size() - 4]) continue;
    for (int z = top + 1; z < map.depth() - 1; ++z)
      map.set({stroke.place.x, stroke.place.y, z}, Voxel::air());
  }
}

// A rewritten column moves to the end of the pool.
Bytes save_in_pool_order(VoxelMap& map) {
  const Bytes proper = NaiveLibrary::plain_save(map);
  const VoxelMap saved = NaiveLibrary::plain_load(proper, map.form());
  Bytes pool(proper.begin(), proper.begin() + std::ssize(model::header_for(map.form())));
  for (const bool rewritten : {false, true}) {
    model::for_each_place(map.side(), [&](Place place) {
      if (map.is_changed(place) == rewritten) append_bytes(pool, saved.stored_bytes(place));
    });
  }
  return pool;
}

std::vector<Fault> editing_faults() {
  const auto editing = [](const NaiveLibrary::Edit& edit) {
    return [edit](NaiveLibrary& library) { library.edit = edit; };
  };
  const auto filling = [](int z, MapEdit::Mode mode) {
    return MapEdit{.mode = mode, .at = {0, 0, z}, .color = 0x80010203};
  };
  const MapEdit shaft{.op = MapEdit::Op::setrect, .at = {0, 0, 0}, .opposite = {0, 0, 239}};
  return {
      seeded("bottom-layer-removable",
             "a voxel of the bottom layer can be removed, although the floor is declared fixed",
             reading(map_of(1, 64, {{63, 256}}), {0, 0, 63}, {{.at = {0, 0, 63}}}),
             {.profiles = {"aos"}, .traits = object({{"bottom_layer", "fixed"}})},
             editing(NaiveLibrary::edit_with(Bottom::open))),
      seeded("carve-leaves-bottom-voxel",
             "a removal stops one voxel short of the bottom, although the floor is declared open",
             reading(map_of(1, 240, {{200, 256}}), {0, 0, 239}, {shaft}),
             {.edit = NaiveLibrary::edit_with(Bottom::open), .traits = object({{"bottom_layer", "open"}})},
             editing(NaiveLibrary::edit_with(Bottom::fixed))),
      seeded("colour-insert-misplaced", "a new voxel's color lands at the wrong place among the stored ones",
             reading(map_of(1, 64, {{59, 60, 63, 256}}), {0, 0, 61}, {filling(61, MapEdit::Mode::paint)}),
             {.profiles = {"aos"}}, editing(edit_with_misplaced_color)),
      seeded("merge-leaves-ghost-run",
             "an insert that joins a run to the last one costs the column most of its solid",
             reading(map_of(1, 64, {{60, 61, 62, 256}}), {0, 0, 62}, {filling(61, MapEdit::Mode::insert)}),
             {}, editing(edit_leaving_ghost_run)),
      seeded("save-dumps-storage-order", "edited columns are saved after all the others",
             saving(map_of(2, 64, {{62, 256}}), {{.at = {0, 0, 62}}}), {.ops = {"map.rewrite"}},
             [](NaiveLibrary& library) { library.save = save_in_pool_order; }),
  };
}

// A library that wraps, and holds a record for just each exposed voxel. Its encoder walks the geometry and
// takes the records in order, so one that is missing shifts all the rest.

void update_records(VoxelMap& map, const std::set<Place>& places, bool adds_across_edges) {
  for (const Place place : places) {
    const Stack stack = map.column(place);
    for (int z = 0; z < map.depth(); ++z) {
      const Cell cell{place.x, place.y, z};
      if (stack[z].has_color() && !map.is_exposed(cell)) map.set(cell, Voxel::hidden());
    }
  }
  map.wraps = adds_across_edges;
  model::color_bare_cells(map, places, [](Cell) { return dirt; });
  map.wraps = true;
}

std::set<Place> all_places(const VoxelMap& map) {
  std::set<Place> places;
  model::for_each_place(map.side(), [&](Place place) { places.insert(place); });
  return places;
}

NaiveLibrary::Load load_records(bool adds_across_edges) {
  return [=](ByteView file, const MapForm& form) {
    VoxelMap map = NaiveLibrary::plain_load(file, form);
    map.wraps = true;
    update_records(map, all_places(map), adds_across_edges);
    return map;
  };
}

NaiveLibrary::Edit edit_records(bool reaches_across_edges) {
  return [=](VoxelMap& map, const MapEdit& edit) {
    std::set<Place> places;
    for (const model::Stroke& stroke : model::strokes_of(edit, map.form())) places.insert(stroke.place);
    map.wraps = reaches_across_edges;
    model::apply(map, edit);
    places = map.with_sides(places);
    map.wraps = true;
    update_records(map, places, true);
  };
}

Bytes save_records_in_order(VoxelMap& map) {
  std::vector<Color> records;
  for_each_cell(map, [&](Cell, Voxel voxel) {
    if (voxel.has_color()) records.push_back(voxel.color);
  });
  VoxelMap shape = with_voxels(map, [](Voxel voxel) { return voxel.is_solid() ? Voxel::hidden() : voxel; });
  std::size_t next = 0;
  model::color_bare_cells(shape, all_places(shape),
                          [&](Cell) { return next < records.size() ? records[next++] : dirt; });
  return shape.encode();
}

std::vector<Fault> wrapping_faults() {
  const NaiveLibrary wrapping{.load = load_records(true),
                              .edit = edit_records(true),
                              .save = save_records_in_order,
                              .ops = {"map.rewrite"},
                              .profiles = {"aos"},
                              .traits = object({{"wrapping_edges", true}})};
  const std::vector<int> tall{60, 256};
  return {
      seeded(
          "edge-edit-skips-wrapped-neighbour",
          "an edit on the map's edge does not update the voxel across it, so saved colors fall out of step",
          saving(map_of(3, 64, {{61, 256}, tall}, true), {{.at = {0, 0, 61}}}), wrapping,
          [](NaiveLibrary& library) { library.edit = edit_records(false); }),
      seeded("seam-voxels-lack-colour",
             "a voxel exposed only across the map's edge gets no color on loading, so saved colors fall out "
             "of step",
             saving(map_of(3, 64, {tall, tall, tall, tall, tall, tall, {62, 256}})), wrapping,
             [](NaiveLibrary& library) { library.load = load_records(false); }),
  };
}

}  // namespace
}  // namespace vxl

std::vector<Fault> vxl_faults() {
  std::vector<Fault> all = vxl::loading_faults();
  std::ranges::move(vxl::editing_faults(), std::back_inserter(all));
  std::ranges::move(vxl::wrapping_faults(), std::back_inserter(all));
  return all;
}

}  // namespace plumbline
