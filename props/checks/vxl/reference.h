// The core's answer to each voxel operation.
#pragma once

#include "core/vxl/edit.h"
#include "props/checks/case.h"

namespace plumbline::vxl {

// The core itself declares no trait, so its bottom layer is fixed. That of a 256-deep map always is.
std::function<Reply(const Value& args)> reference_for(std::string_view op, Floor floor = Floor::fixed);

}  // namespace plumbline::vxl
