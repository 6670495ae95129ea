#include "core/vxl/compile.h"

#include "core/vxl/fixtures_test.h"

namespace plumbline::vxl {
namespace {

const RunList buried = {0, 256};

Color color_by_z(Cell cell) { return cell.z; }

Sides beside(const RunList& side) { return {side, buried, buried, buried}; }

Stack hidden_stack(const RunList& runs) {
  Stack stack;
  (*cells_of(runs)).for_each([&](int z) { stack[z] = Voxel::hidden(); });
  return stack;
}

Result<Bytes> from_runs(const RunList& runs, const Sides& sides, const Bytes& old = {0, 9, 8, 0}) {
  return compile_runs(*validate_column(old), runs, sides, 0, 0, color_by_z);
}

Result<Bytes> from_stack(const RunList& runs, const Sides& sides) {
  return compile_stack(hidden_stack(runs), sides, 0, 0, color_by_z);
}

TEST(Compilers, AgreeOnTheseColumns) {
  struct Case {
    RunList runs, side;
    std::vector<std::uint32_t> expected;
  };
  const std::vector<Case> cases = {
      {{0, 256}, buried, {slab(0, 0, 0, 0), 0}},
      {{255, 256}, buried, {slab(0, 255, 255, 0), 255}},
      {{5, 256}, {8, 256}, {slab(0, 5, 7, 0), 5, 6, 7}},
      {{5, 9, 20, 256}, buried, {slab(3, 5, 5, 0), 5, 8, slab(0, 20, 20, 9), 20}},
      {{5, 7, 20, 256}, buried, {slab(3, 5, 6, 0), 5, 6, slab(0, 20, 20, 7), 20}},
      {{0, 1, 2, 3, 4, 256}, buried, {slab(2, 0, 0, 0), 0, slab(2, 2, 2, 1), 2, slab(0, 4, 4, 3), 4}},
      {{0, 1, 5, 7, 9, 256},
       {0, 6, 7, 256},
       {slab(2, 0, 0, 0), 0, slab(3, 5, 6, 1), 5, 6, slab(0, 9, 9, 7), 9}},
      {{5, 256}, {0, 10, 12, 256}, {slab(4, 5, 5, 0), 5, 10, 11, slab(0, 12, 11, 12)}},
      {{5, 12, 20, 256}, {0, 10, 12, 256}, {slab(4, 5, 5, 0), 5, 10, 11, slab(0, 20, 20, 12), 20}},
      {{0, 256}, {0, 254, 255, 256}, {slab(3, 0, 0, 0), 0, 254, slab(0, 255, 254, 255)}},
      {{0, 1, 254, 256}, buried, {slab(2, 0, 0, 0), 0, slab(0, 254, 254, 1), 254}},
  };
  for (const auto& [runs, side, expected] : cases) {
    EXPECT_EQ(*from_runs(runs, beside(side)), words(expected)) << testing::PrintToString(runs);
    EXPECT_EQ(*from_stack(runs, beside(side)), words(expected)) << testing::PrintToString(runs);
  }
}

TEST(Compilers, LookAtEachSide) {
  for (int i = 0; i < 4; ++i) {
    Sides sides = beside(buried);
    sides[i] = {7, 256};
    EXPECT_EQ(*from_runs({5, 256}, sides), words({slab(0, 5, 6, 0), 5, 6}));
  }
}

TEST(Compilers, DifferOnALowestCellThatNoSideExposes) {
  const RunList runs = {0, 1, 5, 7, 9, 256};
  EXPECT_EQ(*from_runs(runs, beside(buried)),
            words({slab(2, 0, 0, 0), 0, slab(3, 5, 5, 1), 5, 6, slab(0, 9, 9, 7), 9}));
  EXPECT_EQ(*from_stack(runs, beside(buried)),
            words({slab(2, 0, 0, 0), 0, slab(3, 5, 6, 1), 5, 6, slab(0, 9, 9, 7), 9}));

  const RunList longer = {0, 1, 5, 10, 20, 256};
  const Sides sides = beside({0, 8, 9, 256});
  EXPECT_EQ(*from_runs(longer, sides), words({slab(2, 0, 0, 0), 0, slab(3, 5, 5, 1), 5, 8, slab(2, 9, 8, 9),
                                              9, slab(0, 20, 20, 10), 20}));
  EXPECT_EQ(*from_stack(longer, sides), words({slab(2, 0, 0, 0), 0, slab(3, 5, 5, 1), 5, 8, slab(2, 9, 9, 9),
                                               9, slab(0, 20, 20, 10), 20}));
}

TEST(Compilers, DifferOnAnExposedStretchJustUnderTheTop) {
  const Sides sides = beside({0, 6, 7, 256});
  EXPECT_EQ(*from_runs({5, 256}, sides), words({slab(0, 5, 6, 0), 5, 6}));
  EXPECT_EQ(*from_stack({5, 256}, sides), words({slab(3, 5, 6, 0), 5, 6, slab(0, 7, 6, 7)}));
}

TEST(Compilers, KeepOldColorsOnlyWhereTheyAreNeeded) {
  const Bytes old = words({slab(0, 5, 7, 0), 105, 106, 107});
  const Sides sides = beside({7, 256});
  const Bytes expected = words({slab(0, 4, 6, 0), 0x80030204, 105, 106});
  EXPECT_EQ(*compile_runs(*validate_column(old), {4, 256}, sides, 3, 2, color_by_place), expected);
  Stack stack = validate_column(old)->stack();
  stack[4] = Voxel::hidden();
  EXPECT_EQ(*compile_stack(stack, sides, 3, 2, color_by_place), expected);
}

TEST(Compilers, NeverOverflowTheSizeOfASlab) {
  const Bytes longest = *from_stack(buried, beside({0, 1, 254, 256}));
  EXPECT_EQ(longest[0], 255);
  EXPECT_EQ(validate_column(longest)->length(), 1024U);

  const Bytes without_seam = *from_stack(buried, beside({0, 1, 255, 256}));
  EXPECT_EQ(without_seam, *from_runs(buried, beside({0, 1, 255, 256})));
  EXPECT_EQ(load<std::uint32_t>(without_seam, 0), slab(0, 0, 254, 0));

  // With fewer colors above it, the seam stays.
  const Bytes split = *from_stack({0, 3, 4, 256}, beside({0, 1, 3, 5, 255, 256}));
  EXPECT_EQ(load<std::uint32_t>(split, split.size() - 4), slab(0, 255, 254, 255));
}

TEST(Compilers, HaveRoomForTheLongestColumn) {
  RunList runs, side = {0};
  for (int top = 0; top < 256; top += 4) {
    runs.insert(runs.end(), {top, top + 3});
    side.insert(side.end(), {top + 1, top + 2});
  }
  runs.back() = 256;
  side.push_back(256);
  const Bytes bytes = *from_stack(runs, beside(side));
  EXPECT_EQ(validate_column(bytes)->runs(), runs);
  EXPECT_EQ(bytes.size(), 1276U);
}

TEST(Compilers, RefuseBadArguments) {
  EXPECT_EQ(verdict(from_runs({}, beside(buried))), "runs.shape@0");
  EXPECT_EQ(verdict(from_runs(buried, beside({}))), "runs.shape@0");
  EXPECT_EQ(verdict(from_stack(buried, beside({}))), "runs.shape@0");
  EXPECT_EQ(verdict(compile_stack({}, beside(buried), 0, 0, color_by_z)), "stack.floor@255");
}

TEST(Compilers, ASiteIsAtTheOriginUnlessStated) {
  EXPECT_EQ((Cell{ColumnSite().x, ColumnSite().y, ColumnSite().depth}), (Cell{0, 0, 256}));
}

}  // namespace
}  // namespace plumbline::vxl
