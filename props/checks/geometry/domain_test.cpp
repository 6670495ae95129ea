// What the geometry checks share: reducing a case, and keeping inside a trait.
#include "props/checks/geometry/domain.h"

#include <gtest/gtest.h>

#include "props/json/geometry.h"

namespace plumbline::geometry {
namespace {

Case pair_of(const Rect& a, const Rect& b) {
  return {{{"rect.intersects", object({{"a", to_value(a)}, {"b", to_value(b)}})}}};
}

TEST(Squeeze, LeavesOneCellAtTheFarEnd) {
  Case best = pair_of({0, 1, 1, INT32_MAX}, {0, 5, 1, 9});
  squeeze(Case(best), [&](const Case& candidate) {
    const Rect a = rect_from(candidate.calls[0].args["a"]);
    const Rect b = rect_from(candidate.calls[0].args["b"]);
    EXPECT_FALSE(a.empty() || b.empty());
    const bool fails = a.intersects(b) && a.y_end() > INT32_MAX;
    if (fails) best = candidate;
    return fails;
  });
  EXPECT_EQ(best, pair_of({0, INT32_MAX, 1, 1}, {0, INT32_MAX, 1, 1}));
}

TEST(CoordinateRange, DoesNotExcludeAnEmptyRectAtItsStart) {
  const Claims claims{.traits = object({{"coordinate_range", object({{"min", 0}, {"max", 255}})}})};
  EXPECT_FALSE(excludes(pair_of({0, 0, 1, 1}, {0, 0, 0, 1}).calls[0].args, claims));
  EXPECT_TRUE(excludes(pair_of({0, 0, 1, 1}, {0, 0, -1, 1}).calls[0].args, claims));
}

}  // namespace
}  // namespace plumbline::geometry
