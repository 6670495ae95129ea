// The waypoints of an area (a GIT file), as they are stored and as the KotOR engine loads them.
#pragma once

#include "core/gff/tree.h"

namespace plumbline::gff {

// The engine skips an element of WaypointList with any other id.
inline constexpr std::uint32_t waypoint_struct_id = 5;
inline constexpr std::uint32_t invalid_object_id = 0x7F000000;

struct MapNote {
  LocString text;
  bool enabled = false;
  friend bool operator==(const MapNote&, const MapNote&) = default;
};

// Appearance, Description, LinkedTo and TemplateResRef are not here: the engine does not read them.
struct Waypoint {
  std::string tag;
  LocString localized_name;
  Vector position;
  Float x_orientation, y_orientation;  // The cosine and sine of the bearing, counterclockwise from +x.
  std::optional<MapNote> map_note;

  // Only saved games have these, and they stay absent when they were absent.
  std::optional<Float> z_orientation;
  std::optional<std::uint32_t> object_id;
  std::optional<bool> commandable;

  friend bool operator==(const Waypoint&, const Waypoint&) = default;
};

// One element of WaypointList whatever its id, or the root of a UTW blueprint. A field that the engine would
// not find is empty or zero. There is a note exactly when HasMapNote is not 0 and MapNote is found.
Waypoint read_waypoint(const StructView& source);

// The elements of the root's WaypointList, of any id. None if there is no such list.
ListView waypoint_list(const View& git);

// The elements that the engine takes for waypoints, in file order.
std::vector<Waypoint> read_waypoints(const View& git);

// Makes `target` read as `waypoint`. Its id, its other fields and their order are kept, and so is the text
// behind a cleared HasMapNote.
void write_waypoint(const Waypoint& waypoint, Struct& target);

// A new element for WaypointList, with its fields in the order of a saved game.
Struct make_waypoint_struct(const Waypoint& waypoint);

// A GIT that holds only these waypoints.
Tree make_git(std::span<const Waypoint> waypoints);

// The waypoint as the running game holds it: tag in lower case, heading of length 1, defaults filled in. The
// game also replaces the height by that of the ground, which a GIT cannot tell; here it stays as it was.
Waypoint load_waypoint(Waypoint stored, bool saved_game);

}  // namespace plumbline::gff
