// The original's named quirks, and which of them a call brings into play.
#pragma once

#include "props/checks/check.h"

namespace plumbline::vxl {

std::vector<Term> quirk_terms();
std::vector<std::string> quirks_in(std::string_view op, const Value& args);

// Whether [from, to) has cells on both sides of a seam.
bool spans_seam(ByteView column, int from, int to);

}  // namespace plumbline::vxl
