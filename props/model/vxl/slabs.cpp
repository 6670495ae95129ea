#include "props/model/vxl/slabs.h"

#include <fmt/core.h>

#include <algorithm>

namespace plumbline::model {
namespace {

// `next` is a byte, and counts the header too.
constexpr int most_linked_colors = 254;

class Encoder {
 public:
  Encoder(const Stack& stack, int depth, const Cutting& cutting)
      : stack_(stack), depth_(depth), cutting_(cutting) {}

  Bytes encode() && {
    const std::vector<int> runs = runs_in(stack_);
    for (std::size_t i = 0; i < runs.size(); i += 2) {
      if (cutting_.has_slabs_in_air) cut_gap(runs[i]);
      cut_run(runs[i], runs[i + 1]);
    }
    return std::move(out_);
  }

 private:
  int stretch_end(int z, int end, Voxel::Kind kind) const {
    while (z < end && stack_[z].kind == kind) ++z;
    return z;
  }

  void cut_gap(int top) {
    while (top > gap_start_ + 1) {
      const int z = gap_start_ + cutting_.pick(top - gap_start_ - 1);
      if (z == gap_start_) return;
      write_slab(z, z, z, z);
    }
  }

  // One slab holds colors, then hidden cells, then colors. It may also stop anywhere short of that.
  void cut_run(int top, int run_end) {
    while (top < run_end) {
      const int floor_end = stretch_end(top, run_end, Voxel::Kind::colored);
      const int hidden_end = stretch_end(floor_end, run_end, Voxel::Kind::hidden);
      int end = stretch_end(hidden_end, run_end, Voxel::Kind::colored);
      // Colors that reach the bottom of the map are written as the floor of a last slab.
      if (run_end == full_depth && end >= depth_) end = hidden_end;

      const int latest_cut = std::min({end, depth_, full_depth - 1, top + most_linked_colors});
      if (const int early = cutting_.pick(std::max(latest_cut - top, 0)); early > 0)
        end = latest_cut + 1 - early;
      if (end == full_depth) return write_last_slab(top, floor_end);

      if (end > floor_end) {
        write_slab(top, floor_end, std::min(hidden_end, end), end);
      } else {  // All colored, so any of the lower ones may count as ceiling. No floor can end above cell 0.
        const int ceiling_top = end - cutting_.pick(end - std::max(top, 1));
        write_slab(top, ceiling_top, ceiling_top, end);
      }
      top = end;
      if (top < depth_ && cutting_.pick(1) == 1) write_slab(top, top, top, top);
    }
  }

  void write_slab(int top, int floor_end, int ceiling_top, int end) {
    write_header(1 + (floor_end - top) + (end - ceiling_top), top, floor_end);
    write_colors(top, floor_end);
    write_colors(ceiling_top, end);
    gap_start_ = end;
  }

  void write_last_slab(int top, int floor_end) {
    write_header(0, top, floor_end);
    write_colors(top, floor_end);
  }

  void write_header(int next, int top, int floor_end) {
    for (const int byte : {next, top, floor_end - 1, gap_start_})
      out_.push_back(static_cast<std::uint8_t>(byte));
  }

  void write_colors(int from, int to) {
    for (int z = from; z < to; ++z) append(out_, stack_[z].color);
  }

  const Stack& stack_;
  int depth_;
  const Cutting& cutting_;
  int gap_start_ = 0;
  Bytes out_;
};

}  // namespace

void follow_slabs(ByteView bytes, std::size_t start, std::vector<RawSlab>& slabs) {
  slabs.clear();
  for (std::size_t at = start; at + 4 <= bytes.size(); at = slabs.back().end_offset()) {
    slabs.push_back({at, bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]});
    if (slabs.back().next == 0) return;
  }
}

std::vector<RawSlab> follow_slabs(ByteView bytes, std::size_t start) {
  std::vector<RawSlab> slabs;
  follow_slabs(bytes, start, slabs);
  return slabs;
}

bool is_whole(std::span<const RawSlab> slabs, ByteView bytes) {
  return !slabs.empty() && slabs.back().next == 0 && slabs.back().end_offset() <= bytes.size();
}

std::optional<std::string> broken_rule(std::span<const RawSlab> slabs, ByteView bytes, int depth) {
  for (std::size_t i = 0; i < slabs.size(); ++i) {
    const RawSlab& slab = slabs[i];
    const auto it = [&](const char* does) {
      return fmt::format("the slab at byte {} {}", slab.offset, does);
    };
    if (slab.floor_colors() < 0) return it("has floor colors that end before they begin");
    if (slab.z1c >= depth) return it("reaches below the map");
    if (slab.colors() < slab.floor_colors()) return it("is too short for its floor colors");
    if (i == 0) continue;
    if (slab.z0 > slab.z1) return it("has a gap that ends before it begins");
    if (slab.z0 < slabs[i - 1].z1 + slabs[i - 1].colors())
      return it("overlaps the colors of the slab before");
  }
  if (!is_whole(slabs, bytes)) return "the bytes end inside a column";
  return std::nullopt;
}

std::optional<Stack> decode_column(ByteView bytes, int depth) {
  const std::vector<RawSlab> slabs = follow_slabs(bytes);
  if (broken_rule(slabs, bytes, depth)) return std::nullopt;
  std::optional<Stack> stack(std::in_place);
  for (std::size_t i = 0; i < slabs.size(); ++i) {
    const RawSlab& slab = slabs[i];
    const int end = slab.next == 0 ? full_depth : slabs[i + 1].z0;
    std::fill(stack->begin() + slab.z1, stack->begin() + end, Voxel::hidden());
    for (int nth = 0; nth < slab.colors(); ++nth) {
      const int z = nth < slab.floor_colors() ? slab.z1 + nth : end - slab.colors() + nth;
      stack->at(z) = Voxel::colored(load<Color>(bytes, slab.offset + sizeof(Color) * (nth + 1)).value());
    }
  }
  return stack;
}

Bytes encode_column(const Stack& stack, int depth, const Cutting& cutting) {
  return Encoder(stack, depth, cutting).encode();
}

Stack bare_ground(int ground) { return stack_with_runs(std::array{ground, full_depth}); }

std::vector<int> runs_in(const Stack& stack) {
  std::vector<int> runs;
  bool was_solid = false;
  for (int z = 0; z < full_depth; ++z) {
    if (stack[z].is_solid() != was_solid) runs.push_back(z);
    was_solid = stack[z].is_solid();
  }
  if (was_solid) runs.push_back(full_depth);
  return runs;
}

Stack stack_with_runs(std::span<const int> runs) {
  Stack stack;
  for (std::size_t i = 0; i + 1 < runs.size(); i += 2) {
    for (int z = std::max(runs[i], 0); z < std::min(runs[i + 1], full_depth); ++z) stack[z] = Voxel::hidden();
  }
  return stack;
}

bool is_exposed(const Stack& stack, std::span<const Stack> sides, int z) {
  if (!stack[z].is_solid()) return false;
  if (z == 0 || !stack[z - 1].is_solid() || (z + 1 < full_depth && !stack[z + 1].is_solid())) return true;
  return std::ranges::any_of(sides, [z](const Stack& side) { return !side[z].is_solid(); });
}

}  // namespace plumbline::model
