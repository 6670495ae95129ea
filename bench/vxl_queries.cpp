// Queries and rays at random cells.
#include <random>

#include "bench/vxl_inputs.h"
#include "core/vxl/rays.h"

namespace plumbline::bench {
namespace {

using namespace vxl;
using benchmark::DoNotOptimize;
using benchmark::State;

// Too many for the branch predictor to learn.
constexpr std::size_t query_count = 1 << 20;
constexpr std::size_t ray_count = 1 << 14;

// The peer: walks that trust every byte and coordinate.
class UncheckedMap {
 public:
  UncheckedMap(const Map& map, ByteView file) : file_(file.data()), side_(map.side()) {
    for (int i = 0; i < side_ * side_; ++i) offsets_.push_back(*map.file_offset(i % side_, i / side_));
  }

  std::uint64_t solid(Cell cell) const {
    for (const std::uint8_t* slab = column(cell); cell.z >= slab[1];) {
      if (slab[0] == 0) return 1;
      slab += word_bytes * slab[0];
      if (cell.z < slab[3]) return 1;
    }
    return 0;
  }

  std::uint64_t color(Cell cell) const {
    for (const std::uint8_t* slab = column(cell); cell.z >= slab[1];) {
      if (cell.z <= slab[2]) return word(slab, 1 + cell.z - slab[1]);
      if (slab[0] == 0) return 0;
      const int ceiling_colors = slab[0] - (slab[2] - slab[1] + 2);
      slab += word_bytes * slab[0];
      if (cell.z < slab[3]) return cell.z >= slab[3] - ceiling_colors ? word(slab, cell.z - slab[3]) : 0;
    }
    return 0;
  }

  std::uint64_t gap_end(Cell cell) const {
    const std::uint8_t* slab = column(cell);
    while (cell.z >= slab[1]) {
      if (slab[0] == 0) return 0;
      slab += word_bytes * slab[0];
      if (cell.z < slab[3]) return 0;
    }
    return slab[1];
  }

 private:
  const std::uint8_t* column(Cell cell) const { return file_ + offsets_[cell.y * side_ + cell.x]; }
  static Color word(const std::uint8_t* slab, std::ptrdiff_t index) {
    return load_validated<Color>({slab + 4 * index, word_bytes}, 0);
  }

  const std::uint8_t* file_;
  int side_;
  std::vector<std::uint32_t> offsets_;
};

template <typename Query>
std::uint64_t sum_over(const std::vector<Cell>& cells, Query query) {
  std::uint64_t sum = 0;
  for (const Cell cell : cells) sum += query(cell);
  return sum;
}

// Times total(cells). The label is its answer, which is the same for all who do the same work.
template <typename Total>
void time_total(State& state, const Map& map, Total total) {
  const std::vector<Cell> cells = random_cells(map, query_count);
  while (state.KeepRunningBatch(std::ssize(cells))) DoNotOptimize(total(cells));
  state.SetLabel(std::to_string(total(cells)));
}

template <typename Query>
void add_query(const std::string& name, Query query) {
  on_each_map(name + "/single", [=](State& state, const Map& map, ByteView /*file*/) {
    time_total(state, map, [&](const auto& cells) {
      return sum_over(cells, [&](Cell cell) { return query(map, cell); });
    });
  });
  on_each_map(name + "/batched", [=](State& state, const Map& map, ByteView /*file*/) {
    time_total(state, map, [&](const auto& cells) {
      std::uint64_t sum = 0;
      map.query_each(cells, [&](Cell cell) { sum += query(map, cell); });
      return sum;
    });
  });
}

template <auto query>
void add_unchecked(const std::string& name) {
  on_each_map(name + "/unchecked", [](State& state, const Map& map, ByteView file) {
    const UncheckedMap peer(map, file);
    time_total(state, map, [&](const auto& cells) {
      return sum_over(cells, [&](Cell cell) { return (peer.*query)(cell); });
    });
  });
}

void add_roxlap(const std::string& name, const char* function) {
  on_each_roxlap_map(name, [=](State& state, const Map& map, ByteView file) {
    const auto peer = roxlap_map(file);
    const auto total = roxlap_function<std::uint64_t(void*, const Cell*, std::size_t)>(function);
    time_total(state, map, [&](const auto& cells) { return total(peer.get(), cells.data(), cells.size()); });
  });
}

// Times rays from random air cells in uniformly random directions. cast(from, direction) gives the end cell.
template <typename Cast>
void time_rays(State& state, const Map& map, Cast cast) {
  std::mt19937 random(2);
  std::normal_distribution<double> normal;
  std::vector<std::pair<Vector, Vector>> rays;
  std::int64_t moves = 0;
  for (const Cell cell : random_cells(map, 2 * ray_count)) {
    if (map.is_solid(cell)) continue;
    rays.push_back(
        {{cell.x + 0.5, cell.y + 0.5, cell.z + 0.5}, {normal(random), normal(random), normal(random)}});
    const Cell end = cast(rays.back().first, rays.back().second);
    moves += std::abs(end.x - cell.x) + std::abs(end.y - cell.y) + std::abs(end.z - cell.z);
  }
  while (state.KeepRunningBatch(std::ssize(rays))) {
    for (const auto& [from, direction] : rays) DoNotOptimize(cast(from, direction));
  }
  state.SetLabel("mean moves " + std::to_string(moves / std::ssize(rays)));
}

[[maybe_unused]] const bool registered = [] {
  add_query("solid", [](const Map& map, Cell cell) { return map.is_solid(cell); });
  add_unchecked<&UncheckedMap::solid>("solid");
  add_roxlap("solid", "roxlap_count_solid");
  add_query("color", [](const Map& map, Cell cell) { return map.voxel(cell).color; });
  add_unchecked<&UncheckedMap::color>("color");
  add_roxlap("color", "roxlap_sum_colors");
  add_query("air_gap", [](const Map& map, Cell cell) { return map.air_gap(cell).value_or(AirGap{}).z1; });
  add_unchecked<&UncheckedMap::gap_end>("air_gap");
  add_query("floor", [](const Map& map, Cell cell) { return map.floor(cell); });
  add_query("any_solid",
            [](const Map& map, Cell cell) { return map.any_solid(cell.x, cell.y, cell.z, cell.z + 8); });
  add_query("any_air",
            [](const Map& map, Cell cell) { return map.any_air(cell.x, cell.y, cell.z, cell.z + 8); });
  add_query("exposed", [](const Map& map, Cell cell) { return map.exposed(cell); });

  on_each_map("cast_ray", [](State& state, const Map& map, ByteView /*file*/) {
    time_rays(state, map, [&](const Vector& from, const Vector& direction) {
      return cast_ray(map, from, direction)->cell;
    });
  });
  on_each_map("line_of_sight", [](State& state, const Map& map, ByteView /*file*/) {
    time_rays(state, map, [&](const Vector& from, const Vector& direction) {
      Vector32 a{}, b{};
      for (int i = 0; i < 3; ++i) {
        a[i] = static_cast<float>(from[i]);
        b[i] = static_cast<float>(from[i] + 64 * direction[i]);
      }
      return line_of_sight(map, a, b)->cell;
    });
  });
  return true;
}();

}  // namespace
}  // namespace plumbline::bench
