// Mistakes with points, rectangles and lines, and geometry libraries that are different but right.
#include "props/json/geometry.h"

#include <cmath>

#include "props/checks/table.h"
#include "props/faults/fault.h"
#include "props/model/grid.h"

namespace plumbline {
namespace {

using Handler = Adapter::Handler;
using Wide = std::int64_t;

Fault seeded(std::string name, std::string description, Call witness, Handler mistake) {
  Adapter mended(name);
  mended.on(witness.op, operation_named(witness.op).reference);
  Adapter faulty = mended;
  faulty.on(witness.op, std::move(mistake));
  return {std::move(name), std::move(description), std::move(mended), std::move(faulty), std::move(witness)};
}

std::int32_t wrapped(Wide value) { return static_cast<std::int32_t>(value); }
std::size_t limit_in(const Value& args) { return args["limit"].integer<std::size_t>(); }

Call on_rect(std::string op, const Rect& rect, std::string_view key, Value value) {
  return {std::move(op), object({{"rect", to_value(rect)}}).with(key, std::move(value))};
}
Call on_pair(const Rect& a, const Rect& b) {
  return {"rect.intersects", object({{"a", to_value(a)}, {"b", to_value(b)}})};
}
Call on_line(const Line& line) { return {"line.cells", object({{"line", to_value(line)}, {"limit", 64}})}; }

// Intersection as a test on each axis, given the start and size of both rectangles there.
template <typename Overlap>
Handler intersects_by(Overlap overlap) {
  return [overlap](const Value& args) {
    const Rect a = rect_from(args["a"]);
    const Rect b = rect_from(args["b"]);
    return !a.empty() && !b.empty() && overlap(a.x, a.w, b.x, b.w) && overlap(a.y, a.h, b.y, b.h);
  };
}

bool holds_a_corner_of(const Rect& rect, const Rect& other) {
  for (const Wide x : {Wide{other.x}, other.x_end() - 1}) {
    for (const Wide y : {Wide{other.y}, other.y_end() - 1}) {
      if (!other.empty() && rect.contains({wrapped(x), wrapped(y)})) return true;
    }
  }
  return false;
}

// An answer of cells, with `change` applied to the right ones.
template <typename Change>
Handler changed_cells(const std::string& op, Change change) {
  return [change, right = operation_named(op).reference](const Value& args) {
    std::vector<Point> cells = cells_from(right(args).value);
    change(cells, args);
    return cells_to_value(cells, limit_in(args));
  };
}

// Follows the true line through cell centers, turning each position into a cell with `round`, until it
// meets the end cell.
template <typename Round>
Handler walked_line(Round round) {
  return [round](const Value& args) {
    const Line line = line_from(args["line"]);
    const auto steps = static_cast<long double>(std::max<Wide>(model::line_steps(line), 1));
    std::vector<Point> cells{line.from};
    const auto along = [&](Wide from, Wide to) {
      const long double moved = static_cast<long double>(to - from) * cells.size() / steps;
      return wrapped(static_cast<Wide>(round(from + moved, to - from)));
    };
    while (cells.back() != line.to && cells.size() < limit_in(args)) {
      cells.push_back({along(line.from.x, line.to.x), along(line.from.y, line.to.y)});
    }
    return cells_to_value(cells, limit_in(args));
  };
}

std::vector<Fault> rect_faults() {
  return {
      seeded("center-halves-the-origin", "position and size are added and then halved",
             {"rect.center", object({{"rect", to_value(Rect{2, 0, 1, 1})}})},
             [](const Value& args) {
               const Rect rect = rect_from(args["rect"]);
               return to_value(Point{wrapped(rect.x_end() / 2), wrapped(rect.y_end() / 2)});
             }),
      seeded("contains-includes-far-edge", "points on the right and bottom edges count as inside",
             on_rect("rect.contains", {0, 0, 1, 1}, "point", to_value(Point{1, 0})),
             [](const Value& args) {
               const Rect rect = rect_from(args["rect"]);
               const Point point = point_from(args["point"]);
               return point.x >= rect.x && point.x <= rect.x_end() && point.y >= rect.y &&
                      point.y <= rect.y_end();
             }),
      seeded("cross-overlap-missed", "only corners are tested, so two bars that cross do not meet",
             on_pair({0, 1, 3, 1}, {1, 0, 1, 3}),
             [](const Value& args) {
               const Rect a = rect_from(args["a"]);
               const Rect b = rect_from(args["b"]);
               return holds_a_corner_of(a, b) || holds_a_corner_of(b, a);
             }),
      seeded("far-edge-overflows", "position plus size wraps around in 32 bits",
             on_pair({INT32_MAX, 0, 1, 1}, {INT32_MAX, 0, 1, 1}),
             intersects_by([](Wide a, Wide a_size, Wide b, Wide b_size) {
               return std::max(a, b) < std::min(wrapped(a + a_size), wrapped(b + b_size));
             })),
      seeded("touching-rects-intersect", "rectangles side by side are said to meet",
             on_pair({0, 0, 1, 1}, {1, 0, 1, 1}), intersects_by([](Wide a, Wide a_size, Wide b, Wide b_size) {
               return a <= b + b_size && b <= a + a_size;
             })),
      seeded("inflate-grows-one-side", "the size grows by the margin once, not twice",
             on_rect("rect.inflate", {0, 0, 1, 1}, "by", 1),
             [](const Value& args) {
               const Rect rect = rect_from(args["rect"]);
               const Wide by = args["by"].integer();
               return to_value(Rect{wrapped(rect.x - by), wrapped(rect.y - by), wrapped(rect.w + by),
                                    wrapped(rect.h + by)});
             }),
      seeded("iter-drops-last-cell", "iteration stops just before the bottom right cell",
             on_rect("rect.cells", {0, 0, 2, 2}, "limit", 64),
             changed_cells("rect.cells",
                           [](auto& cells, const Value&) {
                             if (!cells.empty()) cells.pop_back();
                           })),
      seeded("iter-ignores-origin", "iteration counts from (0, 0), wherever the rectangle is",
             on_rect("rect.cells", {1, 0, 1, 1}, "limit", 64),
             [](const Value& args) {
               const Rect rect = rect_from(args["rect"]);
               return cells_to_value(Rect{0, 0, rect.w, rect.h}.cells(), limit_in(args));
             }),
      seeded("iter-includes-far-edge", "iteration yields one row and one column too many",
             on_rect("rect.cells", {0, 0, 1, 1}, "limit", 64),
             [](const Value& args) {
               const Rect rect = rect_from(args["rect"]);
               const Rect grown{rect.x, rect.y, wrapped(Wide{rect.w} + 1), wrapped(Wide{rect.h} + 1)};
               return cells_to_value(grown.cells(), limit_in(args));
             }),
  };
}

std::vector<Fault> point_and_line_faults() {
  return {
      seeded("manhattan-keeps-signs", "the two differences are added with their signs",
             {"point.manhattan", object({{"a", to_value(Point{0, 0})}, {"b", to_value(Point{1, -1})}})},
             [](const Value& args) {
               const Point a = point_from(args["a"]);
               const Point b = point_from(args["b"]);
               return (Wide{b.x} - a.x) + (Wide{b.y} - a.y);
             }),
      seeded("line-drops-endpoint", "the last cell of a line is left out", on_line({{0, 0}, {1, 0}}),
             changed_cells("line.cells",
                           [](auto& cells, const Value&) {
                             if (!cells.empty()) cells.pop_back();
                           })),
      seeded("line-misses-negative-end",
             "positions are rounded toward zero, so below zero a line can miss its end",
             on_line({{2, 2}, {7, -4}}),
             walked_line([](long double at, Wide) { return std::trunc(at + 0.5L); })),
      seeded("line-order-normalised", "the ends are swapped so that the line ascends, and never swapped back",
             on_line({{1, 0}, {0, 0}}),
             changed_cells("line.cells",
                           [](auto& cells, const Value& args) {
                             const auto [from, to] = line_from(args["line"]);
                             const bool is_steep = axis_distance(from.y, to.y) > axis_distance(from.x, to.x);
                             if (is_steep ? to.y < from.y : to.x < from.x) std::ranges::reverse(cells);
                           })),
      seeded("one-cell-line-runs-away", "a line whose ends coincide never finishes",
             on_line({{0, 0}, {0, 0}}),
             changed_cells("line.cells",
                           [](auto& cells, const Value& args) {
                             if (cells.size() != 1) return;
                             while (cells.size() < limit_in(args))
                               cells.push_back({wrapped(Wide{cells.back().x} + 1), cells.back().y});
                           })),
  };
}

// The core's geometry, but refusing whatever the trait rules out, so that a call sent by mistake shows.
template <typename Allows>
Variant restricted(const std::string& trait, const Value& value, Allows allows) {
  Adapter adapter(trait);
  for (const Operation& operation : domain_of(check_named("rect.center/inside")).operations) {
    adapter.on(operation.name, [&operation, allows](const Value& args) {
      const Reply reply = operation.reference(args);
      const bool is_allowed =
          std::ranges::all_of(args.object(), allows, &Member::value) && allows(reply.value);
      return is_allowed ? reply : Reply::error("not supported");
    });
  }
  return {trait, "declares " + trait + " and refuses the rest", adapter.declare(trait, value)};
}

bool is_within_a_byte(const Value& value) {
  if (value.is(Value::Kind::array)) return std::ranges::all_of(value.array(), is_within_a_byte);
  if (value.find("from") != nullptr) return is_within_a_byte(value["from"]) && is_within_a_byte(value["to"]);
  return value.find("x") == nullptr || Rect{0, 0, 256, 256}.contains(point_from(value));
}

template <typename Center>
Variant centered(const std::string& rule, Center center) {
  Adapter adapter(rule);
  adapter.declare("center_rule", rule).on("rect.center", [center](const Value& args) {
    const Rect rect = rect_from(args["rect"]);
    return to_value(Point{wrapped(center(rect.x, rect.x_end())), wrapped(center(rect.y, rect.y_end()))});
  });
  return {"center-" + rule, "finds centers by the rule " + rule, adapter};
}

}  // namespace

std::vector<Fault> geometry_faults() {
  std::vector<Fault> all = rect_faults();
  std::ranges::move(point_and_line_faults(), std::back_inserter(all));
  return all;
}

std::vector<Variant> geometry_variants() {
  const auto ties_toward_the_start = [](long double at, Wide extent) {
    return extent > 0 ? std::ceil(at - 0.5L) : std::floor(at + 0.5L);
  };
  return {
      {"line-ties-toward-start", "breaks a line's ties by its direction",
       Adapter("ties").on("line.cells", walked_line(ties_toward_the_start))},
      {"line-ties-to-even", "breaks a line's ties by its position",
       Adapter("ties").on("line.cells",
                          walked_line([](long double at, Wide) { return std::nearbyint(at); }))},
      {"lazy-lines", "takes lines of any length",
       Adapter("lazy").declare("lazy_lines").on("line.cells", operation_named("line.cells").reference)},
      {"cells-by-column", "yields a rectangle's cells column by column",
       Adapter("columns").on(
           "rect.cells",
           changed_cells("rect.cells", [](auto& cells, const Value&) { std::ranges::sort(cells); }))},
      centered("last_cell_floor", [](Wide start, Wide end) { return (start + end - 1) >> 1; }),
      centered("last_cell_mean", [](Wide start, Wide end) { return (start + end - 1) / 2; }),
      centered("corner_mean", [](Wide start, Wide end) { return (start + end) / 2; }),
      restricted("coordinate_range", object({{"min", 0}, {"max", 255}}), is_within_a_byte),
      restricted("positive_sizes_only", true,
                 [](const Value& value) { return value.find("w") == nullptr || !rect_from(value).empty(); }),
      restricted(
          "straight_lines_only", true,
          [](const Value& value) {
            if (value.find("from") == nullptr) return true;
            const Line line = line_from(value);
            return model::steps_apart(line.from, line.to) % std::max<Wide>(model::line_steps(line), 1) == 0;
          }),
  };
}

}  // namespace plumbline
