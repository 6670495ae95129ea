#include "core/vxl/fixtures_test.h"

namespace plumbline::vxl {
namespace {

TEST(AirGap, NeedsOnlyHeaders) {
  const Bytes column = {0, 5, 14, 0};
  for (const int z : {0, 4}) EXPECT_EQ(camera_column_air_gap(column, z), (AirGap{0, 5, 0}));
  for (const int z : {5, 10, 100}) EXPECT_FALSE(camera_column_air_gap(column, z));
}

TEST(AirGap, FindsTheGapBetweenSlabs) {
  const Bytes column = Bytes{6, 10, 14, 0} + Bytes(20) + Bytes{0, 30, 39, 20} + Bytes(40);
  EXPECT_EQ(camera_column_air_gap(column, 5), (AirGap{0, 10, 0}));
  for (const int z : {20, 25, 29}) EXPECT_EQ(camera_column_air_gap(column, z), (AirGap{20, 30, 24}));
  for (const int z : {10, 12, 19, 30, 35, 1000}) EXPECT_FALSE(camera_column_air_gap(column, z));
}

TEST(AirGap, GivesNothingForAChainItCannotFollow) {
  EXPECT_FALSE(camera_column_air_gap(Bytes{}, 0));
  EXPECT_FALSE(camera_column_air_gap(Bytes{1, 2, 3}, 0));
  EXPECT_FALSE(camera_column_air_gap(Bytes{99, 10, 14, 0}, 100));
}

TEST(AirGap, StopsAtTheLastSlab) { EXPECT_FALSE(camera_column_air_gap(ground(5) + ground(50), 20)); }

TEST(AirGap, SkyGapStartsAtZeroWhateverByteThreeSays) {
  const Bytes bytes = words({slab(0, 0, 0, 9), 1});
  EXPECT_EQ(camera_column_air_gap(bytes, -1), (AirGap{0, 0, 0}));
  EXPECT_EQ(validate_column(bytes)->air_gap(-1), (AirGap{0, 0, 0}));
}

TEST(Validator, NamesEachRuleJustPastItsEdge) {
  const std::vector<std::pair<Bytes, std::string>> cases = {
      {{}, "slab.truncated@0"},
      {{0, 5, 4}, "slab.truncated@0"},
      {{0, 5, 4, 0}, "ok"},
      {{0, 5, 3, 0}, "slab.floor-range@0"},
      {{0, 5, 5, 0, 1, 2, 3}, "slab.truncated@0"},
      {words({slab(3, 5, 5, 0), 1}), "slab.truncated@0"},
      {words({slab(2, 5, 5, 0), 1}), "slab.truncated@8"},
      {words({slab(2, 5, 6, 0), 1, slab(0, 9, 8, 8)}), "slab.size@0"},
      {words({slab(3, 5, 6, 0), 1, 2, slab(0, 9, 8, 6)}), "slab.overlap@12"},
      {words({slab(3, 5, 5, 0), 1, 2, slab(0, 9, 8, 6)}), "slab.overlap@12"},
      {words({slab(3, 5, 6, 0), 1, 2, slab(0, 9, 8, 7)}), "ok"},
      {words({slab(3, 5, 6, 0), 1, 2, slab(0, 9, 8, 9)}), "ok"},
      {words({slab(3, 5, 6, 0), 1, 2, slab(0, 9, 8, 10)}), "slab.gap@12"},
      {words({slab(1, 5, 4, 0), slab(0, 9, 8, 5)}), "ok"},
      {words({slab(0, 5, 4, 200)}), "ok"},
      {words({slab(0, 0, 255, 0)}) + Bytes(1024), "ok"},
  };
  for (const auto& [bytes, expected] : cases) {
    EXPECT_EQ(verdict(validate_column(bytes)), expected) << testing::PrintToString(bytes);
  }
}

TEST(Validator, KeepsColorsAboveTheDepth) {
  EXPECT_EQ(verdict(validate_column(ground(63), 64)), "ok");
  EXPECT_EQ(verdict(validate_column(Bytes{0, 64, 63, 0}, 64)), "ok");
  EXPECT_EQ(validate_column(ground(64), 64).error(),
            (Problem{"slab.depth", 0, "the slab reaches below a depth of 64"}));
}

TEST(Column, ReadsEveryCell) {
  const Bytes bytes = cave() + ground(1);
  const Column column = *validate_column(bytes);
  const Stack stack = column.stack();
  for (int z = -2; z < 260; ++z) {
    const bool solid = (z >= 10 && z < 20) || z >= 30;
    const bool colored = z == 10 || z == 11 || z == 15 || z == 19 || z == 30;
    const Voxel voxel = colored ? Voxel::colored(z) : solid ? Voxel::hidden() : Voxel::air();
    EXPECT_EQ(column.voxel(z), voxel) << z;
    EXPECT_EQ(column.is_solid(z), solid) << z;
    EXPECT_EQ(column.floor(z), solid ? z : z < 10 ? 10 : 30) << z;
    EXPECT_EQ(column.air_gap(z), camera_column_air_gap(bytes, z)) << z;
    EXPECT_EQ(z >= 0 && z < 256 ? stack[z] : voxel, voxel) << z;
  }
  EXPECT_EQ(column.color_offset(15), 12U);
  EXPECT_EQ(column.color_offset(14), std::nullopt);
  EXPECT_EQ(column.length(), 32U);
  EXPECT_EQ(column.bytes().size(), 32U);
  EXPECT_EQ(column.runs(), (RunList{10, 20, 30, 256}));
}

TEST(Column, TakesAnyInteger) {
  const Bytes bytes = cave();
  const Column column = *validate_column(bytes);
  EXPECT_EQ(column.voxel(INT_MIN), Voxel::air());
  EXPECT_EQ(column.voxel(INT_MAX), Voxel::hidden());
  EXPECT_EQ(column.floor(INT_MAX), INT_MAX);
  EXPECT_TRUE(column.any_solid(INT_MIN, INT_MAX));
  EXPECT_FALSE(column.any_air(INT_MAX, INT_MIN));
}

TEST(Column, ReadsLongStretchesOfColor) {
  std::vector<std::uint32_t> values = {slab(0, 0, 255, 0)};
  for (std::uint32_t z = 0; z < 256; ++z) values.push_back(1000 + z);
  const Bytes bytes = words(values);
  const Stack stack = validate_column(bytes)->stack();
  for (int z = 0; z < 256; ++z) EXPECT_EQ(stack[z], Voxel::colored(1000 + z));
}

TEST(Column, RangeQueriesKeepTheirQuirks) {
  struct Case {
    int from, to;
    bool solid, air;
  };
  const Bytes bytes = cave();
  const Column column = *validate_column(bytes);
  for (const auto [from, to, solid, air] :
       std::initializer_list<Case>{{0, 10, false, true},
                                   {9, 11, true, true},
                                   {10, 16, true, false},
                                   {16, 20, true, false},
                                   {19, 21, true, true},
                                   {20, 30, false, true},
                                   {29, 31, true, true},
                                   {30, 999, true, false},
                                   {15, 17, true, true},  // seam-counts-as-air
                                   {13, 12, true, false},
                                   {25, 25, false, true},  // empty-range-can-hit
                                   {5, -5, false, true},
                                   {25, 20, false, false}}) {
    EXPECT_EQ(column.any_solid(from, to), solid) << from << ' ' << to;
    EXPECT_EQ(column.any_air(from, to), air) << from << ' ' << to;
  }
}

TEST(Column, ASlabWithNoCellsIsNotSolid) {
  const Bytes bytes = words({slab(1, 5, 4, 0), slab(1, 7, 6, 5), slab(2, 8, 8, 7), 1, slab(0, 20, 20, 9), 2});
  const Column column = *validate_column(bytes);
  EXPECT_EQ(column.floor(0), 8);
  EXPECT_FALSE(column.is_solid(5));
  EXPECT_FALSE(column.any_solid(0, 8));
  EXPECT_EQ(column.runs(), (RunList{8, 9, 20, 256}));
}

TEST(Voxel, StackWordsCollideWithTwoColors) {
  EXPECT_EQ(stack_word(Voxel::air()), -1);
  EXPECT_EQ(stack_word(Voxel::hidden()), -2);
  EXPECT_EQ(stack_word(Voxel::colored(0)), 0);
  EXPECT_EQ(stack_word(Voxel::colored(0xffffffff)), -1);
}

TEST(Column, WhatIsLeftOutOfItsValuesIsZero) {
  EXPECT_EQ(Cell(), (Cell{0, 0, 0}));
  EXPECT_EQ(AirGap(), (AirGap{0, 0, 0}));
  EXPECT_EQ(Voxel::hidden().color, 0U);
}

}  // namespace
}  // namespace plumbline::vxl
