// Damaged columns and maps. A crash or a hang fails any check, before its judge is asked.
#include "props/checks/vxl/map_cases.h"
#include "props/checks/vxl/traits.h"
#include "props/generate/vxl/damage.h"

namespace plumbline::vxl {
namespace {

using generate::SlabDamage;
using Duty = SlabDamage::Duty;

Value described(const SlabDamage& damage) {
  return object({{"damage", damage.kind}, {"duty", name_of(damage.duty)}});
}
bool has_duty(const Case& test_case, Duty duty) { return test_case.given["duty"] == name_of(duty); }

Case damaged_column_case(Tape& tape, const std::string& op) {
  const Bytes column = generate::slab_column(tape);
  const std::vector<int> runs = model::runs_in(model::decode_column(column).value());
  const int z = generate::height_near(tape, runs, full_depth);
  const SlabDamage damage = generate::damage_column(tape, column);
  Value args = object({{"column", damage.bytes}});
  if (op == "column.compile_runs") {
    args = object({{"x", 0},
                   {"y", 0},
                   {"tag", 0},
                   {"old", damage.bytes},
                   {"runs", runs_value(runs)},
                   {"sides", Array(4, array({z, full_depth}))}});
  } else if (op.starts_with("column.any_")) {
    args = args.with("from", z).with("to", std::min(z + generate::thickness(tape), full_depth));
  } else if (op != "column.runs") {
    args = args.with("z", z);
  }
  return {{{op, args}}, described(damage).with("undamaged", column)};
}

// An answer may lack what was cut off, but any gap, color or boundary in it must be the column's own.
Verdict judge_damaged_column(const Case& test_case, const Answers& answers, const Claims& claims) {
  if (answers.refused(0) || !has_duty(test_case, Duty::refuse_or_omit)) return pass();
  const Call& call = test_case.calls[0];
  const Value& undamaged = test_case.given["undamaged"];
  const bool holds_data = (call.op == "column.air_gap" && !answers[0].is_null()) ||
                          (call.op == "column.voxel" && voxel_from(answers[0]).has_color());
  if (holds_data)
    return judge_column_reads({{{call.op, call.args.with("column", undamaged)}}}, answers, claims);
  const auto stack = model::decode_column(undamaged.bytes());
  if (call.op != "column.runs" || !stack) return pass();
  const std::vector<int> runs = model::runs_in(*stack);
  for (const int boundary : runs_from(answers[0])) {
    if (std::ranges::count(runs, boundary) == 0)
      return wrong_answer("a run is invented", runs_value(runs), answers[0]);
  }
  return pass();
}

Value arguments_for(const std::string& op, const Value& map, const generate::Terrain& terrain) {
  if (op == "map.size") return object({{"path", map["path"]}});
  if (op == "map.rewrite") return object({{"map", map}, {"edits", Array{}}});
  const model::MapForm form = terrain.map.form();
  if (op == "map.mip") return object({{"map", map}, {"level", 1}, {"cells", array({cell_value({0, 0, 0})})}});
  if (op == "map.voxels" || op == "map.exposed") {
    std::vector<Cell> cells = telling_cells(terrain, terrain.map);
    cells.push_back({form.side - 1, form.side - 1, form.depth - 1});
    return object({{"map", map}, {"edits", Array{}}, {"cells", array_of(cells, cell_value)}});
  }
  // Down through the last column, and across the map.
  const Value last = triple_value({form.side - 0.5, form.side - 0.25, 0.5});
  const bool is_sight = op == "map.cansee";
  const auto toward = [&](model::Triple to, model::Triple direction) {
    return object({{"from", last}, {is_sight ? "to" : "direction", triple_value(is_sight ? to : direction)}});
  };
  const Value rays = array({toward({form.side - 0.5, form.side - 0.25, form.depth - 0.5}, {0, 0, 1}),
                            toward({0.5, 0.5, form.depth - 0.5}, {-1, -1, 4})});
  return object({{"map", map}, {is_sight ? "pairs" : "rays", rays}});
}

using Damager = SlabDamage (*)(Tape& tape, ByteView file);

generate::MapLimits limits_for(const std::string& op, const Claims& claims) {
  generate::MapLimits limits = map_limits(claims);
  if (op == "map.mip") limits.least_side = 8;
  return limits;
}

Case damaged_map_case(Tape& tape, const std::string& op, Damager damager, const Claims& claims) {
  const generate::Terrain terrain = generate::terrain(tape, limits_for(op, claims), {}, 1);
  const Bytes file = generate::map_file(tape, terrain.map);
  SlabDamage damage = damager(tape, file);
  // With no size stated, fewer whole columns may just be a smaller map, and a changed link may make one.
  if (op == "map.size" && damage.duty == Duty::must_refuse && model::VoxelMap::decode(damage.bytes))
    damage.duty = Duty::free;
  if (op == "map.size" && !terrain.map.form().has_header && damage.kind != "truncated" &&
      damage.kind != "columns-missing") {
    damage.duty = Duty::free;
  }
  Value given = described(damage);
  if (damage.column && op == "map.voxels") given = given.with("column", *damage.column).with("path", file);
  return {{{op, arguments_for(op, map_value(std::move(damage.bytes), terrain.map.form()), terrain)}}, given};
}

Verdict judge_damaged_map(const Case& test_case, const Answers& answers, const Claims& claims) {
  if (answers.refused(0)) return pass();
  if (has_duty(test_case, Duty::must_refuse)) return fail("a map that is cut short is accepted");
  const Value* damaged = test_case.given.find("column");
  if (damaged == nullptr) return pass();
  const Value args =
      convert_paths(test_case.calls[0].args, [&](const Value&) { return test_case.given["path"]; });
  return with_map(args, claims, [&](const model::VoxelMap& map) {
    return each_question(args, answers[0], [&](const Value& question, const Value& answer) {
      const Cell cell = cell_from(question);
      if (!map.contains(cell) || *damaged == cell.y * map.side() + cell.x) return pass();
      // The damage may bury a voxel beside it, and so free its color.
      const bool keeps_color = model::is_exposed(map.column({cell.x, cell.y}), {}, cell.z);
      const Voxel expected = map.at(cell).is_solid() && !keeps_color ? Voxel::hidden() : map.at(cell);
      return expect_voxel(expected, voxel_from(answer), claims, [&] { return cell_text(cell); });
    });
  });
}

Check damaged_maps(const std::string& op, const std::string& name, std::string statement, Damager damager) {
  return {.id = op + "/" + name,
          .level = Level::robust,
          .statement = std::move(statement),
          .generate = [=](Tape& tape,
                          const Claims& claims) { return damaged_map_case(tape, op, damager, claims); },
          .judge = judge_damaged_map,
          .excludes = [op](const Claims& claims) { return lacks_maps(limits_for(op, claims)); },
          .default_cases =
              [op](const Claims& claims) { return affordable_cases(claims, op == "map.mip" ? 20 : 80); }};
}

}  // namespace

std::vector<Check> robust_checks() {
  std::vector<Check> checks;
  for (const std::string op : {"column.air_gap", "column.voxel", "column.floor", "column.any_solid",
                               "column.any_air", "column.runs", "column.compile_runs"}) {
    const bool can_invent = op == "column.air_gap" || op == "column.voxel" || op == "column.runs";
    checks.push_back({.id = op + "/survives-damage",
                      .level = Level::robust,
                      .statement = can_invent ? "A damaged column causes no crash or hang, and one cut short "
                                                "yields nothing that it did not hold."
                                              : "A damaged column causes no crash or hang.",
                      .generate = [op](Tape& tape, const Claims&) { return damaged_column_case(tape, op); },
                      .judge = judge_damaged_column,
                      .default_cases = cases(500)});
  }
  for (const std::string op :
       {"map.size", "map.voxels", "map.exposed", "map.rewrite", "map.hitscan", "map.cansee", "map.mip"}) {
    checks.push_back(
        damaged_maps(op, "refuses-short-files",
                     "A map that is cut short, or whose header claims more than the file holds, is refused.",
                     generate::shorten_map));
    checks.push_back(damaged_maps(
        op, "survives-damage",
        op == "map.voxels"
            ? "A damaged map causes no crash or hang, and is refused or else right outside the damaged "
              "column."
            : "A damaged map causes no crash or hang, and is refused if its slabs run past its end.",
        generate::damage_map));
  }
  return checks;
}

}  // namespace plumbline::vxl
