// Shrinking a failure at the far end of the range. The tape cannot, since it would have to raise a
// rectangle's start, and whatever lies there, while lowering its size.
#include <set>

#include "props/checks/geometry/domain.h"
#include "props/json/geometry.h"

namespace plumbline::geometry {
namespace {

struct Axis {
  std::string_view start;
  std::string_view size;
};

// The first coordinate of a point or rectangle, and the one just past it.
std::pair<std::int64_t, std::int64_t> extent(const Value& shape, Axis axis) {
  const std::int64_t start = shape[axis.start].integer();
  return {start, start + (shape.find(axis.size) != nullptr ? shape[axis.size].integer() : 1)};
}

std::vector<std::int64_t> edges_of(const Value& args, Axis axis) {
  std::set<std::int64_t> edges;
  for (const auto& [key, shape] : args.object()) {
    if (shape.find(axis.start) == nullptr) continue;
    const auto [start, end] = extent(shape, axis);
    edges.insert({start, end});
  }
  return {edges.begin(), edges.end()};
}

// Moves every edge up to `last` forward. Gives nothing if that would leave a shape without cells.
std::optional<Value> moved(Value args, Axis axis, std::int64_t last, std::int64_t by) {
  for (const auto& [key, shape] : Object(args.object())) {
    if (shape.find(axis.start) == nullptr) continue;
    auto [start, end] = extent(shape, axis);
    start += start <= last ? by : 0;
    end += end <= last ? by : 0;
    if (end <= start) return std::nullopt;
    const Value placed = shape.with(axis.start, start);
    args = args.with(key, shape.find(axis.size) != nullptr ? placed.with(axis.size, end - start) : placed);
  }
  return args;
}

}  // namespace

void squeeze(const Case& failing, const StillFails& still_fails) {
  Call call = failing.calls.front();
  for (const Axis axis : {Axis{"x", "w"}, Axis{"y", "h"}}) {
    // Closing a gap moves only the edges before it, so those after it are still where they were.
    const std::vector<std::int64_t> edges = edges_of(call.args, axis);
    for (std::size_t i = 1; i < edges.size(); ++i) {
      const std::int64_t gap = edges[i] - edges[i - 1];
      for (const std::int64_t by : {gap, gap - 1}) {
        const std::optional<Value> args = by > 0 ? moved(call.args, axis, edges[i - 1], by) : std::nullopt;
        if (!args || !still_fails({{{call.op, *args}}})) continue;
        call.args = *args;
        break;
      }
    }
  }
}

}  // namespace plumbline::geometry
