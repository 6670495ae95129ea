// GFF trees and waypoints in the JSON of the protocol. The readers throw ShapeError.
#pragma once

#include <functional>

#include "core/gff/waypoint.h"
#include "props/json/value.h"

namespace plumbline {

Value to_value(const gff::Tree& tree);
Value to_value(const gff::Field& field);
Value to_value(const std::vector<gff::Waypoint>& waypoints);

// An error names the path to the field at fault. Given `stand_in`, a value that is not of its field's type is
// no error, unless it should hold structs, and is replaced by what that makes of the field.
using GffStandIn = std::function<gff::Value(const Value& field)>;
gff::Tree tree_from(const Value& value, const GffStandIn& stand_in = {});

// A member that is null or left out is empty or zero, so an adapter need give only what its library models.
std::vector<gff::Waypoint> waypoints_from(const Value& value);

Value tree_shape();
Value waypoints_shape();

}  // namespace plumbline
