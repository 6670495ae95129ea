#include "props/checks/vxl/map_cases.h"

#include "props/checks/vxl/shrinking.h"
#include "props/checks/vxl/traits.h"

namespace plumbline::vxl {
namespace {

using generate::MapLimits;
using generate::Terrain;
using model::Place;
using model::VoxelMap;

constexpr int sites_in_a_file = 200;

MapLimits limits_for(const MapSource& source, const Claims& claims) {
  MapLimits limits = map_limits(claims);
  if (source.narrow) source.narrow(limits, claims);
  return limits;
}

Case generated(Tape& tape, const MapSource& source, const MapLimits& limits, const Claims& claims) {
  const Terrain terrain = generate::terrain(tape, limits, source.oddities);
  const auto file = [&] {
    return map_value(generate::map_file(tape, terrain.map, source.oddities), terrain.map.form());
  };
  return {{source.call(tape, terrain, claims, file)}};
}

// Sites go where the map is least plain: of a few columns drawn, at the one with the most bytes.
std::vector<Case> from_file(const Value& contents, const MapSource& source, const Claims& claims) {
  auto map = VoxelMap::decode(contents.bytes());
  if (!map || (!map->form().has_header && map->depth() == full_depth)) return {};
  map->wraps = claims.declares("wrapping_edges");
  Terrain terrain{*std::move(map)};
  const int side = terrain.map.side();
  Tape tape = Tape::from_seed(contents.bytes().size());
  const auto any_place = [&] { return Place{tape.integer(0, side - 1), tape.integer(0, side - 1)}; };
  while (std::ssize(terrain.sites) < std::min(sites_in_a_file, side)) {
    const Place place = std::ranges::max({any_place(), any_place(), any_place(), any_place()}, {},
                                         [&](Place one) { return terrain.map.stored_bytes(one).size(); });
    terrain.sites.push_back(
        {place.x, place.y, std::min(model::runs_in(terrain.map.column(place))[0], terrain.map.depth() - 1)});
  }
  return {{{source.call(tape, terrain, claims, [&] { return map_value(contents, terrain.map.form()); })}}};
}

}  // namespace

void only_voxlap(MapLimits& limits, const Claims& /*claims*/) { limits.headerless = false; }

Exclusion lacks_maps(const MapLimits& limits) {
  if (limits.side.value_or(limits.least_side) < limits.least_side) return "trait map_size";
  if (limits.allows_header() || limits.allows_headerless()) return std::nullopt;
  return "the declared profiles and traits leave no map that this check is about";
}

std::size_t affordable_cases(const Claims& claims, std::size_t wanted) {
  const MapLimits limits = map_limits(claims);
  return limits.side >= 256 ? 2 : limits.is_large() ? std::max<std::size_t>(wanted / 20, 2) : wanted;
}

Check on_maps(Check check, const MapSource& source) {
  check.generate = [source](Tape& tape, const Claims& claims) {
    const MapLimits limits = limits_for(source, claims);
    if (!limits.is_large()) return generated(tape, source, limits, claims);
    // Shrinking a tape of hundreds of sites would take thousands of slow tries, so it holds only a seed.
    Tape seeded = Tape::from_seed(tape.draw(255));
    return generated(seeded, source, limits, claims);
  };
  if (source.takes_files) {
    check.from_file = [source](const Value& contents, const Claims& claims) {
      return from_file(contents, source, claims);
    };
  }
  check.reduce = shrink_map_call;
  check.default_cases = [wanted = source.cases](const Claims& claims) {
    return affordable_cases(claims, wanted);
  };
  check.excludes = [source, level = check.level, own = check.excludes](const Claims& claims) -> Exclusion {
    if (Exclusion why = own ? own(claims) : std::nullopt) return why;
    if (Exclusion why = level == Level::exact ? departs_from_original(claims) : std::nullopt) return why;
    return lacks_maps(limits_for(source, claims));
  };
  return check;
}

std::vector<Cell> telling_cells(const Terrain& terrain, const VoxelMap& after) {
  std::set<Place> places = after.changed_places();
  for (const Cell site : terrain.sites) places.insert({site.x, site.y});
  std::vector<Cell> cells;
  for (const Place place : after.with_sides(places)) {
    const std::array stacks{terrain.map.column(place), after.column(place)};
    const auto changes_at = [&](int z) {
      return z == 0 || z == after.depth() || stacks[0][z - 1] != stacks[0][z] ||
             stacks[1][z - 1] != stacks[1][z];
    };
    for (int z = 0; z < after.depth(); ++z) {
      if (changes_at(z) || changes_at(z + 1)) cells.push_back({place.x, place.y, z});
    }
  }
  // Tall walls have more than are worth asking about.
  const std::size_t most = std::min(160 * terrain.sites.size(), most_cells);
  if (cells.size() <= most) return cells;
  std::vector<Cell> spread(most);
  for (std::size_t i = 0; i < most; ++i) spread[i] = cells[i * cells.size() / most];
  return spread;
}

}  // namespace plumbline::vxl
