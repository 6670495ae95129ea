#include "props/model/gff/waypoints.h"

#include <cmath>

#include "props/model/gff/text.h"

namespace plumbline::model {
namespace {

template <typename T>
std::optional<T> as(const gff::Value* value) {
  if (value == nullptr || !std::holds_alternative<T>(*value)) return std::nullopt;
  return std::get<T>(*value);
}

}  // namespace

bool is_waypoint_label(const gff::Label& label) {
  return std::ranges::count(waypoint_labels, label.text()) > 0;
}

const gff::Value* first_value(const gff::Struct& node, std::string_view label) {
  const gff::Label wanted(label);
  for (const gff::Field& field : node.fields) {
    if (field.label.bytes == wanted.bytes) return &field.value;
  }
  return nullptr;
}

std::span<const gff::Struct> waypoint_elements(const gff::Tree& git) {
  const auto* list = std::get_if<gff::List>(first_value(git.root, "WaypointList"));
  return list != nullptr ? *list : std::span<const gff::Struct>();
}

gff::Waypoint waypoint_by(const std::function<const gff::Value*(std::string_view label)>& look_up) {
  const auto number = [&](const char* label) {
    return as<gff::Float>(look_up(label)).value_or(gff::Float{});
  };
  const auto byte = [&](const char* label) { return as<std::uint8_t>(look_up(label)); };
  gff::Waypoint waypoint{
      .tag = as<std::string>(look_up("Tag")).value_or(""),
      .localized_name = as<gff::LocString>(look_up("LocalizedName")).value_or(gff::LocString{}),
      .position = {number("XPosition"), number("YPosition"), number("ZPosition")},
      .x_orientation = number("XOrientation"),
      .y_orientation = number("YOrientation"),
      .z_orientation = as<gff::Float>(look_up("ZOrientation")),
      .object_id = as<std::uint32_t>(look_up("ObjectId"))};
  if (byte("Commandable")) waypoint.commandable = byte("Commandable") > 0;
  const auto text = as<gff::LocString>(look_up("MapNote"));
  if (byte("HasMapNote") > 0 && text) waypoint.map_note = {*text, byte("MapNoteEnabled") > 0};
  return waypoint;
}

gff::Waypoint waypoint_in(const gff::Struct& element) {
  return waypoint_by([&](std::string_view label) { return first_value(element, label); });
}

std::vector<gff::Waypoint> waypoints_in(const gff::Tree& git) {
  std::vector<gff::Waypoint> waypoints;
  for (const gff::Struct& element : waypoint_elements(git)) {
    if (element.id == 5) waypoints.push_back(waypoint_in(element));
  }
  return waypoints;
}

gff::Struct element_for(const gff::Waypoint& waypoint) {
  gff::Struct element{5, {}};
  const auto add = [&](gff::Label label, gff::Value value) {
    element.fields.push_back({label, std::move(value)});
  };
  if (waypoint.object_id) add("ObjectId", *waypoint.object_id);
  add("Tag", waypoint.tag);
  add("LocalizedName", waypoint.localized_name);
  add("XPosition", waypoint.position.x);
  add("YPosition", waypoint.position.y);
  add("ZPosition", waypoint.position.z);
  add("XOrientation", waypoint.x_orientation);
  add("YOrientation", waypoint.y_orientation);
  if (waypoint.z_orientation) add("ZOrientation", *waypoint.z_orientation);
  add("HasMapNote", std::uint8_t{waypoint.map_note.has_value()});
  if (waypoint.map_note) {
    add("MapNoteEnabled", std::uint8_t{waypoint.map_note->enabled});
    add("MapNote", waypoint.map_note->text);
  }
  if (waypoint.commandable) add("Commandable", std::uint8_t{*waypoint.commandable});
  return element;
}

gff::Tree git_holding(gff::List elements) {
  gff::Tree git{"GIT "};
  git.root.fields.push_back({"WaypointList", std::move(elements)});
  return git;
}

gff::Tree git_for(std::span<const gff::Waypoint> waypoints) {
  gff::List elements;
  for (const gff::Waypoint& waypoint : waypoints) elements.push_back(element_for(waypoint));
  return git_holding(std::move(elements));
}

double heading_length(const gff::Waypoint& waypoint) {
  return std::hypot(double{waypoint.x_orientation.value()}, double{waypoint.y_orientation.value()},
                    double{waypoint.z_orientation.value_or(gff::Float{}).value()});
}

gff::Waypoint as_loaded(gff::Waypoint waypoint, bool saved_game) {
  waypoint.tag = ascii_lower_case(waypoint.tag);
  const double length = heading_length(waypoint);
  const auto normalized = [&](gff::Float component, float if_vanishing) {
    return gff::Float::of(length < 0.0001 ? if_vanishing : static_cast<float>(component.value() / length));
  };
  waypoint.x_orientation = normalized(waypoint.x_orientation, 1);
  waypoint.y_orientation = normalized(waypoint.y_orientation, 0);
  waypoint.z_orientation = normalized(waypoint.z_orientation.value_or(gff::Float{}), 0);
  if (!waypoint.object_id) waypoint.object_id = 0x7F000000;
  if (!saved_game || !waypoint.commandable) waypoint.commandable = true;
  return waypoint;
}

}  // namespace plumbline::model
