#include "props/generate/vxl/columns.h"

#include <algorithm>

namespace plumbline::generate {
namespace {

using vxl::Color;
using vxl::full_depth;
using vxl::Stack;
using vxl::Voxel;

struct Stretch {
  int from;
  int to;
};

Stretch stretch_near(Tape& tape, std::span<const int> marks) {
  const int mark = height_near(tape, marks, full_depth);
  const int cells = thickness(tape);
  if (tape.chance(50)) return {mark, std::min(mark + cells, full_depth)};
  return {std::max(mark - cells, 0), mark};
}

// Turns stretches from air to solid or back; at times only every other cell, which makes the most slabs.
std::vector<int> with_changes(Tape& tape, std::span<const int> runs, Tape::Count changes) {
  Stack stack = model::stack_with_runs(runs);
  tape.repeat(changes, [&] {
    const auto [from, to] = stretch_near(tape, model::runs_in(stack));
    const Voxel fill = stack[from].is_solid() ? Voxel::air() : Voxel::hidden();
    const int gap = tape.small_integer(0, 4);
    const int step = tape.chance(10) ? 2 : 1;
    for (int z = std::max(from - gap, 0); z < std::min(to - gap, full_depth - 1); z += step) stack[z] = fill;
  });
  return model::runs_in(stack);
}

}  // namespace

int height(Tape& tape, int depth) {
  switch (tape.weighted({30, 20, 25, 25})) {
    case 0: return depth - 1 - tape.small_integer(0, depth - 1);
    case 1: return tape.small_integer(0, depth - 1);
    case 2: {
      const int power = tape.pick({32, 64, 128});
      return (power + tape.integer(-2, 2)) % depth;
    }
    default: return tape.integer(0, depth - 1);
  }
}

int height_near(Tape& tape, std::span<const int> marks, int depth) {
  if (marks.empty() || tape.chance(15)) return height(tape, depth);
  const int mark = tape.pick(marks);
  const int reach = tape.chance(30) ? 6 : 1;
  return std::clamp(mark + tape.integer(-reach, reach), 0, depth - 1);
}

int thickness(Tape& tape) {
  switch (tape.weighted({80, 12, 8})) {
    case 0: return tape.integer(1, 4);
    case 1: return tape.integer(1, 40);
    default: return tape.edgy_integer(124, full_depth);
  }
}

Color plain_color(std::uint64_t bits) {
  const Color shade = 1 + (bits >> 32) % 254;
  return shade << 24 | (bits & 0xffffff) | 1;
}

Color marker_color(Tape& tape) {
  return tape.pick<Color>({
      0x00000000, 0x80000000, 0xff000000,  // Black.
      0x00405060, 0xff405060,              // The least and the greatest shade.
      0x00674028, 0xff674028,              // The dirt that buried voxels are given.
      0x7fffffff, 0x00ffffff,              // White.
      0x09072000, 0x00000001,              // Voxlap's signature, and getcube's answer for hidden.
  });
}

vxl::ColorFunction palette(Tape& tape, const Oddities& oddities) {
  const std::uint64_t seed = tape.draw(255);
  const Color marker = oddities.colors ? marker_color(tape) : 0;
  const std::uint64_t marker_period = oddities.colors ? 1 + tape.draw(3) : 0;
  return [=](vxl::Cell cell) {
    const std::uint64_t bits = mix(mix(seed, cell.x), cell.y * full_depth + cell.z);
    return marker_period > 0 && bits % marker_period == 0 ? marker : plain_color(bits);
  };
}

model::Cutting cutting(Tape& tape, const Oddities& oddities) {
  if (!oddities.cuts) return {};
  return {[&tape](int most) { return most > 0 && tape.chance(25) ? tape.edgy_integer(1, most) : 0; }};
}

std::vector<int> run_list(Tape& tape) {
  const Tape::Scope scope(tape);
  return with_changes(tape, std::array{height(tape, full_depth), full_depth}, {0, 3, 12});
}

std::vector<int> run_list_near(Tape& tape, std::span<const int> other) {
  return with_changes(tape, other, {0, 1, 4});
}

Stack colored_stack(Tape& tape, std::span<const int> runs, const Oddities& oddities) {
  const Tape::Scope scope(tape);
  const vxl::ColorFunction color_of = palette(tape, oddities);
  Stack stack = model::stack_with_runs(runs);
  const auto give_color = [&](int z) {
    if (stack[z].is_solid()) stack[z] = Voxel::colored(color_of({0, 0, z}));
  };
  for (int z = 0; z < full_depth; ++z) {
    if (model::is_exposed(stack, {}, z)) give_color(z);
  }
  // Nothing beside cell 255 is ever air, so only an odd coloring reaches it.
  const int lowest = oddities.coloring ? full_depth : full_depth - 1;
  tape.repeat({0, 2, 8}, [&] {
    const auto [from, to] = stretch_near(tape, runs);
    const bool strips = oddities.coloring && tape.chance(50);
    for (int z = from; z < std::min(to, lowest); ++z) {
      give_color(z);
      if (strips && z > 0 && stack[z].is_solid()) stack[z] = Voxel::hidden();
    }
  });
  return stack;
}

Bytes slab_column(Tape& tape, const Oddities& oddities) {
  const Stack stack = colored_stack(tape, run_list(tape), oddities);
  const Tape::Scope scope(tape);
  return model::encode_column(stack, full_depth, cutting(tape, oddities));
}

}  // namespace plumbline::generate
