#include <sys/mman.h>

#include "core/vxl/fixtures_test.h"

namespace plumbline::vxl {
namespace {

std::string load_verdict(const Bytes& file, const LoadOptions& options = {}) {
  const auto map = Map::borrow(file, options);
  if (!map || map->warnings().empty()) return verdict(map);
  EXPECT_EQ(map->save(), file);
  EXPECT_EQ(map->warnings().size(), 1U);
  return "warning " + verdict(map->warnings().front());
}

std::string depth_of(const Bytes& file, const LoadOptions& options = {}) {
  const Map map = *Map::borrow(file, options);
  return std::to_string(map.depth()) + " " + std::string(name_of(map.depth_basis()));
}

Bytes all_air(unsigned depth) { return words({slab(0, depth, depth - 1, 0)}); }

TEST(Load, ReadsTheVoxlapHeader) {
  const Camera camera = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  Bytes file = voxlap_header(2, 2) + ground(1) + cave() + ground(3) + all_air(50);
  store(file, 12, camera);
  const Map map = *Map::load(file, {.depth = 64, .side = 9});
  EXPECT_EQ(name_of(map.dialect()), "voxlap");
  EXPECT_EQ(map.camera(), camera);
  EXPECT_EQ(map.side(), 2);
  EXPECT_EQ(depth_of(file), "256 format");
  EXPECT_TRUE(map.warnings().empty());
  EXPECT_EQ(map.save(), file);
  EXPECT_EQ(map.file_offset(1, 0), 116U);
  EXPECT_EQ(map.file_offset(0, 1), 148U);
  EXPECT_EQ(map.file_offset(2, 0), std::nullopt);
  EXPECT_EQ(map.facts(), (MapFacts{6, 1, 255 + 236 + 253 + 206, 7, 3, 32, 4}));
}

TEST(Load, BorrowsOrTakesTheBytesAndAddsFourForEachColumn) {
  Bytes file = repeated(cave(), 900);
  const std::uint8_t* const data = file.data();
  EXPECT_EQ(Map::borrow(file)->column(0, 0)->bytes().data(), data);
  const Map map = *Map::load(std::move(file));
  EXPECT_EQ(map.column(0, 0)->bytes().data(), data);
  EXPECT_EQ(map.memory_bytes(), 3600U);
  EXPECT_EQ(map.side(), 30);
  EXPECT_EQ(name_of(map.dialect()), "headerless");
  EXPECT_EQ(map.facts().solid_voxels, 900U * 44);
}

TEST(Load, InfersTheDepth) {
  EXPECT_EQ(depth_of(ground(0)), "64 guessed");
  EXPECT_EQ(depth_of(ground(63)), "64 guessed");
  EXPECT_EQ(depth_of(ground(64)), "240 guessed");
  EXPECT_EQ(depth_of(ground(239)), "240 guessed");
  EXPECT_EQ(depth_of(ground(240)), "256 guessed");
  EXPECT_EQ(depth_of(ground(5), {.depth = 6}), "6 stated");
  EXPECT_EQ(depth_of(all_air(1)), "1 pinned");
  EXPECT_EQ(depth_of(all_air(128) + repeated(ground(127), 3)), "128 pinned");
  EXPECT_EQ(depth_of(all_air(128) + repeated(ground(128), 3)), "240 guessed");
  EXPECT_EQ(depth_of(repeated(ground(5), 3) + ground(64)), "240 guessed");
  EXPECT_EQ(depth_of(words({slab(2, 5, 5, 0), 1, slab(0, 80, 79, 79)})), "80 pinned");
  EXPECT_EQ(depth_of(words({slab(2, 5, 5, 0), 1, slab(0, 80, 79, 80)})), "240 guessed");  // A seam.
  EXPECT_EQ(depth_of(words({slab(0, 80, 79, 80)})), "80 pinned");
}

TEST(Load, RefusesWhatIsNotAMap) {
  const Bytes header = voxlap_header(2, 2);
  EXPECT_EQ(load_verdict({header.begin(), header.end() - 1}), "map.header@107");
  EXPECT_EQ(load_verdict(header), "map.truncated@108");
  EXPECT_EQ(load_verdict(header + repeated(ground(1), 3)), "map.truncated@132");
  EXPECT_EQ(load_verdict(header + ground(1) + Bytes{0, 9, 1, 0}), "slab.floor-range@116");
  EXPECT_EQ(load_verdict(voxlap_header(2, 4)), "map.not-square@8");
  EXPECT_EQ(load_verdict(voxlap_header(0, 0)), "map.side@4");
  EXPECT_EQ(load_verdict(voxlap_header(8192, 8192)), "map.truncated@108");
  EXPECT_EQ(load_verdict(voxlap_header(8193, 8193)), "map.side@4");
  EXPECT_EQ(load_verdict(voxlap_header(UINT_MAX, UINT_MAX)), "map.side@4");
  EXPECT_EQ(load_verdict({}), "map.side@0");
  EXPECT_EQ(load_verdict(repeated(ground(1), 3)), "map.not-square@24");
  EXPECT_EQ(load_verdict(ground(1) + Bytes{0}), "slab.truncated@8");
  EXPECT_EQ(load_verdict(ground(1) + Bytes{0, 0, 0, 0}), "slab.truncated@8");
  EXPECT_EQ(verdict(Map::borrow(bytes_of("Voxel Animation"))), "map.westwood@0");
  EXPECT_EQ(verdict(Map::load(header)), "map.truncated@108");
}

TEST(Load, HoldsTheFileToWhatTheCallerStates) {
  EXPECT_EQ(load_verdict(ground(0), {.depth = 0}), "map.depth@0");
  EXPECT_EQ(load_verdict(ground(0), {.depth = 1}), "ok");
  EXPECT_EQ(load_verdict(ground(0), {.depth = 256}), "ok");
  EXPECT_EQ(load_verdict(ground(0), {.depth = 257}), "map.depth@0");
  EXPECT_EQ(load_verdict(repeated(ground(63), 3) + ground(64), {.depth = 64}), "slab.depth@24");
  EXPECT_EQ(load_verdict(ground(0), {.side = 0}), "map.side@0");
  EXPECT_EQ(load_verdict(ground(0), {.side = 2}), "map.truncated@8");
  EXPECT_EQ(load_verdict(ground(0), {.most_bytes = 8}), "ok");
  EXPECT_EQ(load_verdict(ground(0), {.most_bytes = 7}), "map.too-large@0");
}

TEST(Load, WarnsOfWhatOtherToolsStumbleOn) {
  EXPECT_EQ(load_verdict(voxlap_header(1, 1) + ground(1) + Bytes{9}), "warning map.trailing-bytes@116");
  EXPECT_EQ(load_verdict(repeated(ground(1), 2), {.side = 1}), "warning map.trailing-bytes@8");
  EXPECT_EQ(load_verdict(voxlap_header(3, 3) + repeated(ground(1), 9)),
            "warning map.side-not-power-of-two@4");
  EXPECT_EQ(load_verdict(repeated(ground(1), 9)), "ok");
  EXPECT_EQ(load_verdict(repeated(ground(1), 3) + words({slab(0, 1, 1, 1), 0})), "warning slab.first-z0@27");
  EXPECT_EQ(load_verdict(all_air(128), {.depth = 129}), "warning map.depth-differs@0");
  EXPECT_EQ(load_verdict(all_air(128), {.depth = 128}), "ok");
}

TEST(Load, TakesAFileOfUpTo2GiBLessOne) {
  // Untouched pages cost nothing.
  void* pages = mmap(nullptr, limits::file_bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  auto* start = static_cast<std::uint8_t*>(pages);
  std::ranges::copy(voxlap_header(1, 1) + ground(1), start);
  EXPECT_EQ(Map::borrow({start, limits::file_bytes - 1})->warnings().at(0).message,
            "2147483531 bytes follow the last column");
  EXPECT_EQ(verdict(Map::borrow({start, limits::file_bytes})), "map.too-large@0");
  munmap(pages, limits::file_bytes);
}

TEST(Map, AnswersInsideAsItsColumnsDo) {
  const Map map = *Map::load(ground(1) + cave() + ground(3) + ground(4));
  EXPECT_EQ(map.voxel({1, 0, 15}), Voxel::colored(15));
  EXPECT_EQ(map.floor({0, 1, 0}), 3);
  EXPECT_EQ(map.air_gap({1, 0, 25}), (AirGap{20, 30, 24}));
  EXPECT_TRUE(map.any_solid(1, 0, 20, 31));
  EXPECT_FALSE(map.any_solid(1, 0, 20, 30));
  EXPECT_TRUE(map.any_air(1, 0, 29, 40));
  EXPECT_FALSE(map.any_air(1, 0, 30, 40));
  EXPECT_EQ(map.runs(1, 0), (RunList{10, 20, 30, 256}));
  EXPECT_EQ(map.stack(1, 0)[19], Voxel::colored(19));
  EXPECT_EQ(map.voxel({1, 1, 64}), Voxel::hidden());
}

TEST(Map, OutsideIsAirToQueriesAndSolidToExpansions) {
  const Map map = voxlap_map(2, ground(0));
  for (const auto& [x, y] : {std::pair(-1, 0), {0, -1}, {2, 0}, {0, 2}, {INT_MIN, INT_MAX}}) {
    EXPECT_FALSE(map.column(x, y));
    EXPECT_FALSE(map.is_solid({x, y, 5}));
    EXPECT_EQ(map.voxel({x, y, 5}), Voxel::air());
    EXPECT_EQ(map.floor({x, y, -5}), -5);
    EXPECT_FALSE(map.air_gap({x, y, -5}));
    EXPECT_FALSE(map.any_solid(x, y, 0, 9));
    EXPECT_TRUE(map.any_air(x, y, 0, 9));
    EXPECT_EQ(map.runs(x, y), (RunList{0, 256}));
    EXPECT_EQ(map.stack(x, y)[255], Voxel::colored(0));
  }
}

TEST(Map, ExposedLooksAtSixSides) {
  const Map map = *Map::load(repeated(ground(0), 4) + cave() + repeated(ground(0), 4));
  for (const auto& [x, y] : {std::pair(0, 1), {2, 1}, {1, 0}, {1, 2}}) {
    for (const int z : {0, 9, 20, 29}) EXPECT_TRUE(map.exposed({x, y, z}));
    for (const int z : {-1, 10, 19, 30, 63, 64, INT_MAX}) EXPECT_FALSE(map.exposed({x, y, z}));
  }
  for (const int z : {10, 19, 30}) EXPECT_TRUE(map.exposed({1, 1, z}));
  for (const int z : {9, 11, 18, 20, 31}) EXPECT_FALSE(map.exposed({1, 1, z}));
  EXPECT_FALSE(map.exposed({0, 0, 5}));
  EXPECT_FALSE(map.exposed({INT_MAX, 0, 0}));
  EXPECT_FALSE(Map::load(all_air(64))->exposed({0, 0, 64}));
}

TEST(Map, QueryEachVisitsEveryCellInOrder) {
  const Map map = voxlap_map(4, cave());
  std::vector<Cell> cells;
  for (int count = 0; count < 100; ++count) {
    std::vector<Cell> seen;
    map.query_each(cells, [&](Cell cell) { seen.push_back(cell); });
    EXPECT_EQ(seen, cells);
    cells.push_back({count % 7 == 0 ? INT_MAX : count % 4, count % 5, count});
  }
}

TEST(Map, FactsStartFromZero) { EXPECT_EQ(MapFacts(), (MapFacts{0, 0, 0, 0, 0, 0, 0})); }

}  // namespace
}  // namespace plumbline::vxl
