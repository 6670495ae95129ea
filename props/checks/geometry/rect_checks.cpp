// Rectangles. Empty ones, and those that reach the end of the 32-bit range, have checks of their own,
// because many libraries are wrong only there and one known failure should hide little.
#include <fmt/core.h>

#include "props/checks/geometry/domain.h"
#include "props/json/geometry.h"
#include "props/json/text.h"
#include "props/model/grid.h"

namespace plumbline::geometry {
namespace {

using generate::Grid;

Call contains(const Rect& rect, Point point) {
  return {"rect.contains", object({{"rect", to_value(rect)}, {"point", to_value(point)}})};
}
Call intersects(const Rect& a, const Rect& b) {
  return {"rect.intersects", object({{"a", to_value(a)}, {"b", to_value(b)}})};
}
Call cells(const Rect& rect, std::int64_t limit) {
  return {"rect.cells", object({{"rect", to_value(rect)}, {"limit", limit}})};
}
Rect rect_in(const Case& test_case) { return rect_from(test_case.calls[0].args["rect"]); }

Grid full_range(const Claims& claims) { return grid_for(claims).without_empty_rects(); }

// Far enough from the ends of the range that no sum or difference of two coordinates overflows.
Grid ordinary(const Claims& claims) {
  Grid grid = full_range(claims);
  grid.least = std::max(grid.least, -(1 << 28));
  grid.most = std::min(grid.most, 1 << 28);
  return grid;
}

Exclusion needs_empty_rects(const Claims& claims) {
  return grid_for(claims).has_empty_rects ? Exclusion() : "trait positive_sizes_only";
}

Rect emptied(Tape& tape, Rect rect, const Grid& grid) {
  const auto empty_size = [&](std::int64_t start) {
    return -tape.small_integer(
        0, static_cast<std::int32_t>(std::clamp<std::int64_t>(start - 1 - grid.least, 0, 1000)));
  };
  const std::uint64_t axes = tape.draw(2);
  if (axes != 1) rect.w = empty_size(rect.x);
  if (axes != 0) rect.h = empty_size(rect.y);
  return rect;
}

// Every rectangle that lies inside a window, numbered.
class WindowRects {
 public:
  static constexpr std::int32_t side = 4;
  static constexpr std::size_t extents = side * (side + 1) / 2;
  static constexpr std::size_t count = extents * extents;

  static Rect at(std::size_t place, std::size_t index) {
    const auto [x, w] = extent(place, index % extents);
    const auto [y, h] = extent(place, index / extents);
    return {x, y, w, h};
  }

 private:
  static std::pair<std::int32_t, std::int32_t> extent(std::size_t place, std::size_t index) {
    auto rest = static_cast<std::int32_t>(index);
    std::int32_t size = 1;
    for (; rest > side - size; ++size) rest -= side - size + 1;
    return {window_start(place, side) + rest, size};
  }
};

// The cases that `make` gives for each rectangle of the window, at the origin or else at the two ends.
template <typename Make>
Listing over_window(bool at_ends, std::string_view what, std::size_t cases_per_rect, Make make) {
  const std::size_t per_place = WindowRects::count * cases_per_rect;
  return {.over = fmt::format("{} in a 4x4 window at {}", what,
                              at_ends ? "each end of the 32-bit range" : "the origin"),
          .size = [=] { return (at_ends ? 2 : 1) * per_place; },
          .at =
              [=](std::size_t index) {
                const std::size_t place = at_ends ? 1 + index / per_place : 0;
                return make(place, WindowRects::at(place, index % per_place / cases_per_rect),
                            index % cases_per_rect);
              }};
}

Listing every_rect_and_point(bool at_ends) {
  return over_window(at_ends, "every rectangle and point", 16,
                     [](std::size_t place, const Rect& rect, std::size_t cell) {
                       const std::int32_t start = window_start(place, WindowRects::side);
                       return Case{{contains(rect, {start + static_cast<std::int32_t>(cell % 4),
                                                    start + static_cast<std::int32_t>(cell / 4)})}};
                     });
}

Listing every_pair(bool at_ends) {
  return over_window(at_ends, "every pair of rectangles", WindowRects::count,
                     [](std::size_t place, const Rect& rect, std::size_t other) {
                       return Case{{intersects(rect, WindowRects::at(place, other))}};
                     });
}

Verdict judge_by_cells(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  for (std::size_t i = 0; i < test_case.calls.size(); ++i) {
    const auto& [op, args] = test_case.calls[i];
    const bool expected = op == "rect.contains"
                              ? model::holds(rect_from(args["rect"]), point_from(args["point"]))
                              : model::share_a_cell(rect_from(args["a"]), rect_from(args["b"]));
    if (Verdict verdict = expect_equal(expected, answers[i].boolean()); verdict.failed()) return verdict;
  }
  return pass();
}

Case rect_and_point(Tape& tape, const Grid& grid) {
  const Rect rect = generate::rect(tape, grid);
  return {{contains(rect, generate::point_near(tape, rect, grid))}};
}

std::pair<Rect, Rect> two_rects(Tape& tape, const Grid& grid) {
  const Rect a = generate::rect(tape, grid);
  return {a, tape.chance(10) ? generate::rect(tape, grid) : generate::rect_near(tape, a, grid)};
}

Case one_pair(Tape& tape, const Grid& grid) {
  const auto [a, b] = two_rects(tape, grid);
  return {{intersects(a, b)}};
}

Case corner_or_just_outside(Tape& tape, const Claims& claims) {
  const Rect rect = generate::rect(tape, ordinary(claims));
  const auto on_edge = [&](std::int32_t start, std::int32_t size) {
    return tape.pick({start, start + size - 1, start + size, start - 1});
  };
  return {{contains(rect, {on_edge(rect.x, rect.w), on_edge(rect.y, rect.h)})}};
}

Case adjacent_pair(Tape& tape, const Claims& claims) {
  auto [a, b] = two_rects(tape, ordinary(claims));
  const std::uint64_t side = tape.draw(3);
  if (side < 2) b.x = side == 0 ? a.x + a.w : a.x - b.w;
  if (side >= 2) b.y = side == 2 ? a.y + a.h : a.y - b.h;
  return {{intersects(a, b)}};
}

std::vector<Check> contains_checks() {
  return {
      {.id = "rect.contains/corners-and-just-outside",
       .statement = "A rectangle contains its four corner cells, and no cell just outside them.",
       .generate = corner_or_just_outside,
       .judge = judge_by_cells},
      {.id = "rect.contains/half-open",
       .statement = "A rectangle contains exactly the cells of [x, x+w) by [y, y+h).",
       .generate = [](Tape& tape, const Claims& claims) { return rect_and_point(tape, ordinary(claims)); },
       .listing = every_rect_and_point(false),
       .judge = judge_by_cells},
      {.id = "rect.contains/full-range",
       .statement = "A rectangle contains exactly its cells, even where x + w does not fit 32 bits.",
       .generate = [](Tape& tape, const Claims& claims) { return rect_and_point(tape, full_range(claims)); },
       .listing = every_rect_and_point(true),
       .judge = judge_by_cells,
       .reduce = squeeze},
      {.id = "rect.contains/empty-holds-nothing",
       .statement = "A rectangle with a size of 0 or less contains no point.",
       .generate =
           [](Tape& tape, const Claims& claims) {
             const Grid grid = ordinary(claims);
             const Rect rect = emptied(tape, generate::rect(tape, grid), grid);
             return Case{{contains(rect, generate::point_near(tape, rect, grid))}};
           },
       .judge = judge_by_cells,
       .excludes = needs_empty_rects},
  };
}

std::vector<Check> intersects_checks() {
  return {
      {.id = "rect.intersects/share-a-cell",
       .statement = "Two rectangles intersect exactly when they share a cell.",
       .generate = [](Tape& tape, const Claims& claims) { return one_pair(tape, ordinary(claims)); },
       .listing = every_pair(false),
       .judge = judge_by_cells},
      {.id = "rect.intersects/adjacent-do-not-meet",
       .statement = "Rectangles that lie side by side do not intersect.",
       .generate = adjacent_pair,
       .judge = judge_by_cells},
      {.id = "rect.intersects/symmetric",
       .statement = "If a intersects b, then b intersects a.",
       .generate =
           [](Tape& tape, const Claims& claims) {
             const auto [a, b] = two_rects(tape, grid_for(claims));
             return Case{{intersects(a, b), intersects(b, a)}};
           },
       .judge =
           [](const Case&, const Answers& answers, const Claims&) {
             const bool forward = answers[0].boolean();
             return expect_equal(forward, answers[1], "the answer changes with the order");
           }},
      {.id = "rect.intersects/full-range",
       .statement =
           "Two rectangles intersect exactly when they share a cell, even where x + w does not fit 32 bits.",
       .generate = [](Tape& tape, const Claims& claims) { return one_pair(tape, full_range(claims)); },
       .listing = every_pair(true),
       .judge = judge_by_cells,
       .reduce = squeeze},
      {.id = "rect.intersects/empty-meets-nothing",
       .statement = "A rectangle with a size of 0 or less intersects nothing.",
       .generate =
           [](Tape& tape, const Claims& claims) {
             const auto [a, b] = two_rects(tape, ordinary(claims));
             const Rect empty = emptied(tape, b, ordinary(claims));
             return Case{{tape.chance(50) ? intersects(empty, a) : intersects(a, empty)}};
           },
       .judge = judge_by_cells,
       .excludes = needs_empty_rects},
  };
}

std::string_view center_rule(const Claims& claims) {
  const Value* rule = claims.trait("center_rule");
  return rule != nullptr ? std::string_view(rule->string()) : "half_size";
}

Verdict judge_center(const Case& test_case, const Answers& answers, const Claims& claims) {
  const std::string_view rule = center_rule(claims);
  const auto center = [&](std::int64_t start, std::int64_t size) {
    if (rule == "last_cell_floor") return start + (size - 1) / 2;
    if (rule == "last_cell_mean") return (2 * start + size - 1) / 2;
    return rule == "corner_mean" ? (2 * start + size) / 2 : start + size / 2;
  };
  const Rect rect = rect_in(test_case);
  const Value expected = object({{"x", center(rect.x, rect.w)}, {"y", center(rect.y, rect.h)}});
  return expected == to_value(point_from(answers[0])) ? pass()
                                                      : wrong_answer("wrong center", expected, answers[0]);
}

Case one_center(Tape& tape, const Grid& grid) {
  return {{{"rect.center", object({{"rect", to_value(generate::rect(tape, grid))}})}}};
}

std::vector<Check> center_checks() {
  const auto ordinary_center = [](Tape& tape, const Claims& claims) {
    return one_center(tape, ordinary(claims));
  };
  return {
      {.id = "rect.center/inside",
       .statement = "The center of a rectangle is one of its cells.",
       .generate = ordinary_center,
       .judge =
           [](const Case& test_case, const Answers& answers, const Claims&) {
             if (model::holds(rect_in(test_case), point_from(answers[0]))) return pass();
             return wrong_answer("the center is outside", "a cell of the rectangle", answers[0]);
           },
       .excludes =
           [](const Claims& claims) {
             return center_rule(claims) == "corner_mean" ? "trait center_rule" : Exclusion();
           }},
      {.id = "rect.center/follows-the-rule",
       .statement = "The center is (x + w/2, y + h/2), or what the declared rule gives.",
       .generate = ordinary_center,
       .judge = judge_center},
      {.id = "rect.center/full-range",
       .statement = "The center is right even where the sum of two coordinates does not fit 32 bits.",
       .generate = [](Tape& tape, const Claims& claims) { return one_center(tape, full_range(claims)); },
       .judge = judge_center,
       .reduce = squeeze},
  };
}

// `collapses` picks margins that leave nothing, in place of those that leave something.
Case one_inflation(Tape& tape, const Grid& grid, bool collapses) {
  const Rect rect = generate::rect(tape, grid);
  const std::int64_t room_before = std::int64_t{std::min(rect.x, rect.y)} - grid.least;
  const std::int64_t room_after = std::int64_t{grid.most} + 1 - std::max(rect.x_end(), rect.y_end());
  const std::int64_t most =
      std::min({room_before, room_after, (std::int64_t{INT32_MAX} - std::max(rect.w, rect.h)) / 2});
  const std::int64_t least = -(std::min(rect.w, rect.h) - 1) / 2;
  const std::int64_t by = collapses ? least - 1 - tape.small_integer(0, 100) : tape.edgy_integer(least, most);
  return {{{"rect.inflate", object({{"rect", to_value(rect)}, {"by", by}})}}};
}

Verdict judge_inflation(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  const Rect rect = rect_in(test_case);
  const std::int64_t by = test_case.calls[0].args["by"].integer<std::int32_t>();
  const Rect actual = rect_from(answers[0]);
  if (rect.w + 2 * by <= 0 || rect.h + 2 * by <= 0) {
    return model::cell_count(actual) == 0 ? pass()
                                          : wrong_answer("cells are left", "an empty rectangle", answers[0]);
  }
  const Value expected =
      object({{"x", rect.x - by}, {"y", rect.y - by}, {"w", rect.w + 2 * by}, {"h", rect.h + 2 * by}});
  return expected == to_value(actual) ? pass() : wrong_answer("wrong rectangle", expected, answers[0]);
}

std::vector<Check> inflate_checks() {
  return {
      {.id = "rect.inflate/even-margin",
       .statement = "Inflating moves all four edges by the same amount.",
       .generate = [](Tape& tape,
                      const Claims& claims) { return one_inflation(tape, ordinary(claims), false); },
       .judge = judge_inflation},
      {.id = "rect.inflate/full-range",
       .statement = "Inflating is right up to the ends of the 32-bit range.",
       .generate = [](Tape& tape,
                      const Claims& claims) { return one_inflation(tape, full_range(claims), false); },
       .judge = judge_inflation},
      {.id = "rect.inflate/shrinks-to-nothing",
       .statement = "Shrinking by half the smaller size or more leaves an empty rectangle.",
       .generate = [](Tape& tape,
                      const Claims& claims) { return one_inflation(tape, ordinary(claims), true); },
       .judge = judge_inflation,
       .excludes = needs_empty_rects},
  };
}

Verdict judge_cells(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  const Rect rect = rect_in(test_case);
  const std::int64_t count = std::min(model::cell_count(rect), test_case.calls[0].args["limit"].integer());
  std::vector<Point> actual = cells_from(answers[0]);
  std::ranges::sort(actual);
  const auto wrong = [&](std::string message, std::string where) {
    return wrong_answer(std::move(message), counted(count, "distinct cell") + " of the rectangle",
                        cells_to_value(actual), std::move(where));
  };
  model::CellSet seen;
  for (const Point cell : actual) {
    const bool is_inside = model::holds(rect, cell);
    if (is_inside && seen.insert(cell).second) continue;
    return wrong(is_inside ? "a cell comes twice" : "a cell is outside",
                 fmt::format("cell ({}, {})", cell.x, cell.y));
  }
  return std::ssize(seen) == count ? pass() : wrong("the answer has " + counted(seen.size(), "cell"), "");
}

// The limit leaves room for a surplus to show.
Case all_cells(const Rect& rect) { return {{cells(rect, 2 * model::cell_count(rect) + 8)}}; }

std::vector<Check> cells_checks() {
  constexpr std::int32_t side = 12;
  const auto every_rect = [](bool at_ends) {
    return over_window(at_ends, "every rectangle", 1,
                       [](std::size_t, const Rect& rect, std::size_t) { return all_cells(rect); });
  };
  return {
      {.id = "rect.cells/w-times-h-distinct-contained",
       .statement = "A rectangle yields exactly w * h distinct cells, all contained in it.",
       .generate =
           [](Tape& tape, const Claims& claims) {
             Rect rect = generate::rect(tape, ordinary(claims).with_sizes_up_to(300));
             std::int32_t& shorter = rect.w < rect.h ? rect.w : rect.h;
             shorter = std::min(shorter, 1 + side * side / std::max(rect.w, rect.h));
             return all_cells(rect);
           },
       .listing = every_rect(false),
       .judge = judge_cells},
      {.id = "rect.cells/full-range",
       .statement = "A rectangle yields its cells and then stops, even where x + w does not fit 32 bits.",
       .generate =
           [](Tape& tape, const Claims& claims) {
             return all_cells(generate::rect(tape, full_range(claims).with_sizes_up_to(side)));
           },
       .listing = every_rect(true),
       .judge = judge_cells,
       .reduce = squeeze},
      {.id = "rect.cells/empty-yields-nothing",
       .statement = "A rectangle with a size of 0 or less yields no cell.",
       .generate =
           [](Tape& tape, const Claims& claims) {
             const Grid grid = ordinary(claims).with_sizes_up_to(side);
             return all_cells(emptied(tape, generate::rect(tape, grid), grid));
           },
       .judge = judge_cells,
       .excludes = needs_empty_rects},
  };
}

}  // namespace

std::vector<Check> rect_checks() {
  std::vector<Check> all;
  for (const auto& group :
       {contains_checks(), intersects_checks(), center_checks(), inflate_checks(), cells_checks()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace plumbline::geometry
