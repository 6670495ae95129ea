// The voxel part of the table.
#pragma once

#include "props/checks/check.h"

namespace plumbline {

Domain vxl_domain();

namespace vxl {

std::vector<Operation> operations();

std::vector<Check> column_checks();
std::vector<Check> run_checks();
std::vector<Check> compile_checks();
std::vector<Check> map_checks();
std::vector<Check> ray_checks();
std::vector<Check> mip_checks();
std::vector<Check> robust_checks();

using Judge = decltype(Check::judge);

// A judge of whole cases, from one of single calls.
using CallJudge = std::function<Verdict(const Call& call, const Value& answer, const Claims& claims)>;
Judge each_call(CallJudge judge);

// Holds a subject to the core's answers, which the recordings hold to the original's.
Verdict same_as_core(const Call& call, const Value& answer, const Claims& claims);

// The first difference between two columns or files, by byte.
Verdict expect_bytes(ByteView expected, ByteView actual);

inline auto cases(std::size_t count) {
  return [count](const Claims&) { return count; };
}

}  // namespace vxl
}  // namespace plumbline
