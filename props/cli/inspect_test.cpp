// `inspect` as a user runs it.
#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "props/json/text.h"
#include "props/testing/real_files.h"
#include "props/testing/sample_files.h"
#include "props/testing/shell.h"

namespace plumbline::testing {
namespace {

using namespace std::string_literals;

class Inspecting : public ::testing::Test {
 protected:
  Outcome inspect(const std::string& arguments, int status = 0) const {
    Outcome outcome = shell.run("plumbline inspect " + arguments);
    EXPECT_EQ(outcome.status, status) << arguments << "\n" << outcome.out << outcome.err;
    return outcome;
  }

  std::map<std::string, Value> by_path(const std::string& arguments, int status = 0) const {
    std::map<std::string, Value> lines;
    std::istringstream out(inspect("--json " + arguments, status).out);
    for (std::string text; std::getline(out, text);) {
      const Value line = parse_json(text);
      lines[line["path"].string()] = line;
    }
    return lines;
  }

  Shell shell{PLUMBLINE_PROGRAM};
};

TEST_F(Inspecting, EachFormatHasItsFacts) {
  shell.write("area", git_file());
  shell.write("map", map_file(2));
  shell.write("save", rim_file({{"m01", 2057, rim_file({{"m01", 2023, git_file()}})}, {"sound", 4, "RIFF"}}));
  auto lines = by_path("area map save");
  EXPECT_EQ(lines["area"], parse_json(R"({"path": "area", "format": "gff", "valid": true, "problems": [],
      "facts": {"type": "GIT ", "structs": 3, "fields": 19, "waypoints": 2, "map_notes": 1}})"));
  EXPECT_EQ(lines["map"]["facts"],
            parse_json(R"({"width": 2, "height": 2, "depth": 64, "slabs": 4, "solid_voxels": 8,
      "colored_voxels": 4, "dialect": "headerless", "depth_basis": "guessed"})"));
  EXPECT_EQ(lines["save"]["facts"]["members"], 2);
  EXPECT_EQ(lines["save/m01.sav/m01.git"]["facts"], lines["area"]["facts"]);
  EXPECT_EQ(lines.size(), 5);
  EXPECT_EQ(
      inspect("area map save").out,
      "area: GFF \"GIT \", 3 structs, 19 fields, 2 waypoints, 1 map note\n"
      "map: headerless map, 2 x 2 x 64 (depth guessed; see --depth), 4 slabs, 8 solid voxels, 4 colored\n"
      "save: container \"RIM V1.0\", 2 members\n"
      "save/m01.sav: container \"RIM V1.0\", 1 member\n"
      "save/m01.sav/m01.git: GFF \"GIT \", 3 structs, 19 fields, 2 waypoints, 1 map note\n"
      "Total: 1 map, 2 GFF files, 2 containers; 0 invalid, 0 with warnings; passed over 1 file of other "
      "formats\n");
}

TEST_F(Inspecting, DepthAndSideCanBeStated) {
  shell.write("map", map_file(2));
  EXPECT_EQ(by_path("map --depth 100")["map"]["facts"]["solid_voxels"], 4 * 38);
  EXPECT_CONTAINS(inspect("map --depth 62", 1).out, "error slab.depth");
  EXPECT_CONTAINS(inspect("map --side 3", 1).out, "error map.truncated");
  inspect("map --depth 257", 2);
}

TEST_F(Inspecting, AProblemShowsItsRuleOffsetAndBytes) {
  std::string file = gff_file({{"A", 1}});
  file[68] = 99;
  shell.write("bad", file);
  EXPECT_EQ(inspect("bad", 1).out,
            "bad: invalid GFF\n"
            "  error gff.field-type at byte 68 (0x44): field type 99 is unknown\n"
            "    00000030  60 00 00 00 00 00 00 00 ff ff ff ff 00 00 00 00  |`...............|\n"
            "    00000040  01 00 00 00 63 00 00 00 00 00 00 00 01 00 00 00  |....c...........|\n"
            "                          ^^\n"
            "    00000050  41 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00  |A...............|\n");
  EXPECT_EQ(
      by_path("bad", 1)["bad"]["problems"],
      parse_json(
          R"([{"severity": "error", "rule": "gff.field-type", "offset": 68, "message": "field type 99 is unknown"}])"));
  shell.write("short", file.substr(0, 32));
  EXPECT_CONTAINS(inspect("short", 1).out, "^^ end of file");
}

TEST_F(Inspecting, AWarningLeavesTheFileValid) {
  shell.write("odd", gff_file({{"A\0junk", 1}}));
  EXPECT_EQ(by_path("odd")["odd"]["problems"].array().at(0)["severity"], "warning");
  EXPECT_CONTAINS(inspect("odd --tree").out, "  A\\x00junk: int 1\n");
}

TEST_F(Inspecting, ANamedFileOfAnotherKindIsToldWhatItIs) {
  const std::pair<std::string, const char*> others[] = {{"Voxel Animation\0"s, "Westwood"},
                                                        {"GFF V4.0PC  ", "GFF V4.0"},
                                                        {"\x1F\x8B\x08\0"s, "gzip"},
                                                        {"\x78\x9C\1\2", "zlib"},
                                                        {"", "empty"},
                                                        {"2DA V2.b\n", "BioWare"},
                                                        {"version https://git-lfs.github.com", "Git LFS"},
                                                        {"hello\n", "text"}};
  for (const auto& [contents, word] : others) {
    shell.write("in/a.vxl", contents);
    EXPECT_CONTAINS(inspect("in/a.vxl", 1).out, word);
    EXPECT_CONTAINS(inspect("in", 2).err, "found no map");
  }
  shell.write("blob", "\1\2\3");
  EXPECT_EQ(by_path("blob", 1)["blob"]["problems"].array().at(0)["rule"], "file.format");
}

TEST_F(Inspecting, AFolderIsSortedByContentAndOneBadFileStopsNothing) {
  shell.write("in/a.vxl", git_file());
  shell.write("in/b.GIT", git_file().substr(0, 100));
  shell.write("in/cut.bin", map_file(20).substr(0, 1001));
  shell.write("in/deep/BROKEN.VXL", "\1\2\3");
  shell.write("in/large.txt", map_file(300));
  shell.write("in/movie.bik", std::string(600000, '\xFE'));
  shell.write("in/nested.mod", rim_file({{"bad", 2057, "MOD V1.0"}, {"ok", 2023, git_file()}}));
  shell.write("in/zeros", std::string(2048, '\0'));
  shell.run("ln -s .. in/deep/loop; ln -s nowhere in/dangling; mkfifo in/pipe");
  std::string verdicts;
  for (const auto& [path, line] : by_path("in", 1))
    verdicts += path + " " + line["format"].string() + (line["valid"].boolean() ? "\n" : " invalid\n");
  EXPECT_EQ(verdicts,
            "in/a.vxl gff\nin/b.GIT gff invalid\nin/cut.bin vxl invalid\nin/deep/BROKEN.VXL vxl "
            "invalid\nin/large.txt vxl\n"
            "in/nested.mod container\nin/nested.mod/bad.sav container invalid\nin/nested.mod/ok.git gff\n");
  EXPECT_CONTAINS(inspect("in", 1).out, "4 invalid, 0 with warnings; passed over 2 files");
}

TEST_F(Inspecting, WhatCannotBeDoneIsStatus2) {
  shell.write("area", git_file());
  shell.write("plain", gff_file({}));
  shell.write("map", map_file(2));
  EXPECT_CONTAINS(inspect("nowhere area", 2).out, "area: GFF");
  EXPECT_EQ(by_path("nowhere", 2)["nowhere"]["problems"].array().at(0)["rule"], "file.unreadable");
  const std::pair<const char*, const char*> mistakes[] = {{"area > /dev/full", "No space left"},
                                                          {"area --png /dev/full", "No space left"},
                                                          {"area --encoding klingon", "unknown encoding"},
                                                          {"area --column 0,0", "no map"},
                                                          {"map --column 2,0", "no map with a column 2,0"},
                                                          {"map --column 1", "X,Y"},
                                                          {"map --column 1,1x", "X,Y"},
                                                          {"map --tree", "no GFF"},
                                                          {"plain --waypoints", "no GIT"},
                                                          {"plain --png a.png", "no map or GIT"},
                                                          {"area map --png a.png", "there are 2"},
                                                          {"area/x.git", "cannot look inside area"}};
  for (const auto& [arguments, message] : mistakes) EXPECT_CONTAINS(inspect(arguments, 2).err, message);
  EXPECT_NE(shell.run("test -e a.png").status, 0);
}

TEST_F(Inspecting, MembersAndPipesCanBeNamed) {
  shell.write("in/save", rim_file({{"m01", 2057, rim_file({{"Area", 2023, git_file()}})}}));
  EXPECT_CONTAINS(inspect("in/save/M01.sav/area.git").out, "2 waypoints");
  EXPECT_CONTAINS(inspect("in/save/m01.sav/area.gi", 2).err, "has no member");
  EXPECT_CONTAINS(inspect("<(cat in/save)").out, "2 waypoints");
}

TEST_F(Inspecting, NamesAndTextStayText) {
  shell.write("save", rim_file({{"../\x1b[2J\n", 2037, gff_file({{"\x1b\n", "\x1b\"\n"s}}, "\a\nab")}}));
  EXPECT_CONTAINS(inspect("save --tree").out,
                  "save/../\\x1b[2J\\n.gff: GFF \"\\x07\\nab\", 1 struct, 1 field\n  \"\\x07\\x0aab\" V3.2\n "
                  "   \\x1b\\x0a: cexostring \"\\x1b\\\"\\n\"\n");
}

TEST_F(Inspecting, TheTreeShowsEveryKindOfValue) {
  shell.write("a", gff_file({{"C", std::int8_t{-3}},
                             {"F", gff::Float::of(0.1F)},
                             {"N", gff::Float{0x7FC00001}},
                             {"R", gff::ResRef{"r"}},
                             {"V", Bytes{1, 255}},
                             {"O", gff::Orientation{gff::Float::of(1)}},
                             {"T", gff::StrRef{7}},
                             {"E", gff::LocString()},
                             {"L", gff::List{{4, {{"S", gff::Struct{5, {{"P", gff::Vector()}}}}}}}}}));
  EXPECT_EQ(inspect("a --tree").out, R"(a: GFF "GFF ", 3 structs, 11 fields
  "GFF " V3.2
    C: char -3
    F: float 0.1
    N: float nan (7fc00001)
    R: resref "r"
    V: void 01ff
    O: orientation w 1, x 0, y 0, z 0
    T: strref 7
    E: cexolocstring (empty)
    L: list of 1
      [0] struct with id 4
        S: struct with id 5
          P: vector x 0, y 0, z 0
)");
  EXPECT_EQ(by_path("a --tree")["a"]["tree"]["root"]["fields"].array().at(0),
            parse_json(R"({"label": "C", "type": "char", "value": -3})"));
}

TEST_F(Inspecting, TextIsInItsLanguagesCodePage) {
  shell.write(
      "a",
      gff_file({{"L", gff::LocString{3, {{0, "\xA3\x81"}, {11, "\xA3"}, {262, "\x82\xA0\x82"}, {99, ""}}}},
                {"S", "\xC3\xA9" + std::string(600, 'x')}}));
  EXPECT_CONTAINS(inspect("a --tree").out,
                  R"(strref 3, English "£\x81", Polish feminine "Ł", Japanese "あ\x82", id 99 "")");
  EXPECT_CONTAINS(inspect("a --tree").out, "\"Ã©x");
  EXPECT_CONTAINS(inspect("a --tree --encoding utf-8").out, "\"é" + std::string(600, 'x') + "\"");
  shell.write("witcher",
              gff_file({{"L", gff::LocString{gff::no_strref, {{6, "\xC3\xA9"}}}}}).replace(4, 4, "V3.3"));
  EXPECT_CONTAINS(inspect("witcher --tree").out, "id 6 \"é\"");
}

TEST_F(Inspecting, WaypointsAsStoredAndAsLoaded) {
  shell.write("area", git_file());
  EXPECT_CONTAINS(inspect("area --waypoints").out, R"(
  WaypointList[0]
    stored  "Gate" at (1, 2, 3), heading (0, 2); enabled note French "Dépôt"
    loaded  "gate" at (1, 2, ground), bearing 90.0 degrees; enabled note French "Dépôt"; no object id
)");
  const Value first = by_path("area --waypoints")["area"]["waypoints"].array().at(0);
  EXPECT_EQ(first["stored"]["object_id"], Value());
  EXPECT_EQ(first["loaded"]["object_id"], 0x7F000000);
  shell.write("blueprint", gff_file({{"Tag", "T"s}, {"MapNote", gff::LocString{9, {}}}}, "UTW "));
  EXPECT_CONTAINS(inspect("blueprint --waypoints").out, "no note (HasMapNote hides strref 9)");
}

TEST_F(Inspecting, WhatTheGameWillNotReadIsAWarning) {
  shell.write(
      "area",
      gff_file(
          {{"WaypointList",
            gff::List{{4, {}}, {5, {{"tag", "a"s}, {"XPosition", 1}, {"HasMapNote", std::uint8_t{1}}}}}}},
          "GIT "));
  const std::string out = inspect("area --waypoints").out;
  EXPECT_CONTAINS(out,
                  "waypoint.skipped at byte 68 (0x44): the game skips WaypointList[0]: its struct id is 4");
  EXPECT_CONTAINS(out, "no Tag in WaypointList[1]: it is spelled tag");
  EXPECT_CONTAINS(out, "no XPosition in WaypointList[1]: its type is int, not float");
  EXPECT_CONTAINS(out, "waypoint.note-missing at byte 80");
  EXPECT_EQ(by_path("area --waypoints")["area"]["waypoints"].array().at(0)["loaded"], Value());
  shell.write("area", gff_file({{"WaypointList", gff::Struct()}}, "GIT "));
  EXPECT_CONTAINS(inspect("area --waypoints").out, "waypoint.no-list");
}

TEST_F(Inspecting, AColumnWithItsSlabs) {
  shell.write("map", map_file(2, "\2\x0A\x0A\0abcd\0\x3E\x3E\x0Bwxyz"s));
  EXPECT_CONTAINS(inspect("map --column 1,1").out, "column 1,1: 16 bytes at byte 24\n");
  EXPECT_CONTAINS(inspect("map --column 1,1").out, "air");
  EXPECT_EQ(by_path("map --column 1,1")["map"]["column"]["slabs"], parse_json(R"([
      {"offset": 0, "next": 2, "z1": 10, "z1c": 10, "z0": 0, "end": 11},
      {"offset": 8, "next": 0, "z1": 62, "z1c": 62, "z0": 11, "end": 64}])"));
}

TEST_F(Inspecting, PicturesAreWrittenEvenOfOddAreas) {
  std::vector<gff::Waypoint> odd = sample_waypoints();
  odd.push_back({.tag = std::string(999, '\xE9'),
                 .position = {gff::Float::of(3e38F), gff::Float::of(-3e38F)},
                 .x_orientation = {0x7FC00000}});
  odd.push_back({.position = {gff::Float{0x7FC00000}, gff::Float{0x7F800000}}});
  for (const std::string& contents :
       {rim_file({{"a", 2023, git_file()}}), git_file({}), git_file(odd), map_file(1)}) {
    shell.write("in", contents);
    inspect("in --png out.png");
    EXPECT_TRUE(shell.read("out.png").starts_with("\x89PNG"));
    shell.run("rm out.png");
  }
}

TEST_F(Inspecting, RealGffFilesAndContainersMatchTheirManifest) {
  SKIP_WITHOUT_REAL_FILES();
  const auto lines = by_path(real_path("gff/files"));
  for (const Value& entry : read_real_json_lines("gff/files/manifest.jsonl")) {
    const Value& line = lines.at(real_path("gff/files/" + entry["file"].string()));
    EXPECT_EQ(line["format"], entry["kind"]) << line;
    EXPECT_EQ(line["problems"].array().size(), entry["file"] == "box-mods/ha_miner.uti" ? 1 : 0) << line;
    if (const Value* members = entry.find("members")) {
      EXPECT_EQ(line["facts"]["members"], members->array().size()) << line;
      continue;
    }
    for (const char* fact : {"structs", "fields"}) EXPECT_EQ(line["facts"][fact], entry[fact]) << line;
    if (const Value* stored = entry.find("waypoints")) {
      const auto is_taken = [](const Value& one) { return one["struct_id"] == 5; };
      const auto has_note = [&](const Value& one) {
        return is_taken(one) && one.find("MapNote") && one["HasMapNote"] != 0;
      };
      EXPECT_EQ(line["facts"]["waypoints"], std::ranges::count_if(stored->array(), is_taken)) << line;
      EXPECT_EQ(line["facts"]["map_notes"], std::ranges::count_if(stored->array(), has_note)) << line;
    }
  }
}

TEST_F(Inspecting, RealMapsMatchTheirManifest) {
  SKIP_WITHOUT_REAL_FILES();
  for (const Value& entry : read_real_json_lines("aos/maps/manifest.jsonl")) {
    shell.write("in/map", text_of(read_real_file("aos/maps/" + entry["file"].string())));
    const Value facts = by_path("in").at("in/map")["facts"];
    for (const char* fact : {"width", "height", "depth", "slabs", "solid_voxels"})
      EXPECT_EQ(facts[fact], entry[fact]) << entry["file"];
    EXPECT_EQ(facts["colored_voxels"], entry["coloured_voxels"]) << entry["file"];
  }
}

}  // namespace
}  // namespace plumbline::testing
