// The naive GFF decoder: a second opinion on any bytes. It shares the core's value types, limits and rule
// names, and none of its logic.
#pragma once

#include "core/gff/tree.h"

namespace plumbline::model {

// In the order of the header.
enum class GffSection { structs, fields, labels, field_data, field_indices, list_indices };
inline constexpr std::size_t gff_header_bytes = 56;
inline constexpr std::array<std::size_t, 6> gff_entry_bytes{12, 12, 16, 1, 1, 1};
inline constexpr std::array<std::string_view, 6> gff_section_names{
    "struct table", "field table", "label table", "field data", "field indices", "list indices"};

// Where the header holds a section's offset. Its count follows.
constexpr std::size_t header_slot(GffSection section) { return 8 + 8 * static_cast<std::size_t>(section); }

// A stretch of a file that means one thing.
struct GffPart {
  // clang-format off
  enum class Role {
    file_type, version, section_offset, section_count,
    struct_id, unused_word, field_run, field_count, field_index,
    field_type, label_index, inline_value, payload_offset, struct_index, list_offset,
    label, list_count, length, locstring_size, strref, substring_count, substring_id, payload
  };
  // clang-format on

  Role role = Role::payload;
  std::size_t offset = 0;
  std::size_t size = 0;
  std::uint32_t word = 0;   // Its first four bytes, as a number.
  std::uint32_t owner = 0;  // The index of the struct that was being read.
  gff::Label label;         // Of the field that was being read, once it is known.
};

struct DecodedGff {
  std::optional<gff::Tree> tree;
  std::optional<Problem> error;   // Exactly when there is no tree.
  std::vector<Problem> warnings;  // At most one for each rule.
};

DecodedGff decode_gff(ByteView bytes);

// What the decoder reads, in the order in which it does, up to the first error.
std::vector<GffPart> gff_parts(ByteView bytes);

}  // namespace plumbline::model
