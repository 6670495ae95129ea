#include "props/model/gff/oddities.h"

#include <cmath>
#include <set>

#include "props/model/gff/text.h"
#include "props/model/gff/walk.h"

namespace plumbline::model {
namespace {

using enum GffOddity;

bool is_made_of(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

bool is_plain_name(std::string_view text) {
  return is_made_of(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
}

bool is_printable(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return ' ' <= letter && letter <= '~'; });
}

bool is_control(unsigned char byte) {
  return (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') || byte == 0x7f;
}

bool is_odd_label(std::string_view label) {
  std::string letters = ascii_lower_case(label);
  std::erase(letters, ' ');
  return std::ranges::count(reserved_labels, label) > 0 || !is_plain_name(letters) ||
         label.starts_with("__") || label.starts_with(' ') || label.ends_with(' ');
}

void note_labels(const gff::Struct& node, GffOddities& found) {
  std::set<std::string_view> exact;
  std::set<std::string> folded;
  for (const gff::Field& field : node.fields) {
    const std::string_view label = field.label.text();
    if (!exact.insert(label).second) {
      found.set(duplicate_labels, true);
    } else if (!folded.insert(ascii_lower_case(label)).second || is_odd_label(label)) {
      found.set(odd_labels, true);
    }
  }
}

}  // namespace

GffOddities oddities_of(const gff::Tree& tree) {
  GffOddities found;
  const auto note = [&](GffOddity oddity, bool is_there) {
    found.set(oddity, found.has(oddity) || is_there);
  };
  note(file_type, std::ranges::count(common_file_types, tree.type) == 0);
  note(deep_nesting, depth_of(tree.root) > deepest_real_gff);
  for_each_struct(tree.root, [&](const gff::Struct& node) {
    note_labels(node, found);
    note(high_struct_ids, &node != &tree.root && node.id > INT32_MAX);
  });
  for_each_float(tree.root, [&](auto number) { note(non_finite_floats, !std::isfinite(number.value())); });
  for_each_text(tree.root, [&](const std::string& text) {
    note(non_ascii_text, !is_valid_text(text, "ascii"));
    note(raw_text, std::ranges::any_of(text, is_control) || !is_valid_text(text, "windows-1252"));
  });
  for_each_value<gff::ResRef>(tree.root, [&](const gff::ResRef& resref) {
    note(odd_resrefs, !is_plain_name(resref.name));
    note(long_resrefs, resref.name.size() > longest_ordinary_resref);
  });
  for_each_value<gff::LocString>(tree.root, [&](const gff::LocString& text) {
    note(substring_order, !std::ranges::is_sorted(text.strings, {}, &gff::Substring::id));
    for (const gff::Substring& substring : text.strings) {
      note(substring_ids, substring.id > last_western_substring_id);
      note(empty_substrings, substring.text.empty());
    }
  });
  return found;
}

bool is_well_formed(const gff::Tree& tree) {
  bool holds = is_printable(tree.type) && tree.version == "V3.2" && tree.root.id == gff::root_struct_id &&
               depth_of(tree.root) <= deepest_well_formed_gff;
  for_each_struct(tree.root, [&](const gff::Struct& node) {
    for (const gff::Field& field : node.fields) {
      const std::string_view label = field.label.text();
      holds &= !label.empty() && is_printable(label) && field.type() != gff::Type::StrRef;
    }
  });
  for_each_value<gff::ResRef>(tree.root, [&](const gff::ResRef& resref) {
    holds &= resref.name.size() <= longest_well_formed_resref && is_valid_text(resref.name, "ascii");
  });
  // Nobody knows which of two substrings with one id the engine takes.
  for_each_value<gff::LocString>(tree.root, [&](const gff::LocString& text) {
    std::set<std::uint32_t> ids;
    for (const gff::Substring& substring : text.strings) holds &= ids.insert(substring.id).second;
  });
  return holds;
}

int depth_of(const gff::Struct& node) {
  int below = 0;
  for (const gff::Field& field : node.fields) {
    for (const gff::Struct& child : children_of(field)) below = std::max(below, depth_of(child));
  }
  return below + 1;
}

}  // namespace plumbline::model
