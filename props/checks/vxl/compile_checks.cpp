// Writing a column.
#include <fmt/core.h>

#include "props/checks/vxl/judges.h"
#include "props/checks/vxl/shrinking.h"
#include "props/checks/vxl/windows.h"
#include "props/generate/vxl/columns.h"

namespace plumbline::vxl {
namespace {

// The arguments but for `sides`. The new column has these runs, and the colors that `old` has in them.
Value column_arguments(const std::string& op, const Stack& old, const std::vector<int>& runs, Cell site) {
  const Value args = object({{"x", site.x}, {"y", site.y}, {"tag", site.z}});
  if (op == "column.compile_runs")
    return args.with("old", model::encode_column(old)).with("runs", runs_value(runs));
  Stack stack = model::stack_with_runs(runs);
  for (int z = 0; z < full_depth; ++z) {
    if (stack[z].is_solid() && old[z].has_color()) stack[z] = old[z];
  }
  return args.with("stack", stack_value(stack));
}

auto generated(const std::string& op) {
  return [op](Tape& tape, const Claims&) {
    const std::vector<int> old_runs = generate::run_list(tape);
    const Stack old = generate::colored_stack(tape, old_runs);
    const std::vector<int> runs = generate::run_list_near(tape, old_runs);
    Array sides;
    for (int side = 0; side < 4; ++side) {
      sides.push_back(tape.chance(70) ? runs_value(generate::run_list_near(tape, runs))
                                      : array({0, full_depth}));
    }
    const Cell site{tape.integer(0, 15), tape.integer(0, 15), tape.integer(0, 254)};
    return Case{{{op, column_arguments(op, old, runs, site).with("sides", sides)}}};
  };
}

// Each solid cell is exposed from the side or not, and the sides take turns to expose it.
Listing every_exposure(const std::string& op) {
  constexpr int size = 8;
  return every_pattern(size, ", with every side exposure of the solid ones",
                       [op](const Window& window, const Stack& stack) {
                         Stack old = model::bare_ground(window.top);
                         for (int z = window.top; z < window.end; z += 2)
                           old[z] = Voxel::colored(generate::plain_color(mix(z, 0)));
                         const Value args = column_arguments(op, old, model::runs_in(stack), {1, 2, 3});
                         const Value solid = array({0, full_depth});
                         Case all;
                         for (std::size_t exposed = 0; exposed < 1U << size; ++exposed) {
                           bool exposes_air = false;
                           for (int nth = 0; nth < size; ++nth)
                             exposes_air |= (exposed >> nth & 1) != 0 && !stack[window.top + nth].is_solid();
                           if (exposes_air) continue;
                           Array sides(4, solid);
                           sides[all.calls.size() % 4] = runs_value(model::runs_in(window.stack(~exposed)));
                           all.calls.push_back({op, args.with("sides", sides)});
                         }
                         return all;
                       });
}

}  // namespace

Verdict judge_compiled(const Call& call, const Value& answer, const Claims& claims) {
  const bool has_stack = call.op == "column.compile_stack";
  const auto old =
      has_stack ? stack_from(call.args["stack"]) : model::decode_column(call.args["old"].bytes());
  if (!old) return excluded("the column is not well-formed");
  const Stack wanted = has_stack ? *old : model::stack_with_runs(runs_from(call.args["runs"]));
  std::vector<Stack> sides;
  sides.reserve(4);
  for (const Value& side : call.args["sides"].array())
    sides.push_back(model::stack_with_runs(runs_from(side)));

  const ByteView bytes = answer.bytes();
  const std::vector<model::RawSlab> slabs = model::follow_slabs(bytes);
  if (const auto rule = model::broken_rule(slabs, bytes))
    return wrong_answer("the column is not valid: " + *rule, "a valid column", answer);
  if (slabs.back().end_offset() < bytes.size())
    return wrong_answer("bytes follow the last slab", "a valid column", answer);
  if (slabs.front().z0 != 0) return wrong_answer("byte 3 of the first slab is not 0", 0, slabs.front().z0);

  const Stack written = model::decode_column(bytes).value();
  for (int z = 0; z < full_depth; ++z) {
    const auto where = [z] { return fmt::format("z = {}", z); };
    const bool is_exposed = model::is_exposed(wanted, sides, z);
    const Voxel expected = !wanted[z].is_solid()                 ? Voxel::air()
                           : is_exposed && (*old)[z].has_color() ? (*old)[z]
                                                                 : Voxel::hidden();
    if (expected != written[z]) {
      if (Verdict verdict = expect_voxel(expected, written[z], claims, where); verdict.failed())
        return verdict;
    }
    if (is_exposed && !written[z].has_color())
      return wrong_answer("an exposed voxel has no color", "any color", "hidden", where());
  }
  return pass();
}

std::vector<Check> compile_checks() {
  std::vector<Check> checks;
  for (const std::string op : {"column.compile_runs", "column.compile_stack"}) {
    checks.push_back({.id = op + "/holds-the-cells-and-colors",
                      .statement = "A compiled column is valid and has just the given cells; each exposed "
                                   "one keeps its color or gets one.",
                      .generate = generated(op),
                      .listing = every_exposure(op),
                      .judge = each_call(judge_compiled),
                      .reduce = keep_one_call});
    checks.push_back({.id = op + "/as-the-original",
                      .level = Level::exact,
                      .statement = "A compiled column has the original's bytes.",
                      .generate = generated(op),
                      .listing = every_exposure(op),
                      .judge = each_call(same_as_core),
                      .reduce = keep_one_call,
                      .trusts_core = true});
  }
  return checks;
}

}  // namespace plumbline::vxl
