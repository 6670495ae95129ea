// The parts around the checks: shrinking large maps, users' files, pictures, and the reference's bounds.
#include <gtest/gtest.h>

#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/checks/vxl/picture.h"
#include "props/checks/vxl/values.h"
#include "props/io/resources.h"
#include "props/json/text.h"

namespace plumbline::vxl {
namespace {

// Reports a hole wherever it should report a voxel at z = 5.
Adapter holed_library() {
  Adapter adapter("holed");
  adapter.claims.profiles = {"aos"};
  adapter.declare("map_size", object({{"width", 512}, {"height", 512}, {"depth", 64}}));
  return adapter.on("map.voxels", [](const Value& args) {
    Array voxels = operation_named("map.voxels").reference(args).value.array();
    for (std::size_t i = 0; i < voxels.size(); ++i) {
      if (args["cells"][i][2] == 5) voxels[i] = "air";
    }
    return voxels;
  });
}

TEST(LargeMaps, ShrinkToAFewColumnsInAFewTries) {
  const Check& check = check_named("map.voxels/as-loaded");
  const Adapter library = holed_library();
  Tape tape = Tape::from_seed(1);
  Case smallest = check.generate(tape, library.claims);
  ASSERT_TRUE(run_case(check, smallest, library).failed());
  EXPECT_GT(smallest.calls[0].args["cells"].array().size(), 10000U);

  int tries = 0;
  check.reduce(Case(smallest), [&](const Case& candidate) {
    const Verdict verdict = run_case(check, candidate, library);
    tries += verdict.outcome == Verdict::Outcome::excluded ? 0 : 1;
    if (verdict.failed()) smallest = candidate;
    return verdict.failed();
  });
  RecordProperty("tries", tries);
  EXPECT_LE(tries, 30);
  EXPECT_EQ(smallest.calls[0].args["cells"].array().size(), 1U);
  const model::VoxelMap map = *model_of(smallest.calls[0].args);
  int shaped = 0;
  model::for_each_place(512, [&](model::Place place) {
    shaped += text_of(map.stored_bytes(place)) != text_of(map.stored_bytes({300, 301})) ? 1 : 0;
  });
  EXPECT_LE(shaped, 5);
}

TEST(UserFiles, AMapBecomesCasesAndOtherFilesDoNot) {
  const Adapter core = core_adapter();
  const ByteView caves = resource_named("corpus/recorded/worlds/caves16.vxl");
  int checks = 0;
  for (const Check& check : domain_of(check_named("map.voxels/as-loaded")).checks) {
    if (!check.from_file) continue;
    ++checks;
    EXPECT_TRUE(check.from_file(Bytes(caves.begin(), caves.end() - 1), core.claims).empty()) << check.id;
    const std::vector<Case> made = check.from_file(Bytes(caves.begin(), caves.end()), core.claims);
    ASSERT_EQ(made.size(), 1U) << check.id;
    EXPECT_EQ(run_case(check, made[0], core).outcome, Verdict::Outcome::passed) << check.id;
  }
  EXPECT_GE(checks, 10);
}

TEST(ReducedCopies, OneWithoutColorsFails) {
  Adapter colorless("colorless");
  colorless.on("map.mip", [](const Value& args) {
    return array_of(operation_named("map.mip").reference(args).value.array(),
                    [](const Value& voxel) { return voxel == "air" ? "air" : "hidden"; });
  });
  const Check& check = check_named("map.mip/color-is-the-mean");
  int failures = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Tape tape = Tape::from_seed(seed);
    failures += run_case(check, check.generate(tape, colorless.claims), colorless).failed() ? 1 : 0;
  }
  EXPECT_GT(failures, 0);
}

TEST(Picture, ShowsSlabsAndGaps) {
  const Bytes column = *from_hex(
      "030a0a00"
      "01020304"
      "05060708"
      "001e1d14");
  EXPECT_EQ(draw_column(column, 64, 25),
            "   z 0..9     |    | air gap\n"
            "              +----+ slab at byte 0: next 3, z1 10, z1c 10, z0 0\n"
            "   z 10       |####| floor 01020304\n"
            "   z 11..18   |::::| hidden\n"
            "   z 19       |####| ceiling 05060708\n"
            "-> z 20..29   |    | air gap\n"
            "              +----+ slab at byte 12: next 0, z1 30, z1c 29, z0 20\n"
            "   z 30..63   |::::| hidden\n");
  EXPECT_TRUE(draw_column(ByteView(column).first(9)).ends_with("the bytes end inside a column.\n"));
}

TEST(Reference, RefusesUnboundedWork) {
  const Adapter core = core_adapter();
  const ByteView flat = resource_named("corpus/recorded/worlds/flat16.vxl");
  const Value args = object({{"map", map_value(Bytes(flat.begin(), flat.end()), {16})}});
  const Value ray = parse_json(R"({"from": [1, 1, -1000000000], "direction": [0, 0, 1]})");
  EXPECT_EQ(core.answer({"map.hitscan", args.with("rays", array({ray}))}).kind, Reply::Kind::error);
  const Value box = edit_value({.op = model::MapEdit::Op::setrect, .opposite = {15, 15, 0}});
  EXPECT_EQ(core.answer({"map.rewrite", args.with("edits", Array(70000, box))}).kind, Reply::Kind::error);
}

}  // namespace
}  // namespace plumbline::vxl
