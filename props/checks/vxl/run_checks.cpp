// Editing a run list.
#include "props/checks/vxl/judges.h"
#include "props/checks/vxl/shrinking.h"
#include "props/checks/vxl/windows.h"
#include "props/generate/vxl/columns.h"

namespace plumbline::vxl {
namespace {

Call run_edit(const std::string& op, const Value& runs, int from, int to) {
  return {op, object({{"runs", runs}, {"from", from}, {"to", to}})};
}

// Only a removal is defined outside the column.
auto generated(const std::string& op, bool is_any_range) {
  return [=](Tape& tape, const Claims&) {
    const std::vector<int> runs = generate::run_list(tape);
    const auto bound = [&] {
      const int z = generate::height_near(tape, runs, full_depth + 1);
      return is_any_range && op == "runs.remove" && tape.chance(30) ? tape.edgy_integer(-70000, 70000) : z;
    };
    const int a = bound();
    const int b = bound();
    if (is_any_range) return Case{{run_edit(op, runs_value(runs), a, b)}};
    const int from = std::min({a, b, full_depth - 1});
    return Case{{run_edit(op, runs_value(runs), from, std::max({a, b, from + 1}))}};
  };
}

Listing every_range(const std::string& op) {
  return every_pattern(8, ", with every range within one cell of them",
                       [op](const Window& window, const Stack& stack) {
                         const Value runs = runs_value(model::runs_in(stack));
                         Case all;
                         for (int from = std::max(window.top - 1, 0); from <= window.end; ++from) {
                           for (int to = from + 1; to <= window.end + 1; ++to)
                             all.calls.push_back(run_edit(op, runs, from, to));
                         }
                         return all;
                       });
}

}  // namespace

Verdict judge_run_edit(const Call& call, const Value& answer, const Claims& /*claims*/) {
  const bool inserts = call.op == "runs.insert";
  Stack stack = model::stack_with_runs(runs_from(call.args["runs"]));
  const int to = std::min(call.args["to"].integer<int>(), inserts ? full_depth : full_depth - 1);
  for (int z = std::max(call.args["from"].integer<int>(), 0); z < to; ++z)
    stack[z] = inserts ? Voxel::hidden() : Voxel::air();
  const Value expected = runs_value(model::runs_in(stack));
  return expected == answer ? pass() : wrong_answer("the run list is wrong", expected, answer);
}

std::vector<Check> run_checks() {
  std::vector<Check> checks{
      {.id = "runs.insert/agrees-with-dense-column",
       .statement = "Inserting makes just the range solid, and merges runs that overlap or touch.",
       .generate = generated("runs.insert", false),
       .listing = every_range("runs.insert")},
      {.id = "runs.insert/any-range",
       .statement = "Inserting an empty or reversed range changes nothing.",
       .generate = generated("runs.insert", true)},
      {.id = "runs.remove/agrees-with-dense-column",
       .statement = "Removing makes just the range air, but for cell 255.",
       .generate = generated("runs.remove", false),
       .listing = every_range("runs.remove")},
      {.id = "runs.remove/any-range",
       .statement = "Removing clips its range to the column, and an empty or reversed one changes nothing.",
       .generate = generated("runs.remove", true)},
  };
  for (Check& check : checks) {
    check.judge = each_call(judge_run_edit);
    check.reduce = keep_one_call;
  }
  return checks;
}

}  // namespace plumbline::vxl
