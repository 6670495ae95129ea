// The comparison, the pictures, the reducer and the judges, on cases whose right outcome is known.
#include "props/checks/gff/domain.h"

#include <gtest/gtest.h>

#include "props/checks/gff/print.h"
#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/json/gff.h"
#include "props/json/text.h"
#include "props/model/gff/waypoints.h"
#include "props/testing/real_files.h"

namespace plumbline::gff::checks {
namespace {

Tree tree_of(std::vector<Field> fields) { return {"GIT ", {root_struct_id, std::move(fields)}}; }
const gff::Value one = std::uint8_t{1};

std::string listed(const Tree& first, const Tree& second) {
  std::string out;
  for (const Difference& found : differences(first, second))
    out += found.path + ": " + found.first + " / " + found.second + "\n";
  return out;
}

bool fails(std::string_view id, const Case& test_case, const Reply& reply, const Value& traits = Object{}) {
  return judge(check_named(id), test_case, {&reply, 1}, {.traits = traits}).failed();
}

TEST(GffCompare, NamesEachDifferenceByItsPath) {
  const Tree first = model::git_holding({{5, {{"HasMapNote", one}, {"A", one}, {"A", one}}}, {5, {}}});
  const Tree second =
      model::git_holding({{4, {{"A", one}, {"HasMapNote", std::uint16_t{1}}, {"B", std::string("\xe9\n")}}}});
  EXPECT_EQ(listed(first, second),
            "WaypointList[0]: id 5 / id 4\n"
            "WaypointList[0].HasMapNote: byte 1 / word 1\n"
            "WaypointList[0].A#2: byte 1 / nothing\n"
            "WaypointList[0].B: nothing / cexostring \"\\xe9\\x0a\"\n"
            "WaypointList[0]: HasMapNote before A / A before HasMapNote\n"
            "WaypointList[1]: struct with id 5 / nothing\n");
  EXPECT_EQ(differences(first, second, 2).size(), 2U);
  EXPECT_EQ(listed(first, first), "");
}

TEST(GffPrint, ShowsATreeAndTheBrokenWordOfAFile) {
  const Tree tree = tree_of({{"L", List{{5, {{"F", Float::of(-0.5F)}}}}}});
  EXPECT_EQ(print_tree(tree),
            "\"GIT \" V3.2\n  L: list of 1\n    [0] struct with id 5\n      F: float -0.5\n");
  Bytes bytes = model::encode_gff(tree);
  store(bytes, bytes.size() - 4, std::uint32_t{0});
  EXPECT_EQ(annotate_bytes(bytes, 1),
            "   ...\n"
            "   136  01000000 00000000              L: list of 1, struct 0\n"
            "                 ^ gff.cycle: struct 0 lies inside itself\n");
}

TEST(GffJson, SpellsValuesAsTheProtocolDoes) {
  const Tree tree = tree_of({{"\xe9", std::uint64_t{UINT64_MAX}}, {"Q", Orientation{.w = Float::of(1)}}});
  const Value json = parse_json(R"({"type": "GIT ", "root": {"id": 4294967295, "fields": [
      {"label": "\u00e9", "type": "dword64", "value": "18446744073709551615"},
      {"label": "Q", "type": "orientation", "value": ["3f800000", "00000000", "00000000", "00000000"]}]}})");
  EXPECT_EQ(to_value(tree), json);
  EXPECT_TRUE(tree_from(json) == tree);
}

TEST(GffJudges, AValueOutsideItsTypeIsADifference) {
  const Case test_case{{call_on("gff.read", tree_of({{"A", std::int16_t{-1}}}))}};
  const Reply reply = parse_json(R"({"type": "GIT ", "root": {"id": 4294967295, "fields": [
      {"label": "A", "type": "short", "value": 65535}]}})");
  const Verdict verdict = judge(check_named("gff.read/integers"), test_case, {&reply, 1}, {});
  EXPECT_EQ(verdict.where, "A");
  EXPECT_EQ(verdict.expected, Value("short -1"));
  EXPECT_EQ(verdict.actual, Value("short 65535"));
}

TEST(GffJudges, AnAnswerToDamageMayLackButNotInvent) {
  const Tree whole = tree_of({{"A", one}, {"B", std::string("ab")}});
  const Case test_case{{call_on_file("gff.read", Bytes{})},
                       object({{"undamaged", model::encode_gff(whole)}})};
  const auto invents = [&](std::vector<Field> fields) {
    return fails("gff.read/bad-payload-length", test_case, to_value(tree_of(std::move(fields))));
  };
  EXPECT_FALSE(invents({{"B", std::string("a")}}));
  EXPECT_TRUE(invents({{"B", std::string("abc")}}));
  EXPECT_TRUE(invents({{"A", std::uint8_t{0}}}));
  EXPECT_TRUE(invents({{"A", one}, {"A", one}}));
  EXPECT_TRUE(fails("gff.read/truncated", test_case, to_value(whole)));
  EXPECT_FALSE(fails("gff.read/truncated", test_case, Reply::error("no")));
}

TEST(GffJudges, ADamagedWaypointMayLackButNotInvent) {
  const Waypoint whole{.tag = "ab", .position = {Float::of(1), Float::of(2), Float::of(3)}};
  const Case test_case{{call_on_file("waypoint.read", Bytes{})},
                       object({{"undamaged", model::encode_gff(model::git_for({&whole, 1}))}})};
  const auto invents = [&](const std::vector<Waypoint>& answer) {
    return fails("waypoint.read/invents-nothing", test_case, to_value(answer));
  };
  EXPECT_FALSE(invents({{.position = {.y = Float::of(2)}}}));
  EXPECT_TRUE(invents({{.position = {.z = Float::of(2)}}}));
  EXPECT_TRUE(invents({{.map_note = MapNote{}}}));
  EXPECT_TRUE(invents({whole, whole}));
}

TEST(GffJudges, AHeadingMayBeOffOnlyByTheDeclaredTolerance) {
  const Waypoint stored{.x_orientation = Float::of(1)};
  const Case test_case{{call_on("waypoint.read", model::git_for({&stored, 1}))}};
  const Value near =
      to_value(std::vector<Waypoint>{{.x_orientation = Float::of(1), .y_orientation = Float::of(5e-6F)}});
  EXPECT_TRUE(fails("waypoint.read/heading", test_case, near));
  EXPECT_TRUE(fails("waypoint.read/heading", test_case, near, object({{"heading_tolerance", 1e-6}})));
  EXPECT_FALSE(fails("waypoint.read/heading", test_case, near, object({{"heading_tolerance", 1e-5}})));
  const Reply reply = near;
  EXPECT_EQ(Value(explaining_traits(check_named("waypoint.read/heading"), test_case, {&reply, 1},
                                    {.ops = {"waypoint.read"}})),
            object({{"heading_tolerance", 1e-5}}));
}

// Reduces a case for a subject that fails on duplicate labels.
std::pair<std::uint64_t, int> size_and_tries(Case best) {
  int tries = 0;
  reduce(Case(best), [&](const Case& candidate) {
    ++tries;
    const bool still_fails =
        model::oddities_of(*tree_in(candidate.calls[0].args)).has(model::GffOddity::duplicate_labels);
    if (still_fails) best = candidate;
    return still_fails;
  });
  return {operation_named("gff.read").size(best.calls[0].args), tries};
}

TEST(GffReduce, FindsTwoFieldsAmongThousands) {
  List list(2000, {1, {{"A", one}, {"B", std::string("text")}}});
  list[1234].fields.push_back({"A", std::uint32_t{7}});
  const auto [size, tries] = size_and_tries({{call_on("gff.read", tree_of({{"List", list}}))}});
  EXPECT_EQ(size, 2U);
  EXPECT_LT(tries, 100);
}

TEST(GffReduce, ARealSaveGoesToOneCheckAndShrinks) {
  SKIP_WITHOUT_REAL_FILES();
  const Value file = testing::read_real_file("gff/files/k2-saves/106per.git");
  EXPECT_TRUE(check_named("gff.read/ordinary-trees").from_file(file, {}).empty());
  const auto [size, tries] =
      size_and_tries(check_named("gff.read/duplicate-labels").from_file(file, {}).at(0));
  EXPECT_EQ(size, 2U);
  EXPECT_LT(tries, 300);
}

}  // namespace
}  // namespace plumbline::gff::checks
