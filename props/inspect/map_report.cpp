// What `inspect` says of a map.
#include <fmt/core.h>

#include "props/checks/vxl/picture.h"
#include "props/inspect/pictures.h"
#include "props/inspect/report.h"
#include "props/json/text.h"

namespace plumbline::inspect {
namespace {

std::string size_of(const vxl::Map& map) { return fmt::format("{0} x {0} x {1}", map.side(), map.depth()); }

void add_column(Report& report, const vxl::Map& map, Point at, bool as_json) {
  const auto column = map.column(at.x, at.y);
  if (!column) {
    report.details = fmt::format("  column {},{} is outside the map\n", at.x, at.y);
    return;
  }
  report.has_column = true;
  const std::size_t offset = *map.file_offset(at.x, at.y);
  if (!as_json) {
    report.details =
        fmt::format("  column {},{}: {} at byte {}\n{}", at.x, at.y, counted(column->length(), "byte"),
                    with_commas(offset), indented(vxl::draw_column(column->bytes(), map.depth()), 4));
    return;
  }
  Array slabs;
  column->for_each_slab([&](const vxl::Slab& slab) {
    slabs.push_back(object({{"offset", slab.offset},
                            {"next", slab.next},
                            {"z1", slab.z1},
                            {"z1c", slab.z1c},
                            {"z0", slab.z0},
                            {"end", std::min(slab.end, map.depth())}}));
  });
  const ByteView bytes = column->bytes();
  report.extras.push_back({"column", object({{"x", at.x},
                                             {"y", at.y},
                                             {"offset", offset},
                                             {"bytes", Bytes(bytes.begin(), bytes.end())},
                                             {"slabs", slabs}})});
}

}  // namespace

Report report_on_map(ByteView bytes, const Options& options) {
  const Result<vxl::Map> map = vxl::Map::borrow(bytes, options.map);
  if (!map) return {map.error()};
  Report report{{}, map->warnings()};
  const vxl::MapFacts facts = map->facts();
  report.facts = {{"width", map->side()},
                  {"height", map->side()},
                  {"depth", map->depth()},
                  {"slabs", facts.slabs},
                  {"solid_voxels", facts.solid_voxels},
                  {"colored_voxels", facts.colored_voxels},
                  {"dialect", name_of(map->dialect())},
                  {"depth_basis", name_of(map->depth_basis())}};
  report.summary = fmt::format(
      "{} map, {}{}, {}, {}, {} colored", map->dialect() == vxl::Dialect::voxlap ? "Voxlap" : "headerless",
      size_of(*map), map->depth_basis() == vxl::DepthBasis::guessed ? " (depth guessed; see --depth)" : "",
      counted(facts.slabs, "slab"), counted(facts.solid_voxels, "solid voxel"),
      with_commas(facts.colored_voxels));
  if (options.column) add_column(report, *map, *options.column, options.as_json);
  if (options.png.empty()) return report;
  std::vector<MarkedColumn> marks;
  if (report.has_column) marks.push_back({options.column->x, options.column->y});
  report.draw = [map = *map, marks](const std::string& title) {
    Canvas canvas = draw_map(map, marks);
    Legend legend;
    for (const auto& [x, y, color] : marks) legend.emplace_back(color, fmt::format("column {},{}", x, y));
    canvas.caption(fmt::format("{}, {}", title, size_of(map)), legend);
    return canvas;
  };
  return report;
}

}  // namespace plumbline::inspect
