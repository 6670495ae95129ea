// Any bytes as one column, read in every way at every z.
#include "core/vxl/compile.h"
#include "fuzz/harness/proportion.h"
#include "fuzz/mutators/slabs.h"
#include "props/model/vxl/slabs.h"

namespace plumbline::fuzz {
namespace {

using model::RawSlab;
using vxl::full_depth;

template <typename Visit>
void for_each_z(Visit visit) {
  for (int z = -2; z <= full_depth + 1; ++z) visit(z);
  for (const int z : {INT32_MIN, INT32_MAX}) visit(z);
}

std::optional<vxl::AirGap> gap_by_headers(std::span<const RawSlab> slabs, int z) {
  const auto below = std::ranges::find_if(slabs, [&](const RawSlab& slab) { return z < slab.z1; });
  if (below == slabs.end()) return std::nullopt;
  if (below == slabs.begin()) return vxl::AirGap{0, below->z1, 0};
  if (z < below->z0) return std::nullopt;
  return vxl::AirGap{below->z0, below->z1, below->offset};
}

void require_same_reads(const vxl::Column& column, const vxl::Stack& stack, std::span<const RawSlab> slabs) {
  const auto at = [&](int z) {
    return z < 0 ? vxl::Voxel::air() : z < full_depth ? stack[z] : vxl::Voxel::hidden();
  };
  // The original takes a seam for air.
  const bool has_seam = std::ranges::any_of(slabs.subspan(1), [](const RawSlab& s) { return s.z0 == s.z1; });
  for_each_z([&](int z) {
    require(column.voxel(z) == at(z), "voxel differs from the model");
    require(column.is_solid(z) == at(z).is_solid(), "is_solid differs from the model");
    require(column.air_gap(z).has_value() != at(z).is_solid(), "a gap is not exactly where the air is");
    const auto offset = column.color_offset(z);
    require(offset.has_value() == at(z).has_color(), "color_offset differs from the model");
    require(!offset || load<vxl::Color>(column.bytes(), *offset) == at(z).color,
            "a color is not at its offset");
  });
  // From the bottom up, `change` is the first cell below z that differs from it in being solid.
  for (int z = full_depth, change = INT32_MAX; z >= -2; --z) {
    const bool is_solid = at(z).is_solid();
    if (is_solid != at(z + 1).is_solid()) change = z + 1;
    require(column.floor(z) == (is_solid ? z : change), "floor differs from the model");
    for (const int to : {z + 1, change, change == INT32_MAX ? change : change + 1}) {
      require(column.any_solid(z, to) == (is_solid || to > change), "any_solid differs from the model");
      const bool has_air = !is_solid || to > change;
      require(column.any_air(z, to) == has_air || (has_seam && !has_air), "any_air differs from the model");
    }
  }
  require(column.stack() == stack, "stack differs from the model");
  require(column.runs() == model::runs_in(stack), "runs differs from the model");
  require(column.length() == slabs.back().end_offset(), "length differs from the model");
}

// Among columns of air, every voxel but the lowest is exposed, so it keeps its color or gains one.
void require_written_back(const vxl::Column& column, const vxl::Stack& stack) {
  constexpr vxl::Color added = 0x12345678;
  const vxl::RunList air{full_depth - 1, full_depth};
  const vxl::Sides sides{air, air, air, air};
  const auto color_of = [](vxl::Cell) { return added; };
  for (const Result<Bytes>& written : {vxl::compile_runs(column, column.runs(), sides, 0, 0, color_of),
                                       vxl::compile_stack(stack, sides, 0, 0, color_of)}) {
    require(bool(written), "a valid column cannot be compiled");
    const auto again = model::decode_column(*written);
    const auto reread = vxl::validate_column(*written);
    require(again && reread && reread->length() == written->size(), "a compiled column is not valid");
    require(reread->stack() == *again, "a compiled column reads differently from the model");
    for (int z = 0; z < full_depth - 1; ++z) {
      require((*again)[z] == (stack[z] == vxl::Voxel::hidden() ? vxl::Voxel::colored(added) : stack[z]),
              "compiling changes a voxel");
    }
  }
}

void run(ByteView input) {
  const std::vector<RawSlab> slabs = model::follow_slabs(input);
  for_each_z([&](int z) {
    require(vxl::camera_column_air_gap(input, z) == gap_by_headers(slabs, z),
            "air_gap differs from the model");
  });
  for (const int depth : {1, 64, 255, full_depth}) {
    const auto column =
        in_proportion("validate_column", input, {}, [&] { return vxl::validate_column(input, depth); });
    require(bool(column) != model::broken_rule(slabs, input, depth).has_value(),
            "validate_column and the model differ on validity");
    if (!column) require_located(column.error(), input);
    if (!column || depth != full_depth) continue;
    const vxl::Stack stack = *model::decode_column(input);
    require_same_reads(*column, stack, slabs);
    require_written_back(*column, stack);
  }
}

const Registration registration([] {
  return Target{
      .name = "slab-chain",
      .statement =
          "A column is refused or read at every z as the model reads it, and compiles to the same voxels.",
      .run = run,
      .seed = any_column,
      .dictionary = slab_dictionary(),
      .mutate = mutate_column,
      .most_bytes = 2560,
  };
});

}  // namespace
}  // namespace plumbline::fuzz
