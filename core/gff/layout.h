// The records of a GFF file, exactly as they are stored.
#pragma once

#include <concepts>

#include "core/gff/values.h"

namespace plumbline::gff::layout {

// In header order.
enum Section : std::size_t { structs, fields, labels, field_data, field_indices, list_indices };
inline constexpr std::size_t section_count = 6;

// What a section's count counts: entries in the three tables, bytes in the rest.
inline constexpr std::array<std::uint32_t, section_count> section_unit_bytes = {12, 12, 16, 1, 1, 1};

struct Header {
  struct Extent {
    std::uint32_t offset, count;
  };
  std::array<char, 4> type, version;
  std::array<Extent, section_count> sections;
};

// The bytes of each section.
using Sections = std::array<ByteView, section_count>;

// `word` means nothing without fields, is the index of a lone field, and for more is the byte offset of
// their indices in the field indices.
struct StructEntry {
  std::uint32_t id, word, field_count;
};

// `word` is a value of up to four bytes, the index of a struct, the byte offset of a list in the list
// indices, or the byte offset of any other value in the field data.
struct FieldEntry {
  Type type;
  std::uint32_t label_index, word;
};

// Whether the value is in `word` itself.
constexpr bool is_inline(Type type) { return type <= Type::Int || type == Type::Float; }

// Followed by the substrings. `size` counts all the bytes after itself.
struct LocStringHead {
  std::uint32_t size, strref, substring_count;
};

// Followed by the text.
struct SubstringHead {
  std::uint32_t id, length;
};

// The records of three words. They are moved word by word: whole, GCC sends them through the stack, where the
// processor stalls on reading two fresh words as one.
template <typename T>
concept Record =
    std::same_as<T, StructEntry> || std::same_as<T, FieldEntry> || std::same_as<T, LocStringHead>;

// Within bounds that are already established.
template <Record T>
T load_record(ByteView bytes, std::size_t offset) {
  const auto word = [&](std::size_t i) { return load_validated<std::uint32_t>(bytes, offset + 4 * i); };
  return std::bit_cast<T>(std::array{word(0), word(1), word(2)});
}

template <Record T>
void store_record(std::span<std::uint8_t> out, std::size_t offset, const T& record) {
  const auto [first, second, third] = record;
  store(out, offset, first);
  store(out, offset + 4, second);
  store(out, offset + 8, third);
}

static_assert(sizeof(Header) == 56 && sizeof(StructEntry) == 12 && sizeof(FieldEntry) == 12);

}  // namespace plumbline::gff::layout
