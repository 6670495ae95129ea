// The maps that the voxel benchmarks run on, and roxlap as their peer.
#pragma once

#include <benchmark/benchmark.h>

#include "core/vxl/edit.h"

namespace plumbline::bench {

using MapBenchmark = std::function<void(benchmark::State&, const vxl::Map&, ByteView file)>;

// Registers "vxl/NAME/MAP" for each map. Generated: small, usual, ten-times, and worst (128 runs in every
// column). With the real files: untitled, three classic maps and a deep one.
void on_each_map(const std::string& name, const MapBenchmark& run);

// Registers "vxl/NAME/roxlap/MAP" for each map that has a Voxlap header, if PLUMBLINE_ROXLAP names the
// library built from peers/roxlap.
void on_each_roxlap_map(const std::string& name, const MapBenchmark& run);

inline vxl::Color color_of(vxl::Cell cell) { return 0x80000000 | (cell.x ^ cell.y ^ cell.z); }

// The same cells on every call. Those of the first are uniform over the map; those of the second lie on the
// ground.
std::vector<vxl::Cell> random_cells(const vxl::Map& map, std::size_t count);
std::vector<vxl::Cell> surface_cells(const vxl::Map& map, std::size_t count);

// A map loaded by roxlap, with `edit_room` bytes set aside for edits.
std::shared_ptr<void> roxlap_map(ByteView file, std::size_t edit_room = 0);

void* roxlap_symbol(const char* name);

template <typename Signature>
Signature* roxlap_function(const char* name) {
  return reinterpret_cast<Signature*>(roxlap_symbol(name));
}

}  // namespace plumbline::bench
