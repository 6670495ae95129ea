// Small stretches of a column whose every pattern can be listed.
#pragma once

#include "props/checks/check.h"
#include "props/model/vxl/slabs.h"

namespace plumbline::vxl {

// Above a window is air, and below it solid.
struct Window {
  static constexpr std::size_t places = 3;

  // At the top, across z = 128, or just above cell 255, which is always solid.
  Window(int size, std::size_t place)
      : top(place == 0   ? 0
            : place == 1 ? 128 - size / 2
                         : full_depth - 1 - size),
        end(top + size) {}

  // Bit n of the pattern says whether the window's nth cell is solid.
  Stack stack(std::size_t pattern) const {
    Stack cells = model::bare_ground(end);
    for (int z = top; z < end; ++z)
      cells[z] = (pattern >> (z - top) & 1) != 0 ? Voxel::hidden() : Voxel::air();
    return cells;
  }

  int top;
  int end;
};

// One case for each pattern at each place.
inline Listing every_pattern(int size, const std::string& and_what,
                             const std::function<Case(const Window&, const Stack&)>& make) {
  return {.over = "every pattern of " + std::to_string(size) +
                  " cells at the top, middle and bottom of a column" + and_what,
          .size = [size] { return Window::places << size; },
          .at =
              [size, make](std::size_t index) {
                const Window window(size, index >> size);
                return make(window, window.stack(index));
              }};
}

}  // namespace plumbline::vxl
