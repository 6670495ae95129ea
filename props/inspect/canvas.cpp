#include "props/inspect/canvas.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <cmath>

namespace plumbline::inspect {
namespace {

std::string to_ascii(std::string_view utf8) {
  // U+00C0 to U+00FF.
  constexpr std::string_view plain = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
  std::string ascii;
  std::uint8_t previous = 0;
  for (const std::uint8_t byte : bytes_of(utf8)) {
    if (previous == 0xC3) {
      ascii.back() = plain[byte & 0x3F];
    } else if ((byte & 0xC0) != 0x80) {
      ascii += byte < ' ' ? ' ' : byte > '~' ? '?' : static_cast<char>(byte);
    }
    previous = byte;
  }
  return ascii;
}

}  // namespace

Rgb mix(Rgb from, Rgb to, double share) {
  for (std::size_t i = 0; i < 3; ++i)
    from[i] = static_cast<std::uint8_t>(std::lround(std::lerp(from[i], to[i], share)));
  return from;
}

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, white) {}

void Canvas::fill(int x, int y, int width, int height, Rgb color) {
  for (int row = std::max(y, 0); row < std::min(y + height, height_); ++row) {
    for (int column = std::max(x, 0); column < std::min(x + width, width_); ++column)
      pixels_[row * width_ + column] = color;
  }
}

template <typename Depth>
void Canvas::paint(Spot corner, Spot opposite, double margin, Rgb color, Depth depth) {
  const auto span = [margin](double a, double b, int size) {
    return std::pair(static_cast<int>(std::clamp<double>(std::min(a, b) - margin - 1, 0, size)),
                     static_cast<int>(std::clamp<double>(std::max(a, b) + margin + 2, 0, size)));
  };
  const auto [left, right] = span(corner.x, opposite.x, width_);
  const auto [top, bottom] = span(corner.y, opposite.y, height_);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      Rgb& pixel = pixels_[y * width_ + x];
      const double cover = depth(Spot{x + 0.5, y + 0.5}) + 0.5;
      if (cover > 0) pixel = mix(pixel, color, std::min(cover, 1.0));
    }
  }
}

void Canvas::line(Spot from, Spot to, double thickness, Rgb color) {
  const Spot along = {to.x - from.x, to.y - from.y};
  const double length_squared = std::max(along.x * along.x + along.y * along.y, 1e-9);
  paint(from, to, thickness / 2, color, [&](Spot pixel) {
    const Spot offset = {pixel.x - from.x, pixel.y - from.y};
    const double share = std::clamp((offset.x * along.x + offset.y * along.y) / length_squared, 0.0, 1.0);
    return thickness / 2 - std::hypot(offset.x - share * along.x, offset.y - share * along.y);
  });
}

void Canvas::ring(Spot center, double radius, double thickness, Rgb color) {
  paint(center, center, radius + thickness, color, [&](Spot pixel) {
    return thickness / 2 - std::abs(std::hypot(pixel.x - center.x, pixel.y - center.y) - radius);
  });
}

int Canvas::text_width(std::string_view utf8, int scale) {
  return stb_easy_font_width(to_ascii(utf8).data()) * scale;
}

void Canvas::text(int left, int top, std::string_view utf8, int scale, Rgb color) {
  struct Corner {
    float x, y, z, color;
  };
  std::string ascii = to_ascii(utf8);
  std::vector<std::array<Corner, 4>> strokes(16 * ascii.size() + 1);  // No letter has more than 16.
  strokes.resize(stb_easy_font_print(0, 0, ascii.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof(strokes[0]))));
  const auto pixels = [scale](float length) { return static_cast<int>(length) * scale; };
  for (const auto& [first, second, third, fourth] : strokes) {
    fill(left + pixels(first.x), top + pixels(first.y), pixels(third.x - first.x), pixels(third.y - first.y),
         color);
  }
}

void Canvas::caption(std::string_view title, const Legend& legend) {
  const int top = height_ - caption_height;
  fill(0, top, width_, caption_height, white);
  // A long path keeps its end.
  std::string shown = to_ascii(title.substr(title.size() - std::min<std::size_t>(title.size(), 500)));
  while (text_width(shown, 2) > width_ - 24) shown.replace(0, 4, "...");
  text(12, top + 10, shown, 2, ink);
  int left = 12;
  for (const auto& [color, meaning] : legend) {
    disc({left + 7.0, top + 45.0}, 7, color);
    text(left + 20, top + 38, meaning, 2, ink);
    left += 44 + text_width(meaning, 2);
  }
}

Bytes Canvas::png() const {
  Bytes out;
  const auto keep = [](void* target, void* data, int size) {
    append_bytes(*static_cast<Bytes*>(target),
                 {static_cast<const std::uint8_t*>(data), static_cast<std::size_t>(size)});
  };
  if (stbi_write_png_to_func(keep, &out, width_, height_, 3, pixels_.data(), 0) == 0) throw std::bad_alloc();
  return out;
}

}  // namespace plumbline::inspect
