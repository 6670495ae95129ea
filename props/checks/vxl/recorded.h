// The answers recorded from the original engine, which corpus/recorded/README.md describes.
#pragma once

#include "props/checks/case_file.h"
#include "props/checks/check.h"

namespace plumbline::vxl {

// An operation's recordings as they are stored. They are read when first asked for.
const std::vector<SavedCase>& recordings_of(const std::string& op);

// The same with one query in each case.
std::vector<Case> single_queries(const Case& recording);

std::string fnv_text(ByteView bytes);  // As the recordings spell a hash.

std::vector<Check> recorded_checks();

}  // namespace plumbline::vxl
