// What the judges share, and the judge of whole maps.
#include "props/checks/vxl/judges.h"

#include <fmt/core.h>

#include "props/checks/vxl/traits.h"
#include "props/model/vxl/differences.h"

namespace plumbline::vxl {
namespace {

using model::VoxelMap;

// A buried voxel's color is the library's own business.
Verdict expect_cell(const VoxelMap& map, Cell cell, Voxel actual, const Claims& claims) {
  const auto where = [&] { return cell_text(cell); };
  const Voxel expected = map.at(cell);
  Verdict verdict = expect_voxel(expected, actual, claims, where);
  if (!verdict.failed() || !expected.has_color() || map.is_exposed(cell)) return verdict;
  return expect_voxel(Voxel::hidden(), actual, claims, where);
}

Verdict judge_saved_voxels(const VoxelMap& loaded, const VoxelMap& edited, const VoxelMap& saved,
                           const Claims& claims) {
  Verdict verdict;
  model::for_each_difference(edited, saved, [&](const model::VoxelDifference& difference) {
    verdict = expect_cell(edited, difference.cell, difference.b, claims);
    return !verdict.failed();
  });
  if (verdict.failed()) return verdict;
  for (const model::Place place : edited.with_sides(edited.changed_places())) {
    for (const Cell cell : saved.bare_cells(place)) {
      if (loaded.at(cell) == Voxel::hidden() && loaded.is_exposed(cell)) continue;
      return wrong_answer("a voxel that an edit exposed is saved without a color", "any color", "hidden",
                          cell_text(cell));
    }
  }
  return pass();
}

bool has_stray_first_z0(const VoxelMap& map) {
  bool is_found = false;
  model::for_each_place(map.side(), [&](model::Place place) { is_found |= map.stored_bytes(place)[3] != 0; });
  return is_found;
}

Verdict judge_saved(const VoxelMap& loaded, const VoxelMap& edited, ByteView file, const Claims& claims) {
  if (model::starts_with_header(file) != loaded.form().has_header)
    return fail("the map is saved in the other dialect");
  auto saved = VoxelMap::decode(file, loaded.side(), loaded.depth());
  if (!saved) return fail("the saved map is not valid: " + saved.error().message);
  if (saved->form() != loaded.form())
    return wrong_answer("the saved map has another side", loaded.side(), saved->side());
  if (saved->trailing_bytes() > 0 && loaded.trailing_bytes() == 0)
    return fail("bytes follow the saved map's last column");
  if (has_stray_first_z0(*saved) && !has_stray_first_z0(loaded))
    return fail("byte 3 of a saved first slab is not 0");
  saved->wraps = loaded.wraps;
  return judge_saved_voxels(loaded, edited, *saved, claims);
}

}  // namespace

Verdict expect_voxel(Voxel expected, Voxel actual, const Claims& claims,
                     const std::function<std::string()>& where) {
  if (expected == actual) return pass();
  // Which color a wrongly solid voxel has is left out, since libraries may differ in that.
  if (expected.is_solid() != actual.is_solid()) {
    const auto name = [](Voxel voxel) { return voxel.is_solid() ? "solid" : "air"; };
    return wrong_answer(actual.is_solid() ? "an air cell is solid" : "a solid cell is air", name(expected),
                        name(actual), where());
  }
  if (!expected.has_color()) return pass();
  if (actual.has_color() && (expected.color ^ actual.color) << 8 == 0 && claims.declares("shade_byte_lost"))
    return pass();
  return wrong_answer(actual.has_color() ? "a voxel has the wrong color" : "a voxel has lost its color",
                      voxel_value(expected), voxel_value(actual), where());
}

Verdict with_map(const Value& args, const Claims& claims, const MapJudge& judge) {
  auto map = model_of(args);
  if (!map) return excluded("the map is not well-formed: " + map.error().message);
  map->wraps = claims.declares("wrapping_edges");
  return judge(*map);
}

Verdict each_question(const Value& args, const Value& answer, const QuestionJudge& judge) {
  const Array& questions = args[questions_key(args)].array();
  if (answer.array().size() != questions.size()) {
    return wrong_answer("the number of answers is wrong", questions.size(), answer.array().size());
  }
  for (std::size_t i = 0; i < questions.size(); ++i) {
    Verdict verdict = judge(questions[i], answer[i]);
    if (verdict.failed()) return verdict;
  }
  return pass();
}

Verdict judge_size(const Call& call, const Value& answer, const Claims& claims) {
  return with_map(call.args, claims, [&](const model::VoxelMap& map) {
    // A library with one depth has nothing to infer.
    const int depth = map_limits(claims).depth.value_or(map.depth());
    return expect_equal(object({{"width", map.side()}, {"height", map.side()}, {"depth", depth}}), answer,
                        "the size is wrong");
  });
}

Verdict judge_map_call(const Case& test_case, const Answers& answers, const Claims& claims) {
  const Call& call = test_case.calls.front();
  return with_map(call.args, claims, [&](const VoxelMap& loaded) {
    VoxelMap edited = loaded;
    const bool may_refuse = answers.refused(0) && declares_bottom(claims, "refuses");
    const model::Bottom bottom = edit_limits(claims).bottom;
    for (const model::MapEdit& edit : edits_in(call.args)) {
      if (may_refuse && model::removes_from_bottom(edit, loaded.form())) return pass();
      model::apply(edited, edit, bottom);
    }
    if (call.op == "map.rewrite") return judge_saved(loaded, edited, answers[0].bytes(), claims);
    return each_question(call.args, answers[0], [&](const Value& question, const Value& answer) {
      const Cell cell = cell_from(question);
      if (!edited.contains(cell)) return pass();
      if (call.op == "map.voxels") return expect_cell(edited, cell, voxel_from(answer), claims);
      if (answer.boolean() == edited.is_exposed(cell)) return pass();
      return wrong_answer("a cell's exposure is wrong", !answer.boolean(), answer, cell_text(cell));
    });
  });
}

}  // namespace plumbline::vxl
