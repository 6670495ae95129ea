#include "props/checks/vxl/picture.h"

#include <fmt/core.h>

#include <charconv>

#include "props/checks/vxl/values.h"

namespace plumbline::vxl {
namespace {

using model::RawSlab;

constexpr int most_colors_shown = 3;

std::string header_text(const RawSlab& slab) {
  return fmt::format("slab at byte {}: next {}, z1 {}, z1c {}, z0 {}\n", slab.offset, slab.next, slab.z1,
                     slab.z1c, slab.z0);
}

// One line for the cells [from, to), which are all of a kind.
std::string stretch_text(const Stack& stack, int from, int to, std::string_view name, std::optional<int> z) {
  if (from >= to) return {};
  const bool is_marked = z >= from && z < to;
  const Voxel first = stack[from];
  std::string line = fmt::format("{} z {:<8} |{}| {}", is_marked ? "->" : "  ",
                                 to - from == 1 ? std::to_string(from) : fmt::format("{}..{}", from, to - 1),
                                 first.has_color()  ? "####"
                                 : first.is_solid() ? "::::"
                                                    : "    ",
                                 name);
  for (int at = from; first.has_color() && at < std::min(to, from + most_colors_shown); ++at) {
    line += " " + describe_voxel(stack[at]);
  }
  return line + (first.has_color() && to - from > most_colors_shown ? " ...\n" : "\n");
}

std::string runs_text(const Value& runs) {
  std::string text;
  for (std::size_t i = 0; i + 1 < runs.array().size(); i += 2) {
    text += fmt::format(" [{}, {})", runs[i].integer(), runs[i + 1].integer());
  }
  return text + "\n";
}

// The inverse of cell_text, which a verdict's `where` ends with.
std::optional<Cell> cell_named_in(std::string_view where) {
  const std::size_t start = where.find("cell (");
  if (start == std::string_view::npos) return std::nullopt;
  where.remove_prefix(start + 6);
  Cell cell;
  for (int* coordinate : {&cell.x, &cell.y, &cell.z}) {
    const char* end = std::from_chars(where.data(), where.data() + where.size(), *coordinate).ptr;
    where.remove_prefix(std::min<std::size_t>(end - where.data() + 2, where.size()));
  }
  return cell;
}

std::string draw_map(const Value& args, const Verdict& verdict) {
  auto map = model_of(args);
  if (!map) return fmt::format("The file has {} bytes; {}.\n", file_in(args).size(), map.error().message);
  const Cell cell = cell_named_in(verdict.where).value_or(Cell{0, 0, -1});
  if (!map->contains(model::Place{cell.x, cell.y}) || args.find("level") != nullptr) return {};
  return fmt::format("Column ({}, {}) of {}x{}x{}, as loaded:\n{}", cell.x, cell.y, map->side(), map->side(),
                     map->depth(), draw_column(map->stored_bytes({cell.x, cell.y}), map->depth(), cell.z));
}

}  // namespace

std::string describe_voxel(Voxel voxel) {
  const Value value = voxel_value(voxel);
  return voxel.has_color() ? to_hex(value.bytes()) : value.string();
}

std::string draw_column(ByteView column, int depth, std::optional<int> z) {
  const std::vector<RawSlab> slabs = model::follow_slabs(column);
  std::string text;
  if (const auto rule = model::broken_rule(slabs, column, depth)) {
    for (const RawSlab& slab : slabs) text += header_text(slab);
    return text + fmt::format("Not a valid column of {} bytes: {}.\n", column.size(), *rule);
  }
  const Stack stack = model::decode_column(column, depth).value();
  for (std::size_t i = 0; i < slabs.size(); ++i) {
    const RawSlab& slab = slabs[i];
    const int end = slab.next == 0 ? depth : slabs[i + 1].z0;
    const int ceiling = end - (slab.colors() - slab.floor_colors());
    text += stretch_text(stack, i == 0 ? 0 : slab.z0, slab.z1, "air gap", z);
    text += "              +----+ " + header_text(slab);
    text += stretch_text(stack, slab.z1, slab.z1c + 1, "floor", z);
    text += stretch_text(stack, slab.z1c + 1, ceiling, "hidden", z);
    text += stretch_text(stack, ceiling, end, "ceiling", z);
  }
  return text;
}

std::string draw_call(const Value& args, const Verdict& verdict) {
  if (args.find("map") != nullptr || args.find("path") != nullptr) return draw_map(args, verdict);
  const Value* z = args.find("z") != nullptr ? args.find("z") : args.find("from");
  std::string text;
  for (const char* key : {"column", "old"}) {
    if (args.find(key) == nullptr) continue;
    text += draw_column(args[key].bytes(), full_depth,
                        z != nullptr ? std::optional(z->integer<int>()) : std::nullopt);
  }
  if (const Value* runs = args.find("runs")) text += "solid:" + runs_text(*runs);
  if (const Value* stack = args.find("stack"))
    text += "solid:" + runs_text(runs_value(model::runs_in(stack_from(*stack))));
  if (const Value* sides = args.find("sides")) {
    for (const Value& side : sides->array()) text += "side: " + runs_text(side);
  }
  return text;
}

}  // namespace plumbline::vxl
