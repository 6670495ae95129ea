// The maps that the voxel benchmarks run on, and roxlap as their peer.
#pragma once

#include <benchmark/benchmark.h>

#include "core/vxl/edit.h"

namespace plumbline::bench {

using MapBenchmark = std::function<void(benchmark::State&, const vxl::Map&, ByteView file)>;

// Registers "vxl/NAME/MAP" for each map. Generated: small, usual, ten-times, and worst (128 runs in every
// column). Real, and skipped without the real files: untitled, three classic maps and a deep one.
void on_each_map(const std::string& name, const MapBenchmark& run);

// Reports the time for one of the `count` things that each iteration does.
void report_each(benchmark::State& state, std::size_t count);

vxl::Color color_of(vxl::Cell cell);

// The same cells on every call. Those of the first are uniform over the map; those of the second lie on the
// ground.
std::vector<vxl::Cell> random_cells(const vxl::Map& map, std::size_t count);
std::vector<vxl::Cell> surface_cells(const vxl::Map& map, std::size_t count);

// A map loaded by roxlap, through the library built from peers/roxlap that PLUMBLINE_ROXLAP names. Without
// that, or for a map that roxlap refuses, this is null and the benchmark is skipped.
std::shared_ptr<void> roxlap_map(benchmark::State& state, ByteView file, std::size_t edit_room = 0);

void* roxlap_symbol(const char* name);

template <typename Signature>
Signature* roxlap_function(const char* name) {
  return reinterpret_cast<Signature*>(roxlap_symbol(name));
}

}  // namespace plumbline::bench
