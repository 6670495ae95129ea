#include "core/vxl/reduce.h"

#include "core/vxl/fixtures_test.h"

namespace plumbline::vxl {
namespace {

TEST(Reduce, LevelZeroIsTheMap) {
  const Map map = *Map::load(ground(1) + cave() + ground(3, 9) + ground(63));
  const ReducedCopy copy = *reduce(map, 0);
  for (int i = 0; i < 16; ++i) {
    for (int z = -1; z < 66; ++z) {
      const Cell cell = {i % 4 - 1, i / 4 - 1, z};
      EXPECT_EQ(copy.voxel(cell), z < 0 ? Voxel::air() : map.voxel(cell));
    }
  }
}

TEST(Reduce, ABlockIsColoredOrSolidIfAnyOfItIs) {
  const Bytes thin = words({slab(1, 1, 0, 0), slab(2, 5, 5, 3), 40, slab(0, 255, 254, 6)});
  const ReducedCopy copy = *reduce(*Map::load(voxlap_header(2, 2) + repeated(ground(200), 3) + thin), 1);
  EXPECT_EQ(copy.side(), 1);
  EXPECT_EQ(copy.depth(), 128);
  const std::vector<std::pair<int, Voxel>> expected = {
      {0, Voxel::hidden()}, {1, Voxel::hidden()},     {2, Voxel::colored(40)}, {3, Voxel::air()},
      {99, Voxel::air()},   {100, Voxel::colored(7)}, {101, Voxel::hidden()},  {127, Voxel::hidden()}};
  for (const auto& [z, voxel] : expected) EXPECT_EQ(copy.voxel({0, 0, z}), voxel) << z;
}

TEST(Reduce, AveragesEachByteInFixedPoint) {
  const auto average = [](const Bytes& file) { return reduce(*Map::load(file), 1)->voxel({0, 0, 1}).color; };
  const Bytes other = ground(50);
  EXPECT_EQ(average(ground(2, 0xff800100) + repeated(other, 3)), 0xff800100);
  EXPECT_EQ(average(ground(2, 0xff020100) + ground(3, 0xff040201) + other + other), 0xff030100);
  EXPECT_EQ(average(ground(2, 0xff000102) + other + ground(3, 0xff000100) + ground(3, 0xff030100)),
            0xff010100);
  EXPECT_EQ(average(repeated(words({slab(0, 2, 3, 0), 0xff000001, 0xff100000}), 4)), 0xff080000);
}

TEST(Reduce, EachLevelAveragesTheOneBefore) {
  Bytes file = ground(0, 100) + repeated(ground(50), 9);
  file = file + ground(3, 10) + ground(3, 10) + repeated(ground(50), 2) + ground(3, 10) + ground(3, 10);
  const Map map = *Map::load(file);
  EXPECT_EQ(reduce(map, 1)->voxel({1, 1, 1}), Voxel::colored(10));
  EXPECT_EQ(reduce(map, 2)->voxel({0, 0, 0}), Voxel::colored(55));
}

TEST(Reduce, PadsOddSizesWithAir) {
  const Map map = *Map::load(repeated(words({slab(0, 5, 4, 0)}), 8) + ground(4));
  const ReducedCopy copy = *reduce(map, 1);
  EXPECT_EQ(copy.side(), 2);
  EXPECT_EQ(copy.depth(), 3);
  EXPECT_EQ(copy.voxel({0, 0, 2}), Voxel::air());
  EXPECT_EQ(copy.voxel({1, 1, 2}), Voxel::colored(7));
  EXPECT_EQ(reduce(map, 8)->voxel({0, 0, 0}), Voxel::colored(7));
  EXPECT_EQ(verdict(reduce(map, 9)), "reduce.level@0");
  EXPECT_EQ(verdict(reduce(map, -1)), "reduce.level@0");
}

TEST(Reduce, EachColumnOfABlockCounts) {
  for (int place = 0; place < 4; ++place) {
    const Bytes file = repeated(ground(50), place) + ground(2, 9) + repeated(ground(50), 3 - place);
    const ReducedCopy copy = *reduce(*Map::load(file), 1);
    EXPECT_EQ(copy.voxel({0, 0, 1}), Voxel::colored(9));
    EXPECT_EQ(copy.voxel({0, 0, 2}), Voxel::hidden());
  }
}

TEST(Reduce, ACopyOfNothingHasNoCells) {
  EXPECT_EQ(ReducedCopy().side(), 0);
  EXPECT_EQ(ReducedCopy().depth(), 0);
}

}  // namespace
}  // namespace plumbline::vxl
