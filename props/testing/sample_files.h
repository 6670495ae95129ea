// Small files of each format, for the tests of the commands that read them.
#pragma once

#include "core/gff/waypoint.h"

namespace plumbline::testing {

std::string gff_file(std::vector<gff::Field> fields, std::string type = "GFF ");

// A GIT with "Gate" at (1, 2, 3), facing +y and with a French note, and "well" at (30, 2, 0).
std::vector<gff::Waypoint> sample_waypoints();
std::string git_file(const std::vector<gff::Waypoint>& waypoints = sample_waypoints());

struct SampleMember {
  std::string name;
  std::uint32_t type;
  std::string bytes;
};
std::string rim_file(const std::vector<SampleMember>& members);

// Ground from z = 62 down, with one blue color.
inline constexpr std::string_view ground_column = {"\0\x3E\x3E\0\xFF\0\0\x7F", 8};

// A headerless map of ground, except for its last column.
std::string map_file(int side, std::string_view last_column = ground_column);

}  // namespace plumbline::testing
