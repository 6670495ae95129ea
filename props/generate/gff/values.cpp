#include "props/generate/gff/values.h"

#include <limits>

#include "props/model/gff/text.h"

namespace plumbline::generate {
namespace {

using gff::Type;
using enum model::GffOddity;
using namespace std::string_view_literals;

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789_";
constexpr std::string_view label_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

char printable_letter(Tape& tape) { return static_cast<char>(' ' + ('a' - ' ' + tape.draw(94)) % 95); }

// A name of a chosen length from a few choices, so that long ones shrink as fast as short ones.
std::string name_of_length(Tape& tape, std::string_view letters, std::size_t length) {
  const std::size_t first = tape.draw(letters.size() - 1);
  const std::size_t stride = tape.draw(letters.size() - 1);
  std::string name;
  for (std::size_t i = 0; i < length; ++i) name += letters[(first + i * stride) % letters.size()];
  return name;
}

// Short, the longest allowed, or anything between.
std::size_t name_length(Tape& tape, std::size_t least, std::size_t most) {
  const std::size_t kind = tape.weighted({3, 3, 2});
  const std::size_t length = tape.integer(least, kind == 0 ? std::min(least + 2, most) : most);
  return kind == 2 ? most : length;
}

template <std::integral T>
T integer(Tape& tape, const GffPalette& palette) {
  if (palette.is_tame) return tape.integer<T>(0, 100);
  if constexpr (std::same_as<T, std::uint64_t>) {
    return static_cast<T>(tape.edgy_integer(INT64_MIN, INT64_MAX));
  } else {
    return tape.edgy_integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  }
}

template <typename Number, typename Bits>
gff::FloatBits<Number, Bits> floating(Tape& tape, const GffPalette& palette) {
  using Result = gff::FloatBits<Number, Bits>;
  using Limits = std::numeric_limits<Number>;
  const Bits infinity = Result::of(Limits::infinity()).bits;
  const int wild = palette.is_tame ? 0 : 2;
  Bits magnitude = 0;
  switch (tape.weighted({2, wild, wild, wild, palette.has(non_finite_floats) ? 6 : 0})) {
    case 0: return Result::of(static_cast<Number>(tape.integer(-40, 40)) / 4);
    case 1: return Result::of(static_cast<Number>(tape.integer(-500'000, 500'000)) / 1000);
    case 2:
      magnitude = Result::of(tape.pick<Number>({0, Limits::denorm_min(), Limits::min() - Limits::denorm_min(),
                                                Limits::min(), 1 + Limits::epsilon(), Limits::max()}))
                      .bits;
      break;
    case 3: magnitude = static_cast<Bits>(tape.draw(infinity - 1)); break;
    default:
      // Infinity, the usual NaN, a signaling one, and the one with every bit set.
      magnitude =
          tape.pick<Bits>({infinity, Result::of(Limits::quiet_NaN()).bits, infinity + 1, ~Bits{0} >> 1});
  }
  return {tape.chance(50) ? magnitude | ~(~Bits{0} >> 1) : magnitude};
}

// One character. Those from the alphabet of two make equal texts, and unequal ones of equal length, common.
std::string character(Tape& tape, const GffPalette& palette) {
  const int wild = palette.is_tame ? 0 : 1;
  const int foreign = palette.has(non_ascii_text) ? 4 : 0;
  switch (tape.weighted({6, 3 * wild, wild, foreign, foreign, palette.has(raw_text) ? 6 : 0})) {
    case 0: return {tape.pick("ab"sv)};
    case 1: return {printable_letter(tape)};
    case 2: return tape.pick({" ", "\n", "\r\n", "\t", "\"", "\\", "<", "&", "%"});
    case 3: return {static_cast<char>(0x80 + (0x69 + tape.draw(0x7f)) % 0x80)};
    case 4: return tape.pick({"\xc3\xa9", "\xe2\x82\xac", "\xef\xbb\xbf", "\xf0\x9f\x98\x80"});  // UTF-8.
    default: return {tape.pick("\x01\0\0\x1a\x1b\x7f\x81\x8d\x8f\x90\x9d"sv)};
  }
}

bool allows(const GffPalette& palette, std::string_view text) {
  return model::is_valid_text(text, palette.code_page) &&
         (palette.has(raw_text) || model::is_valid_text(text, "windows-1252")) &&
         (palette.allows_zero_in_text || text.find('\0') == std::string_view::npos);
}

// How often to repeat a short value. The lengths that result straddle 255 and BioWare's advised 1,024.
std::size_t repetitions(Tape& tape, const GffPalette& palette) {
  constexpr std::array<std::size_t, 5> counts{1, 33, 128, 256, 1025};
  const int rare = palette.is_tame ? 0 : 1;
  return counts[tape.weighted({120, 2 * rare, rare, rare, rare})];
}

template <typename Sequence>
Sequence repeated(const Sequence& unit, std::size_t times) {
  Sequence whole;
  for (std::size_t i = 0; i < times; ++i) whole.insert(whole.end(), unit.begin(), unit.end());
  return whole;
}

std::string text_of_at_least(Tape& tape, const GffPalette& palette, std::size_t least) {
  std::string text;
  tape.repeat({least, 2, 12}, [&] {
    const std::string next = character(tape, palette);
    text += allows(palette, next) ? next : "a";
  });
  return repeated(text, repetitions(tape, palette));
}

Bytes blob(Tape& tape, const GffPalette& palette) {
  Bytes bytes;
  tape.repeat({0, 3, 12}, [&] { bytes.push_back(integer<std::uint8_t>(tape, palette)); });
  return repeated(bytes, repetitions(tape, palette));
}

gff::ResRef resref(Tape& tape, const GffPalette& palette) {
  const std::size_t longest =
      palette.has(long_resrefs) ? palette.longest_resref : model::longest_ordinary_resref;
  std::string name = name_of_length(tape, name_letters, name_length(tape, 0, longest));
  if (palette.has(odd_resrefs) && !name.empty() && tape.chance(70)) {
    const std::size_t place = tape.pick<std::size_t>({0, name.size() - 1, name.size() / 2});
    name[place] = tape.pick("AZ -."sv);
  }
  return {name};
}

std::optional<std::uint32_t> substring_id(Tape& tape, const GffPalette& palette) {
  std::uint32_t id = tape.chance(50) ? tape.integer<std::uint32_t>(0, model::last_western_substring_id) : 0;
  const bool is_odd = palette.has(substring_ids) && tape.chance(60);
  if (is_odd) id = tape.pick<std::uint32_t>({10, 11, 256, 257, 258, 259, 260, 261, 262, 263, 0xFFFFFFFF});
  if (!palette.substring_ids || std::ranges::count(*palette.substring_ids, id) > 0) return id;
  if (palette.substring_ids->empty()) return std::nullopt;
  id = tape.pick(*palette.substring_ids);
  return is_odd || id <= model::last_western_substring_id ? std::optional(id) : std::nullopt;
}

std::string odd_label(Tape& tape, std::span<const gff::Field> earlier) {
  std::string label(earlier.empty() ? "A" : earlier.back().label.text());
  switch (tape.weighted({2, 2, 1, 1})) {
    case 0:
      if (label_letters.find(label[0]) < 52) label[0] = static_cast<char>(label[0] ^ 0x20);
      return label;
    case 1: return label.substr(0, 15) + printable_letter(tape);
    case 2: return std::string(tape.pick(model::reserved_labels));
    default: return tape.pick({" A", "A ", "A.B", "A/B", "A[0]", "\"", "\\"});
  }
}

std::string ordinary_label(Tape& tape) {
  switch (tape.weighted({4, 2, 3})) {
    case 0: return {tape.pick("ABC"sv)};
    case 1:
      return tape.pick({"Tag", "Creature List", "Mod_Area_list", "ScriptHeartbeat", "ScriptHeartbeat2",
                        "ScriptHeartbeat3", "0", "10", "id", "type", "value"});
    default: return name_of_length(tape, label_letters, name_length(tape, 1, 16));
  }
}

}  // namespace

std::string gff_file_type(Tape& tape, const GffPalette& palette) {
  const Tape::Scope scope(tape);
  std::string type(tape.pick(model::common_file_types));
  if (palette.has(file_type) && tape.chance(80)) {
    type = tape.chance(30)
               ? name_of_length(tape, label_letters.substr(0, 26), tape.integer<std::size_t>(1, 4))
               : tape.pick({"GFF", "BIC", "GIC", "GUI", "INV", "ITP", "NFO", "PT", "PTH", "PTM", "GVT"});
    type.resize(4, ' ');
  }
  if (!palette.file_types || palette.file_types->empty()) return type;
  return std::ranges::count(*palette.file_types, type) > 0 ? type : tape.pick(*palette.file_types);
}

gff::Label gff_label(Tape& tape, const GffPalette& palette, std::span<const gff::Field> earlier) {
  const Tape::Scope scope(tape);
  const std::size_t kind = tape.weighted(
      {3, palette.has(duplicate_labels) && !earlier.empty() ? 2 : 0, palette.has(odd_labels) ? 3 : 0});
  if (kind == 1) return tape.pick(earlier).label;
  std::string label = kind == 2 ? odd_label(tape, earlier) : ordinary_label(tape);
  const auto is_taken = [&](const gff::Field& field) {
    const std::string_view other = field.label.text();
    if (kind == 2 || other.size() != label.size()) return other == label;
    return model::ascii_lower_case(other) == model::ascii_lower_case(label);
  };
  for (std::size_t number = earlier.size(); std::ranges::any_of(earlier, is_taken); ++number) {
    label = std::string("F").append(std::to_string(number));
  }
  return gff::Label(label);
}

gff::Float gff_float(Tape& tape, const GffPalette& palette) {
  const Tape::Scope scope(tape);
  return floating<float, std::uint32_t>(tape, palette);
}

std::string gff_text(Tape& tape, const GffPalette& palette) { return text_of_at_least(tape, palette, 0); }

gff::LocString gff_locstring(Tape& tape, const GffPalette& palette) {
  const Tape::Scope scope(tape);
  gff::LocString text;
  if (tape.chance(40)) text.strref = integer<std::uint32_t>(tape, palette);
  tape.repeat({0, palette.has(substring_order) ? 3U : 2U, 6}, [&] {
    const std::optional<std::uint32_t> id = substring_id(tape, palette);
    if (!id || std::ranges::count(text.strings, *id, &gff::Substring::id) > 0) return;
    std::string words = text_of_at_least(tape, palette, palette.has(empty_substrings) ? 0 : 1);
    // A library that decodes text may choose another code page for another language.
    const bool is_foreign = *id > model::last_western_substring_id && !palette.code_page.empty();
    text.strings.push_back(
        {*id, is_foreign && !model::is_valid_text(words, "ascii") ? "a" : std::move(words)});
  });
  if (!palette.has(substring_order)) std::ranges::sort(text.strings, {}, &gff::Substring::id);
  return text;
}

gff::Value gff_value(Tape& tape, const GffPalette& palette, Type type) {
  const Tape::Scope scope(tape);
  const auto component = [&] { return gff_float(tape, palette); };
  switch (type) {
    case Type::Byte: return integer<std::uint8_t>(tape, palette);
    case Type::Char: return integer<std::int8_t>(tape, palette);
    case Type::Word: return integer<std::uint16_t>(tape, palette);
    case Type::Short: return integer<std::int16_t>(tape, palette);
    case Type::Dword: return integer<std::uint32_t>(tape, palette);
    case Type::Int: return integer<std::int32_t>(tape, palette);
    case Type::Dword64: return integer<std::uint64_t>(tape, palette);
    case Type::Int64: return integer<std::int64_t>(tape, palette);
    case Type::Float: return component();
    case Type::Double: return floating<double, std::uint64_t>(tape, palette);
    case Type::CExoString: return gff_text(tape, palette);
    case Type::ResRef: return resref(tape, palette);
    case Type::CExoLocString: return gff_locstring(tape, palette);
    case Type::Void: return blob(tape, palette);
    case Type::Struct: return gff::Struct{};
    case Type::List: return gff::List{};
    case Type::Orientation: return gff::Orientation{component(), component(), component(), component()};
    case Type::Vector: return gff::Vector{component(), component(), component()};
    case Type::StrRef: break;
  }
  return gff::StrRef{integer<std::uint32_t>(tape, palette)};
}

}  // namespace plumbline::generate
