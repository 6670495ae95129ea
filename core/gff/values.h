// Field types, labels and the fixed-size values, which the view and the tree share.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "core/bytes.h"

namespace plumbline::gff {

// In the order of their numbers in a file, 0 to 18. The last three are not in BioWare's document.
enum class Type : std::uint32_t {
  // clang-format off
  Byte, Char, Word, Short, Dword, Int, Dword64, Int64, Float, Double,
  CExoString, ResRef, CExoLocString, Void, Struct, List, Orientation, Vector, StrRef
  // clang-format on
};

inline constexpr std::array<std::string_view, 19> type_names = {
    "byte",   "char",  "word",        "short",      "dword",  "int",           "dword64",
    "int64",  "float", "double",      "cexostring", "resref", "cexolocstring", "void",
    "struct", "list",  "orientation", "vector",     "strref"};

constexpr std::string_view name_of(Type type) { return type_names.at(static_cast<std::size_t>(type)); }

inline constexpr std::uint32_t root_struct_id = 0xFFFFFFFF;
inline constexpr std::uint32_t no_strref = 0xFFFFFFFF;

// A field's name: 16 bytes, padded with zeros.
// Quirk junk-hides-label: all are compared, so case matters and so does junk after the terminator.
struct Label {
  std::array<char, 16> bytes{};

  constexpr Label() = default;
  // Cuts a longer text to 16 bytes, as the engine does.
  constexpr explicit Label(std::string_view text) { std::ranges::copy(text.substr(0, 16), bytes.begin()); }
  template <std::size_t Size>
    requires(Size <= 17)
  constexpr Label(const char (&literal)[Size]) : Label(std::string_view(literal, Size - 1)) {}

  // Up to the terminator, if there is one.
  std::string_view text() const {
    const auto [low, high] = std::bit_cast<Halves>(bytes);
    const unsigned bits =
        zeros_of(low) != 0 ? std::countr_zero(zeros_of(low)) : 64 + std::countr_zero(zeros_of(high));
    return {bytes.data(), bits / 8};
  }

  // Whether anything but zeros follows the terminator.
  bool has_junk() const {
    const auto [low, high] = std::bit_cast<Halves>(bytes);
    const auto after_zero = [](std::uint64_t half) { return half & (zeros_of(half) | -zeros_of(half)); };
    return (zeros_of(low) != 0 ? after_zero(low) | high : after_zero(high)) != 0;
  }

  friend bool operator==(const Label& a, const Label& b) { return std::memcmp(&a, &b, sizeof(Label)) == 0; }

 private:
  using Halves = std::array<std::uint64_t, 2>;

  // The lowest bit set is the top bit of the first 0 byte. Eight bytes at once are much faster than a loop.
  static std::uint64_t zeros_of(std::uint64_t half) {
    return (half - 0x0101010101010101) & ~half & 0x8080808080808080;
  }
};

// A floating-point number kept as its bits, so that -0 and every NaN survive and compare exactly.
template <typename Number, typename Bits>
struct FloatBits {
  Bits bits = 0;

  static constexpr FloatBits of(Number number) { return {std::bit_cast<Bits>(number)}; }
  constexpr Number value() const { return std::bit_cast<Number>(bits); }
  friend bool operator==(const FloatBits&, const FloatBits&) = default;
};
using Float = FloatBits<float, std::uint32_t>;
using Double = FloatBits<double, std::uint64_t>;

// A quaternion, with the scalar first.
struct Orientation {
  Float w, x, y, z;
  friend bool operator==(const Orientation&, const Orientation&) = default;
};

struct Vector {
  Float x, y, z;
  friend bool operator==(const Vector&, const Vector&) = default;
};

// An index into the game's talk table.
struct StrRef {
  std::uint32_t index = no_strref;
  friend bool operator==(const StrRef&, const StrRef&) = default;
};

}  // namespace plumbline::gff
