#include "props/testing/sample_files.h"

namespace plumbline::testing {

std::string gff_file(std::vector<gff::Field> fields, std::string type) {
  return std::string(text_of(*gff::write({std::move(type), {gff::root_struct_id, std::move(fields)}})));
}

std::vector<gff::Waypoint> sample_waypoints() {
  const auto number = gff::Float::of;
  return {{.tag = "Gate",
           .position = {number(1), number(2), number(3)},
           .y_orientation = number(2),
           .map_note = gff::MapNote{{gff::no_strref, {{2, "D\xE9p\xF4t"}}}, true}},
          {.tag = "well", .position = {number(30), number(2), number(0)}, .x_orientation = number(1)}};
}

std::string git_file(const std::vector<gff::Waypoint>& waypoints) {
  return std::string(text_of(*gff::write(gff::make_git(waypoints))));
}

std::string rim_file(const std::vector<SampleMember>& members) {
  const std::uint32_t count = members.size();
  Bytes table;
  append(table, std::array<std::uint32_t, 3>{0, count, 20});
  std::string body;
  for (const auto& [name, type, bytes] : members) {
    const std::uint32_t offset = 20 + 32 * count + body.size();
    append(table, gff::Label(name));
    append(table, std::array<std::uint32_t, 4>{type, 0, offset, static_cast<std::uint32_t>(bytes.size())});
    body += bytes;
  }
  return "RIM V1.0" + std::string(text_of(table)) + body;
}

std::string map_file(int side, std::string_view last_column) {
  std::string file;
  for (int i = 1; i < side * side; ++i) file += ground_column;
  return file + std::string(last_column);
}

}  // namespace plumbline::testing
