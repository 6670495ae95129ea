// The rules for waypoints, stated afresh over plain trees.
#pragma once

#include <functional>

#include "core/gff/waypoint.h"

namespace plumbline::model {

// The labels that a Waypoint is read from, in the order in which a saved game has them.
inline constexpr std::array<std::string_view, 13> waypoint_labels{
    "ObjectId",       "Tag",          "LocalizedName", "XPosition",    "YPosition",
    "ZPosition",      "XOrientation", "YOrientation",  "ZOrientation", "HasMapNote",
    "MapNoteEnabled", "MapNote",      "Commandable"};

bool is_waypoint_label(const gff::Label& label);

// The value of the first field with exactly this label, or null.
const gff::Value* first_value(const gff::Struct& node, std::string_view label);

// Every element of the root's WaypointList, whatever its id.
std::span<const gff::Struct> waypoint_elements(const gff::Tree& git);

// `look_up` finds the value for a label, or gives null.
gff::Waypoint waypoint_by(const std::function<const gff::Value*(std::string_view label)>& look_up);
gff::Waypoint waypoint_in(const gff::Struct& element);
std::vector<gff::Waypoint> waypoints_in(const gff::Tree& git);

// An element with just the fields that the waypoint needs, in the order of a saved game.
gff::Struct element_for(const gff::Waypoint& waypoint);
gff::Tree git_holding(gff::List elements);
gff::Tree git_for(std::span<const gff::Waypoint> waypoints);

double heading_length(const gff::Waypoint& waypoint);

// As the running game holds it, but for the height.
gff::Waypoint as_loaded(gff::Waypoint waypoint, bool saved_game);

}  // namespace plumbline::model
