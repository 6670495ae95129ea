// Rays and lines of sight. Below `exact`, only those are sent on which no quirk or rounding has a say.
#include "props/checks/vxl/map_cases.h"
#include "props/generate/vxl/rays.h"
#include "props/json/text.h"

namespace plumbline::vxl {
namespace {

using generate::Terrain;
using model::RayEnd;
using model::Triple;
using model::VoxelMap;

Value ray_near(Tape& tape, const VoxelMap& map, Cell site, bool is_sight, bool anywhere) {
  const Triple from =
      anywhere ? generate::point_anywhere(tape, map, site) : generate::point_in_air(tape, map, site);
  const Triple to = anywhere          ? generate::point_anywhere(tape, map, site)
                    : tape.chance(50) ? generate::point_in_air(tape, map, site)
                                      : generate::point_in_map(tape, map, site);
  if (is_sight) return object({{"from", triple_value(from)}, {"to", triple_value(to)}});
  return object(
      {{"from", triple_value(from)}, {"direction", triple_value(generate::ray_direction(tape, from, to))}});
}

// At a tie the original may step along y by an uninitialized amount, unless y has a step of its own.
bool is_defined(const VoxelMap& map, const Value& ray) {
  return ray.find("to") == nullptr || std::abs(ray["from"][1].real() - ray["to"][1].real()) > 2 ||
         true_end(map, ray);
}

MakeCall rays(const std::string& op, bool anywhere) {
  return [=](Tape& tape, const Terrain& terrain, const Claims&, const std::function<Value()>& file) {
    const bool is_sight = op == "map.cansee";
    Array list;
    for (const Cell site : terrain.sites) {
      tape.repeat({2, 10, 24}, [&] {
        Value ray = ray_near(tape, terrain.map, site, is_sight, anywhere);
        if (anywhere ? is_defined(terrain.map, ray) : true_end(terrain.map, ray).has_value())
          list.push_back(std::move(ray));
      });
    }
    return Call{op, object({{"map", file()}, {is_sight ? "pairs" : "rays", list}})};
  };
}

template <typename JudgeEnd>
Verdict each_clear_ray(const Call& call, const Value& answer, const Claims& claims, JudgeEnd judge) {
  return with_map(call.args, claims, [&](const VoxelMap& map) {
    return each_question(call.args, answer, [&](const Value& ray, const Value& actual) {
      const auto end = true_end(map, ray);
      Verdict verdict = end ? judge(map, *end, actual) : pass();
      if (verdict.failed()) verdict.where = to_json(ray) + ", which ends in " + cell_text(end->cell);
      return verdict;
    });
  });
}

const Value& color_in(const Value& hit) {
  static const Value none;
  return hit.find("color") != nullptr ? hit["color"] : none;
}

Verdict judge_hit_colors(const Call& call, const Value& answer, const Claims& claims) {
  return each_clear_ray(call, answer, claims, [&](const VoxelMap& map, const RayEnd& end, const Value& hit) {
    if (cell_from(hit["cell"]) != end.cell || end.kind != RayEnd::Kind::hit) return pass();
    const Voxel voxel = color_in(hit).is_null() ? Voxel::hidden() : Voxel::colored(color_from(color_in(hit)));
    return expect_voxel(map.at(end.cell), voxel, claims, [] { return std::string(); });
  });
}

}  // namespace

std::optional<RayEnd> true_end(const VoxelMap& map, const Value& ray_or_pair) {
  const Triple from = triple_from(ray_or_pair["from"]);
  if (const Value* to = ray_or_pair.find("to")) return model::trace_sight(map, from, triple_from(*to));
  return model::trace_ray(map, from, triple_from(ray_or_pair["direction"]));
}

Verdict judge_hits(const Call& call, const Value& answer, const Claims& claims) {
  return each_clear_ray(call, answer, claims, [](const VoxelMap& map, const RayEnd& end, const Value& hit) {
    const Cell cell = cell_from(hit["cell"]);
    if (end.kind == RayEnd::Kind::hit) {
      if (cell == end.cell && hit["face"] == end.face) return pass();
      return wrong_answer("a ray ends in the wrong place",
                          object({{"cell", cell_value(end.cell)}, {"face", end.face}}), hit);
    }
    const bool has_hit = !color_in(hit).is_null() || (map.contains(cell) && map.at(cell).is_solid());
    return has_hit
               ? wrong_answer("a ray that leaves the map hits something", "no solid cell, and no color", hit)
               : pass();
  });
}

Verdict judge_sights(const Call& call, const Value& answer, const Claims& claims) {
  return each_clear_ray(call, answer, claims, [](const VoxelMap&, const RayEnd& end, const Value& sight) {
    const bool is_visible = end.kind == RayEnd::Kind::arrived;
    if (sight["visible"].boolean() == is_visible && (is_visible || cell_from(sight["cell"]) == end.cell))
      return pass();
    return wrong_answer("a line of sight is wrong",
                        object({{"visible", is_visible}, {"cell", cell_value(end.cell)}}), sight);
  });
}

std::vector<Check> ray_checks() {
  const auto roomy = [](generate::MapLimits& limits, const Claims&) {
    limits.least_side = std::min(2, limits.side.value_or(2));
  };
  std::vector<Check> checks{
      on_maps({.id = "map.hitscan/first-solid-cell",
               .statement = "A ray from the air that clears every edge ends in the first solid cell on its "
                            "way, by the face that it enters.",
               .judge = each_call(judge_hits)},
              {rays("map.hitscan", false), {}, roomy, 200, true}),
      on_maps({.id = "map.hitscan/color-of-the-hit",
               .statement = "A ray that hits a colored voxel reports its color.",
               .judge = each_call(judge_hit_colors)},
              {rays("map.hitscan", false), {}, roomy, 100}),
      on_maps({.id = "map.cansee/blocked-by-first-solid-cell",
               .statement = "A line of sight that clears every edge is blocked by the first solid cell on "
                            "its way, and by nothing else.",
               .judge = each_call(judge_sights)},
              {rays("map.cansee", false), {}, roomy, 200, true}),
  };
  for (const std::string op : {"map.hitscan", "map.cansee"}) {
    checks.push_back(on_maps(
        {.id = op + "/as-the-original",
         .level = Level::exact,
         .statement =
             "Any ray is rounded as the original rounds it, also from a face, from solid and from outside.",
         .judge = each_call(same_as_core),
         .trusts_core = true},
        {rays(op, true), {.sizes = true}, only_voxlap, 100}));
  }
  return checks;
}

}  // namespace plumbline::vxl
