#include "core/vxl/fixtures_test.h"

namespace plumbline::vxl {
namespace {

TEST(ZSet, KnowsBothEndsOfEveryRangeAcrossItsWords) {
  const std::array edges = {0, 1, 62, 63, 64, 65, 127, 128, 129, 191, 192, 193, 255, 256};
  for (const int from : edges) {
    for (const int to : edges) {
      const ZSet set = ZSet::range(from, to);
      ASSERT_EQ(set.size(), std::max(to - from, 0));
      if (to <= from) continue;
      EXPECT_EQ(set.next_in(0), from);
      EXPECT_EQ(set.next_out(from), to);
      EXPECT_EQ(set.next_in(to), 256);
      EXPECT_EQ(set.tops(), ZSet::range(from, from + 1));
      EXPECT_EQ(set.bottoms(), to == 256 ? ZSet() : ZSet::range(to - 1, to));
      int expected = from;
      set.for_each([&](int z) { EXPECT_TRUE(z == expected++ && set.contains(z)); });
      EXPECT_EQ(expected, to);
    }
  }
}

TEST(Runs, InsertMergesWhatItTouches) {
  const RunList runs = {10, 20, 30, 256};
  EXPECT_EQ(*insert_run(runs, 20, 30), (RunList{10, 256}));
  EXPECT_EQ(*insert_run(runs, 21, 29), (RunList{10, 20, 21, 29, 30, 256}));
  EXPECT_EQ(*insert_run(runs, 0, 10), (RunList{0, 20, 30, 256}));
  EXPECT_EQ(*insert_run(runs, 25, 25), runs);
  EXPECT_EQ(*insert_run(runs, 28, 22), runs);
  EXPECT_EQ(*insert_run(runs, INT_MIN, INT_MAX), (RunList{0, 256}));
}

TEST(Runs, RemoveSparesTheLowestCell) {
  const RunList runs = {10, 20, 30, 256};
  EXPECT_EQ(*remove_run(runs, 11, 19), (RunList{10, 11, 19, 20, 30, 256}));
  EXPECT_EQ(*remove_run(runs, 10, 20), (RunList{30, 256}));
  EXPECT_EQ(*remove_run(runs, 15, 12), runs);
  EXPECT_EQ(*remove_run(runs, INT_MIN, INT_MAX), (RunList{255, 256}));
}

TEST(Runs, RefusesWhatIsNotARunList) {
  for (const RunList& runs : {RunList{}, {256}, {0, 5, 256}, {0, 255}, {0, 257}}) {
    EXPECT_EQ(verdict(insert_run(runs, 0, 1)), "runs.shape@0");
  }
  EXPECT_EQ(verdict(remove_run({-1, 256}, 0, 1)), "runs.order@0");
  EXPECT_EQ(verdict(remove_run({0, 5, 5, 256}, 0, 1)), "runs.order@2");
  EXPECT_EQ(verdict(remove_run({256, 256}, 0, 1)), "runs.order@1");
  EXPECT_EQ(verdict(remove_run({0, 256}, 0, 1)), "ok");
}

}  // namespace
}  // namespace plumbline::vxl
