// Comparing a subject's waypoints with the model's, as closely as the protocol and its traits allow.
#include <fmt/core.h>

#include <cmath>

#include "props/checks/gff/domain.h"
#include "props/json/gff.h"
#include "props/model/gff/text.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::gff::checks {
namespace {

// Twenty times what the game's own rounding was ever seen to move a component.
constexpr double load_tolerance = 1e-5;

void copy_heading(const Waypoint& from, Waypoint& to) {
  to.x_orientation = from.x_orientation;
  to.y_orientation = from.y_orientation;
  if (from.z_orientation && to.z_orientation) to.z_orientation = from.z_orientation;
}

// Where a heading all but vanishes, or overflows a float, only one account of the engine says what happens.
bool has_direction(const Waypoint& waypoint) {
  const double length = model::heading_length(waypoint);
  return length > 0.001 && length < 1e18;
}

bool is_near(const Waypoint& a, const Waypoint& b, double tolerance) {
  const auto near = [&](Float one, Float other) {
    return std::abs(one.value() - other.value()) <= tolerance;
  };
  return near(a.x_orientation, b.x_orientation) && near(a.y_orientation, b.y_orientation) &&
         near(a.z_orientation.value_or(Float()), b.z_orientation.value_or(Float()));
}

// Makes `actual` equal `expected` wherever it is right without being equal.
void forgive(const Waypoint& stored, const Waypoint& expected, Waypoint& actual, bool is_load, Level level,
             const Claims& claims) {
  const Value* declared = claims.trait("heading_tolerance");
  if (is_load) {
    actual.position.z = expected.position.z;
    if (!model::is_valid_text(stored.tag, "ascii")) actual.tag = expected.tag;
    const bool is_open = level != Level::exact && !has_direction(stored);
    if (is_open || is_near(expected, actual, load_tolerance)) copy_heading(expected, actual);
  }
  if (declared != nullptr &&
      (!has_direction(expected) ||
       is_near(model::as_loaded(expected, true), model::as_loaded(actual, true), declared->real()))) {
    copy_heading(expected, actual);
  }
}

}  // namespace

Waypoint modeled_part(Waypoint waypoint, const Claims& claims, std::span<const std::string_view> named) {
  const Value* modeled = claims.trait("waypoint_fields");
  const auto lacks = [&](std::string_view member) {
    return (!named.empty() && std::ranges::count(named, member) == 0) ||
           (modeled != nullptr &&
            std::ranges::none_of(modeled->array(), [&](const Value& one) { return one.string() == member; }));
  };
  if (lacks("tag")) waypoint.tag.clear();
  if (lacks("localized_name")) waypoint.localized_name = {};
  if (lacks("position")) waypoint.position = {};
  if (lacks("orientation")) waypoint.x_orientation = waypoint.y_orientation = {};
  if (lacks("z_orientation")) waypoint.z_orientation.reset();
  if (lacks("map_note")) waypoint.map_note.reset();
  if (lacks("object_id")) waypoint.object_id.reset();
  if (lacks("commandable")) waypoint.commandable.reset();
  if (claims.declares("substring_order_lost")) {
    std::ranges::sort(waypoint.localized_name.strings, {}, &Substring::id);
    if (waypoint.map_note) std::ranges::sort(waypoint.map_note->text.strings, {}, &Substring::id);
  }
  return waypoint;
}

Verdict judge_waypoints(const Call& call, const Value& answer, const Claims& claims, Level level,
                        std::span<const std::string_view> named) {
  const std::optional<Tree> git = tree_in(call.args);
  if (!git) return excluded("the input is damaged");
  const bool is_load = call.op == "waypoint.load";
  std::vector<Waypoint> expected = model::waypoints_in(*git);
  std::vector<Waypoint> actual = waypoints_answered(call.op, answer);
  if (actual.size() != expected.size()) {
    return wrong_answer("wrong number of waypoints", expected.size(), actual.size(), "WaypointList");
  }
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Waypoint stored = std::move(expected[i]);
    expected[i] = modeled_part(is_load ? model::as_loaded(stored, call.args["saved_game"].boolean()) : stored,
                               claims, named);
    actual[i] = modeled_part(std::move(actual[i]), claims, named);
    forgive(stored, expected[i], actual[i], is_load, level, claims);
  }
  if (expected == actual) return pass();
  return expect_equal(object({{"waypoints", to_value(expected)}}), object({{"waypoints", to_value(actual)}}));
}

}  // namespace plumbline::gff::checks
