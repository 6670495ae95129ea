// Reduced copies.
#include "props/checks/vxl/map_cases.h"
#include "props/model/vxl/mips.h"

namespace plumbline::vxl {
namespace {

using model::VoxelMap;

// The original reduces down to 4 x 4 columns.
constexpr int least_reduced_side = 4;

// Whether the cell stands for a whole block of the map.
bool is_whole_block(const VoxelMap& map, int level, Cell cell) {
  return map.contains(cell) && std::max(cell.x, cell.y) < map.side() >> level &&
         cell.z < map.depth() >> level;
}

Call mip_call(Tape& tape, const generate::Terrain& terrain, const Claims& /*claims*/,
              const std::function<Value()>& file) {
  const auto levels = static_cast<int>(std::bit_width<unsigned>(terrain.map.side() / least_reduced_side)) - 1;
  const int level = tape.integer(1, std::clamp(levels, 1, 3));
  std::set<Cell> cells;
  for (const Cell cell : telling_cells(terrain, terrain.map)) {
    const Cell reduced{cell.x >> level, cell.y >> level, cell.z >> level};
    if (is_whole_block(terrain.map, level, reduced)) cells.insert(reduced);
  }
  return {"map.mip", object({{"map", file()}, {"level", level}, {"cells", array_of(cells, cell_value)}})};
}

struct Block : model::MipVoxel {
  bool has_air_above = false;
};

template <typename JudgeVoxel>
Verdict each_block(const Call& call, const Value& answer, const Claims& claims, JudgeVoxel judge) {
  const int level = call.args["level"].integer<int>();
  return with_map(call.args, claims, [&](const VoxelMap& map) {
    return each_question(call.args, answer, [&](const Value& question, const Value& actual) {
      const Cell cell = cell_from(question);
      if (!is_whole_block(map, level, cell)) return pass();
      Block block{model::mip_voxel(map, level, cell)};
      block.has_air_above =
          cell.z == 0 || !model::mip_voxel(map, level, {cell.x, cell.y, cell.z - 1}).voxel.is_solid();
      Verdict verdict = judge(block, voxel_from(actual));
      if (verdict.failed()) verdict.where = "reduced " + cell_text(cell);
      return verdict;
    });
  });
}

// Each level may round either way. A block with unseen parts is passed over, since they may have any color;
// so is a voxel left without a color, unless it has air above and so cannot be buried in the reduced copy.
Verdict judge_mean_colors(const Call& call, const Value& answer, const Claims& claims) {
  const int slack = 2 * call.args["level"].integer<int>();
  const int bytes = claims.declares("shade_byte_lost") ? 3 : 4;
  return each_block(call, answer, claims, [&](const Block& block, Voxel actual) {
    if (block.has_unseen_parts || !block.voxel.has_color()) return pass();
    if (!actual.has_color()) {
      if (!block.has_air_above) return pass();
      return wrong_answer("a reduced voxel under air has no color", voxel_value(block.voxel),
                          voxel_value(actual));
    }
    for (int byte = 0; byte < bytes; ++byte) {
      const auto part = [byte](Voxel voxel) { return static_cast<int>(voxel.color >> 8 * byte & 0xff); };
      if (std::abs(part(block.voxel) - part(actual)) <= slack) continue;
      return wrong_answer("a reduced color is far from the mean", voxel_value(block.voxel),
                          voxel_value(actual));
    }
    return pass();
  });
}

Verdict judge_as_original(const Call& call, const Value& answer, const Claims& claims) {
  return each_block(call, answer, claims, [](const model::MipVoxel& block, Voxel actual) {
    if (block.voxel == actual) return pass();
    return wrong_answer("not the original's answer", voxel_value(block.voxel), voxel_value(actual));
  });
}

void reducible(generate::MapLimits& limits, const Claims& /*claims*/) {
  limits.least_side = 2 * least_reduced_side;
  limits.power_of_two_sides = true;
}

}  // namespace

Verdict judge_mip_shape(const Call& call, const Value& answer, const Claims& claims) {
  return each_block(call, answer, claims, [&](const model::MipVoxel& block, Voxel actual) {
    return expect_voxel(block.voxel.is_solid() ? Voxel::hidden() : Voxel::air(), actual, claims,
                        [] { return std::string(); });
  });
}

std::vector<Check> mip_checks() {
  const auto reducible_voxlap = [](generate::MapLimits& limits, const Claims& claims) {
    reducible(limits, claims);
    only_voxlap(limits, claims);
  };
  return {
      on_maps({.id = "map.mip/solid-where-any-cell-is",
               .statement = "A reduced cell is air just when its whole block is.",
               .judge = each_call(judge_mip_shape)},
              {mip_call, {}, reducible, 40, true}),
      on_maps({.id = "map.mip/color-is-the-mean",
               .statement = "A reduced cell whose block holds only exposed voxels has their mean color, give "
                            "or take rounding.",
               .judge = each_call(judge_mean_colors)},
              {mip_call, {}, reducible, 40}),
      on_maps({.id = "map.mip/as-the-original",
               .level = Level::exact,
               .statement =
                   "A reduced cell has a color just when its block has one, rounded as the original rounds.",
               .judge = each_call(judge_as_original)},
              {mip_call, {.sizes = true}, reducible_voxlap, 30}),
  };
}

}  // namespace plumbline::vxl
