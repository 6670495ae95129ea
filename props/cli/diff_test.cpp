// `diff` as a user runs it.
#include <gtest/gtest.h>

#include "props/json/text.h"
#include "props/testing/sample_files.h"
#include "props/testing/shell.h"

namespace plumbline::testing {
namespace {

using namespace std::string_literals;

class Diffing : public ::testing::Test {
 protected:
  Outcome diff(const std::string& a, const std::string& b, int status,
               const std::string& options = "") const {
    shell.write("a", a);
    shell.write("b", b);
    Outcome outcome = shell.run("plumbline diff a b " + options);
    EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
    return outcome;
  }

  // Each difference as "where: a | b".
  std::string differences(const std::string& a, const std::string& b) const {
    std::string text;
    const Value report = parse_json(diff(a, b, 1, "--json").out);
    for (const Value& one : report["differences"].array()) {
      text += one["where"].string() + ": " + one["a"].string() + " | " + one["b"].string() + "\n";
    }
    return text;
  }

  Shell shell{PLUMBLINE_PROGRAM};
};

TEST_F(Diffing, LayoutIsNotMeaning) {
  std::string zero_extended = gff_file({{"A", std::int8_t{-1}}});
  zero_extended.replace(77, 3, 3, '\0');
  EXPECT_EQ(diff(gff_file({{"A", std::int8_t{-1}}}), zero_extended + "unused", 0).out,
            "a and b mean the same\n");
  // A seam cuts the ground into two slabs.
  EXPECT_EQ(diff(map_file(2), map_file(2, "\2\x3E\x3E\0\xFF\0\0\x7F\0\x3F\x3E\x3F"s), 0, "--depth 64").out,
            "a and b mean the same\n");
}

TEST_F(Diffing, FieldsByPath) {
  std::vector<gff::Waypoint> changed = sample_waypoints();
  changed[0].map_note->enabled = false;
  changed[1].tag = "Well";
  EXPECT_EQ(diff(git_file(), git_file(changed), 1).out,
            "a and b differ in 2 places\n"
            "  WaypointList[0].MapNoteEnabled\n    < byte 1\n    > byte 0\n"
            "  WaypointList[1].Tag\n    < cexostring \"well\"\n    > cexostring \"Well\"\n");
  EXPECT_CONTAINS(diff(git_file(), git_file(changed), 1, "--most 1").out, "byte 0\n  and 1 more");
  EXPECT_EQ(differences(gff_file({}), gff_file({}).replace(4, 4, "V3.3")),
            "(version): \"V3.2\" | \"V3.3\"\n");
}

TEST_F(Diffing, VoxelsByCell) {
  EXPECT_EQ(differences(map_file(2), map_file(2, "\0\x3D\x3E\0\1\2\3\4\xFF\0\0\x7F"s)),
            "cell 1,1,61: air | 01020304\n");
  EXPECT_EQ(differences(map_file(2), map_file(2, "\0\x3E\x3E\0\1\2\3\4"s)),
            "cell 1,1,62: ff00007f | 01020304\n");
  EXPECT_EQ(differences(map_file(2), map_file(3)), "side: 2 | 3\n");
}

TEST_F(Diffing, ABuriedColorIsMentionedButNotCounted) {
  EXPECT_EQ(diff(map_file(2), map_file(2, "\0\x3E\x3F\0\xFF\0\0\x7F\1\2\3\4"s), 0).out,
            "a and b mean the same\nNot counted: the color of 1 buried voxel\n");
}

TEST_F(Diffing, ContainersByMember) {
  const std::string one = gff_file({{"A", 1}});
  diff(rim_file({{"x", 2037, one}, {"Y", 4, "ab"}}), rim_file({{"y", 4, "ab"}, {"x", 2037, one + "unused"}}),
       0);
  EXPECT_EQ(
      differences(rim_file({{"in", 2057, rim_file({{"x", 2037, one}})}, {"gone", 0, ""}, {"raw", 4, "ab"}}),
                  rim_file({{"in", 2057, rim_file({{"x", 2037, gff_file({{"A", 2}})}})}, {"raw", 4, "abc"}})),
      "gone.res: present | absent\nin.sav/x.gff: A: int 1 | int 2\nraw.4: byte 2: the end | 63\n");
  shell.write("b", one);
  EXPECT_EQ(shell.run("plumbline diff a/in.sav/x.gff b").status, 0);
}

TEST_F(Diffing, TroubleIsStatus2) {
  EXPECT_CONTAINS(diff(git_file(), map_file(2), 2).err, "cannot compare a (gff) with b (vxl)");
  EXPECT_CONTAINS(diff(git_file(), git_file().substr(0, 99), 2).err, "b is invalid");
  EXPECT_CONTAINS(diff("", "", 2).err, "it is empty");
  EXPECT_CONTAINS(diff(gff_file({}), gff_file({}), 2, "--png out.png").err, "two maps or two GITs");
  EXPECT_EQ(shell.run("plumbline diff a nowhere").status, 2);
  EXPECT_EQ(shell.run("plumbline diff a").status, 2);
}

TEST_F(Diffing, APictureShowsTheChange) {
  for (const auto& [a, b] : {std::pair(git_file(), git_file({sample_waypoints()[0]})),
                             {map_file(2), map_file(2, "\0\x3E\x3E\0\1\2\3\4"s)}}) {
    diff(a, a, 0, "--png same.png");
    diff(a, b, 1, "--png changed.png");
    EXPECT_TRUE(shell.read("changed.png").starts_with("\x89PNG"));
    EXPECT_TRUE(shell.read("changed.png") != shell.read("same.png"));
  }
}

}  // namespace
}  // namespace plumbline::testing
