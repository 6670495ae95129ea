// Half-open rectangles of cells.
#pragma once

#include <algorithm>
#include <iterator>

#include "core/geometry/point.h"

namespace plumbline {

class RectCells;

// The cells of [x, x + w) by [y, y + h); none if a size is 0 or less. A rectangle that reaches past the
// 32-bit edge holds only the cells on this side of it.
struct Rect {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t w = 0;
  std::int32_t h = 0;

  constexpr bool empty() const { return w <= 0 || h <= 0; }

  // One past the last column and row.
  constexpr std::int64_t x_end() const { return std::int64_t{x} + w; }
  constexpr std::int64_t y_end() const { return std::int64_t{y} + h; }

  // 0 <= dx < w and 0 <= dy < h. Sign bits are combined because branches are mispredicted on scattered input.
  constexpr bool contains(Point point) const {
    const std::int64_t dx = std::int64_t{point.x} - x;
    const std::int64_t dy = std::int64_t{point.y} - y;
    return (~(dx | dy) & (dx - w) & (dy - h)) < 0;
  }

  // Whether the two share a cell. Rectangles side by side do not, and an empty one meets nothing.
  constexpr bool intersects(const Rect& other) const {
    return (unsigned{std::max(x, other.x) < std::min(x_end(), other.x_end())} &
            unsigned{std::max(y, other.y) < std::min(y_end(), other.y_end())}) != 0;
  }

  // (x + w/2, y + h/2), the one common rule that stays inside and moves with the rectangle. Nothing if
  // the rectangle is empty or that cell lies past the 32-bit edge.
  constexpr std::optional<Point> center() const {
    if (empty()) return std::nullopt;
    return point_at(std::int64_t{x} + w / 2, std::int64_t{y} + h / 2);
  }

  // (x - by, y - by, w + 2 by, h + 2 by). Shrinking to nothing gives Rect{}; a result whose numbers do
  // not fit 32 bits gives nothing.
  constexpr std::optional<Rect> inflate(std::int32_t by) const {
    const std::int64_t margin = by;
    if (w + 2 * margin <= 0 || h + 2 * margin <= 0) return Rect{};
    const auto corner = point_at(x - margin, y - margin);
    const auto size = point_at(w + 2 * margin, h + 2 * margin);
    if (!corner || !size) return std::nullopt;
    return Rect{corner->x, corner->y, size->x, size->y};
  }

  constexpr RectCells cells() const;

  friend constexpr auto operator<=>(const Rect&, const Rect&) = default;
};

std::ostream& operator<<(std::ostream& out, const Rect& rect);

// A rectangle's cells, row by row, made as they are asked for.
class RectCells {
 public:
  class Iterator {
   public:
    using value_type = Point;
    using difference_type = std::int64_t;

    constexpr Iterator() = default;
    constexpr explicit Iterator(const Rect& rect)
        : x_(rect.x),
          y_(rect.y),
          x_begin_(rect.x),
          x_end_(rect.empty() ? x_ : std::min(rect.x_end(), grid_end)),
          y_end_(std::min(rect.y_end(), grid_end)) {}

    constexpr Point operator*() const {
      return {static_cast<std::int32_t>(x_), static_cast<std::int32_t>(y_)};
    }
    constexpr Iterator& operator++() {
      if (++x_ == x_end_ && ++y_ != y_end_) x_ = x_begin_;
      return *this;
    }
    constexpr Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    constexpr bool operator==(const Iterator&) const = default;
    constexpr bool operator==(std::default_sentinel_t /*end*/) const { return x_ == x_end_; }

   private:
    static constexpr std::int64_t grid_end = std::int64_t{1} << 31;
    std::int64_t x_ = 0, y_ = 0, x_begin_ = 0, x_end_ = 0, y_end_ = 0;
  };

  constexpr explicit RectCells(const Rect& rect) : rect_(rect) {}
  constexpr Iterator begin() const { return Iterator(rect_); }
  static constexpr std::default_sentinel_t end() { return {}; }

 private:
  Rect rect_;
};

constexpr RectCells Rect::cells() const { return RectCells(*this); }

}  // namespace plumbline
