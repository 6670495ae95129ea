// Run lists: the solid stretches of a column, without colors.
#pragma once

#include <vector>

#include "core/result.h"
#include "core/vxl/z_set.h"

namespace plumbline::vxl {

// top, end, top, end, ... of each run [top, end). The values rise strictly from 0 or more to 256.
using RunList = std::vector<int>;

RunList runs_of(const ZSet& solid);

// The cells of a run list, or why it is not one.
Result<ZSet> cells_of(const RunList& runs);

// insslab: makes [from, to) solid. The original leaves clipping to its callers; this takes any integers.
Result<RunList> insert_run(const RunList& runs, int from, int to);

// delslab: makes [from, to) air, except for cell 255.
Result<RunList> remove_run(const RunList& runs, int from, int to);

}  // namespace plumbline::vxl
