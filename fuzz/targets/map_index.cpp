// The AVX-512 indexer against the plain walk, which alone states the rules.
#include "core/vxl/index.h"
#include "core/vxl/map.h"
#include "fuzz/harness/target.h"
#include "fuzz/mutators/slabs.h"

namespace plumbline::fuzz {
namespace {

std::optional<vxl::ColumnIndex> agreed_index(const vxl::IndexRequest& request) {
  const auto plain = vxl::index_columns_plain(request);
  auto wide = vxl::index_columns_wide(request);
  if (!plain) require_located(plain.error(), request.file);
  require(plain || !wide, "the wide indexer accepts what the plain one refuses");
  if (!vxl::has_wide_indexer()) return wide;
  require(wide || !plain, "the wide indexer refuses what the plain one accepts");
  require(!wide || *wide == *plain, "the wide and the plain index differ");
  return wide;
}

void run(ByteView input) {
  const bool has_header = vxl::has_voxlap_header(input) && input.size() >= vxl::voxlap_header_bytes;
  const std::size_t start = has_header ? vxl::voxlap_header_bytes : 0;
  const auto whole = agreed_index({input, start, input.size()});
  // Stopping early must hide a later fault, and starting late shifts every slab within its block.
  Tape tape = Tape::from_seed(fnv1a(input));
  agreed_index({input, start, tape.draw(whole ? whole->offsets.size() : input.size() / 8)});
  if (!whole || whole->offsets.empty()) return;
  agreed_index({input, tape.pick(whole->offsets), input.size()});
  for (const int depth : {whole->least_depth, std::max(whole->least_depth - 1, 1)}) {
    agreed_index({input, start, input.size(), depth});
  }
}

// Columns of every length, down to the one word of which a block holds 64.
Bytes seed(Tape& tape) {
  const Bytes marker{0, 255, 254, 0};
  const int percent_of_markers = tape.pick({0, 50, 95});
  Bytes body;
  for (const std::size_t size = tape.integer(0, 3000); body.size() <= size;) {
    append_bytes(body, tape.chance(percent_of_markers) ? marker : any_column(tape));
  }
  return body;
}

const Registration registration([] {
  return Target{
      .name = "map-index",
      .statement = "The wide indexer gives the plain one's index, and nothing exactly when that one refuses.",
      .run = run,
      .seed = [](Tape& tape) { return tape.chance(30) ? any_map(tape) : seed(tape); },
      .dictionary = slab_dictionary(),
      .mutate = mutate_map,
      .runs_here = vxl::has_wide_indexer(),
  };
});

}  // namespace
}  // namespace plumbline::fuzz
