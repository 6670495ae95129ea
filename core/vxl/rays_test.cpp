#include "core/vxl/rays.h"

#include <cmath>

#include "core/vxl/fixtures_test.h"

namespace plumbline::vxl {

void PrintTo(const RayHit& hit, std::ostream* out) {
  *out << testing::PrintToString(std::tuple(hit.cell, hit.face, hit.color_offset, hit.color));
}
void PrintTo(const Sight& sight, std::ostream* out) {
  *out << testing::PrintToString(std::pair(sight.visible, sight.cell));
}

namespace {

// Open ground at z = 100, and a cave column at (2, 2).
Map pillar() {
  return *Map::load(voxlap_header(8, 8) + repeated(ground(100), 18) + cave() + repeated(ground(100), 45));
}

TEST(CastRay, HitsEachFace) {
  const Map map = pillar();
  EXPECT_EQ(*cast_ray(map, {0.5, 2.5, 10.5}, {1, 0, 0}), (RayHit{{2, 2, 10}, 0, 4, 10}));
  EXPECT_EQ(*cast_ray(map, {5.5, 2.5, 11.5}, {-1, 0, 0}), (RayHit{{2, 2, 11}, 1, 8, 11}));
  EXPECT_EQ(*cast_ray(map, {2.5, 0.5, 15.5}, {0, 1, 0}), (RayHit{{2, 2, 15}, 2, 12, 15}));
  EXPECT_EQ(*cast_ray(map, {2.5, 5.5, 19.5}, {0, -1, 0}), (RayHit{{2, 2, 19}, 3, 20, 19}));
  EXPECT_EQ(*cast_ray(map, {2.5, 2.5, 25.5}, {0, 0, 1}), (RayHit{{2, 2, 30}, 4, 28, 30}));
  EXPECT_EQ(*cast_ray(map, {2.5, 2.5, 25.5}, {0, 0, -1}), (RayHit{{2, 2, 19}, 5, 20, 19}));
}

TEST(CastRay, InventsNoColorForAnUncoloredCell) {
  const Map map = pillar();
  EXPECT_EQ(*cast_ray(map, {0.5, 2.5, 14.5}, {1, 0, 0}), (RayHit{{2, 2, 14}, 0, 8}));
  EXPECT_EQ(*cast_ray(map, {0.5, 2.5, 32.5}, {1, 0, 0}), (RayHit{{2, 2, 32}, 0, 36}));
}

TEST(CastRay, PassesThroughASlabWithNoCells) {
  const Map map = voxlap_map(1, words({slab(1, 5, 4, 0), slab(0, 9, 9, 5), 1}));
  EXPECT_EQ(*cast_ray(map, {0.5, 0.5, 0.5}, {0, 0, 1}), (RayHit{{0, 0, 9}, 4, 8, 1}));
}

TEST(CastRay, EndsWhereItLeavesTheMap) {
  const Map map = pillar();
  EXPECT_EQ(*cast_ray(map, {0.5, 0.5, 5.5}, {0, 0, 0}), (RayHit{{8, 0, 5}, 0}));
  EXPECT_EQ(*cast_ray(map, {3.5, 0.5, 5.5}, {-0.0, 0, 0}), (RayHit{{-1, 0, 5}, 1}));
  EXPECT_EQ(*cast_ray(map, {0.5, 0.5, 5.5}, {0, 0, -1}), (RayHit{{0, 0, -1}, 5}));
  EXPECT_EQ(*cast_ray(map, {0.5, 0.5, -5.5}, {0, 0, -1}), (RayHit{{0, 0, -6}, 5}));
  EXPECT_EQ(*cast_ray(map, {8.0, 0.5, 5.5}, {-1, 0, 0}), (RayHit{{8, 0, 5}, -1}));
  EXPECT_EQ(*cast_ray(map, {-0.5, 0.5, 5.5}, {0, 1, 0}), (RayHit{{0, 8, 5}, 2}));
}

TEST(CastRay, BreaksTiesTowardZAndThenY) {
  const Map map = pillar();
  EXPECT_EQ(*cast_ray(map, {7.5, 7.5, 99.5}, {1, 1, 1}), (RayHit{{7, 7, 100}, 4, 4, 7}));
  EXPECT_EQ(*cast_ray(map, {7.5, 7.5, 50.5}, {1, 1, 1}), (RayHit{{7, 8, 51}, 2}));
  EXPECT_EQ(*cast_ray(map, {7.5, 0.5, 50.5}, {1, 1, 1}), (RayHit{{8, 1, 51}, 0}));
}

TEST(CastRay, CountsInThousandTwentyFourthsOfACell) {
  const Map map = pillar();
  EXPECT_EQ(cast_ray(map, {7.5 + 0.5 / 1024, 7.5, 50}, {1, 1, 0})->face, 2);  // Rounds to a tie.
  EXPECT_EQ(cast_ray(map, {7.5 + 0.5004 / 1024, 7.5, 50}, {1, 1, 0})->face, 0);
  EXPECT_EQ(cast_ray(map, {0.5, 0.5, 0.5}, {1, 0, 10})->cell, (Cell{8, 0, 75}));
}

TEST(CastRay, NoticesABuriedStartOnlyInTheLastSlab) {
  const Map map = pillar();
  EXPECT_EQ(*cast_ray(map, {2.5, 2.5, 30.5}, {0, 0, -1}), (RayHit{{2, 2, 30}, -1}));
  EXPECT_EQ(*cast_ray(map, {2.5, 2.5, 10.5}, {0, 0, 1}), (RayHit{{2, 2, 11}, 4, 12, 15}));
  EXPECT_EQ(*cast_ray(map, {2.5, 2.5, 15.5}, {0, 0, 1}), (RayHit{{2, 2, 16}, 4, 20, 19}));
  EXPECT_EQ(*cast_ray(map, {2.5, 2.5, 19.5}, {0, 0, 1}), (RayHit{{2, 2, 30}, 4, 28, 30}));
  EXPECT_EQ(*cast_ray(map, {2.5, 2.5, 19.5}, {1, 0, 0}), (RayHit{{8, 2, 19}, 0}));
  const Map caves = voxlap_map(2, cave());
  EXPECT_EQ(*cast_ray(caves, {0.5, 0.5, 12.5}, {1, 0, 0}), (RayHit{{1, 0, 12}, 0, 0, slab(4, 10, 11, 0)}));
  const Map roof = voxlap_map(1, words({slab(3, 0, 0, 0), 1, 2, slab(0, 9, 9, 5), 3}));
  EXPECT_EQ(*cast_ray(roof, {0.5, 0.5, 0.5}, {0, 0, -1}), (RayHit{{0, 0, -1}, 5}));
  EXPECT_EQ(*cast_ray(roof, {0.5, 0.5, 1.5}, {0, 0, -1}), (RayHit{{0, 0, 0}, 5, 8, 2}));
}

TEST(CastRay, AFallFromAfarDriftsOffTheMap) {
  // An axis that does not move still has a period, of at most (2^30 - 1) / side.
  const int far = limits::ray_coordinate;
  for (const double dx : {0.0, 1e-300}) {
    EXPECT_EQ(*cast_ray(pillar(), {7.5, 0.0, -far}, {dx, 0, 1e300}), (RayHit{{8, 0, 65536 - far}, 0}));
  }
}

TEST(Rays, RefuseNumbersOutOfRange) {
  const Map map = pillar();
  for (int axis = 0; axis < 3; ++axis) {
    for (const float bad :
         {NAN, INFINITY, -INFINITY, std::nextafter(static_cast<float>(limits::ray_coordinate), INFINITY)}) {
      Vector wide{};
      Vector32 narrow{};
      wide[axis] = narrow[axis] = bad;
      EXPECT_EQ(verdict(cast_ray(map, wide, {})), "ray.range@0");
      EXPECT_EQ(verdict(cast_ray(map, {}, wide)), std::isfinite(bad) ? "ok" : "ray.range@0");
      EXPECT_EQ(verdict(line_of_sight(map, narrow, {})), "ray.range@0");
      EXPECT_EQ(verdict(line_of_sight(map, {}, narrow)), "ray.range@0");
    }
  }
}

TEST(LineOfSight, StopsAtTheFirstSolidCell) {
  const Map map = pillar();
  EXPECT_EQ(*line_of_sight(map, {0.5, 2.5, 12.5}, {5.5, 2.5, 12.5}), (Sight{false, {2, 2, 12}}));
  EXPECT_EQ(*line_of_sight(map, {2.5, 5.5, 12.5}, {2.5, 2.5, 12.5}), (Sight{false, {2, 2, 12}}));
  EXPECT_EQ(*line_of_sight(map, {2.5, 2.5, 12.5}, {2.5, 2.5, 0.5}), (Sight{false, {2, 2, 12}}));
  EXPECT_EQ(*line_of_sight(map, {2.5, 2.5, 25.5}, {2.5, 2.5, 0.5}), (Sight{false, {2, 2, 19}}));
  EXPECT_EQ(*line_of_sight(map, {-3.5, 2.5, 25.5}, {11.5, 2.5, 25.5}), (Sight{true, {11, 2, 25}}));
  EXPECT_EQ(*line_of_sight(map, {0.25, 0.5, 90.5}, {6.25, 3.5, 114.5}), (Sight{false, {2, 1, 100}}));
  EXPECT_EQ(*line_of_sight(map, {7.25, 6.5, 90.5}, {1.25, 3.5, 114.5}), (Sight{false, {4, 5, 100}}));
}

TEST(LineOfSight, BreaksTiesTowardZAndThenX) {
  const Map map = pillar();
  EXPECT_EQ(*line_of_sight(map, {4.5, 4.5, 99.5}, {6.5, 6.5, 101.5}), (Sight{false, {4, 4, 100}}));
  EXPECT_EQ(*line_of_sight(map, {1.5, 2.5, 12.5}, {2.5, 3.5, 12.5}), (Sight{false, {2, 2, 12}}));
  EXPECT_EQ(*line_of_sight(map, {2.5, 1.5, 12.5}, {3.5, 2.5, 12.5}), (Sight{true, {3, 2, 12}}));
}

TEST(LineOfSight, PutsABoundaryInTheEvenCell) {
  EXPECT_EQ(*line_of_sight(pillar(), {2, 3, 1}, {2, 3, 1}), (Sight{true, {2, 2, 0}}));
}

TEST(LineOfSight, MayOvershootInY) {
  EXPECT_EQ(*line_of_sight(pillar(), {5.8F, 6.9F, 24}, {6.9F, 4, 7}), (Sight{true, {6, 3, 7}}));
}

TEST(LineOfSight, MovesZWhereTheOriginalHasNoStepForY) {
  EXPECT_EQ(*line_of_sight(pillar(), {3.6F, 3.7F, 3.1F}, {7, 3.7F, 3}), (Sight{true, {6, 3, 2}}));
}

TEST(LineOfSight, GivesUpOnAVeryLongLine) {
  const auto far = static_cast<float>(limits::ray_coordinate);
  EXPECT_EQ(*line_of_sight(pillar(), {0.5, 0.5, 0.5}, {far, 0.5, 0.5}), (Sight{true, {4128, 0, 0}}));
  EXPECT_TRUE(line_of_sight(pillar(), {-far, far, -far}, {far, -far, far})->visible);
}

TEST(CastRay, TheLongestPeriodIsExactInAWideMap) {
  // One side divides 2^30 - 1, and the other 2^30. The start puts a move of z at the period, or just after.
  for (const auto& [side, period] : {std::pair(77, 13'944'699), {128, 8'388'607}}) {
    const Map map = voxlap_map(side, ground(100));
    for (const int late : {0, 1}) {
      const Vector from = {0, side - 1.0, -20000 - (period % 1024 + late) / 1024.0};
      EXPECT_EQ(cast_ray(map, from, {0, 0, 1})->cell, (Cell{0, side, -20000 + period / 1024 - late}));
    }
  }
}

}  // namespace
}  // namespace plumbline::vxl
