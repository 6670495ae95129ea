// The voxel operations: their shapes, and what is derived from their arguments.
#include "props/checks/vxl/domain.h"
#include "props/checks/vxl/picture.h"
#include "props/checks/vxl/quirks.h"
#include "props/checks/vxl/reference.h"
#include "props/checks/vxl/traits.h"
#include "props/checks/vxl/values.h"
#include "props/json/shape.h"

namespace plumbline::vxl {
namespace {

// As far as they can be followed, so that a damaged input has a size too.
std::uint64_t count_slabs(ByteView bytes) {
  std::uint64_t count = 0;
  std::vector<model::RawSlab> slabs;
  for (std::size_t at = model::starts_with_header(bytes) ? model::header_bytes : 0;;
       at = slabs.back().end_offset()) {
    model::follow_slabs(bytes, at, slabs);
    count += slabs.size();
    if (!model::is_whole(slabs, bytes)) return count;
  }
}

// Slabs, runs and edits.
std::uint64_t size_of(const Value& args) {
  std::uint64_t size = 0;
  for (const auto& [key, value] : args.object()) {
    if (key == "column" || key == "old" || key == "path") size += count_slabs(value.bytes());
    if (key == "map") size += size_of(value);
    if (key == "edits") size += value.array().size();
    if (key == "runs") size += value.array().size() / 2;
    if (key == "stack") size += model::runs_in(stack_from(value)).size() / 2;
  }
  return size;
}

struct Shapes {
  Value number = shape::integer();
  Value byte = shape::integer(0, 255);
  Value column = shape::bytes();
  Value color = shape::bytes(4);
  Value voxel = shape::named("Voxel", shape::any_of({shape::one_of_values({"air", "hidden"}), color}));
  Value runs = shape::named("Runs", shape::array(number));
  Value cell = shape::named("Cell", shape::array(number, 3));
  Value triple = shape::array(shape::real(), 3);
};

Value edit_shape(const Shapes& is) {
  const auto only = [](const char* name) { return shape::one_of_values({name}); };
  const Value mode = shape::one_of_values({"insert", "remove"});
  return shape::named(
      "Edit",
      shape::any_of({
          shape::object({{"op", only("setcube")}, {"mode", mode}, {"tag", is.byte}, {"p", is.cell}}),
          shape::object({{"op", only("setcube")},
                         {"mode", only("paint")},
                         {"tag", is.byte},
                         {"p", is.cell},
                         {"color", is.color}}),
          shape::object(
              {{"op", only("setrect")}, {"mode", mode}, {"tag", is.byte}, {"a", is.cell}, {"b", is.cell}}),
          shape::object({{"op", only("setspans")},
                         {"mode", mode},
                         {"tag", is.byte},
                         {"offset", is.cell},
                         {"spans", shape::array(shape::array(is.byte, 4))}}),
          shape::object({{"op", only("setsphere")},
                         {"mode", mode},
                         {"tag", is.byte},
                         {"c", is.cell},
                         {"r", shape::integer(INT32_MIN, limits::sphere_radius)},
                         {"power", shape::integer(1, 3)}}),
      }));
}

std::vector<Operation> column_operations(const Shapes& is) {
  const char* reading = "docs/vxl.md#reading-a-column";
  const char* writing = "docs/vxl.md#writing-a-column";
  const Value at_z = shape::object({{"column", is.column}, {"z", is.number}});
  const Value in_range = shape::object({{"column", is.column}, {"from", is.number}, {"to", is.number}});
  const Value run_edit = shape::object({{"runs", is.runs}, {"from", is.number}, {"to", is.number}});
  const Value sides = shape::array(is.runs, 4);
  return {
      {"column.air_gap", "[z0, z1, offset] of the slab whose gap holds z, or null (the start of opticast).",
       reading, at_z, shape::any_of({shape::array(is.number, 3), shape::null()})},
      {"column.voxel", "The voxel at z (getcube).", reading, at_z, is.voxel},
      {"column.floor", "The first solid cell from z down (getfloorz).", reading, at_z, is.number},
      {"column.any_solid", "Whether [from, to) has a solid cell (anyvoxelsolid).", reading, in_range,
       shape::boolean()},
      {"column.any_air", "Whether [from, to) has an air cell (anyvoxelempty).", reading, in_range,
       shape::boolean()},
      {"column.runs", "The column's run list (expandrle).", reading, shape::object({{"column", is.column}}),
       is.runs},
      {"column.compile_runs", "A column with these runs, keeping the colors of `old` (compilerle).", writing,
       shape::object({{"x", is.number},
                      {"y", is.number},
                      {"tag", is.byte},
                      {"old", is.column},
                      {"runs", is.runs},
                      {"sides", sides}}),
       is.column},
      {"column.compile_stack", "A column with these 256 voxels (compilestack).", writing,
       shape::object({{"x", is.number},
                      {"y", is.number},
                      {"tag", is.byte},
                      {"stack", shape::array(is.voxel, full_depth)},
                      {"sides", sides}}),
       is.column},
      {"runs.insert", "The run list with [from, to) made solid (insslab).", "docs/vxl.md#run-lists", run_edit,
       is.runs},
      {"runs.remove", "The run list with [from, to) made air, but for cell 255 (delslab).",
       "docs/vxl.md#run-lists", run_edit, is.runs},
  };
}

std::vector<Operation> map_operations(const Shapes& is) {
  const Value side = shape::integer(1, limits::map_side);
  const Value depth = shape::integer(1, full_depth);
  const Value map = shape::named(
      "Map", shape::object({{"path", shape::file()}, {"width", side}, {"height", side}, {"depth", depth}}));
  const Value edits = shape::array(edit_shape(is));
  const Value cells = shape::array(is.cell);
  const Value at_cells = shape::object({{"map", map}, {"edits", edits}, {"cells", cells}});
  return {
      {"map.size",
       "A map's size. A headerless map's depth is that of an end marker, or else the first of 64, 240 and "
       "256 that fits.",
       "docs/vxl.md#the-depth-of-a-headerless-map", shape::object({{"path", shape::file()}}),
       shape::object({{"width", side}, {"height", side}, {"depth", depth}})},
      {"map.voxels", "The voxel in each cell, after the edits.", "docs/vxl.md#maps", at_cells,
       shape::array(is.voxel)},
      {"map.exposed",
       "Whether each cell is solid with air on one of its six sides. Above the map is air; beside and below "
       "it is solid.",
       "docs/vxl.md#maps", at_cells, shape::array(shape::boolean())},
      {"map.rewrite", "Saves the map at `out`, after the edits, in the same dialect.", "docs/vxl.md#edits",
       shape::object({{"map", map}, {"edits", edits}, {"out", shape::file()}}), shape::null()},
      {"map.hitscan", "Where each ray ends, by which face, and the color there or null (hitscan).",
       "docs/vxl.md#rays",
       shape::object(
           {{"map", map},
            {"rays", shape::array(shape::object({{"from", is.triple}, {"direction", is.triple}}))}}),
       shape::array(shape::object({{"cell", is.cell},
                                   {"face", shape::integer(-1, 5)},
                                   {"color", shape::any_of({is.color, shape::null()})}}))},
      {"map.cansee",
       "Whether the way between each pair of points is clear, and the cell where the walk ended (cansee).",
       "docs/vxl.md#rays",
       shape::object(
           {{"map", map}, {"pairs", shape::array(shape::object({{"from", is.triple}, {"to", is.triple}}))}}),
       shape::array(shape::object({{"visible", shape::boolean()}, {"cell", is.cell}}))},
      {"map.mip", "The voxel in each cell of the map halved `level` times (genmipvxl).",
       "docs/vxl.md#reduced-copies",
       shape::object({{"map", map}, {"level", shape::integer(0, 8)}, {"cells", cells}}),
       shape::array(is.voxel)},
  };
}

}  // namespace

std::vector<Operation> operations() {
  const Shapes shapes;
  std::vector<Operation> all = column_operations(shapes);
  for (Operation& operation : map_operations(shapes)) {
    operation.excludes = excludes_map_call;
    operation.input_extension = ".vxl";
    all.push_back(std::move(operation));
  }
  for (Operation& operation : all) {
    operation.reference = reference_for(operation.name);
    if (operation.name == "runs.remove") operation.excludes = excludes_run_removal;
    operation.draw = draw_call;
    operation.size = size_of;
    operation.quirks = [name = operation.name](const Value& args) { return quirks_in(name, args); };
  }
  return all;
}

}  // namespace plumbline::vxl
