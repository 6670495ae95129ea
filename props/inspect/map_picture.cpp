// A map from above.
#include <cmath>

#include "core/geometry/point.h"
#include "props/inspect/pictures.h"

namespace plumbline::inspect {
namespace {

constexpr int least_pixels = 768;
constexpr int most_pixels = 2048;
constexpr std::size_t most_rings = 40;
constexpr double largest_ringed_pixels = 60;

Rgb surface_color(const vxl::Map& map, int x, int y) {
  const auto top = [&](int at_x, int at_y) { return map.floor({std::max(at_x, 0), std::max(at_y, 0), 0}); };
  const int z = top(x, y);
  if (z >= map.depth()) return {24, 52, 96};  // Nothing but air, which the games show as water.
  const vxl::Voxel voxel = map.voxel({x, y, z});
  const auto [b, g, r, shading] = std::bit_cast<std::array<std::uint8_t, 4>>(voxel.color);
  const Rgb color = voxel.has_color() ? Rgb{r, g, b} : gray;
  const double rise = std::tanh((top(x - 1, y) + top(x, y - 1) - 2 * z) / 6.0);
  return rise > 0 ? mix(color, white, 0.25 * rise) : mix(color, {}, -0.45 * rise);
}

Rgb faded(Rgb color) {
  const auto level = static_cast<std::uint8_t>(110 + (3 * color[0] + 6 * color[1] + color[2]) / 18);
  return {level, level, level};
}

struct Cluster {
  Point low, high;
  Rgb color;
};

// A few pixels are easy to miss, so marks within `reach` of each other share a ring. None if there are many.
std::vector<Cluster> clusters_of(const std::vector<MarkedColumn>& marks, int reach) {
  std::vector<Cluster> clusters;
  for (const MarkedColumn& mark : marks) {
    const Point at = {mark.x, mark.y};
    const auto near = std::ranges::find_if(clusters, [&](const Cluster& one) {
      return std::max({one.low.x - at.x, at.x - one.high.x, one.low.y - at.y, at.y - one.high.y}) <= reach;
    });
    if (near == clusters.end()) {
      if (clusters.size() == most_rings) return {};
      clusters.push_back({at, at, mark.color});
    } else {
      near->low = {std::min(near->low.x, at.x), std::min(near->low.y, at.y)};
      near->high = {std::max(near->high.x, at.x), std::max(near->high.y, at.y)};
    }
  }
  return clusters;
}

}  // namespace

Canvas draw_map(const vxl::Map& map, const std::vector<MarkedColumn>& marks) {
  const int side = map.side();
  // Small maps get a square of pixels for each column, and huge ones a pixel for each square of columns.
  const int zoom = (least_pixels + side - 1) / side;
  const int step = (side + most_pixels - 1) / most_pixels;
  const int size = (side + step - 1) / step * zoom;
  Canvas canvas(size, size + Canvas::caption_height);
  const auto fill = [&](int x, int y, Rgb color) {
    canvas.fill(x / step * zoom, y / step * zoom, zoom, zoom, color);
  };
  for (int y = 0; y < side; y += step) {
    for (int x = 0; x < side; x += step) {
      const Rgb color = surface_color(map, x, y);
      fill(x, y, marks.empty() ? color : faded(color));
    }
  }
  for (const auto& [x, y, color] : marks) fill(x, y, color);
  const double scale = static_cast<double>(zoom) / step;
  for (const auto& [low, high, color] : clusters_of(marks, static_cast<int>(32 / scale))) {
    const Spot center = {(low.x + high.x + 1) * scale / 2, (low.y + high.y + 1) * scale / 2};
    const double radius = std::hypot(high.x - low.x + 1, high.y - low.y + 1) * scale / 2;
    if (radius < largest_ringed_pixels) canvas.ring(center, radius + 14, 2, color);
  }
  return canvas;
}

}  // namespace plumbline::inspect
