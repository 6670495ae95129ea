// Edits at the surface, and the column operations that they are made of.
#include "bench/vxl_inputs.h"
#include "core/vxl/compile.h"

namespace plumbline::bench {
namespace {

using namespace vxl;
using benchmark::DoNotOptimize;
using benchmark::State;

// Every contender makes the same edits, inserting and removing by turns. "fresh" times the first 500 on a
// map, each at a new place; "session" goes round and round 63 places on one map. start() loads the map,
// outside the timing.
template <typename Start, typename Edit>
void time_edits(State& state, const Map& original, bool fresh, Start start, Edit edit) {
  const std::vector<Cell> places = surface_cells(original, fresh ? 500 : 63);
  auto map = start();
  bool inserting = false;
  const auto round = [&] {
    for (const Cell place : places) edit(map, place, inserting = !inserting);
  };
  for (int i = 0; i < 8 && !fresh; ++i) round();
  while (state.KeepRunningBatch(std::ssize(places))) {
    round();
    if (!fresh) continue;
    state.PauseTiming();
    map = start();
    state.ResumeTiming();
  }
}

std::string name_of(const std::string& edit, bool fresh) { return edit + (fresh ? "/fresh" : "/session"); }

template <typename Edit>
void add_edit(const std::string& name, Edit edit) {
  for (const bool fresh : {true, false}) {
    on_each_map(name_of(name, fresh) + "/core", [=](State& state, const Map& original, ByteView /*file*/) {
      const auto color = [](Cell cell) { return color_of(cell); };
      const Brush insert{EditMode::insert, color}, remove{EditMode::remove, color};
      time_edits(
          state, original, fresh, [&] { return original; },
          [&](Map& map, Cell at, bool inserting) {
            DoNotOptimize(edit(map, at, inserting ? insert : remove));
          });
    });
  }
}

template <typename Signature, typename Edit>
void add_roxlap(const std::string& name, const char* function, Edit edit) {
  for (const bool fresh : {true, false}) {
    on_each_roxlap_map(name_of(name, fresh), [=](State& state, const Map& original, ByteView file) {
      const auto call = roxlap_function<Signature>(function);
      time_edits(
          state, original, fresh, [&] { return roxlap_map(file, std::size_t{64} << 20); },
          [&](const auto& map, Cell at, bool inserting) { edit(call, map.get(), at, inserting); });
    });
  }
}

void add_box(int size) {
  const auto corners = [=](Cell at) {
    const Cell a{at.x - size / 2, at.y - size / 2, at.z - size / 2};
    return std::pair(a, Cell{a.x + size - 1, a.y + size - 1, a.z + size - 1});
  };
  const std::string name = "box_" + std::to_string(size);
  add_edit(name, [=](Map& map, Cell at, const Brush& brush) {
    const auto [a, b] = corners(at);
    return edit_box(map, a, b, brush);
  });
  add_roxlap<void(void*, const Cell*, const Cell*, bool)>(name, "roxlap_box",
                                                          [=](auto call, void* map, Cell at, bool inserting) {
                                                            const auto [a, b] = corners(at);
                                                            call(map, &a, &b, inserting);
                                                          });
}

void add_sphere(int radius) {
  const std::string name = "sphere_" + std::to_string(radius);
  add_edit(name,
           [=](Map& map, Cell at, const Brush& brush) { return edit_sphere(map, at, radius, 2, brush); });
  add_roxlap<void(void*, const Cell*, int, bool)>(
      name, "roxlap_sphere",
      [=](auto call, void* map, Cell at, bool inserting) { call(map, &at, radius, inserting); });
}

// A column with everything that an operation on it needs.
struct Sample {
  Column column;
  RunList runs;
  Stack stack;
  Sides sides;
};

template <typename Work>
void add_column_work(const std::string& name, Work work) {
  on_each_map(name, [=](State& state, const Map& map, ByteView /*file*/) {
    std::vector<Sample> samples;
    for (const auto [x, y, z] : random_cells(map, 500)) {
      const Sides sides = {map.runs(x - 1, y), map.runs(x + 1, y), map.runs(x, y - 1), map.runs(x, y + 1)};
      samples.push_back({*map.column(x, y), map.runs(x, y), map.stack(x, y), sides});
    }
    while (state.KeepRunningBatch(std::ssize(samples))) {
      for (const Sample& sample : samples) DoNotOptimize(work(sample));
    }
  });
}

[[maybe_unused]] const bool registered = [] {
  for (const int size : {1, 16}) add_box(size);
  for (const int radius : {8, 32}) add_sphere(radius);
  add_edit("paint",
           [](Map& map, Cell at, const Brush& /*brush*/) { return paint_cell(map, at, 0x80112233); });
  std::vector<Span> ramp;
  for (std::uint8_t y = 0; y < 16; ++y) {
    for (std::uint8_t x = 0; x < 16; ++x) ramp.push_back({x, y, 0, x});
  }
  add_edit("spans", [=](Map& map, Cell at, const Brush& brush) { return edit_spans(map, ramp, at, brush); });

  add_column_work("validate_column", [](const Sample& s) { return validate_column(s.column.bytes()); });
  add_column_work("runs", [](const Sample& s) { return s.column.runs(); });
  add_column_work("stack", [](const Sample& s) { return s.column.stack(); });
  add_column_work("insert_run", [](const Sample& s) { return insert_run(s.runs, 40, 50); });
  add_column_work("remove_run", [](const Sample& s) { return remove_run(s.runs, 200, 210); });
  add_column_work("compile_runs",
                  [](const Sample& s) { return compile_runs(s.column, s.runs, s.sides, 0, 0, color_of); });
  add_column_work("compile_stack",
                  [](const Sample& s) { return compile_stack(s.stack, s.sides, 0, 0, color_of); });
  return true;
}();

}  // namespace
}  // namespace plumbline::bench
