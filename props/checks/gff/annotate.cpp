// A file's bytes, with what the naive decoder took each of them for.
#include <fmt/core.h>

#include "props/checks/gff/print.h"
#include "props/json/value.h"
#include "props/model/gff/decode.h"

namespace plumbline::gff {
namespace {

using model::GffPart;
using Role = GffPart::Role;

struct Row {
  std::size_t offset = 0;
  std::size_t end = 0;
  std::string meaning;
};

// A meaning that starts with a comma continues the row before it.
std::string meaning_of(const GffPart& part, ByteView bytes) {
  const std::uint32_t word = part.word;
  const std::string label = label_text(part.label);
  switch (part.role) {
    case Role::file_type: return "type " + in_quotes(text_of(bytes));
    case Role::version: return ", version " + in_quotes(text_of(bytes));
    case Role::section_offset:
      return fmt::format("{} at {}", model::gff_section_names[part.offset / 8 - 1], word);
    case Role::section_count:
    case Role::field_count:
    case Role::substring_count: return fmt::format(", count {}", word);
    case Role::struct_id: return fmt::format("struct {}: id {}", part.owner, word);
    case Role::unused_word: return ", unused word";
    case Role::field_run: return fmt::format(", fields at {}", word);
    case Role::field_index: return fmt::format(", field {}", word);
    case Role::field_type:
      return word < type_names.size() ? fmt::format("field: {}", type_names[word])
                                      : fmt::format("field: type {}", word);
    case Role::label_index: return fmt::format(", label {}", word);
    case Role::inline_value: return ", value";
    case Role::payload_offset: return fmt::format(", data at {}", word);
    case Role::struct_index: return fmt::format(", struct {}", word);
    case Role::list_offset: return fmt::format(", list at {}", word);
    case Role::label: return "label " + label_text(Label(text_of(bytes)));
    case Role::list_count: return fmt::format("{}: list of {}", label, word);
    case Role::length: return fmt::format("{}: length {}", label, word);
    case Role::locstring_size: return fmt::format("{}: size {}", label, word);
    case Role::strref: return fmt::format(", strref {}", word);
    case Role::substring_id: return fmt::format("{}: substring {}", label, word);
    case Role::payload: break;
  }
  return label + ": value";
}

std::vector<Row> rows_of(ByteView bytes) {
  std::vector<GffPart> parts = model::gff_parts(bytes);
  std::ranges::sort(parts, {}, [](const GffPart& part) { return std::pair(part.offset, part.role); });
  std::vector<Row> rows;
  std::size_t end = 0;
  for (const GffPart& part : parts) {
    if (part.offset < end) continue;
    const bool follows = part.offset == end && !rows.empty();
    if (part.offset > end) rows.push_back({end, part.offset, "(not read)"});
    end = part.offset + part.size;
    const std::string meaning = meaning_of(part, bytes.subspan(part.offset, part.size));
    if (follows && meaning.starts_with(", ") && end - rows.back().offset <= 12) {
      rows.back().end = end;
      rows.back().meaning += meaning;
    } else {
      rows.push_back({part.offset, end, meaning.substr(meaning.starts_with(", ") ? 2 : 0)});
    }
  }
  if (end < bytes.size()) rows.push_back({end, bytes.size(), "(not read)"});
  return rows;
}

std::string line_for(const Row& row, ByteView bytes) {
  const std::size_t shown_end = std::min(row.end, row.offset + 12);
  std::string hex;
  for (std::size_t at = row.offset; at < shown_end; at += 4) {
    hex += to_hex(bytes.subspan(at, std::min<std::size_t>(4, shown_end - at))) + ' ';
  }
  if (shown_end < row.end) hex += "..";
  return fmt::format("{:>6}  {:<29}  {}\n", row.offset, hex, row.meaning);
}

}  // namespace

std::string annotate_bytes(ByteView bytes, std::size_t most_lines, std::optional<std::size_t> focus) {
  const model::DecodedGff decoded = model::decode_gff(bytes);
  const std::vector<Problem> problems = decoded.error ? std::vector{*decoded.error} : decoded.warnings;
  const std::vector<Row> rows = rows_of(bytes);
  const auto row_at = [&](std::size_t offset) {
    const auto row =
        static_cast<std::size_t>(std::ranges::upper_bound(rows, offset, {}, &Row::offset) - rows.begin());
    return row - std::min<std::size_t>(row, 1);
  };
  const std::size_t count = std::min(rows.size(), most_lines);
  const std::size_t center = row_at(focus.value_or(problems.empty() ? 0 : problems[0].offset));
  const std::size_t first = std::min(center - std::min(center, count / 2), rows.size() - count);
  std::string out = rows.empty() ? "(no bytes)\n" : first > 0 ? "   ...\n" : "";
  for (std::size_t i = first; i < first + count; ++i) {
    out += line_for(rows[i], bytes);
    for (const Problem& problem : problems) {
      if (row_at(problem.offset) != i) continue;
      const std::size_t column = std::min<std::size_t>(problem.offset - rows[i].offset, 12);
      out += fmt::format("{:{}}^ {}: {}\n", "", 8 + 2 * column + column / 4, problem.rule, problem.message);
    }
  }
  return first + count < rows.size() ? out + "   ...\n" : out;
}

}  // namespace plumbline::gff
