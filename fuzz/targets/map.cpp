// Any bytes as a whole map: loaded, queried, saved, edited and loaded again.
#include "core/vxl/edit.h"
#include "core/vxl/rays.h"
#include "core/vxl/reduce.h"
#include "fuzz/harness/proportion.h"
#include "fuzz/mutators/slabs.h"
#include "props/generate/vxl/columns.h"
#include "props/model/vxl/edits.h"
#include "props/model/vxl/mips.h"

namespace plumbline::fuzz {
namespace {

using model::Place;
using model::VoxelMap;
using vxl::Cell;
using vxl::Map;

// An index takes four bytes a column, and a refusal by the wide indexer makes the plain one go again.
constexpr Allowance for_loading{.for_each_byte = 4, .spare = 8192};
constexpr int probes = 4;

Cell any_cell(Tape& tape, const Map& map) {
  return {tape.integer(0, map.side() - 1), tape.integer(0, map.side() - 1),
          generate::height(tape, map.depth())};
}

void require_same_voxels(const Map& map, const VoxelMap& model, Tape& tape) {
  require(map.side() == model.side() && map.depth() == model.depth(), "a map's size differs from the model");
  std::uint64_t solid = 0;
  std::uint64_t colored = 0;
  model::for_each_place(map.side(), [&](Place place) {
    const vxl::Stack stack = model.column(place);
    require(map.stack(place.x, place.y) == stack, "a map's voxels differ from the model");
    for (int z = 0; z < map.depth(); ++z) {
      solid += stack[z].is_solid() ? 1 : 0;
      colored += stack[z].has_color() ? 1 : 0;
    }
  });
  const vxl::MapFacts facts = map.facts();
  require(facts.solid_voxels == solid && facts.colored_voxels == colored,
          "a map's facts differ from the model");
  for (int i = 0; i < probes; ++i) {
    const Cell cell = any_cell(tape, map);
    require(map.voxel(cell) == model.at(cell), "a map's voxel differs from the model");
    require(map.exposed(cell) == model.is_exposed(cell), "exposed differs from the model");
  }
}

// The checks hold rays to the model on ordinary maps. On any map at all, they must end and stay in bounds.
void require_rays_end(const Map& map, Tape& tape) {
  const auto point = [&] {
    const Cell cell = any_cell(tape, map);
    const auto near = [&](int at) { return static_cast<float>(4 * at + tape.integer(-4, 7)) / 4; };
    return vxl::Vector32{near(cell.x), near(cell.y), near(cell.z)};
  };
  const vxl::Vector32 a = point();
  const vxl::Vector32 b = point();
  require(bool(vxl::cast_ray(map, {a[0], a[1], a[2]}, {b[0] - a[0], b[1] - a[1], b[2] - a[2]})),
          "an ordinary ray is refused");
  require(bool(vxl::line_of_sight(map, a, b)), "an ordinary line of sight is refused");
}

void require_same_reduction(const Map& map, const VoxelMap& model, Tape& tape) {
  const auto reduced = vxl::reduce(map, 1);
  require(bool(reduced), "a map cannot be reduced");
  const Cell cell = any_cell(tape, map);
  if (!model.contains(Cell{cell.x | 1, cell.y | 1, cell.z | 1})) return;
  const Cell half{cell.x / 2, cell.y / 2, cell.z / 2};
  require(reduced->voxel(half).is_solid() == model::mip_voxel(model, 1, half).voxel.is_solid(),
          "a reduced copy differs from the model");
}

void require_same_after_edits(Map map, VoxelMap model, Tape& tape) {
  using Edit = model::MapEdit;
  for (int i = 0; i < 2; ++i) {
    const bool inserts = tape.chance(50);
    const Cell a = any_cell(tape, map);
    const Cell b{a.x + tape.integer(-1, 1), a.y + tape.integer(-1, 1), generate::height(tape, map.depth())};
    const vxl::Brush brush{inserts ? vxl::EditMode::insert : vxl::EditMode::remove, [](Cell) { return 1U; }};
    require(!vxl::edit_box(map, a, b, brush), "an ordinary edit is refused");
    model::apply(model, {Edit::Op::setrect, inserts ? Edit::Mode::insert : Edit::Mode::remove, 0, a, b});
  }
  const Bytes saved = map.save();
  const auto reread = VoxelMap::decode(saved, map.side(), map.depth());
  require(reread && Map::borrow(saved, {map.depth(), map.side()}), "an edited map is not valid");
  for (const Place place : model.with_sides(model.changed_places())) {
    const vxl::Stack stack = reread->column(place);
    require(stack == map.stack(place.x, place.y), "an edited map reads differently once saved");
    require(model::runs_in(stack) == model::runs_in(model.column(place)), "an edit differs from the model");
  }
}

Result<Map> loaded_like(const Result<VoxelMap>& model, ByteView input, const vxl::LoadOptions& options) {
  auto map = in_proportion("loading a map", input, for_loading, [&] { return Map::borrow(input, options); });
  if (bool(map) != bool(model)) {
    throw Finding{"the core and the model differ on a map's validity",
                  (map ? model.error() : map.error()).message};
  }
  for (const Problem& problem : map ? map->warnings() : std::vector{map.error()})
    require_located(problem, input);
  require(!map || std::ranges::equal(map->save(), input), "an untouched map does not save byte for byte");
  return map;
}

void run(ByteView input) {
  // The input stays a plain file that `inspect` can open, so what is done with it comes from its hash.
  Tape tape = Tape::from_seed(fnv1a(input));
  vxl::LoadOptions options;
  if (tape.chance(25)) options.depth = tape.pick({1, 63, 64, 65, 240, 255, 256});
  if (tape.chance(10)) options.side = tape.integer(1, 4);
  const auto model = VoxelMap::decode(input, options.side, options.depth);
  const auto map = loaded_like(model, input, options);
  if (!map) return;
  require_same_voxels(*map, *model, tape);
  for (int i = 0; i < probes; ++i) require_rays_end(*map, tape);
  require_same_reduction(*map, *model, tape);
  require_same_after_edits(*map, *model, tape);
}

const Registration registration([] {
  return Target{
      .name = "map",
      .statement = "A map is refused, or is read and edited as the model does it and saved without loss.",
      .run = run,
      .seed = any_map,
      .dictionary = slab_dictionary(),
      .mutate = mutate_map,
  };
});

}  // namespace
}  // namespace plumbline::fuzz
