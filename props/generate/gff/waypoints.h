// Generators of waypoints, and of the GIT files that hold them.
#pragma once

#include "core/gff/waypoint.h"
#include "props/generate/gff/palette.h"

namespace plumbline::generate {

enum class WaypointForm { either, static_form, saved_form };

// The ways in which a well-formed GIT may differ from what the toolsets and the game write.
enum class WaypointTwist {
  missing_fields,
  mistyped_fields,
  duplicate_labels,
  label_case,     // A label in other case, alone or beside the right one.
  nested_labels,  // The same labels in a child struct or list.
  field_order,    // With unknown fields among them.
  other_struct_ids,
  odd_list,        // WaypointList is missing, of another type, or not in the root.
  scaled_heading,  // Not of length 1, and in a saved game not level.

  // Only the original's quirks say what these mean.
  vanishing_heading,
  label_junk,
};
using WaypointTwists = model::FlagSet<WaypointTwist>;
inline constexpr WaypointTwists well_formed_twists = WaypointTwists::up_to(WaypointTwist::scaled_heading);

gff::Waypoint waypoint(Tape& tape, const GffPalette& palette, bool is_saved, WaypointTwists twists = {});

gff::Tree git(Tape& tape, const GffPalette& palette, WaypointForm form, WaypointTwists twists = {});

}  // namespace plumbline::generate
