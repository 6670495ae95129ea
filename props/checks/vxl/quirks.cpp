#include "props/checks/vxl/quirks.h"

#include <cmath>

#include "props/checks/vxl/values.h"

namespace plumbline::vxl {
namespace {

// Collects names, each once.
struct Found {
  void add(const char* name, bool applies) {
    if (applies && std::ranges::count(names, name) == 0) names.emplace_back(name);
  }
  std::vector<std::string> names;
};

bool has_lowest_cell_alone(const Value& args) {
  const std::vector<int> runs = runs_from(args["runs"]);
  const auto is_side_exposed = [&](int z) {
    return std::ranges::any_of(args["sides"].array(), [z](const Value& side) {
      return std::ranges::count_if(runs_from(side), [z](int boundary) { return boundary <= z; }) % 2 == 0;
    });
  };
  for (std::size_t i = 2; i + 3 < runs.size(); i += 2) {
    const int lowest = runs[i + 1] - 1;
    if (lowest > runs[i] && !is_side_exposed(lowest) &&
        (lowest - 1 == runs[i] || is_side_exposed(lowest - 1)))
      return true;
  }
  return false;
}

void add_ray_quirks(Found& found, const model::VoxelMap& map, const Value& ray) {
  const model::Triple from = triple_from(ray["from"]);
  found.add("start-truncates-toward-zero",
            std::ranges::any_of(from, [](double at) { return at < 0 && at != std::trunc(at); }));
  found.add("sky-ends-rising-ray", from[2] <= -1 && std::signbit(ray["direction"][2].real()));
  const auto truncated = [](double at) { return static_cast<int>(std::clamp(at, -1e6, 1e6)); };
  const Cell start{truncated(from[0]), truncated(from[1]), truncated(from[2])};
  if (!map.contains(start) || !map.at(start).is_solid()) return;
  found.add("buried-start-goes-unnoticed",
            start.z < model::follow_slabs(map.stored_bytes({start.x, start.y})).back().z1);
}

void add_map_quirks(Found& found, const Value& args) {
  const auto map = model_of(args);
  if (!map || questions_key(args).empty()) return;
  for (const Value& question : args[questions_key(args)].array()) {
    if (question.find("direction") != nullptr) {
      add_ray_quirks(found, *map, question);
    } else if (question.find("to") != nullptr) {
      for (const char* end : {"from", "to"}) {
        found.add(
            "boundary-goes-to-even-cell",
            std::ranges::any_of(triple_from(question[end]), [](double at) { return at == std::trunc(at); }));
      }
    } else {
      const Cell cell = cell_from(question);
      found.add("outside-is-air-or-solid", !map->contains(model::Place{cell.x, cell.y}));
    }
  }
}

}  // namespace

bool spans_seam(ByteView column, int from, int to) {
  return std::ranges::any_of(model::follow_slabs(column), [&](const model::RawSlab& slab) {
    return slab.offset > 0 && slab.z0 == slab.z1 && from < slab.z1 && slab.z1 < to;
  });
}

std::vector<std::string> quirks_in(std::string_view op, const Value& args) {
  Found found;
  if (op == "column.air_gap") found.add("sky-gap-starts-at-zero", args["z"].integer() < 0);
  if (op.starts_with("column.any_")) {
    const int from = args["from"].integer<int>();
    const int to = args["to"].integer<int>();
    found.add("empty-range-can-hit", from >= to);
    found.add("seam-counts-as-air", op == "column.any_air" && spans_seam(args["column"].bytes(), from, to));
  }
  if (op == "column.compile_runs") found.add("lowest-cell-stands-alone", has_lowest_cell_alone(args));
  found.add("average-is-fixed-point", op == "map.mip");
  found.add("untouched-columns-are-recompiled", op == "map.rewrite" && !args["edits"].array().empty());
  if (args.find("map") != nullptr) add_map_quirks(found, args);
  return found.names;
}

std::vector<Term> quirk_terms() {
  return {
      {"sky-gap-starts-at-zero", "The first gap holds every negative z, yet is said to start at 0."},
      {"empty-range-can-hit", "A range query does not ask whether its range is empty or reversed."},
      {"seam-counts-as-air", "A solid range that spans a seam is said to hold air."},
      {"outside-is-air-or-solid", "Beside the map is air to queries, but solid to run lists and stacks."},
      {"colors-collide-with-markers", "In a stack and in setcube, ffffffff means air and feffffff hidden."},
      {"lowest-cell-stands-alone", "compilerle may cut a seam above the lowest cell of a middle run."},
      {"slab-size-overflows", "A seam under 255 colors would need a slab size that no byte holds."},
      {"untouched-columns-are-recompiled", "An edit also cuts anew columns that it did not change."},
      {"start-truncates-toward-zero", "A ray that starts at -0.5 starts in cell 0."},
      {"buried-start-goes-unnoticed", "A ray that starts inside any slab but the last moves on."},
      {"sky-ends-rising-ray", "A ray that rises from above the map ends at its first move in z."},
      {"boundary-goes-to-even-cell",
       "For a line of sight, a whole coordinate is in the even one of two cells."},
      {"sight-overshoots-in-y", "A line of sight may move in y past its goal."},
      {"sight-gives-up", "A line of sight far longer than the map counts as clear."},
      {"average-is-fixed-point", "A reduced copy's colors are averaged with a 15-bit reciprocal."},
  };
}

}  // namespace plumbline::vxl
