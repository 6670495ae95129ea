// Judging answers by their meaning, against the dense model. Each takes calls from any source: a generator, a
// recording or a user's file.
#pragma once

#include "props/checks/vxl/domain.h"
#include "props/checks/vxl/values.h"

namespace plumbline::vxl {

// Solidity must agree. A color must too if `expected` has one; where it is hidden, any color or none will do.
Verdict expect_voxel(Voxel expected, Voxel actual, const Claims& claims,
                     const std::function<std::string()>& where);

Verdict judge_column_reads(const Case& test_case, const Answers& answers, const Claims& claims);
Verdict judge_run_edit(const Call& call, const Value& answer, const Claims& claims);
Verdict judge_compiled(const Call& call, const Value& answer, const Claims& claims);

Verdict judge_size(const Call& call, const Value& answer, const Claims& claims);
// For map.voxels, map.exposed and map.rewrite.
Verdict judge_map_call(const Case& test_case, const Answers& answers, const Claims& claims);

// These pass over a ray that the model cannot call.
Verdict judge_hits(const Call& call, const Value& answer, const Claims& claims);
Verdict judge_sights(const Call& call, const Value& answer, const Claims& claims);
std::optional<model::RayEnd> true_end(const model::VoxelMap& map, const Value& ray_or_pair);

Verdict judge_mip_shape(const Call& call, const Value& answer, const Claims& claims);

// A judge of one call that is given the call's map, as the subject's traits have it.
using MapJudge = std::function<Verdict(const model::VoxelMap& map)>;
Verdict with_map(const Value& args, const Claims& claims, const MapJudge& judge);

// Judges each element of the call's list against the same element of the answer.
using QuestionJudge = std::function<Verdict(const Value& question, const Value& answer)>;
Verdict each_question(const Value& args, const Value& answer, const QuestionJudge& judge);

}  // namespace plumbline::vxl
