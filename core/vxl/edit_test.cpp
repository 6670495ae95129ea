#include "core/vxl/edit.h"

#include <random>

#include "core/vxl/fixtures_test.h"

namespace plumbline::vxl {
namespace {

const Brush insert{EditMode::insert, color_by_place};
const Brush remove{EditMode::remove, color_by_place};
const Brush dig_through{EditMode::remove, color_by_place, Floor::open};

// One line for each row, with # for a column that an edit rewrote.
std::string rewritten(const Map& map) {
  std::string picture;
  for (int y = 0; y < map.side(); ++y) {
    for (int x = 0; x < map.side(); ++x) picture += map.file_offset(x, y) ? '.' : '#';
    picture += ' ';
  }
  return picture;
}

bool untouched(const Map& map) { return rewritten(map).find('#') == std::string::npos; }

template <typename Visit>
void for_each_cell(const Map& map, Visit visit) {
  for (int i = 0; i < map.side() * map.side(); ++i) {
    for (int z = 0; z < map.depth(); ++z) visit(Cell{i % map.side(), i / map.side(), z});
  }
}

TEST(Edit, RemovingACellColorsWhatItUncovers) {
  Map map = voxlap_map(4, ground(10));
  ASSERT_FALSE(edit_box(map, {1, 0, 11}, {1, 0, 10}, remove));
  const auto wall = [](int x, int y) { return words({slab(0, 10, 11, 0), 7, color_by_place({x, y, 11})}); };
  EXPECT_EQ(map.save(), voxlap_header(4, 4) + wall(0, 0) + ground(12, color_by_place({1, 0, 12})) +
                            wall(2, 0) + repeated(ground(10), 2) + wall(1, 1) + repeated(ground(10), 10));
}

TEST(Edit, LeavesCopiesAndTrailingBytesAlone) {
  const Bytes file = voxlap_header(1, 1) + ground(10) + Bytes{1, 2, 3};
  const Map original = *Map::borrow(file);
  Map copy = original;
  ASSERT_FALSE(edit_cell(copy, {0, 0, 9}, insert));
  EXPECT_EQ(copy.save(), voxlap_header(1, 1) + ground(9, color_by_place({0, 0, 9})) + (Bytes{1, 2, 3}));
  EXPECT_EQ(original.save(), file);
}

TEST(Edit, RecompilesWholeStretchesOfRows) {
  Map map = *Map::load(repeated(ground(10), 49));
  ASSERT_FALSE(edit_box(map, {2, 2, 0}, {3, 3, 0}, remove));
  EXPECT_EQ(rewritten(map), "....... ..##... .####.. .####.. ..##... ....... ....... ");

  map = *Map::load(repeated(ground(10), 49));
  const std::vector<Span> spans = {{4, 0, 9, 0}, {1, 4, 0, 0}, {0, 0, 0, 0}, {6, 4, 0, 0}, {0, 6, 0, 0}};
  ASSERT_FALSE(edit_spans(map, spans, {1, 1, 0}, remove));
  EXPECT_EQ(rewritten(map), ".#####. ####### .#####. ....... ..#.... .###... ..#.... ");
}

TEST(Edit, VisitsNothingOutsideTheMap) {
  Map map = *Map::load(repeated(ground(10), 4));
  for (const Cell cell : {Cell{-1, 0, 0},
                          {2, 0, 0},
                          {0, -1, 0},
                          {0, 2, 0},
                          {0, 0, -1},
                          {0, 0, 64},
                          {INT_MAX, INT_MAX, INT_MAX},
                          {INT_MIN, INT_MIN, INT_MIN}}) {
    ASSERT_FALSE(edit_cell(map, cell, insert));
    ASSERT_FALSE(paint_cell(map, cell, 1));
  }
  for (const Cell offset : {Cell{INT_MAX, 0, 0}, {0, INT_MIN, 0}, {-256, -255, 0}}) {
    ASSERT_FALSE(edit_spans(map, std::array{Span{255, 255, 0, 255}}, offset, insert));
  }
  for (const int radius : {0, -1, INT_MIN}) ASSERT_FALSE(edit_sphere(map, {0, 0, 5}, radius, 3, insert));
  for (const Cell center :
       {Cell{0, 0, -4}, {0, 0, 67}, {-3, 0, 5}, {0, 4, 5}, {INT_MIN, 0, 0}, {0, INT_MAX, INT_MAX}}) {
    ASSERT_FALSE(edit_sphere(map, center, 3, 3, insert));
  }
  EXPECT_TRUE(untouched(map));
  for (const int z : {-3, 66}) {
    Map grazed = map;
    ASSERT_FALSE(edit_sphere(grazed, {0, 0, z}, 3, 2, insert));
    EXPECT_FALSE(untouched(grazed));
  }
}

TEST(Edit, PaintDependsOnTheCell) {
  Map map = voxlap_map(2, cave());
  ASSERT_FALSE(paint_cell(map, {1, 0, 12}, 99));
  EXPECT_TRUE(untouched(map));
  ASSERT_FALSE(paint_cell(map, {1, 0, 15}, 99));
  ASSERT_FALSE(paint_cell(map, {1, 0, 30}, 0xffffffff));
  Bytes painted = cave();
  store(painted, 12, Color{99});
  store(painted, 28, Color{0xffffffff});
  EXPECT_EQ(map.save(), voxlap_header(2, 2) + cave() + painted + cave() + cave());
  ASSERT_FALSE(paint_cell(map, {1, 0, 25}, 98));
  EXPECT_EQ(map.voxel({1, 0, 25}), Voxel::colored(98));
}

TEST(Edit, SpansAreMovedAndClipped) {
  Map map = voxlap_map(2, ground(200));
  const std::vector<Span> spans = {{3, 1, 0, 6}, {3, 2, 50, 50}, {3, 1, 20, 29}, {2, 1, 190, 255}};
  ASSERT_FALSE(edit_spans(map, spans, {-2, -1, -5}, insert));
  EXPECT_EQ(map.runs(0, 0), (RunList{185, 256}));
  EXPECT_EQ(map.runs(1, 0), (RunList{0, 2, 15, 25, 200, 256}));
  EXPECT_EQ(map.runs(0, 1), (RunList{200, 256}));
  EXPECT_EQ(map.runs(1, 1), (RunList{45, 46, 200, 256}));
  ASSERT_FALSE(edit_spans(map, spans, {-2, -1, INT_MAX}, remove));
  EXPECT_EQ(map.runs(0, 0), (RunList{185, 256}));
}

TEST(Edit, SpheresHoldTheCellsStrictlyInside) {
  for (const int power : {1, 2, 3}) {
    for (const int radius : {1, 2, 5, 9}) {
      Map map = *Map::load(repeated(ground(23), 196), {.depth = 24});
      ASSERT_FALSE(edit_sphere(map, {6, 8, 10}, radius, power, insert));
      const auto raised = [&](int d) { return std::lround(std::pow(std::abs(d), power)); };
      for_each_cell(map, [&](Cell c) {
        const bool inside = raised(c.x - 6) + raised(c.y - 8) + raised(c.z - 10) < raised(radius);
        ASSERT_EQ(map.is_solid(c), inside || c.z == 23) << power << ' ' << radius;
      });
    }
  }
}

TEST(Edit, TheLargestSphereIsStillExact) {
  for (const int power : {1, 2, 3}) {
    Map map = voxlap_map(1, ground(200));
    ASSERT_FALSE(edit_sphere(map, {0, 0, 50 - limits::sphere_radius}, limits::sphere_radius, power, insert));
    EXPECT_EQ(map.runs(0, 0), (RunList{0, 50, 200, 256}));
  }
}

TEST(Edit, RefusesBadArguments) {
  Map map = voxlap_map(1, ground(200));
  EXPECT_EQ(verdict(edit_sphere(map, {}, 5, 0, insert)), "edit.power@0");
  EXPECT_EQ(verdict(edit_sphere(map, {}, 5, 4, insert)), "edit.power@0");
  EXPECT_EQ(verdict(edit_sphere(map, {}, limits::sphere_radius + 1, 2, insert)), "edit.radius@0");
  EXPECT_EQ(verdict(edit_cell(map, {}, dig_through)), "edit.open-floor@0");
  EXPECT_EQ(verdict(edit_cell(map, {}, {})), "edit.color@0");
  EXPECT_TRUE(untouched(map));
}

TEST(Edit, TheFloorIsFixedUnlessOpened) {
  const Cell least = {INT_MIN, INT_MIN, INT_MIN}, most = {INT_MAX, INT_MAX, INT_MAX};
  for (const unsigned depth : {1, 64, 255}) {
    Map map = *Map::load(ground(0), {.depth = depth});
    ASSERT_FALSE(edit_box(map, least, most, remove));
    EXPECT_EQ(map.floor({}), static_cast<int>(depth) - 1);
    ASSERT_FALSE(edit_box(map, most, least, dig_through));
    EXPECT_EQ(map.save(), words({slab(0, depth, depth - 1, 0)}));
    ASSERT_FALSE(edit_box(map, least, most, remove));
    EXPECT_EQ(map.facts().solid_voxels, 0U);
    ASSERT_FALSE(paint_cell(map, {0, 0, static_cast<int>(depth) - 1}, 7));
    EXPECT_EQ(map.save(), ground(depth - 1));
  }
  Map map = voxlap_map(1, ground(0));
  ASSERT_FALSE(edit_box(map, least, most, remove));
  EXPECT_EQ(map.runs(0, 0), (RunList{255, 256}));
}

TEST(Edit, EveryShapeHeedsTheFloorAndTheLimit) {
  using Edit = std::function<EditProblem(Map&, const Brush&)>;
  for (const Edit& edit : std::initializer_list<Edit>{
           [](Map& map, const Brush& brush) { return edit_sphere(map, {0, 0, 63}, 1, 2, brush); },
           [](Map& map, const Brush& brush) {
             return edit_spans(map, std::array{Span{}}, {0, 0, 63}, brush);
           }}) {
    Map map = *Map::load(ground(63));
    ASSERT_FALSE(edit(map, remove));
    EXPECT_EQ(map.floor({}), 63);
    ASSERT_FALSE(edit(map, dig_through));
    EXPECT_EQ(map.floor({}), 64);
    EXPECT_EQ(verdict(edit(map, {})), "edit.color@0");
    Map full = *Map::load(ground(63), {.most_bytes = 8});
    EXPECT_EQ(verdict(edit(full, remove)), "map.too-large@0");
  }
}

TEST(Edit, AWallAsTallAsTheDeepestMapFitsOneSlab) {
  Map map = *Map::load(repeated(ground(0), 4), {.depth = 255});
  ASSERT_FALSE(edit_box(map, {0, 0, 0}, {0, 0, 254}, dig_through));
  EXPECT_EQ(Map::load(map.save())->column(1, 0)->length(), 1024U);
}

TEST(Edit, RandomSessionsKeepColorsOnExactlyTheExposedCells) {
  std::mt19937 random(1);
  const auto up_to = [&](int most) { return static_cast<int>(random() % (most + 1)); };
  const Bytes odd = words({slab(1, 2, 1, 0), slab(2, 3, 2, 2), 5, slab(1, 6, 5, 6), slab(0, 12, 11, 8)});
  Map map = *Map::load(repeated(odd, 25));
  ASSERT_FALSE(edit_box(map, {0, 0, 0}, {4, 4, 0}, remove));
  for (Color step = 1; step < 300; ++step) {
    const Map before = map;
    const Cell a = {up_to(4), up_to(4), up_to(11)};
    const Cell b = {a.x + up_to(2), a.y + up_to(2), a.z + up_to(3)};
    const bool inserting = up_to(1) == 0;
    const Brush brush{inserting ? EditMode::insert : EditMode::remove, [&](Cell) { return step; },
                      Floor::open};
    ASSERT_FALSE(edit_box(map, a, b, brush));
    const Map reloaded = *Map::load(map.save(), {.depth = 12});
    for_each_cell(map, [&](Cell c) {
      const bool in_box = c.x >= a.x && c.x <= b.x && c.y >= a.y && c.y <= b.y && c.z >= a.z && c.z <= b.z;
      Voxel expected = (in_box ? inserting : before.is_solid(c)) ? Voxel::hidden() : Voxel::air();
      if (map.exposed(c)) expected = before.voxel(c).has_color() ? before.voxel(c) : Voxel::colored(step);
      ASSERT_EQ(reloaded.voxel(c), expected) << "step " << step;
    });
  }
}

TEST(Edit, ALongSessionStaysSmall) {
  Map map = voxlap_map(8, ground(100));
  for (int i = 0; i < 2000; ++i)
    ASSERT_FALSE(edit_sphere(map, {i % 7, i % 5, 100}, 3, 2, i % 2 == 0 ? insert : remove));
  EXPECT_LT(map.memory_bytes(), 20'000U);
}

TEST(Edit, OneThatCannotFinishChangesNothing) {
  // Each rewritten column takes its own length and 8 bytes more.
  const Bytes file = repeated(ground(10), 4);
  Map map = *Map::borrow(file, {.most_bytes = file.size() + 48});
  EXPECT_EQ(verdict(edit_box(map, {0, 0, 10}, {1, 1, 10}, remove)), "map.too-large@0");
  const Brush failing{EditMode::remove, [](Cell cell) { return cell.y == 0 ? 1 : throw std::exception(); }};
  EXPECT_THROW((void)edit_box(map, {0, 0, 10}, {1, 1, 10}, failing), std::exception);
  EXPECT_EQ(map.save(), file);
  EXPECT_EQ(verdict(edit_cell(map, {0, 0, 10}, remove)), "ok");
  EXPECT_EQ(verdict(paint_cell(map, {1, 1, 10}, 1)), "map.too-large@0");
  EXPECT_EQ(map.voxel({1, 1, 10}), Voxel::colored(7));
}

TEST(Edit, ReplacedColumnsMakeRoomNearTheLimit) {
  Map map = *Map::load(repeated(ground(10), 4), {.most_bytes = 32 + 48});
  for (const int x : {0, 1, 0}) ASSERT_FALSE(paint_cell(map, {x, 0, 10}, 1));
  for (Color color = 2; color < 20; ++color) ASSERT_FALSE(paint_cell(map, {0, 0, 10}, color));
  EXPECT_EQ(map.save(), ground(10, 19) + ground(10, 1) + ground(10) + ground(10));
}

TEST(Edit, WhatIsLeftOutOfASpanIsZero) { EXPECT_EQ(std::bit_cast<std::uint32_t>(Span()), 0U); }

}  // namespace
}  // namespace plumbline::vxl
