// Sequences of edits, with saves and reloads between them, on the core's map and on the dense model.
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include "props/checks/vxl/reference.h"
#include "props/checks/vxl/values.h"
#include "props/generate/vxl/edits.h"
#include "props/json/text.h"
#include "props/model/vxl/differences.h"

namespace plumbline::vxl {
namespace {

using model::VoxelMap;
using Command = rc::state::Command<VoxelMap, Map>;

// A Voxlap map's floor is fixed, and a headerless one's is left open here, so that both are tried.
bool is_open(const VoxelMap& map) { return !map.form().has_header; }

void assert_same(const VoxelMap& expected, const Map& map) {
  const auto saved = VoxelMap::decode(map.save(), expected.side(), expected.depth());
  RC_ASSERT(static_cast<bool>(saved));
  model::for_each_difference(expected, *saved, [&](const model::VoxelDifference& difference) {
    RC_ASSERT(difference.a.is_solid() == difference.b.is_solid());
    RC_ASSERT(!difference.a.has_color() || !expected.is_exposed(difference.cell));
    return true;
  });
  model::for_each_place(expected.side(), [&](model::Place place) {
    RC_ASSERT(saved->bare_cells(place).empty());
    RC_ASSERT(map.stack(place.x, place.y) == saved->column(place));
  });
}

struct Edit : Command {
  explicit Edit(const VoxelMap& map) {
    const auto entropy =
        *rc::gen::container<Bytes>(64, rc::gen::resize(100, rc::gen::arbitrary<std::uint8_t>()));
    Tape tape = Tape::from_bytes(entropy);
    const generate::EditLimits limits{.reaches_outside = tape.chance(20), .digs_bottom = true};
    edit = generate::map_edit(tape, map, {0, 0, map.depth() - 1}, limits).value_or(model::MapEdit{});
  }

  void apply(VoxelMap& map) const override {
    model::apply(map, edit, is_open(map) ? model::Bottom::open : model::Bottom::fixed);
  }
  void run(const VoxelMap& before, Map& map) const override {
    RC_ASSERT(!apply_edit(map, edit, is_open(before) ? Floor::open : Floor::fixed).has_value());
    assert_same(nextState(before), map);
  }
  void show(std::ostream& out) const override { out << edit_value(edit); }

  model::MapEdit edit;
};

struct SaveAndReload : Command {
  void run(const VoxelMap& before, Map& map) const override {
    map = *Map::load(map.save(), {.depth = before.depth()});
    assert_same(before, map);
  }
};

TEST(EditSequences, AgreeWithTheDenseModelAcrossSavesAndReloads) {
  EXPECT_TRUE(rc::check([] {
    const auto seed = *rc::gen::arbitrary<std::uint64_t>();
    Tape tape = Tape::from_seed(seed);
    const VoxelMap start = generate::terrain(tape).map;
    Map map = *Map::load(start.encode(), {.depth = start.depth()});
    const auto commands = *rc::gen::scale(
        0.2, rc::state::gen::commands(start,
                                      rc::state::gen::execOneOfWithArgs<Edit, Edit, Edit, SaveAndReload>()));
    rc::state::runAll(commands, start, map);
  }));
}

}  // namespace
}  // namespace plumbline::vxl
