// An area's waypoints from above.
#include <fmt/core.h>

#include <cmath>
#include <ranges>

#include "core/geometry/rect.h"
#include "props/inspect/pictures.h"

namespace plumbline::inspect {
namespace {

constexpr double longer_side = 1200;
constexpr int margin = 110;
constexpr std::size_t most_label_bytes = 40;

Spot position_of(const gff::Waypoint& waypoint) {
  return {waypoint.position.x.value(), waypoint.position.y.value()};
}

// The part of the area that is shown, and the pixels that it takes.
struct Frame {
  Spot center;
  double scale;  // Pixels to the meter.
  Rect pixels;
};

Frame frame_around(const std::vector<MarkedWaypoint>& waypoints) {
  Spot low = waypoints.empty() ? Spot() : position_of(waypoints[0].waypoint);
  Spot high = low;
  for (const MarkedWaypoint& marked : waypoints) {
    const auto [x, y] = position_of(marked.waypoint);
    low = {std::min(low.x, x), std::min(low.y, y)};
    high = {std::max(high.x, x), std::max(high.y, y)};
  }
  const double scale = longer_side / std::max({high.x - low.x, high.y - low.y, 10.0});
  const auto pixels = [&](double meters, int least) {
    return std::max(static_cast<int>(meters * scale) + 2 * margin, least);
  };
  return {{(low.x + high.x) / 2, (low.y + high.y) / 2},
          scale,
          {0, 0, pixels(high.x - low.x, 900), pixels(high.y - low.y, 400)}};
}

class Plot {
 public:
  explicit Plot(const Frame& frame)
      : frame_(frame),
        canvas_(frame.pixels.w, frame.pixels.h + Canvas::caption_height),
        taken_(static_cast<std::size_t>(frame.pixels.w) * frame.pixels.h) {
    draw_grid();
  }

  Canvas finish() { return std::move(canvas_); }

  void draw_marker(const MarkedWaypoint& marked) {
    const Spot at = place(position_of(marked.waypoint));
    const gff::Waypoint loaded = gff::load_waypoint(marked.waypoint, false);
    const double bearing = std::atan2(loaded.y_orientation.value(), loaded.x_orientation.value());
    const auto toward = [&](double turn, double length) {
      return Spot{at.x + length * std::cos(bearing + turn), at.y - length * std::sin(bearing + turn)};
    };
    if (std::isfinite(bearing)) {
      for (const Spot from : {at, toward(0.28, 14), toward(-0.28, 14)})
        canvas_.line(from, toward(0, 20), 1.5, marked.color);
      for (const double length : {10, 16}) take_around(toward(0, length), 3);
    }
    canvas_.disc(at, 5.5, white);
    canvas_.disc(at, 4.5, marked.color);
    if (marked.waypoint.map_note) canvas_.ring(at, 8, 2, marked.color);
    take_around(at, 5);
  }

  // Tries each side of the marker in turn.
  void draw_label(const MarkedWaypoint& marked, const std::string& whole, int scale) {
    const std::string label =
        whole.size() > most_label_bytes ? whole.substr(0, most_label_bytes) + "..." : whole;
    const Spot at = place(position_of(marked.waypoint));
    const int width = Canvas::text_width(label, scale);
    const int height = Canvas::text_height * scale;
    for (const int down : {-height / 2, 9, -height - 9}) {
      for (const int across : {12, -width - 12, -width / 2}) {
        const Rect box = {static_cast<int>(at.x) + across, static_cast<int>(at.y) + down, width, height};
        if (!is_free(box)) continue;
        canvas_.text(box.x, box.y, label, scale, mix(marked.color, ink, 0.4));
        take(*box.inflate(1));
        return;
      }
    }
  }

 private:
  Spot place(Spot meters) const {
    return {frame_.pixels.w / 2.0 + (meters.x - frame_.center.x) * frame_.scale,
            frame_.pixels.h / 2.0 - (meters.y - frame_.center.y) * frame_.scale};
  }

  void draw_grid() {
    // 1, 2 or 5 times a power of ten, for lines at least 100 pixels apart.
    double step = std::pow(10, std::ceil(std::log10(100 / frame_.scale)));
    step /= step * frame_.scale >= 500 ? 5 : step * frame_.scale >= 200 ? 2 : 1;
    const auto [left, top, width, height] = frame_.pixels;
    for (int i = -8; i <= 8; ++i) {
      const Spot meters = {(std::round(frame_.center.x / step) + i) * step,
                           (std::round(frame_.center.y / step) + i) * step};
      const int x = static_cast<int>(std::clamp<double>(place(meters).x, -1, width));
      const int y = static_cast<int>(std::clamp<double>(place(meters).y, -1, height));
      canvas_.fill(x, top, 1, height, mix(white, gray, 0.25));
      canvas_.fill(left, y, width, 1, mix(white, gray, 0.25));
      if (x >= 0) canvas_.text(x + 4, height - 14, fmt::format("x {:g}", meters.x), 1, gray);
      if (y < height - 14) canvas_.text(4, y - 12, fmt::format("y {:g}", meters.y), 1, gray);
    }
  }

  bool is_free(Rect box) const {
    return std::ranges::all_of(box.cells(), [&](Point cell) {
      return frame_.pixels.contains(cell) && !taken_[cell.y * frame_.pixels.w + cell.x];
    });
  }

  void take(Rect box) {
    for (const Point cell : box.cells()) {
      if (frame_.pixels.contains(cell)) taken_[cell.y * frame_.pixels.w + cell.x] = true;
    }
  }

  void take_around(Spot center, int radius) {
    take({static_cast<int>(center.x) - radius, static_cast<int>(center.y) - radius, 2 * radius, 2 * radius});
  }

  Frame frame_;
  Canvas canvas_;
  std::vector<bool> taken_;  // The pixels that a label may not cover.
};

// The game's talk table is not at hand, so a note without text of its own shows its number.
std::string label_of(const gff::LocString& note, GameText& text) {
  for (const auto& [id, bytes] : note.strings) {
    if (!bytes.empty()) return text.decode(bytes, id);
  }
  return note.strref == gff::no_strref ? "(empty note)" : fmt::format("strref {}", note.strref);
}

}  // namespace

Canvas draw_waypoints(const std::vector<MarkedWaypoint>& waypoints, GameText& text) {
  std::vector<MarkedWaypoint> placed = waypoints;
  std::erase_if(placed, [](const MarkedWaypoint& marked) {
    const auto [x, y] = position_of(marked.waypoint);
    return !std::isfinite(x + y);
  });
  Plot plot(frame_around(placed));
  for (const bool has_note : {false, true}) {
    for (const MarkedWaypoint& marked : placed) {
      if (marked.waypoint.map_note.has_value() == has_note) plot.draw_marker(marked);
    }
  }
  for (const MarkedWaypoint& marked : placed) {
    if (const auto& note = marked.waypoint.map_note) plot.draw_label(marked, label_of(note->text, text), 2);
  }
  // Of two waypoints that compete for room, the later is on top, and so gets the label.
  for (const MarkedWaypoint& marked : std::views::reverse(placed)) {
    plot.draw_label(marked, text.decode(marked.waypoint.tag), 1);
  }
  return plot.finish();
}

}  // namespace plumbline::inspect
