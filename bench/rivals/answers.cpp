#include "bench/rivals/answers.h"

#include <cmath>

#include "core/gff/waypoint.h"
#include "core/vxl/map.h"
#include "props/checks/vxl/values.h"
#include "props/json/gff.h"

namespace plumbline::rivals {
namespace {

std::vector<vxl::Cell> telling_cells(const vxl::Map& map) {
  std::vector<vxl::Cell> cells;
  model::for_each_place(map.side(), [&](model::Place place) {
    const vxl::ColumnCells column = map.column(place.x, place.y)->cells();
    const vxl::ZSet inside = vxl::ZSet::range(0, map.depth());
    vxl::ZSet telling = column.colored;
    for (const vxl::ZSet& stretches : {column.solid - column.colored, inside - column.solid})
      telling = telling | stretches.tops() | stretches.bottoms();
    (telling & inside).for_each([&](int z) { cells.push_back({place.x, place.y, z}); });
  });
  return cells;
}

// The size that a damaged map would have had: the least that holds the columns begun.
model::MapForm intended_form(ByteView file) {
  const bool has_header = vxl::has_voxlap_header(file);
  vxl::ColumnWalk walk{has_header ? vxl::voxlap_header_bytes : 0};
  int columns = 0;
  for (; !walk.fault && walk.offset < file.size(); ++columns)
    walk = vxl::walk_column(file, walk.offset, vxl::full_depth);
  return {std::max(static_cast<int>(std::ceil(std::sqrt(columns))), 1), has_header ? 256 : 255, has_header};
}

bool looks_the_same(ByteView saved, ByteView expected, const model::MapForm& form) {
  const auto map = vxl::Map::borrow(saved, {form.depth, form.side});
  const vxl::Map right = *vxl::Map::borrow(expected, {form.depth, form.side});
  return map && std::ranges::all_of(telling_cells(right), [&](vxl::Cell cell) {
           const vxl::Voxel voxel = right.voxel(cell);
           return voxel.has_color() && right.exposed(cell) ? map->voxel(cell) == voxel
                                                           : map->is_solid(cell) == voxel.is_solid();
         });
}

}  // namespace

const Adapter& core() {
  static const Adapter adapter = core_adapter();
  return adapter;
}

Call call_on(const std::string& op, const Value& file) {
  if (!op.starts_with("map.")) return {op, object({{"bytes", file}})};
  const auto map = vxl::Map::borrow(file.bytes());
  const model::MapForm form = map ? model::MapForm{map->side(), map->depth()} : intended_form(file.bytes());
  const Value args = object({{"map", vxl::map_value(file, form)}, {"edits", Array{}}});
  if (op == "map.rewrite") return {op, args};
  return {op, args.with("cells",
                        array_of(map ? telling_cells(*map) : std::vector<vxl::Cell>(1), vxl::cell_value))};
}

bool agrees(const Call& call, const Claims& claims, const Reply& reply, const Reply& of_the_core) {
  if (reply.kind != of_the_core.kind) return false;
  if (reply.kind != Reply::Kind::ok || reply.value == of_the_core.value) return true;
  if (!call.op.ends_with(".rewrite")) return false;
  const ByteView written = reply.value.bytes();
  const ByteView expected = of_the_core.value.bytes();
  if (call.op == "map.rewrite") return looks_the_same(written, expected, vxl::form_from(call.args["map"]));
  const std::string read = call.op == "gff.rewrite" ? "gff.read" : "waypoint.read";
  return core().answer(call_on(read, reply.value)) == core().answer(call_on(read, of_the_core.value)) &&
         kept_fields(written, claims) == kept_fields(expected, claims);
}

Value kept_fields(ByteView git, const Claims& claims) {
  const Value* labels = claims.trait("keeps_other_fields");
  if (labels == nullptr) return {};
  const auto view = gff::View::open(git);
  if (!view) return {};
  gff::Tree kept;
  for (const gff::StructView element : gff::waypoint_list(*view)) {
    if (element.id() != gff::waypoint_struct_id) continue;
    for (gff::Field& field : gff::copy_of(element).fields) {
      if (std::ranges::count(labels->array(), Value(field.label.text())) > 0)
        kept.root.fields.push_back(std::move(field));
    }
  }
  return to_value(kept);
}

}  // namespace plumbline::rivals
