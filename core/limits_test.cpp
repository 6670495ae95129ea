// Other tests stand on both sides of each limit, wherever it is. This one says where the manual puts it.
#include "core/limits.h"

#include <gtest/gtest.h>

#include "core/result.h"

namespace plumbline {
namespace {

TEST(Limits, AreThoseOfTheManual) {
  EXPECT_EQ(limits::file_bytes, 2'147'483'648);
  EXPECT_EQ(limits::map_side, 8192);
  EXPECT_EQ(limits::sphere_radius, 1'048'576);
  EXPECT_EQ(limits::ray_coordinate, 1'073'741'824);
  EXPECT_EQ(limits::gff_depth, 256);
  EXPECT_EQ(limits::gff_spare_items, 16384);
  EXPECT_EQ(limits::expansion, 16);
  EXPECT_EQ(limits::gff_spare_bytes, 16'777'216);
  EXPECT_EQ(limits::container_spare_bytes, 1'048'576);
  EXPECT_EQ(limits::container_depth, 8);
}

TEST(Problem, WithoutAPlaceIsAtTheStart) { EXPECT_EQ(Problem{"rule"}.offset, 0); }

}  // namespace
}  // namespace plumbline
