// Voxel libraries that differ from the core but are right.
#include <cmath>

#include "props/checks/vxl/reference.h"
#include "props/faults/fault.h"
#include "props/faults/vxl/naive_library.h"
#include "props/generate/vxl/columns.h"

namespace plumbline {
namespace vxl {
namespace {

using model::MapEdit;
using model::MapForm;
using model::VoxelMap;

const std::vector<std::string>& map_ops() {
  static const std::vector<std::string> ops{"map.voxels", "map.exposed", "map.rewrite"};
  return ops;
}

Variant variant(const std::string& name, std::string description, const NaiveLibrary& library) {
  return {name, std::move(description), library.adapter(name)};
}

// What a library takes. It crashes on all else, so that a call sent by mistake shows even at `robust`.
struct Takes {
  std::function<bool(const MapForm&)> form = [](const MapForm&) { return true; };
  std::function<bool(const MapEdit&)> edit = [](const MapEdit&) { return true; };
};

Variant restricted(const std::string& name, std::vector<std::string> profiles, const Value& traits,
                   const Takes& takes, Floor floor = Floor::fixed) {
  Adapter adapter(name);
  adapter.claims.profiles = std::move(profiles);
  adapter.claims.traits = traits;
  for (const std::string& op : map_ops()) {
    adapter.on(op, [takes, reference = reference_for(op, floor)](const Value& args) {
      const bool is_taken =
          takes.form(form_from(args["map"])) && std::ranges::all_of(edits_in(args), takes.edit);
      return is_taken ? reference(args) : Reply::crash("not supported");
    });
  }
  return {name, "the core, declaring so and crashing on whatever that rules out", adapter};
}

std::vector<Variant> restricted_variants() {
  const auto trait = [](const char* name, Value value) { return object({{name, std::move(value)}}); };
  const auto is_one_cell = [](const MapEdit& edit) {
    return edit.op == MapEdit::Op::setcube && edit.mode != MapEdit::Mode::insert;
  };
  return {
      restricted("profile-voxlap", {"voxlap"}, Object{},
                 {[](const MapForm& form) { return form.depth == full_depth; }}),
      restricted("profile-aos", {"aos"}, Object{},
                 {[](const MapForm& form) { return form.depth < full_depth; }, is_one_cell}),
      restricted("map-size-classic", {"aos"},
                 trait("map_size", object({{"width", 512}, {"height", 512}, {"depth", 64}})),
                 {[](const MapForm& form) { return form.side == 512 && form.depth == 64; }, is_one_cell}),
      restricted("greatest-depth-64", {}, trait("greatest_depth", 64),
                 {[](const MapForm& form) { return form.depth <= 64; }}),
      restricted("power-of-two-sides", {"aos"}, trait("power_of_two_sides", true),
                 {[](const MapForm& form) { return std::has_single_bit<unsigned>(form.side); }}),
      restricted("never-edited", {}, trait("edit_ops", Array{}),
                 {.edit = [](const MapEdit&) { return false; }}),
      restricted(
          "removes-only-round", {}, trait("edit_modes", array({"remove"})).with("round_spheres_only", true),
          {.edit =
               [](const MapEdit& edit) { return edit.mode == MapEdit::Mode::remove && edit.power == 2; }}),
      restricted("bottom-fixed", {"aos"}, trait("bottom_layer", "fixed"), {}),
      restricted("bottom-open", {}, trait("bottom_layer", "open"), {}, Floor::open),
  };
}

Bytes save_cut_at_random(VoxelMap& map) {
  Tape tape = Tape::from_seed(map.depth());
  model::color_bare_cells(map, edited_area(map), [](Cell) { return dirt; });
  model::for_each_place(map.side(), [&](model::Place place) { map.change(place); });
  return map.encode({generate::cutting(tape, {.cuts = true}).pick, true});
}

// Loses the shade, and gives every buried voxel a color.
VoxelMap load_all_colored(ByteView file, const MapForm& form) {
  return with_voxels(NaiveLibrary::plain_load(file, form), [](Voxel voxel) {
    return voxel.is_solid()
               ? Voxel::colored(((voxel.has_color() ? voxel.color : dirt) & 0xffffff) | 0x7f000000)
               : voxel;
  });
}

VoxelMap load_only_solid_bottoms(ByteView file, const MapForm& form) {
  VoxelMap map = NaiveLibrary::plain_load(file, form);
  if (model::has_open_bottom(map)) throw std::runtime_error("a column has no ground");
  return map;
}

void edit_refusing_the_bottom(VoxelMap& map, const MapEdit& edit) {
  if (model::removes_from_bottom(edit, map.form()))
    throw std::runtime_error("the bottom layer cannot be removed");
  model::apply(map, edit);
}

// Marches in small steps of floating point, as many games do.
Reply marched_rays(const Value& args) {
  constexpr double step = 1.0 / 128;
  const VoxelMap map = NaiveLibrary::plain_load(file_in(args), form_from(args["map"]));
  return array_of(args["rays"].array(), [&](const Value& ray) {
    model::Triple at = triple_from(ray["from"]);
    const model::Triple direction = triple_from(ray["direction"]);
    const double length = std::hypot(direction[0], direction[1], direction[2]);
    const auto cell = [&] {
      return Cell{static_cast<int>(std::floor(at[0])), static_cast<int>(std::floor(at[1])),
                  static_cast<int>(std::floor(at[2]))};
    };
    int face = -1;
    while (length > 0 && map.contains(cell()) && !map.at(cell()).is_solid()) {
      for (int axis = 0; axis < 3; ++axis) {
        const double next = at[axis] + step * direction[axis] / length;
        if (std::floor(next) != std::floor(at[axis])) face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
        at[axis] = next;
      }
    }
    const bool has_color = map.contains(cell()) && map.at(cell()).has_color();
    return object({{"cell", cell_value(cell())},
                   {"face", face},
                   {"color", has_color ? color_value(map.at(cell()).color) : Value()}});
  });
}

Reply any_air_by_cell(const Value& args) {
  const Stack stack = model::decode_column(args["column"].bytes()).value();
  const auto bound = [&](const char* key) {
    return stack.begin() + args[key].integer_between(0, full_depth);
  };
  return bound("from") < bound("to") &&
         !std::all_of(bound("from"), bound("to"), std::mem_fn(&Voxel::is_solid));
}

Reply remove_through_the_bottom(const Value& args) {
  Stack stack = model::stack_with_runs(runs_from(args["runs"]));
  const int to = std::min(args["to"].integer<int>(), full_depth);
  for (int z = std::max(args["from"].integer<int>(), 0); z < to; ++z) stack[z] = Voxel::air();
  return runs_value(model::runs_in(stack));
}

// The core's column, cut anew.
Adapter::Handler recut(const std::string& op) {
  return [reference = reference_for(op)](const Value& args) {
    Reply reply = reference(args);
    if (reply.kind != Reply::Kind::ok) return reply;
    Tape tape = Tape::from_seed(fnv1a(reply.value.bytes()));
    return Reply(model::encode_column(model::decode_column(reply.value.bytes()).value(), full_depth,
                                      generate::cutting(tape, {.cuts = true})));
  };
}

}  // namespace
}  // namespace vxl

std::vector<Variant> vxl_variants() {
  using namespace vxl;
  std::vector<Variant> all{
      variant("slabs-cut-at-random", "saves maps with any legal slabs",
              {.save = save_cut_at_random, .ops = {"map.rewrite"}}),
      variant("shade-lost-buried-colored", "loses the shade byte, and gives every buried voxel a color",
              {.load = load_all_colored, .profiles = {"aos"}, .traits = object({{"shade_byte_lost", true}})}),
      variant("wrapping-edges", "judges exposure across the map's edges",
              {.ops = map_ops(), .traits = object({{"wrapping_edges", true}})}),
      variant("solid-bottom-only", "refuses maps with air in the bottom layer",
              {.load = load_only_solid_bottoms,
               .profiles = {"aos"},
               .traits = object({{"solid_bottom_only", true}})}),
      variant("bottom-refuses", "refuses to dig the bottom layer",
              {.edit = edit_refusing_the_bottom, .traits = object({{"bottom_layer", "refuses"}})}),
      {"bottom-open-in-run-lists", "removes cell 255 from a run list too",
       Adapter("open").declare("bottom_layer", "open").on("runs.remove", remove_through_the_bottom)},
      {"rays-marched", "follows rays in small steps", Adapter("marching").on("map.hitscan", marched_rays)},
      {"seams-are-solid", "does not count a seam as air",
       Adapter("cells").on("column.any_air", any_air_by_cell)},
      {"columns-cut-at-random", "compiles columns into any legal slabs",
       Adapter("cuts").on("column.compile_runs", recut("column.compile_runs"))},
  };
  std::ranges::move(restricted_variants(), std::back_inserter(all));
  return all;
}

}  // namespace plumbline
