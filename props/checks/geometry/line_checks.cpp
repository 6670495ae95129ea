// Lines. Which of two equally near cells a line takes is left open, so no check here depends on it.
#include <fmt/core.h>

#include <utility>

#include "props/checks/geometry/domain.h"
#include "props/json/geometry.h"
#include "props/json/text.h"
#include "props/model/grid.h"

namespace plumbline::geometry {
namespace {

// The limit leaves room for a surplus to show. Lines stay short enough for a library that is not lazy.
Case whole_line(const Line& line) {
  return {{{"line.cells", object({{"line", to_value(line)}, {"limit", 2 * model::line_steps(line) + 8}})}}};
}

Case generated_line(Tape& tape, const Claims& claims, std::int32_t reach, std::int32_t longest) {
  generate::Grid grid = grid_for(claims).with_sizes_up_to(longest);
  grid.least = std::max(grid.least, -reach - 1);
  grid.most = std::min(grid.most, reach);
  return whole_line(generate::line(tape, grid, claims.declares("straight_lines_only")));
}

// Coordinates stay where a binary32 still has room for fractions, so that libraries built on floats fail
// only the checks of range and length.
Case ordinary_line(Tape& tape, const Claims& claims) { return generated_line(tape, claims, 1000, 64); }

Case start_of_any_line(Tape& tape, const Claims& claims) {
  const generate::Grid grid = grid_for(claims);
  Line line{generate::point(tape, grid), generate::point(tape, grid)};
  if (claims.declares("straight_lines_only")) line.to.y = line.from.y;
  return {{{"line.cells", object({{"line", to_value(line)}, {"limit", 8}})}}};
}

Listing every_line(bool at_ends) {
  constexpr std::size_t side = 7;
  constexpr std::size_t per_place = side * side * side * side;
  return {.over = fmt::format("every line in a 7x7 window at {}",
                              at_ends ? "each end of the 32-bit range" : "the origin"),
          .size = [=] { return (at_ends ? 2 : 1) * per_place; },
          .at =
              [=](std::size_t index) {
                const std::int32_t start = window_start(at_ends ? 1 + index / per_place : 0, side);
                const auto next = [&] {
                  return start + static_cast<std::int32_t>(std::exchange(index, index / side) % side);
                };
                return whole_line({{next(), next()}, {next(), next()}});
              }};
}

std::string cell_at(std::size_t index, Point cell) {
  return fmt::format("[{}], cell ({}, {})", index, cell.x, cell.y);
}

Verdict judge_contiguous(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  const Line line = line_from(test_case.calls[0].args["line"]);
  const std::vector<Point> cells = cells_from(answers[0]);
  const auto wrong = [&](std::string message, std::string where = {}) {
    return wrong_answer(std::move(message), "touching cells from `from` to `to`", answers[0],
                        std::move(where));
  };
  if (cells.empty()) return wrong("the line has no cells");
  if (cells.front() != line.from)
    return wrong("the line does not start at `from`", cell_at(0, cells.front()));
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (model::line_steps({cells[i - 1], cells[i]}) != 1)
      return wrong("a step is not to a neighbor", cell_at(i, cells[i]));
  }
  return cells.back() == line.to
             ? pass()
             : wrong("the line does not end at `to`", cell_at(cells.size() - 1, cells.back()));
}

Verdict judge_nearest(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  const Value& args = test_case.calls[0].args;
  const Line line = line_from(args["line"]);
  const std::vector<Point> cells = cells_from(answers[0]);
  const auto count = static_cast<std::size_t>(std::min(model::line_steps(line) + 1, args["limit"].integer()));
  const auto wrong = [&](std::string message, std::string where = {}) {
    return wrong_answer(std::move(message), counted(count, "cell") + " along the true line", answers[0],
                        std::move(where));
  };
  for (std::size_t i = 0; i < std::min(count, cells.size()); ++i) {
    if (!model::may_be_on_line(line, static_cast<std::int64_t>(i), cells[i])) {
      return wrong("a cell is more than half a cell from the true line", cell_at(i, cells[i]));
    }
  }
  return cells.size() == count ? pass() : wrong("the answer has " + counted(cells.size(), "cell"));
}

}  // namespace

std::vector<Check> line_checks() {
  return {
      {.id = "line.cells/contiguous-from-end-to-end",
       .statement = "A line starts at `from`, ends at `to`, and each cell touches the one before.",
       .generate = ordinary_line,
       .judge = judge_contiguous},
      {.id = "line.cells/nearest-to-the-true-line",
       .statement = "A line has one cell for each step along its longer axis, none over half a cell from the "
                    "true line.",
       .generate = ordinary_line,
       .listing = every_line(false),
       .judge = judge_nearest},
      {.id = "line.cells/full-range",
       .statement = "A short line is right anywhere in the 32-bit range.",
       .generate = [](Tape& tape,
                      const Claims& claims) { return generated_line(tape, claims, INT32_MAX, 32); },
       .listing = every_line(true),
       .judge = judge_nearest},
      {.id = "line.cells/long-lines-do-not-drift",
       .statement = "A line of thousands of cells stays within half a cell of the true line.",
       .generate =
           [](Tape& tape, const Claims& claims) {
             const generate::Grid grid = grid_for(claims);
             const auto coordinate = [&] {
               return tape.integer(std::max(grid.least, -2048), std::min(grid.most, 2048));
             };
             Line line{{coordinate(), coordinate()}, {coordinate(), coordinate()}};
             if (claims.declares("straight_lines_only")) line.to.y = line.from.y;
             return whole_line(line);
           },
       .judge = judge_nearest,
       .default_cases = [](const Claims&) { return 25; }},
      {.id = "line.cells/any-length-starts-right",
       .statement = "A line starts out right even where twice its length does not fit 32 bits.",
       .generate = start_of_any_line,
       .judge = judge_nearest,
       .excludes =
           [](const Claims& claims) {
             return claims.declares("lazy_lines") ? Exclusion() : "only with the trait lazy_lines";
           }},
  };
}

}  // namespace plumbline::geometry
