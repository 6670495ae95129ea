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
  return file =
             testing::read_real_file((name == "untitled" ? "voxlap/maps/" : "aos/maps/") + name + ".vxl.xz");
}

void on_maps(std::initializer_list<const char*> maps, const std::string& name, const MapBenchmark& run) {
  for (const char* map : maps) {
    benchmark::RegisterBenchmark(("vxl/" + name + "/" + map).c_str(), [=](benchmark::State& state) {
      const Bytes& file = file_named(map);
      run(state, *Map::borrow(file), file);
    });
  }
}

void on_voxlap_maps(const std::string& name, const MapBenchmark& run) {
  on_maps({"small", "usual", "ten-times", "worst"}, name, run);
  if (testing::have_real_files()) on_maps({"untitled"}, name, run);
}

const char* roxlap_path() { return std::getenv("PLUMBLINE_ROXLAP"); }

}  // namespace

void on_each_map(const std::string& name, const MapBenchmark& run) {
  on_voxlap_maps(name, run);
  if (testing::have_real_files())
    on_maps({"openspades-title", "normandie", "burbs", "retail-castlewars"}, name, run);
}

void on_each_roxlap_map(const std::string& name, const MapBenchmark& run) {
  if (roxlap_path() != nullptr) on_voxlap_maps(name + "/roxlap", run);
}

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
  static void* const library = dlopen(roxlap_path(), RTLD_NOW);
  void* const symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (symbol == nullptr)
    throw std::runtime_error("PLUMBLINE_ROXLAP names no library with " + std::string(name));
  return symbol;
}

std::shared_ptr<void> roxlap_map(ByteView file, std::size_t edit_room) {
  static const auto load = roxlap_function<void*(const void*, std::size_t, std::size_t)>("roxlap_load");
  static const auto release = roxlap_function<void(void*)>("roxlap_free");
  void* const map = load(file.data(), file.size(), edit_room);
  if (map == nullptr) throw std::runtime_error("roxlap refused a map");
  return {map, release};
}

}  // namespace plumbline::bench
