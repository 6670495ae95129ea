// Cells of an integer grid. Like all of the geometry, defined for every 32-bit input.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <optional>

namespace plumbline {

struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr auto operator<=>(const Point&, const Point&) = default;
};

std::ostream& operator<<(std::ostream& out, Point point);

constexpr bool fits_32_bits(std::int64_t value) {
  return value >= std::numeric_limits<std::int32_t>::min() &&
         value <= std::numeric_limits<std::int32_t>::max();
}

// The point at these coordinates, or nothing past the 32-bit edge. The grid does not wrap.
constexpr std::optional<Point> point_at(std::int64_t x, std::int64_t y) {
  if (!fits_32_bits(x) || !fits_32_bits(y)) return std::nullopt;
  return Point{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
}

constexpr std::int64_t axis_distance(std::int64_t a, std::int64_t b) { return a < b ? b - a : a - b; }

constexpr std::int64_t manhattan(Point a, Point b) {
  return axis_distance(a.x, b.x) + axis_distance(a.y, b.y);
}

// The cells around a point, row by row. Those past the 32-bit edge are left out.
class Neighbors {
 public:
  constexpr Neighbors(Point center, bool with_diagonals) {
    for (std::int64_t dy = -1; dy <= 1; ++dy) {
      for (std::int64_t dx = -1; dx <= 1; ++dx) {
        const bool wanted = dx != 0 && dy != 0 ? with_diagonals : dx != dy;
        const auto cell = point_at(center.x + dx, center.y + dy);
        if (wanted && cell) cells_[size_++] = *cell;
      }
    }
  }

  constexpr const Point* begin() const { return cells_.data(); }
  constexpr const Point* end() const { return cells_.data() + size_; }
  constexpr std::size_t size() const { return size_; }

 private:
  std::array<Point, 8> cells_{};
  std::size_t size_ = 0;
};

constexpr Neighbors four_neighbors(Point point) { return {point, false}; }
constexpr Neighbors eight_neighbors(Point point) { return {point, true}; }

}  // namespace plumbline
