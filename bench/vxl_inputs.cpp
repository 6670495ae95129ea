#include "bench/vxl_inputs.h"

#include <dlfcn.h>

#include <cmath>
#include <map>
#include <random>

#include "props/testing/real_files.h"

namespace plumbline::bench {
namespace {

using namespace vxl;

Bytes voxlap_header(std::uint32_t side) {
  Bytes file;
  append(file, std::array<std::uint32_t, 3>{0x09072000, side, side});
  file.resize(voxlap_header_bytes);
  return file;
}

// Rolling hills with caves.
Bytes terrain(int side) {
  Bytes file = voxlap_header(side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const auto z = static_cast<std::uint8_t>(128 + 40 * std::sin(x * 0.021) * std::cos(y * 0.017) +
                                               6 * std::sin(x * 0.19 + y * 0.13));
      append(file, SlabHeader{0, z, z, 0});
      append(file, color_of({x, y, z}));
    }
  }
  Map map = *Map::load(std::move(file));
  const Brush remove{EditMode::remove, color_of};
  // Clearing the sky changes no cell, but colors every slope.
  if (edit_box(map, {0, 0, 0}, {side, side, 0}, remove)) std::abort();
  for (const Cell center : random_cells(map, side * side / 1000)) {
    if (edit_sphere(map, center, 4 + center.z % 12, 2, remove)) std::abort();
  }
  return map.save();
}

Bytes stripes(int side) {
  Bytes file = voxlap_header(side);
  for (int column = 0; column < side * side; ++column) {
    for (int z = 1; z < full_depth; z += 2) {
      const auto top = static_cast<std::uint8_t>(z);
      append(file, SlabHeader{static_cast<std::uint8_t>(z == 255 ? 0 : 2), top, top,
                              static_cast<std::uint8_t>(z - 1)});
      append(file, color_of({column, 0, z}));
    }
  }
  return file;
}

const Bytes& file_named(const std::string& name) {
  static std::map<std::string, Bytes> files;
  Bytes& file = files[name];
  if (!file.empty()) return file;
  if (name == "small") return file = terrain(64);
  if (name == "usual") return file = terrain(1024);
  if (name == "ten-times") return file = terrain(3240);
  if (name == "worst") return file = stripes(128);
  if (!testing::have_real_files()) return file;
  return file =
             testing::read_real_file((name == "untitled" ? "voxlap/maps/" : "aos/maps/") + name + ".vxl.xz");
}

}  // namespace

void on_each_map(const std::string& name, const MapBenchmark& run) {
  for (const char* map : {"small", "usual", "ten-times", "worst", "untitled", "openspades-title", "normandie",
                          "burbs", "retail-castlewars"}) {
    benchmark::RegisterBenchmark(("vxl/" + name + "/" + map).c_str(), [=](benchmark::State& state) {
      const Bytes& file = file_named(map);
      if (file.empty()) return state.SkipWithError("PLUMBLINE_REAL_FILES is not set");
      run(state, *Map::borrow(file), file);
    });
  }
}

void report_each(benchmark::State& state, std::size_t count) {
  using benchmark::Counter;
  state.counters["each"] =
      Counter(static_cast<double>(count), Counter::kIsIterationInvariantRate | Counter::kInvert);
}

Color color_of(Cell cell) { return 0x80000000 | (cell.x ^ cell.y ^ cell.z); }

std::vector<Cell> random_cells(const Map& map, std::size_t count) {
  std::mt19937 random(1);
  const auto below = [&](int size) { return static_cast<int>(random() % size); };
  std::vector<Cell> cells(count);
  for (Cell& cell : cells) cell = {below(map.side()), below(map.side()), below(map.depth())};
  return cells;
}

std::vector<Cell> surface_cells(const Map& map, std::size_t count) {
  std::vector<Cell> cells = random_cells(map, count);
  for (Cell& cell : cells) cell.z = map.floor({cell.x, cell.y, 0});
  return cells;
}

void* roxlap_symbol(const char* name) {
  static const char* const path = std::getenv("PLUMBLINE_ROXLAP");
  static void* const library = path == nullptr ? nullptr : dlopen(path, RTLD_NOW);
  return library == nullptr ? nullptr : dlsym(library, name);
}

std::shared_ptr<void> roxlap_map(benchmark::State& state, ByteView file, std::size_t edit_room) {
  const auto load = roxlap_function<void*(const void*, std::size_t, std::size_t)>("roxlap_load");
  void* map = load == nullptr ? nullptr : load(file.data(), file.size(), edit_room);
  if (map != nullptr) return {map, roxlap_function<void(void*)>("roxlap_free")};
  state.SkipWithError(load == nullptr ? "PLUMBLINE_ROXLAP names no library"
                                      : "roxlap does not read this map");
  return nullptr;
}

}  // namespace plumbline::bench
