#include "props/checks/vxl/reference.h"

#include <fmt/core.h>

#include <cfloat>
#include <cmath>
#include <map>

#include "core/vxl/compile.h"
#include "core/vxl/rays.h"
#include "core/vxl/reduce.h"
#include "props/checks/vxl/values.h"

namespace plumbline::vxl {
namespace {

using model::MapEdit;

// A short request can ask for a great deal of work, so one call's is bounded.
constexpr double most_edited_columns = 1 << 24;
constexpr double most_ray_moves = 1 << 28;

// Thrown where the core refuses, and turned into the reply.
struct Refusal : ShapeError {
  explicit Refusal(const Problem& problem)
      : ShapeError(fmt::format("{} at byte {}: {}", problem.rule, problem.offset, problem.message)) {}
};

template <typename T>
T accepted(Result<T> result) {
  if (!result) throw Refusal(result.error());
  return *std::move(result);
}

int number(const Value& args, std::string_view key) { return args[key].integer<int>(); }
Column column_in(const Value& args) { return accepted(validate_column(args["column"].bytes())); }
ColorFunction tagged(std::uint8_t tag) {
  return [tag](Cell cell) { return model::tagged_color(cell, tag); };
}

Sides sides_in(const Value& args) {
  const Value& sides = args["sides"];
  return {runs_from(sides[0]), runs_from(sides[1]), runs_from(sides[2]), runs_from(sides[3])};
}

// At least as many as the edit visits.
double columns_reached(const MapEdit& edit, double side) {
  const auto across = [&](double a, double b) { return std::min(std::abs(a - b) + 1, side); };
  if (edit.op == MapEdit::Op::setrect)
    return across(edit.at.x, edit.opposite.x) * across(edit.at.y, edit.opposite.y);
  if (edit.op == MapEdit::Op::setsphere) return std::pow(across(2.0 * edit.radius, 0), 2);
  return 1 + static_cast<double>(edit.spans.size()) * std::min(side, 256.0);
}

Map map_in(const Value& args, Floor floor = Floor::fixed) {
  const model::MapForm form = form_from(args["map"]);
  Map map = accepted(Map::borrow(file_in(args), {.depth = form.depth, .side = form.side}));
  const std::vector<MapEdit> edits = edits_in(args);
  double columns = 0;
  for (const MapEdit& edit : edits) columns += columns_reached(edit, map.side());
  if (columns > most_edited_columns) throw ShapeError("the edits of one call may reach at most 2^24 columns");
  for (const MapEdit& edit : edits) {
    if (const auto problem = apply_edit(map, edit, form.depth < full_depth ? floor : Floor::fixed))
      throw Refusal(*problem);
  }
  return map;
}

template <typename Answer>
Value for_each_question(const Value& questions, Answer answer) {
  if (questions.array().size() > most_cells) throw ShapeError("an answer holds at most 65,536 cells");
  return array_of(questions.array(), answer);
}

Reply hitscan(const Value& args, Floor /*floor*/) {
  const Map map = map_in(args);
  double moves = 0;
  return for_each_question(args["rays"], [&](const Value& ray) {
    const Vector from = triple_from(ray["from"]);
    moves += std::abs(from[2]) + 2 * map.side() + full_depth;
    if (moves > most_ray_moves) throw ShapeError("the rays of one call may cross at most 2^28 cells");
    const RayHit hit = accepted(cast_ray(map, from, triple_from(ray["direction"])));
    return object({{"cell", cell_value(hit.cell)},
                   {"face", hit.face},
                   {"color", hit.color ? color_value(*hit.color) : Value()}});
  });
}

Reply cansee(const Value& args, Floor /*floor*/) {
  const Map map = map_in(args);
  const auto narrowed = [](const Value& point) {
    Vector32 narrow{};
    std::ranges::transform(triple_from(point), narrow.begin(), [](double at) {
      return static_cast<float>(std::clamp<double>(at, -FLT_MAX, FLT_MAX));
    });
    return narrow;
  };
  return for_each_question(args["pairs"], [&](const Value& pair) {
    const Sight sight = accepted(line_of_sight(map, narrowed(pair["from"]), narrowed(pair["to"])));
    return object({{"visible", sight.visible}, {"cell", cell_value(sight.cell)}});
  });
}

using Reference = Reply (*)(const Value& args, Floor floor);

const std::map<std::string_view, Reference>& references() {
  static const std::map<std::string_view, Reference> all{
      {"column.air_gap",
       [](const Value& args, Floor) -> Reply {
         const auto gap = camera_column_air_gap(args["column"].bytes(), number(args, "z"));
         return gap ? array({gap->z0, gap->z1, gap->offset}) : Value();
       }},
      {"column.voxel",
       [](const Value& args, Floor) -> Reply {
         return voxel_value(column_in(args).voxel(number(args, "z")));
       }},
      {"column.floor",
       [](const Value& args, Floor) -> Reply { return column_in(args).floor(number(args, "z")); }},
      {"column.any_solid",
       [](const Value& args, Floor) -> Reply {
         return column_in(args).any_solid(number(args, "from"), number(args, "to"));
       }},
      {"column.any_air",
       [](const Value& args, Floor) -> Reply {
         return column_in(args).any_air(number(args, "from"), number(args, "to"));
       }},
      {"column.runs", [](const Value& args, Floor) -> Reply { return runs_value(column_in(args).runs()); }},
      {"column.compile_runs",
       [](const Value& args, Floor) -> Reply {
         return accepted(compile_runs(accepted(validate_column(args["old"].bytes())), runs_from(args["runs"]),
                                      sides_in(args), number(args, "x"), number(args, "y"),
                                      tagged(args["tag"].integer<std::uint8_t>())));
       }},
      {"column.compile_stack",
       [](const Value& args, Floor) -> Reply {
         return accepted(compile_stack(stack_from(args["stack"]), sides_in(args), number(args, "x"),
                                       number(args, "y"), tagged(args["tag"].integer<std::uint8_t>())));
       }},
      {"runs.insert",
       [](const Value& args, Floor) -> Reply {
         return runs_value(
             accepted(insert_run(runs_from(args["runs"]), number(args, "from"), number(args, "to"))));
       }},
      {"runs.remove",
       [](const Value& args, Floor) -> Reply {
         return runs_value(
             accepted(remove_run(runs_from(args["runs"]), number(args, "from"), number(args, "to"))));
       }},
      {"map.size",
       [](const Value& args, Floor) -> Reply {
         const Map map = accepted(Map::borrow(args["path"].bytes()));
         return object({{"width", map.side()}, {"height", map.side()}, {"depth", map.depth()}});
       }},
      {"map.voxels",
       [](const Value& args, Floor floor) -> Reply {
         const Map map = map_in(args, floor);
         return for_each_question(args["cells"],
                                  [&](const Value& cell) { return voxel_value(map.voxel(cell_from(cell))); });
       }},
      {"map.exposed",
       [](const Value& args, Floor floor) -> Reply {
         const Map map = map_in(args, floor);
         return for_each_question(args["cells"],
                                  [&](const Value& cell) { return map.exposed(cell_from(cell)); });
       }},
      {"map.rewrite", [](const Value& args, Floor floor) -> Reply { return map_in(args, floor).save(); }},
      {"map.hitscan", hitscan},
      {"map.cansee", cansee},
      {"map.mip",
       [](const Value& args, Floor) -> Reply {
         const ReducedCopy copy = accepted(reduce(map_in(args), number(args, "level")));
         return for_each_question(
             args["cells"], [&](const Value& cell) { return voxel_value(copy.voxel(cell_from(cell))); });
       }},
  };
  return all;
}

}  // namespace

EditProblem apply_edit(Map& map, const MapEdit& edit, Floor floor) {
  if (edit.mode == MapEdit::Mode::paint) return paint_cell(map, edit.at, edit.color);
  const Brush brush{edit.mode == MapEdit::Mode::insert ? EditMode::insert : EditMode::remove,
                    tagged(edit.tag), floor};
  if (edit.op == MapEdit::Op::setcube) return edit_cell(map, edit.at, brush);
  if (edit.op == MapEdit::Op::setrect) return edit_box(map, edit.at, edit.opposite, brush);
  if (edit.op == MapEdit::Op::setsphere) return edit_sphere(map, edit.at, edit.radius, edit.power, brush);
  std::vector<Span> spans;
  spans.reserve(edit.spans.size());
  for (const auto& [x, y, first, last] : edit.spans) spans.push_back({x, y, first, last});
  return edit_spans(map, spans, edit.at, brush);
}

std::function<Reply(const Value& args)> reference_for(std::string_view op, Floor floor) {
  return [reference = references().at(op), floor](const Value& args) {
    try {
      return reference(args, floor);
    } catch (const Refusal& refusal) {
      return Reply::error(refusal.what());
    }
  };
}

}  // namespace plumbline::vxl
