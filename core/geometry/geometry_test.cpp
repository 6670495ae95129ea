// Literal cases, and what the core promises beyond the protocol: order, ties, and the 32-bit edge.
#include <gtest/gtest.h>

#include <cmath>
#include <ranges>
#include <sstream>
#include <vector>

#include "core/geometry/line.h"
#include "core/geometry/rect.h"

namespace plumbline {
namespace {

using Cells = std::vector<Point>;
constexpr std::int32_t most = INT32_MAX;
constexpr std::int32_t least = INT32_MIN;

template <typename Range>
Cells first_cells(const Range& range, std::size_t limit = 100) {
  Cells cells;
  for (auto cell = range.begin(); cell != range.end() && cells.size() < limit;) cells.push_back(*cell++);
  return cells;
}

static_assert(std::ranges::forward_range<RectCells> && std::ranges::forward_range<LineCells>);
static_assert(Rect{0, 0, 4, 4}.contains({3, 3}) && *Line{{1, 2}, {5, 6}}.cells().begin() == Point{1, 2});

TEST(Point, ManhattanHasRoomForTheWholeGrid) {
  EXPECT_EQ(manhattan({0, 0}, {1, -1}), 2);
  EXPECT_EQ(manhattan({least, most}, {most, least}), 2 * std::int64_t{UINT32_MAX});
}

TEST(Point, NeighborsComeRowByRowAndStopAtTheEdge) {
  EXPECT_EQ(first_cells(four_neighbors({0, 0})), (Cells{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}));
  EXPECT_EQ(first_cells(eight_neighbors({0, 0})),
            (Cells{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}));
  EXPECT_EQ(first_cells(four_neighbors({most, least})), (Cells{{most - 1, least}, {most, least + 1}}));
  EXPECT_EQ(eight_neighbors({least, most}).size(), 3U);
}

TEST(Rect, IsHalfOpen) {
  const Rect rect{1, 2, 3, 4};
  for (const Point inside : Cells{{1, 2}, {3, 5}}) EXPECT_TRUE(rect.contains(inside));
  for (const Point outside : Cells{{0, 2}, {4, 2}, {1, 1}, {1, 6}}) EXPECT_FALSE(rect.contains(outside));
  EXPECT_TRUE(rect.intersects({3, 5, 1, 1}));
  for (const Rect apart : {Rect{4, 2, 1, 1}, {1, 6, 1, 1}, {2, 3, 0, 1}, {2, 3, 1, -1}})
    EXPECT_FALSE(rect.intersects(apart));
}

TEST(Rect, CellsComeRowByRow) {
  EXPECT_EQ(first_cells(Rect{1, 5, 2, 2}.cells()), (Cells{{1, 5}, {2, 5}, {1, 6}, {2, 6}}));
  for (const Rect empty : {Rect{0, 0, 0, 2}, {0, 0, 2, 0}, {0, 0, -2, -2}})
    EXPECT_EQ(first_cells(empty.cells()), Cells{});
  EXPECT_EQ(first_cells(Rect{0, 0, most, most}.cells(), 2), (Cells{{0, 0}, {1, 0}}));
}

TEST(Rect, PastTheEdgeItHoldsOnlyTheCellsOnThisSide) {
  const Rect rect{most, most - 1, 5, 5};
  EXPECT_EQ(first_cells(rect.cells()), (Cells{{most, most - 1}, {most, most}}));
  EXPECT_TRUE(rect.contains({most, most}));
  EXPECT_FALSE(rect.contains({least, most}));
  EXPECT_TRUE(rect.intersects(rect));
  EXPECT_EQ(rect.center(), std::nullopt);
}

TEST(Rect, CenterRoundsAwayFromTheCorner) {
  EXPECT_EQ((Rect{0, 0, 4, 5}.center()), (Point{2, 2}));
  EXPECT_EQ((Rect{-1, -4, 1, 4}.center()), (Point{-1, -2}));
  EXPECT_EQ((Rect{0, 0, 0, 1}.center()), std::nullopt);
  EXPECT_EQ((Rect{0, 0, 1, 0}.center()), std::nullopt);
}

TEST(Rect, InflateGivesAnEmptyRectOrNothingAtTheExtremes) {
  EXPECT_EQ((Rect{0, 5, 1, 2}.inflate(1)), (Rect{-1, 4, 3, 4}));
  EXPECT_EQ((Rect{0, 0, 3, 3}.inflate(-1)), (Rect{1, 1, 1, 1}));
  EXPECT_EQ((Rect{0, 0, 4, 9}.inflate(-2)), Rect{});
  EXPECT_EQ((Rect{0, 0, 9, 4}.inflate(-2)), Rect{});
  EXPECT_EQ((Rect{0, 0, 1, 1}.inflate(least)), Rect{});
  EXPECT_EQ((Rect{least, 0, 1, 1}.inflate(1)), std::nullopt);
  EXPECT_EQ((Rect{0, 0, 1, most}.inflate(1)), std::nullopt);
}

TEST(Line, TiesGoToTheGreaterCoordinate) {
  EXPECT_EQ(first_cells(Line{{0, 0}, {2, 1}}.cells()), (Cells{{0, 0}, {1, 1}, {2, 1}}));
  EXPECT_EQ(first_cells(Line{{0, 0}, {-1, -2}}.cells()), (Cells{{0, 0}, {0, -1}, {-1, -2}}));
  EXPECT_EQ(first_cells(Line{{7, 7}, {7, 7}}.cells()), (Cells{{7, 7}}));
}

TEST(Line, HasTheSameCellsWhenReversed) {
  for (const Point to : Rect{-16, -16, 33, 33}.cells()) {
    Cells backward = first_cells(Line{to, {0, 0}}.cells());
    std::ranges::reverse(backward);
    ASSERT_EQ(first_cells(Line{{0, 0}, to}.cells()), backward) << to;
  }
}

TEST(Line, CanSpanTheWholeGrid) {
  const LineCells cells = Line{{least, most}, {most, 0}}.cells();
  EXPECT_EQ(cells.size(), std::int64_t{1} << 32);
  EXPECT_EQ(first_cells(cells, 3), (Cells{{least, most}, {least + 1, most}, {least + 2, most - 1}}));
  EXPECT_TRUE(cells.begin() == cells.begin() && cells.begin() != std::next(cells.begin()));
}

TEST(Geometry, Prints) {
  std::ostringstream out;
  out << Rect{1, 2, 3, 4} << "; " << Line{{0, 0}, {-1, 5}};
  EXPECT_EQ(out.str(), "3x4 at (1, 2); (0, 0) to (-1, 5)");
}

TEST(Geometry, WhatIsLeftOutIsZero) {
  EXPECT_EQ(Point{}, (Point{0, 0}));
  EXPECT_EQ(Rect{}, (Rect{0, 0, 0, 0}));
  EXPECT_TRUE(RectCells::Iterator() == Rect{}.cells().begin());
  EXPECT_TRUE(LineCells::Iterator() == std::default_sentinel);
  EXPECT_EQ(*LineCells::Iterator(), Point{});
}

TEST(Rect, EverySmallOneAgreesWithItsCells) {
  std::vector<Rect> rects;
  for (const Point corner : Rect{-1, -1, 2, 2}.cells()) {
    for (const Point size : Rect{-1, -1, 4, 4}.cells()) rects.push_back({corner.x, corner.y, size.x, size.y});
  }
  ASSERT_EQ(rects.size(), 64);
  for (const Rect& a : rects) {
    const Cells cells = first_cells(a.cells());
    ASSERT_EQ(std::ssize(cells), std::max(a.w, 0) * std::max(a.h, 0)) << a;
    ASSERT_EQ(a.empty(), cells.empty()) << a;
    for (const Point point : Rect{-2, -2, 5, 5}.cells())
      ASSERT_EQ(a.contains(point), std::ranges::count(cells, point) == 1) << a << ' ' << point;
    for (const Rect& b : rects) {
      ASSERT_EQ(a.intersects(b), std::ranges::any_of(cells, [&](Point cell) { return b.contains(cell); }))
          << a << ' ' << b;
    }
  }
}

TEST(Line, EverySmallOneKeepsToTheNearestCells) {
  const Point from{2, -3};
  for (const Point extent : Rect{-6, -6, 13, 13}.cells()) {
    const int steps = std::max(std::abs(extent.x), std::abs(extent.y));
    Cells expected = {from};
    for (int i = 1; i <= steps; ++i) {
      const auto nearest = [&](int whole) {
        return static_cast<int>(std::floor(1.0 * whole * i / steps + 0.5));
      };
      expected.push_back({from.x + nearest(extent.x), from.y + nearest(extent.y)});
    }
    ASSERT_EQ(first_cells(Line{from, {from.x + extent.x, from.y + extent.y}}.cells()), expected) << extent;
  }
}

}  // namespace
}  // namespace plumbline
