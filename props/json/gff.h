// GFF trees and waypoints in the JSON of the protocol. The readers throw ShapeError.
#pragma once

#include "core/gff/waypoint.h"
#include "props/json/value.h"

namespace plumbline {

Value to_value(const gff::Tree& tree);
Value to_value(const gff::Field& field);
Value to_value(const std::vector<gff::Waypoint>& waypoints);

// An error names the path to the field at fault.
gff::Tree tree_from(const Value& value);

// A member that is null or left out is empty or zero, so an adapter need give only what its library models.
std::vector<gff::Waypoint> waypoints_from(const Value& value);

Value tree_shape();
Value waypoints_shape();

}  // namespace plumbline
