// Pixels to draw on, and their PNG.
#pragma once

#include <array>
#include <string>

#include "core/bytes.h"

namespace plumbline::inspect {

using Rgb = std::array<std::uint8_t, 3>;

inline constexpr Rgb white = {255, 255, 255};
inline constexpr Rgb ink = {30, 34, 42};
inline constexpr Rgb gray = {150, 156, 166};
inline constexpr Rgb blue = {0, 104, 190};
inline constexpr Rgb orange = {222, 130, 0};
inline constexpr Rgb red = {220, 20, 70};

// What each color means.
using Legend = std::vector<std::pair<Rgb, std::string>>;

// `share` of the way from one color to the other.
Rgb mix(Rgb from, Rgb to, double share);

// In pixels, with y growing downward.
struct Spot {
  double x = 0;
  double y = 0;
};

// Whatever falls outside is clipped.
class Canvas {
 public:
  Canvas(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }

  void fill(int x, int y, int width, int height, Rgb color);
  void line(Spot from, Spot to, double thickness, Rgb color);  // With round ends.
  void disc(Spot center, double radius, Rgb color) { line(center, center, 2 * radius, color); }
  void ring(Spot center, double radius, double thickness, Rgb color);

  // The font has only ASCII: Latin letters lose their accents, and other characters become '?'.
  static constexpr int text_height = 9;  // At scale 1.
  static int text_width(std::string_view utf8, int scale);
  void text(int left, int top, std::string_view utf8, int scale, Rgb color);

  // The last rows of a picture: a title, and under it what each color means.
  static constexpr int caption_height = 64;
  void caption(std::string_view title, const Legend& legend);

  Bytes png() const;

 private:
  // Tints the pixels around a box by how far `depth(pixel)` says that each lies inside a shape.
  template <typename Depth>
  void paint(Spot corner, Spot opposite, double margin, Rgb color, Depth depth);

  int width_;
  int height_;
  std::vector<Rgb> pixels_;
};

}  // namespace plumbline::inspect
