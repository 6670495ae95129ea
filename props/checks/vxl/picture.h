// Columns as text: their slabs and air gaps, from the top down.
#pragma once

#include "props/checks/verdict.h"
#include "props/model/vxl/slabs.h"

namespace plumbline::vxl {

std::string describe_voxel(Voxel voxel);  // "air", "hidden", or the color's bytes in hex.

// Takes any bytes. For ones that are not a valid column it shows the headers and the rule that they break. An
// arrow marks the stretch that holds `z`.
std::string draw_column(ByteView column, int depth = full_depth, std::optional<int> z = {});

// The column that a failing call is about.
std::string draw_call(const Value& args, const Verdict& verdict);

}  // namespace plumbline::vxl
