// Reading, writing and loading a waypoint. docs/waypoints.md has the evidence for each rule.
#include "core/gff/waypoint.h"

#include <cmath>

namespace plumbline::gff {
namespace {

std::optional<bool> find_flag(const StructView& source, const Label& label) {
  const auto byte = source.find<std::uint8_t>(label);
  if (!byte) return std::nullopt;
  return *byte != 0;
}

// Erases every field of that label, since a duplicate would take the place of the first. A first field of
// another type already reads as absent, and is left alone.
template <typename T>
void set_or_erase(Struct& target, const Label& label, const std::optional<T>& value) {
  if (value) {
    target.set(label, *value);
  } else if (target.find<T>(label)) {
    target.erase(label);
  }
}

// The game scales the orientation to length 1.
// Quirk vanishing-heading: one too short to scale becomes (1, 0, 0).
void normalize_heading(Waypoint& waypoint) {
  const float x = waypoint.x_orientation.value();
  const float y = waypoint.y_orientation.value();
  const float z = waypoint.z_orientation.value_or(Float()).value();
  const float length = std::sqrt(x * x + y * y + z * z);
  const float scale = 1 / length;
  const bool vanishes = length < 0.0001F;
  waypoint.x_orientation = Float::of(vanishes ? 1 : x * scale);
  waypoint.y_orientation = Float::of(vanishes ? 0 : y * scale);
  waypoint.z_orientation = Float::of(vanishes ? 0 : z * scale);
}

}  // namespace

Waypoint read_waypoint(const StructView& source) {
  const auto number = [&](const Label& label) { return source.find<Float>(label).value_or(Float()); };
  Waypoint waypoint;
  waypoint.tag = source.find<std::string_view>("Tag").value_or("");
  if (const auto name = source.find<LocStringView>("LocalizedName")) waypoint.localized_name = copy_of(*name);
  waypoint.position = {number("XPosition"), number("YPosition"), number("ZPosition")};
  waypoint.x_orientation = number("XOrientation");
  waypoint.y_orientation = number("YOrientation");
  waypoint.z_orientation = source.find<Float>("ZOrientation");
  waypoint.object_id = source.find<std::uint32_t>("ObjectId");
  waypoint.commandable = find_flag(source, "Commandable");
  // The toolsets write MapNote and MapNoteEnabled on every waypoint, so their presence proves nothing.
  if (find_flag(source, "HasMapNote").value_or(false)) {
    if (const auto text = source.find<LocStringView>("MapNote")) {
      waypoint.map_note = {copy_of(*text), find_flag(source, "MapNoteEnabled").value_or(false)};
    }
  }
  return waypoint;
}

ListView waypoint_list(const View& git) {
  return git.root().find<ListView>("WaypointList").value_or(ListView());
}

std::vector<Waypoint> read_waypoints(const View& git) {
  std::vector<Waypoint> waypoints;
  for (const StructView element : waypoint_list(git)) {
    if (element.id() == waypoint_struct_id) waypoints.push_back(read_waypoint(element));
  }
  return waypoints;
}

void write_waypoint(const Waypoint& waypoint, Struct& target) {
  set_or_erase(target, "ObjectId", waypoint.object_id);
  target.set("Tag", waypoint.tag);
  target.set("LocalizedName", waypoint.localized_name);
  target.set("XPosition", waypoint.position.x);
  target.set("YPosition", waypoint.position.y);
  target.set("ZPosition", waypoint.position.z);
  target.set("XOrientation", waypoint.x_orientation);
  target.set("YOrientation", waypoint.y_orientation);
  set_or_erase(target, "ZOrientation", waypoint.z_orientation);
  target.set("HasMapNote", std::uint8_t{waypoint.map_note.has_value()});
  if (waypoint.map_note) {
    target.set("MapNoteEnabled", std::uint8_t{waypoint.map_note->enabled});
    target.set("MapNote", waypoint.map_note->text);
  }
  set_or_erase(target, "Commandable", std::optional<std::uint8_t>(waypoint.commandable));
}

Struct make_waypoint_struct(const Waypoint& waypoint) {
  Struct element{waypoint_struct_id, {}};
  write_waypoint(waypoint, element);
  return element;
}

Tree make_git(std::span<const Waypoint> waypoints) {
  List list;
  for (const Waypoint& waypoint : waypoints) list.push_back(make_waypoint_struct(waypoint));
  Tree git{"GIT "};
  git.root.set("WaypointList", std::move(list));
  return git;
}

Waypoint load_waypoint(Waypoint stored, bool saved_game) {
  for (char& letter : stored.tag) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  normalize_heading(stored);
  stored.object_id = stored.object_id.value_or(invalid_object_id);
  stored.commandable = !saved_game || stored.commandable.value_or(true);
  return stored;
}

}  // namespace plumbline::gff
