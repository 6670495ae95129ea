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

// A field's name: 16 bytes, padded with zeros. Like the engine, it compares all 16, so case matters and so
// does junk after the terminator.
struct Label {
  std::array<char, 16> bytes{};

  constexpr Label() = default;
  // Cuts a longer text to 16 bytes, as the engine does.
  constexpr explicit Label(std::string_view text) { std::ranges::copy(text.substr(0, 16), bytes.begin()); }
  template <std::size_t Size>
    requires(Size <= 17)
  constexpr Label(const char (&literal)[Size]) : Label(std::string_view(literal, Size - 1)) {}

  // Up to the terminator, if there is one.
  constexpr std::string_view text() const { return {bytes.begin(), std::ranges::find(bytes, '\0')}; }

  friend bool operator==(const Label& a, const Label& b) { return std::memcmp(&a, &b, sizeof(Label)) == 0; }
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
