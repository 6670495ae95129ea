// Straight lines of cells.
#pragma once

#include <algorithm>
#include <iterator>

#include "core/geometry/point.h"

namespace plumbline {

class LineCells;

struct Line {
  Point from;
  Point to;

  // The cells from `from` to `to` inclusive: one for each step along the longer axis, each the nearest to
  // the true line. A tie goes to the greater coordinate. That rule ignores direction and position, so a
  // reversed line has the same cells and a moved line the same shape.
  constexpr LineCells cells() const;

  friend constexpr auto operator<=>(const Line&, const Line&) = default;
};

std::ostream& operator<<(std::ostream& out, const Line& line);

// A line's cells, made as they are asked for.
class LineCells {
 public:
  class Iterator {
   public:
    using value_type = Point;
    using difference_type = std::int64_t;

    constexpr Iterator() = default;
    constexpr Iterator(const Line& line, std::int64_t steps)
        : x_{line.from.x, std::int64_t{line.to.x} - line.from.x, steps},
          y_{line.from.y, std::int64_t{line.to.y} - line.from.y, steps},
          steps_(steps),
          cells_left_(steps + 1) {}

    constexpr Point operator*() const {
      return {static_cast<std::int32_t>(x_.cell), static_cast<std::int32_t>(y_.cell)};
    }
    constexpr Iterator& operator++() {
      x_.advance(steps_);
      y_.advance(steps_);
      --cells_left_;
      return *this;
    }
    constexpr Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    constexpr bool operator==(const Iterator& other) const { return cells_left_ == other.cells_left_; }
    constexpr bool operator==(std::default_sentinel_t /*end*/) const { return cells_left_ == 0; }

   private:
    struct Axis {
      std::int64_t cell = 0;
      std::int64_t extent = 0;
      std::int64_t fraction = 0;  // How far into `cell` the true line is, in units of 1 / (2 * steps).

      constexpr void advance(std::int64_t steps) {
        fraction += 2 * extent;
        const int carry = int{fraction >= 2 * steps} - int{fraction < 0};
        cell += carry;
        fraction -= 2 * steps * carry;
      }
    };

    Axis x_, y_;
    std::int64_t steps_ = 0, cells_left_ = 0;
  };

  constexpr explicit LineCells(const Line& line) : line_(line) {}
  constexpr Iterator begin() const { return {line_, size() - 1}; }
  static constexpr std::default_sentinel_t end() { return {}; }
  constexpr std::int64_t size() const {
    return std::max(axis_distance(line_.from.x, line_.to.x), axis_distance(line_.from.y, line_.to.y)) + 1;
  }

 private:
  Line line_;
};

constexpr LineCells Line::cells() const { return LineCells(*this); }

}  // namespace plumbline
