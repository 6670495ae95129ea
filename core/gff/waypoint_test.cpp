// Waypoints: finding fields as the engine does, the note's truth table, writing, and loading.
#include "core/gff/waypoint.h"

#include <gtest/gtest.h>

#include <cmath>

namespace plumbline::gff {
namespace {

using namespace std::string_literals;
using Byte = std::uint8_t;

const LocString name{1, {{0, "name"}}};
const LocString note{2, {{0, "note"}}};

const Waypoint saved = {"Tag", name, {{1}, {2}, {3}}, {4}, {5}, MapNote{note, true}, Float{6}, 7, false};
const Struct saved_struct = {5,
                             {{"ObjectId", 7U},
                              {"Tag", "Tag"s},
                              {"LocalizedName", name},
                              {"XPosition", Float{1}},
                              {"YPosition", Float{2}},
                              {"ZPosition", Float{3}},
                              {"XOrientation", Float{4}},
                              {"YOrientation", Float{5}},
                              {"ZOrientation", Float{6}},
                              {"HasMapNote", Byte{1}},
                              {"MapNoteEnabled", Byte{1}},
                              {"MapNote", note},
                              {"Commandable", Byte{0}}}};

Bytes git_with(Value list) { return *write({"GIT ", {root_struct_id, {{"WaypointList", std::move(list)}}}}); }
std::vector<Waypoint> waypoints_in(const Bytes& bytes) { return read_waypoints(*View::open(bytes)); }
Waypoint read_back(const Struct& element) { return waypoints_in(git_with(List{element})).at(0); }

TEST(Waypoint, SavedFormBothWays) {
  EXPECT_EQ(read_back(saved_struct), saved);
  EXPECT_EQ(make_waypoint_struct(saved), saved_struct);
  EXPECT_EQ(*write(make_git(std::vector{saved, saved})), git_with(List{saved_struct, saved_struct}));
}

TEST(Waypoint, AStaticOneInventsNothing) {
  const Struct element = make_waypoint_struct({});
  std::string labels;
  for (const Field& field : element.fields) labels += std::string(field.label.text()) + " ";
  EXPECT_EQ(labels, "Tag LocalizedName XPosition YPosition ZPosition XOrientation YOrientation HasMapNote ");
  EXPECT_EQ(read_back(element), Waypoint());
  EXPECT_EQ(read_back({5, {}}), Waypoint());
}

TEST(Waypoint, AFieldOfTheWrongTypeIsAbsentAndHidesItsDuplicate) {
  for (const Field& field : saved_struct.fields) {
    SCOPED_TRACE(field.label.text());
    Struct hidden = saved_struct;
    hidden.fields.insert(hidden.fields.begin(), {field.label, std::uint16_t{1}});
    Struct absent = saved_struct;
    absent.erase(field.label);
    EXPECT_EQ(read_back(hidden), read_back(absent));
    EXPECT_NE(read_back(hidden), saved);
  }
}

TEST(Waypoint, NotesCompareByTextToo) { EXPECT_NE((MapNote{note, true}), (MapNote{name, true})); }

TEST(Waypoint, NoteTruthTable) {
  const std::optional<Byte> flags[] = {std::nullopt, 0, 1, 2};
  const std::optional<LocString> texts[] = {std::nullopt, LocString(), note};
  for (const auto& has : flags) {
    for (const auto& enabled : flags) {
      for (const auto& text : texts) {
        Struct element{5, {}};
        if (has) element.set("HasMapNote", *has);
        if (enabled) element.set("MapNoteEnabled", *enabled);
        if (text) element.set("MapNote", *text);
        std::optional<MapNote> expected;
        if (has > 0 && text) expected = {*text, enabled > 0};
        const Waypoint waypoint = read_back(element);
        EXPECT_EQ(waypoint.map_note, expected);
        EXPECT_EQ(read_back(make_waypoint_struct(waypoint)), waypoint);
      }
    }
  }
}

TEST(Waypoint, TextOfTheWrongSizeIsAbsent) {
  for (const Label label : {Label("MapNote"), Label("LocalizedName")}) {
    Bytes bytes = git_with(List{{5, {{"HasMapNote", Byte{1}}, {label, note}}}});
    ASSERT_NE(waypoints_in(bytes).at(0), Waypoint());
    bytes[load<std::uint32_t>(bytes, 32).value()] += 1;  // The size is the first word of the field data.
    EXPECT_EQ(waypoints_in(bytes).at(0), Waypoint());
  }
}

TEST(Waypoint, OnlyId5InAListCounts) {
  const Bytes mixed = git_with(List{{4, {}}, saved_struct, {6, {}}});
  const View view = *View::open(mixed);
  EXPECT_EQ(read_waypoints(view), std::vector{saved});
  EXPECT_EQ(waypoint_list(view).size(), 3);
  EXPECT_TRUE(waypoints_in(git_with(saved_struct)).empty());
  EXPECT_TRUE(waypoints_in(*write({})).empty());
}

TEST(Waypoint, WritingKeepsEveryOtherField) {
  Struct element{9,
                 {{"Appearance", Byte{3}},
                  {"MapNote", note},
                  {"Tag", 1},
                  {"HasMapNote", Byte{1}},
                  {"Tag", "second"s},
                  {"ObjectId", "text"s}}};
  write_waypoint({.tag = "new"}, element);
  element.fields.resize(6);
  EXPECT_EQ(element, (Struct{9,
                             {{"Appearance", Byte{3}},
                              {"MapNote", note},
                              {"Tag", "new"s},
                              {"HasMapNote", Byte{0}},
                              {"Tag", "second"s},
                              {"ObjectId", "text"s}}}));
}

TEST(Waypoint, WritingRemovesWhatIsAbsentWithItsDuplicates) {
  Struct element = saved_struct;
  element.fields.insert(element.fields.end(), saved_struct.fields.begin(), saved_struct.fields.end());
  write_waypoint({}, element);
  EXPECT_EQ(read_back(element), Waypoint());
}

TEST(WaypointLoad, TagAndDefaults) {
  const Waypoint loaded = load_waypoint({.tag = "@AZ[az\xC9"}, true);
  EXPECT_EQ(loaded.tag, "@az[az\xC9");
  EXPECT_EQ(loaded.object_id, 0x7F000000);
  EXPECT_EQ(loaded.commandable, true);
  EXPECT_EQ(load_waypoint(saved, true),
            (Waypoint{"tag", name, saved.position, Float::of(1), {}, saved.map_note, Float(), 7, false}));
  EXPECT_EQ(load_waypoint(saved, false).commandable, true);
}

TEST(WaypointLoad, Heading) {
  const auto heading = [](float x, float y, float z) {
    const Waypoint loaded = load_waypoint(
        {.x_orientation = Float::of(x), .y_orientation = Float::of(y), .z_orientation = Float::of(z)}, false);
    return std::array{loaded.x_orientation.value(), loaded.y_orientation.value(),
                      loaded.z_orientation.value().value()};
  };
  const auto [x, y, z] = heading(2, -3, 6);
  EXPECT_FLOAT_EQ(x, 2.0F / 7);
  EXPECT_FLOAT_EQ(y, -3.0F / 7);
  EXPECT_FLOAT_EQ(z, 6.0F / 7);
  EXPECT_FLOAT_EQ(heading(0, 0.0001F, 0)[1], 1);
  EXPECT_EQ(heading(0, std::nextafter(0.0001F, 0.0F), 0), (std::array<float, 3>{1, 0, 0}));
  EXPECT_EQ(heading(0, 0, 0), (std::array<float, 3>{1, 0, 0}));
  EXPECT_TRUE(std::isnan(heading(NAN, 1, 0)[1]));
}

}  // namespace
}  // namespace plumbline::gff
