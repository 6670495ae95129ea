// For tests: a GFF file spelled out table by table, without the writer.
#pragma once

#include <string>
#include <vector>

#include "core/gff/layout.h"

namespace plumbline::gff {

inline std::string words(const std::vector<std::uint32_t>& numbers) {
  std::string bytes;
  for (const std::uint32_t number : numbers) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  }
  return bytes;
}

inline Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

struct RawFile {
  std::vector<layout::StructEntry> structs = {{0xFFFFFFFF, 0xFFFFFFFF, 0}};
  std::vector<layout::FieldEntry> fields;
  std::vector<std::string> labels;
  std::string data;
  std::vector<std::uint32_t> field_indices;
  std::vector<std::uint32_t> list_indices;
  std::string signature = "GFF V3.2";

  // `order` is the order of the sections in the file, and `gap` goes before each.
  Bytes bytes(std::array<int, 6> order = {0, 1, 2, 3, 4, 5}, const std::string& gap = "") const {
    std::array<std::string, 6> sections = {"", "", "", data, words(field_indices), words(list_indices)};
    for (const auto& entry : structs) sections[0] += words({entry.id, entry.word, entry.field_count});
    for (const auto& entry : fields)
      sections[1] += words({static_cast<std::uint32_t>(entry.type), entry.label_index, entry.word});
    for (const auto& label : labels) sections[2] += label + std::string(16 - label.size(), '\0');
    std::vector<std::uint32_t> header(12);
    std::string body;
    for (const std::size_t i : order) {
      body += gap;
      header[2 * i] = 56 + body.size();
      header[2 * i + 1] = sections[i].size() / (i < 2 ? 12 : i == 2 ? 16 : 1);
      body += sections[i];
    }
    return to_bytes(signature + words(header) + body);
  }
};

// A root with one field, "A". Its entry is at 68, its word at 76, its label at 80 and the field data at 96.
inline RawFile one_field(Type type, std::uint32_t word, std::string data = "") {
  return {{{0xFFFFFFFF, 0, 1}}, {{type, 0, word}}, {"A"}, std::move(data)};
}

}  // namespace plumbline::gff
