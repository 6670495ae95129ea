// Shrinking cases that have no tape, or whose tape cannot make them small.
#pragma once

#include "props/checks/check.h"

namespace plumbline::vxl {

// For a case of many calls that are judged one by one.
void keep_one_call(const Case& failing, const StillFails& still_fails);

// For one call on a valid map. Each try halves the part of the map that is kept, with the edits and cells in
// it, so that even a large map takes few tries. The rest is flattened, and then cropped if the subject
// allows.
void shrink_map_call(const Case& failing, const StillFails& still_fails);

}  // namespace plumbline::vxl
