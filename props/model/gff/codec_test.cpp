// The naive codec against itself, against the core, and against other people's files.
#include <gtest/gtest.h>

#include "props/generate/gff/damage.h"
#include "props/generate/gff/trees.h"
#include "props/testing/real_files.h"

namespace plumbline::model {
namespace {

gff::Tree any_tree(Tape& tape) {
  return generate::gff_tree(
      tape, generate::thinned(
                tape, {.types = generate::GffTypes::up_to(gff::Type::StrRef), .oddities = all_gff_oddities}));
}

std::set<std::string_view> rules_of(std::span<const Problem> problems) {
  std::set<std::string_view> rules;
  for (const Problem& problem : problems) rules.insert(problem.rule);
  return rules;
}

TEST(NaiveGff, WritesAFileAsTheFormatSpellsIt) {
  gff::Tree tree{"UTW "};
  tree.root.fields = {{"A", std::int8_t{-2}}, {"B", gff::Orientation{{1}, {2}, {3}, {4}}}};
  EXPECT_EQ(to_hex(encode_gff(tree)),
            "5554572056332e32"                                  // Type and version.
            "380000000100000044000000020000005c00000002000000"  // Where the tables are.
            "7c000000100000008c000000080000009400000000000000"  // Where the data and the indices are.
            "ffffffff0000000002000000"                          // The root.
            "0100000000000000feffffff100000000100000000000000"  // Two fields.
            "41000000000000000000000000000000"                  // Two labels.
            "42000000000000000000000000000000"                  //
            "01000000020000000300000004000000"                  // The scalar comes first.
            "0000000001000000");                                // The root's fields.
}

TEST(NaiveGff, EveryLayoutDecodesToItsTreeWithNoWarning) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Tape tape = Tape::from_seed(seed);
    const gff::Tree tree = any_tree(tape);
    const DecodedGff decoded =
        decode_gff(encode_gff(tree, generate::gff_layout(tape, generate::all_gff_liberties)));
    ASSERT_TRUE(decoded.tree == tree) << "seed " << seed;
    ASSERT_TRUE(decoded.warnings.empty()) << "seed " << seed;
  }
}

TEST(NaiveGff, AgreesWithTheCoreOnDamagedFiles) {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Tape tape = Tape::from_seed(seed);
    const generate::GffDamage damage = tape.pick(generate::gff_damages());
    SCOPED_TRACE(std::string(damage.name) + ", seed " + std::to_string(seed));
    const Bytes bytes = generate::damaged_gff(tape, any_tree(tape), damage).damaged;
    const DecodedGff decoded = decode_gff(bytes);
    const Result<gff::View> view = gff::View::open(bytes);
    ASSERT_EQ(decoded.tree.has_value(), static_cast<bool>(view));
    ASSERT_TRUE(!view || damage.demand == generate::GffDamage::Demand::free);
    if (!view) continue;
    ASSERT_TRUE(decoded.tree == copy_of(*view));
    ASSERT_EQ(rules_of(decoded.warnings), rules_of(view->warnings()));
  }
}

TEST(NaiveGff, RefusesSharingThatDoublesAtEachLevel) {
  gff::Tree tree;
  for (int level = 0; level < 60; ++level) tree.root.fields = {{"A", gff::List{{0, tree.root.fields}, {}}}};
  Bytes bytes = encode_gff(tree);
  for (const GffPart& part : gff_parts(bytes)) {
    if (part.role == GffPart::Role::struct_index) store(bytes, part.offset, part.owner + 1);
  }
  EXPECT_EQ(decode_gff(bytes).error.value().rule, "gff.expansion");
}

TEST(NaiveGff, ReproducesRealFilesInBothOfTheEnginesLayouts) {
  SKIP_WITHOUT_REAL_FILES();
  std::map<std::string, int> reproduced;
  for (const Value& entry : testing::read_real_json_lines("gff/files/manifest.jsonl")) {
    const Value* layout = entry.find("layout");
    if (layout == nullptr || (*layout != "packed" && *layout != "appended")) continue;
    const Bytes bytes = testing::read_real_file("gff/files/" + entry["file"].string());
    EXPECT_TRUE(encode_gff(decode_gff(bytes).tree.value(), {.appended = *layout == "appended"}) == bytes)
        << entry["file"].string();
    ++reproduced[layout->string()];
  }
  EXPECT_EQ(reproduced["packed"], 150);
  EXPECT_GT(reproduced["appended"], 0);
}

}  // namespace
}  // namespace plumbline::model
