// Counts that the generators reach what they aim at, and that the naive codec reads back what it writes.
#include <gtest/gtest.h>

#include <map>

#include "core/vxl/map.h"
#include "props/generate/vxl/damage.h"
#include "props/generate/vxl/edits.h"

namespace plumbline::generate {
namespace {

using model::Place;
using model::VoxelMap;

constexpr int seeds = 1000;
constexpr Oddities all_oddities{true, true, true, true, true};

// Counts the seeds on which each thing was seen.
class Tally {
 public:
  void see(std::string_view thing, bool is_seen, int seed) {
    auto& seen = seeds_[std::string(thing)];
    if (is_seen) seen.insert(seed);
  }
  void expect_each_on(std::size_t least, std::size_t things) const {
    EXPECT_EQ(seeds_.size(), things);
    for (const auto& [thing, seen] : seeds_) EXPECT_GE(seen.size(), least) << thing;
  }

 private:
  std::map<std::string, std::set<int>> seeds_;
};

void see_column(Tally& tally, ByteView bytes, int seed) {
  for (const model::RawSlab& slab : model::follow_slabs(bytes)) {
    const bool is_seam = slab.offset > 0 && slab.z0 == slab.z1;
    tally.see("seam", is_seam, seed);
    tally.see("seam with floor colors", is_seam && slab.floor_colors() > 0, seed);
    tally.see("last slab without colors", slab.next == 0 && slab.colors() == 0, seed);
    tally.see("header-only inner slab", slab.next == 1, seed);
    tally.see("ceiling colors", slab.colors() > slab.floor_colors(), seed);
    tally.see("solid at z = 0", slab.z1 == 0, seed);
    tally.see("next above 127", slab.next > 127, seed);
    if (slab.colors() == 0) continue;
    const auto color = *load<vxl::Color>(bytes, slab.offset + 4);
    tally.see("black", color << 8 == 0, seed);
    tally.see("shade 0", color >> 24 == 0, seed);
  }
}

TEST(VxlGenerators, ColumnsReachTheEdgesAndSurviveTheCodec) {
  Tally tally;
  for (int seed = 0; seed < 3 * seeds; ++seed) {
    Tape tape = Tape::from_seed(seed);
    const vxl::Stack stack = colored_stack(tape, run_list(tape), all_oddities);
    const Bytes bytes =
        model::encode_column(stack, vxl::full_depth, {cutting(tape, all_oddities).pick, seed % 4 == 0});
    ASSERT_TRUE(model::decode_column(bytes) == stack) << seed;
    see_column(tally, bytes, seed);
    tally.see("over 50 slabs", model::follow_slabs(bytes).size() > 50, seed);
  }
  tally.expect_each_on(5, 10);
}

TEST(VxlGenerators, MapsReachTheEdgesAndAreValid) {
  Tally tally;
  for (int seed = 0; seed < seeds; ++seed) {
    Tape tape = Tape::from_seed(seed);
    Oddities oddities = all_oddities;
    oddities.sizes = seed % 8 == 0;
    const VoxelMap made = terrain(tape, {}, oddities).map;
    const Bytes file = map_file(tape, made, oddities);
    ASSERT_TRUE(vxl::Map::borrow(file, {.depth = made.depth()})) << seed;
    const VoxelMap map = *VoxelMap::decode(file, made.side(), made.depth());
    model::for_each_place(map.side(), [&](Place place) {
      EXPECT_TRUE(map.column(place) == made.column(place)) << seed;
      see_column(tally, map.stored_bytes(place), seed);
      tally.see("all-air column", model::runs_in(map.column(place))[0] == map.depth(), seed);
      tally.see("exposed without a color", !map.bare_cells(place).empty(), seed);
    });
    tally.see("odd side", map.side() % 2 == 1 && map.side() > 1, seed);
    for (const int depth : {64, 240, 256})
      tally.see(std::to_string(depth) + " deep", map.depth() == depth, seed);
    tally.see("another depth", map.depth() % 16 != 0, seed);
  }
  tally.expect_each_on(5, 16);
}

TEST(VxlGenerators, EditsReachRunBoundariesBordersAndTheBottom) {
  Tally tally;
  for (int seed = 0; seed < seeds; ++seed) {
    Tape tape = Tape::from_seed(seed);
    const VoxelMap map = terrain(tape).map;
    const auto edit =
        map_edit(tape, map, {0, 0, 0}, {.reaches_outside = seed % 4 == 0, .digs_bottom = seed % 2 == 0});
    if (!edit) continue;
    ASSERT_TRUE(seed % 2 == 0 || !model::removes_from_bottom(*edit, map.form()));
    tally.see("bottom layer", model::removes_from_bottom(*edit, map.form()), seed);
    tally.see("outside", model::reaches_outside(*edit, map.form()), seed);
    tally.see("sphere of several cells", edit->radius > 1, seed);
    for (const auto [place, from, to] : model::strokes_of(*edit, map.form())) {
      const std::vector<int> runs = model::runs_in(map.column(place));
      const auto at = std::ranges::find(runs, from);
      const bool is_exact = at < runs.end() - 1 && at[1] == to;
      tally.see("exactly a gap", is_exact && (at - runs.begin()) % 2 == 1, seed);
      tally.see("exactly a run", is_exact && (at - runs.begin()) % 2 == 0, seed);
      tally.see("last column", map.side() > 2 && place.x == map.side() - 1, seed);
    }
  }
  tally.expect_each_on(5, 6);
}

TEST(VxlGenerators, EveryKindOfDamageIsMadeAndWhatMustBeRefusedIsInvalid) {
  Tally tally;
  for (int seed = 0; seed < seeds; ++seed) {
    Tape tape = Tape::from_seed(seed);
    const VoxelMap map = terrain(tape).map;
    const Bytes file = map_file(tape, map);
    const SlabDamage damage = damage_map(tape, file);
    ASSERT_NE(damage.bytes, file);
    tally.see(damage.kind, true, seed);
    if (damage.duty != SlabDamage::Duty::must_refuse) continue;
    ASSERT_FALSE(VoxelMap::decode(damage.bytes, map.side(), map.depth())) << seed;
  }
  tally.expect_each_on(3, 11);
}

}  // namespace
}  // namespace plumbline::generate
