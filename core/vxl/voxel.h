// Cells of a voxel map and what they hold. z grows downward: 0 is the highest cell.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>

namespace plumbline::vxl {

// The cells in a Voxlap column, and the most that a slab's bytes can address.
inline constexpr int full_depth = 256;

// The four stored bytes (blue, green, red, shading), read little-endian.
using Color = std::uint32_t;

struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

struct Voxel {
  enum class Kind : std::uint8_t { air, hidden, colored };  // Hidden is solid with no stored color.

  Kind kind = Kind::air;
  Color color = 0;  // 0 unless colored.

  static constexpr Voxel air() { return {}; }
  static constexpr Voxel hidden() { return {Kind::hidden}; }
  static constexpr Voxel colored(Color color) { return {Kind::colored, color}; }

  constexpr bool is_solid() const { return kind != Kind::air; }
  constexpr bool has_color() const { return kind == Kind::colored; }

  friend constexpr bool operator==(const Voxel&, const Voxel&) = default;
};

// Every cell of a column, from z = 0 down.
using Stack = std::array<Voxel, full_depth>;

// A voxel as the original keeps it in a stack.
// Quirk colors-collide-with-markers: the colors ffffffff and fffffffe give the words for air and hidden.
constexpr std::int32_t stack_word(Voxel voxel) {
  if (voxel.has_color()) return static_cast<std::int32_t>(voxel.color);
  return voxel.is_solid() ? -2 : -1;
}

// Gives a color to a cell that needs one and has none (vx5.colfunc). It must not be empty.
using ColorFunction = std::function<Color(Cell)>;

}  // namespace plumbline::vxl
