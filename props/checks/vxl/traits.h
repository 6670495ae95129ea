// What a voxel library may declare, and which calls it is then spared.
#pragma once

#include "props/checks/check.h"
#include "props/generate/vxl/edits.h"

namespace plumbline::vxl {

std::vector<Trait> traits();

// What the subject's traits and profiles leave to generators.
generate::MapLimits map_limits(const Claims& claims);
generate::EditLimits edit_limits(const Claims& claims);

bool declares_bottom(const Claims& claims, std::string_view behavior);

Exclusion excludes_map_call(const Value& args, const Claims& claims);
Exclusion excludes_run_removal(const Value& args, const Claims& claims);
// For an exact check: a trait that departs from the original on every map.
Exclusion departs_from_original(const Claims& claims);

}  // namespace plumbline::vxl
