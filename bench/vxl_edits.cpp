// Edits at the surface, and the column operations that they are made of.
#include "bench/vxl_inputs.h"
#include "core/vxl/compile.h"

namespace plumbline::bench {
namespace {

using namespace vxl;
using benchmark::DoNotOptimize;
using benchmark::State;

// Every contender makes the same edits from the same start: at each place in turn, inserting and removing by
// turns. start() gives a fresh map, outside the timing.
template <typename Start, typename Edit>
void time_edits(State& state, const Map& original, Start start, Edit edit) {
  const std::vector<Cell> places = surface_cells(original, 500);
  for (auto _ : state) {
    state.PauseTiming();
    auto map = start();
    state.ResumeTiming();
    for (std::size_t i = 0; i < places.size(); ++i) edit(map, places[i], i % 2 == 0);
  }
  report_each(state, places.size());
}

template <typename Edit>
void add_edit(const std::string& name, Edit edit) {
  on_each_map(name + "/core", [=](State& state, const Map& original, ByteView /*file*/) {
    const Brush insert{EditMode::insert, color_of}, remove{EditMode::remove, color_of};
    time_edits(
        state, original, [&] { return original; },
        [&](Map& map, Cell at, bool inserting) {
          DoNotOptimize(edit(map, at, inserting ? insert : remove));
        });
  });
}

template <typename Signature, typename Edit>
void add_roxlap(const std::string& name, const char* function, Edit edit) {
  on_each_map(name + "/roxlap", [=](State& state, const Map& original, ByteView file) {
    if (!roxlap_map(state, file)) return;
    time_edits(
        state, original, [&] { return roxlap_map(state, file, std::size_t{48} << 20); },
        [&, call = roxlap_function<Signature>(function)](const auto& map, Cell at, bool inserting) {
          edit(call, map.get(), at, inserting);
        });
  });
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

// One map edited again and again in a few places. `bytes` is what it then holds besides its file.
void long_session(State& state, Map map, ByteView /*file*/) {
  const std::vector<Cell> places = surface_cells(map, 63);
  const std::array<Brush, 2> brushes = {{{EditMode::insert, color_of}, {EditMode::remove, color_of}}};
  std::size_t edits = 0;
  for (auto _ : state) {
    DoNotOptimize(edit_sphere(map, places[edits % places.size()], 8, 2, brushes[edits % 2]));
    ++edits;
  }
  state.counters["bytes"] = static_cast<double>(map.memory_bytes());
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
    for (auto _ : state) {
      for (const Sample& sample : samples) DoNotOptimize(work(sample));
    }
    report_each(state, samples.size());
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
  on_each_map("long_session", long_session);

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
