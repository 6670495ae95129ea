// The core's answer to each voxel operation.
#pragma once

#include "core/vxl/edit.h"
#include "props/checks/case.h"
#include "props/model/vxl/edits.h"

namespace plumbline::vxl {

// Makes an edit of the protocol, with its color function.
EditProblem apply_edit(Map& map, const model::MapEdit& edit, Floor floor);

// The core itself declares no trait, so its bottom layer is fixed. That of a 256-deep map always is.
std::function<Reply(const Value& args)> reference_for(std::string_view op, Floor floor = Floor::fixed);

}  // namespace plumbline::vxl
