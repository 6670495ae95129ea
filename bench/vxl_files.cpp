// Whole maps: loading, saving, counting and reducing.
#include "bench/vxl_inputs.h"
#include "core/vxl/reduce.h"

namespace plumbline::bench {
namespace {

using namespace vxl;
using benchmark::DoNotOptimize;
using benchmark::State;

IndexRequest request_for(const Map& map, ByteView file) {
  return {file, *map.file_offset(0, 0), static_cast<std::size_t>(map.side()) * map.side(), map.depth()};
}

// The peer: it trusts every byte, as the original does.
Offsets unchecked_index(const IndexRequest& request) {
  Offsets offsets(request.most_columns);
  const std::uint8_t* const file = request.file.data();
  const std::uint8_t* slab = file + request.start;
  for (std::uint32_t& offset : offsets) {
    offset = static_cast<std::uint32_t>(slab - file);
    while (slab[0] != 0) slab += word_bytes * slab[0];
    slab += word_bytes * (slab[2] - slab[1] + 2);
  }
  return offsets;
}

template <typename Work>
void add(const std::string& name, Work work) {
  on_each_map(name, [=](State& state, const Map& map, ByteView file) {
    for (auto _ : state) DoNotOptimize(work(map, file));
    state.SetBytesProcessed(state.iterations() * std::ssize(file));
  });
}

void add_roxlap(const std::string& name, const char* function) {
  on_each_roxlap_map(name, [=](State& state, const Map& /*map*/, ByteView file) {
    const auto peer = roxlap_map(file);
    for (auto _ : state) roxlap_function<void(void*)>(function)(peer.get());
  });
}

[[maybe_unused]] const bool registered = [] {
  add("index/unchecked",
      [](const Map& map, ByteView file) { return unchecked_index(request_for(map, file)); });
  add("index/plain",
      [](const Map& map, ByteView file) { return index_columns_plain(request_for(map, file)); });
  if (has_wide_indexer()) {
    add("index/wide",
        [](const Map& map, ByteView file) { return index_columns_wide(request_for(map, file)); });
  }
  add("load/borrow", [](const Map& /*map*/, ByteView file) { return Map::borrow(file); });
  add("load/copy", [](const Map& /*map*/, ByteView file) { return Map::load({file.begin(), file.end()}); });
  on_each_roxlap_map("load", [](State& state, const Map& /*map*/, ByteView file) {
    for (auto _ : state) DoNotOptimize(roxlap_map(file));
  });
  add("save/untouched", [](const Map& map, ByteView /*file*/) { return map.save(); });
  on_each_map("save/edited", [](State& state, Map map, ByteView /*file*/) {
    for (const Cell center : surface_cells(map, 100)) {
      DoNotOptimize(edit_sphere(map, center, 8, 2, {EditMode::remove, color_of}));
    }
    for (auto _ : state) DoNotOptimize(map.save());
  });
  add_roxlap("save", "roxlap_save");
  add("facts", [](const Map& map, ByteView /*file*/) { return map.facts(); });
  add("reduce/core", [](const Map& map, ByteView /*file*/) { return reduce(map, 1); });
  add_roxlap("reduce", "roxlap_reduce");
  return true;
}();

}  // namespace
}  // namespace plumbline::bench
