#include "props/model/gff/decode.h"

#include <fmt/core.h>

#include "core/limits.h"

namespace plumbline::model {
namespace {

using gff::Type;
using Role = GffPart::Role;

struct Refusal : std::exception {
  explicit Refusal(Problem why) : problem(std::move(why)) {}
  Problem problem;
};

// A place in a section, and what to blame if a read from there does not fit.
struct Cursor {
  GffSection section;
  std::uint64_t position;
  std::string_view rule;
  std::size_t blamed;
};

struct Word {
  std::uint32_t value;
  std::size_t offset;
};

class Decoder {
 public:
  Decoder(ByteView file, std::vector<GffPart>* parts) : file_(file), parts_(parts) {}

  DecodedGff run() && {
    try {
      gff::Tree tree = read_header();
      tree.root = read_struct({0, header_slot(GffSection::structs) + 4});
      warn_about_the_whole(tree);
      return {.tree = std::move(tree), .warnings = std::move(warnings_)};
    } catch (const Refusal& refusal) {
      return {.error = refusal.problem};
    }
  }

 private:
  struct Extent {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
  };

  gff::Tree read_header() {
    if (file_.size() > limits::file_bytes) refuse("gff.too-large", 0, "the file is too large");
    if (file_.size() < gff_header_bytes) refuse("gff.truncated", file_.size(), "the header is cut short");
    gff::Tree tree{.type = std::string(text_of(note(Role::file_type, 0, 4))),
                   .version = std::string(text_of(note(Role::version, 4, 4)))};
    for (std::size_t i = 0; i < extents_.size(); ++i) {
      const std::size_t slot = header_slot(static_cast<GffSection>(i));
      extents_[i].start = number(note(Role::section_offset, slot, 4));
      extents_[i].size = number(note(Role::section_count, slot + 4, 4)) * gff_entry_bytes[i];
    }
    if (tree.version != "V3.2" && tree.version != "V3.3") refuse("gff.version", 4, "the version is unknown");
    for (std::size_t i = 0; i < extents_.size(); ++i) {
      if (extents_[i].start + extents_[i].size <= file_.size()) continue;
      refuse("gff.truncated", header_slot(static_cast<GffSection>(i)),
             fmt::format("the file ends before the end of the {}", gff_section_names[i]));
    }
    seen_structs_.resize(extent(GffSection::structs).size / 12);
    seen_fields_.resize(extent(GffSection::fields).size / 12);
    if (seen_structs_.empty()) refuse("gff.no-root", 12, "there is no root");
    return tree;
  }

  gff::Struct read_struct(Word index) {
    if (std::ranges::count(ancestors_, index.value) > 0) {
      refuse("gff.cycle", index.offset, fmt::format("struct {} lies inside itself", index.value));
    }
    ancestors_.push_back(index.value);
    if (ancestors_.size() > limits::gff_depth) refuse("gff.too-deep", index.offset, "structs nest too deep");
    Cursor entry = entry_of(GffSection::structs, index, "gff.struct-index");
    gff::Struct node{word(entry, Role::struct_id).value, {}};
    if (seen_structs_[index.value]) warn("gff.struct-shared", index.offset, "a struct is referred to twice");
    seen_structs_[index.value] = true;
    count_item(index.offset);

    const std::uint64_t size = number(file_.subspan(offset_of(entry) + 4, 4));
    const Word first = word(entry, size == 0   ? Role::unused_word
                                   : size == 1 ? Role::field_index
                                               : Role::field_run);
    word(entry, Role::field_count);
    Cursor run{GffSection::field_indices, first.value, "gff.field-run", first.offset};
    if (size > 1) require_room(run, 4 * size);
    for (std::uint64_t i = 0; i < size; ++i) {
      node.fields.push_back(read_field(size == 1 ? first : word(run, Role::field_index)));
    }
    ancestors_.pop_back();
    return node;
  }

  gff::Field read_field(Word index) {
    Cursor entry = entry_of(GffSection::fields, index, "gff.field-index");
    const Word type = word(entry, Role::field_type);
    if (seen_fields_[index.value] && !has_warned("gff.struct-shared")) {
      warn("gff.field-shared", index.offset, "a field is referred to twice");
    }
    seen_fields_[index.value] = true;
    count_item(index.offset);

    Cursor name = entry_of(GffSection::labels, word(entry, Role::label_index), "gff.label-index");
    const std::size_t name_offset = offset_of(name);
    const std::string_view padded = text_of(take(name, 16, Role::label));
    if (padded.find_first_not_of('\0', padded.find('\0')) != std::string_view::npos) {
      warn("gff.label-junk", name_offset, "a label has bytes after its terminator");
    }
    const gff::Label outer = std::exchange(label_, gff::Label(padded));
    gff::Value value = read_value(type, entry);
    return {std::exchange(label_, outer), std::move(value)};
  }

  gff::Value read_value(Word type, Cursor& entry) {
    const auto low_bytes = [&] { return word(entry, Role::inline_value).value; };
    switch (static_cast<Type>(type.value)) {
      case Type::Byte: return static_cast<std::uint8_t>(low_bytes());
      case Type::Char: return static_cast<std::int8_t>(low_bytes());
      case Type::Word: return static_cast<std::uint16_t>(low_bytes());
      case Type::Short: return static_cast<std::int16_t>(low_bytes());
      case Type::Dword: return low_bytes();
      case Type::Int: return static_cast<std::int32_t>(low_bytes());
      case Type::Float: return gff::Float{low_bytes()};
      case Type::Struct: return read_struct(word(entry, Role::struct_index));
      case Type::List: return read_list(word(entry, Role::list_offset));
      default: break;
    }
    if (type.value >= gff::type_names.size()) {
      refuse("gff.field-type", type.offset, fmt::format("there is no field type {}", type.value));
    }
    const Word offset = word(entry, Role::payload_offset);
    Cursor data{GffSection::field_data, offset.value, "gff.payload", offset.offset};
    return read_payload(static_cast<Type>(type.value), data);
  }

  gff::Value read_payload(Type type, Cursor& data) {
    const auto wide = [&] { return number(take(data, 8, Role::payload)); };
    const auto component = [&] { return gff::Float{word(data, Role::payload).value}; };
    switch (type) {
      case Type::Dword64: return wide();
      case Type::Int64: return static_cast<std::int64_t>(wide());
      case Type::Double: return gff::Double{wide()};
      case Type::CExoString: return counted_text(data, 4);
      case Type::ResRef: return gff::ResRef{counted_text(data, 1)};
      case Type::CExoLocString: return read_locstring(data);
      case Type::Orientation:
        return gff::Orientation{.w = component(), .x = component(), .y = component(), .z = component()};
      case Type::Vector: return gff::Vector{.x = component(), .y = component(), .z = component()};
      case Type::StrRef: {
        const Word size = word(data, Role::length);
        if (size.value != 4) refuse("gff.strref-size", size.offset, "the size of a strref is not 4");
        return gff::StrRef{word(data, Role::strref).value};
      }
      default: {
        const std::string blob = counted_text(data, 4);
        return Bytes(blob.begin(), blob.end());
      }
    }
  }

  std::string counted_text(Cursor& data, std::size_t length_bytes) {
    const std::size_t at = offset_of(data);
    const std::uint64_t length = number(take(data, length_bytes, Role::length));
    data.blamed = at;
    return std::string(text_of(take(data, length, Role::payload)));
  }

  gff::LocString read_locstring(Cursor& data) {
    const Word size = word(data, Role::locstring_size);
    const std::uint64_t start = data.position;
    gff::LocString text{word(data, Role::strref).value, {}};
    const Word count = word(data, Role::substring_count);
    for (std::uint32_t i = 0; i < count.value; ++i) {
      data.blamed = count.offset;
      text.strings.push_back({word(data, Role::substring_id).value, counted_text(data, 4)});
      count_item(count.offset);
    }
    if (size.value != data.position - start) {
      warn("gff.locstring-size", size.offset,
           fmt::format("a localized string of {} bytes gives its size as {}", data.position - start,
                       size.value));
    }
    return text;
  }

  gff::List read_list(Word offset) {
    Cursor run{GffSection::list_indices, offset.value, "gff.list-run", offset.offset};
    const Word count = word(run, Role::list_count);
    run.blamed = count.offset;
    require_room(run, std::uint64_t{4} * count.value);
    gff::List list;
    while (list.size() < count.value) list.push_back(read_struct(word(run, Role::struct_index)));
    return list;
  }

  void warn_about_the_whole(const gff::Tree& tree) {
    if (tree.version == "V3.3") warn("gff.version-3.3", 4, "the version is V3.3");
    if (tree.root.id != 0xFFFFFFFF) {
      warn("gff.root-id", extent(GffSection::structs).start, "the root's id is not 4294967295");
    }
    warn_if_unseen(seen_structs_, GffSection::structs, "gff.struct-unused");
    warn_if_unseen(seen_fields_, GffSection::fields, "gff.field-unused");
    std::array<Extent, 6> in_order = extents_;
    std::ranges::sort(in_order, {}, &Extent::start);
    std::uint64_t end = gff_header_bytes;
    for (const Extent& section : in_order) {
      if (section.size == 0) continue;
      if (section.start < end) warn("gff.overlap", section.start, "two sections overlap");
      end = section.start + section.size;
    }
  }

  void warn_if_unseen(const std::vector<bool>& seen, GffSection table, std::string_view rule) {
    const auto index = static_cast<std::size_t>(std::find(seen.begin(), seen.end(), false) - seen.begin());
    if (index == seen.size()) return;
    warn(rule, extent(table).start + 12 * index,
         fmt::format("nothing refers to entry {} of the {}", index, name_of(table)));
  }

  // Reading.

  static std::uint64_t number(ByteView bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return value;
  }

  static std::string_view name_of(GffSection section) {
    return gff_section_names[static_cast<std::size_t>(section)];
  }

  static Cursor entry_of(GffSection table, Word index, std::string_view rule) {
    return {table, index.value * gff_entry_bytes[static_cast<std::size_t>(table)], rule, index.offset};
  }

  const Extent& extent(GffSection section) const { return extents_[static_cast<std::size_t>(section)]; }
  std::size_t offset_of(const Cursor& cursor) const { return extent(cursor.section).start + cursor.position; }

  void require_room(const Cursor& cursor, std::uint64_t size) const {
    if (cursor.position + size <= extent(cursor.section).size) return;
    refuse(cursor.rule, cursor.blamed, fmt::format("this leads outside the {}", name_of(cursor.section)));
  }

  ByteView take(Cursor& cursor, std::uint64_t size, Role role) {
    require_room(cursor, size);
    if (cursor.section == GffSection::field_data) payload_bytes_ += size;
    if (payload_bytes_ > file_.size() * limits::expansion + limits::gff_spare_bytes) {
      refuse("gff.expansion", cursor.blamed, "sharing makes the values too large");
    }
    const std::size_t offset = offset_of(cursor);
    cursor.position += size;
    return note(role, offset, size);
  }

  Word word(Cursor& cursor, Role role) {
    const std::size_t offset = offset_of(cursor);
    return {static_cast<std::uint32_t>(number(take(cursor, 4, role))), offset};
  }

  ByteView note(Role role, std::size_t offset, std::size_t size) {
    const ByteView bytes = file_.subspan(offset, size);
    if (parts_ == nullptr || size == 0) return bytes;
    const auto first_word = static_cast<std::uint32_t>(number(bytes.first(std::min<std::size_t>(size, 4))));
    parts_->push_back({role, offset, size, first_word, ancestors_.empty() ? 0 : ancestors_.back(), label_});
    return bytes;
  }

  void count_item(std::size_t offset) {
    if (++items_ <= file_.size() + limits::gff_spare_items) return;
    refuse("gff.expansion", offset, "sharing makes the tree too large");
  }

  [[noreturn]] static void refuse(std::string_view rule, std::size_t offset, std::string message) {
    throw Refusal({rule, offset, std::move(message)});
  }

  bool has_warned(std::string_view rule) const {
    return std::ranges::count(warnings_, rule, &Problem::rule) > 0;
  }

  void warn(std::string_view rule, std::size_t offset, std::string message) {
    if (!has_warned(rule)) warnings_.push_back({rule, offset, std::move(message)});
  }

  ByteView file_;
  std::vector<GffPart>* parts_;
  std::array<Extent, 6> extents_;
  std::vector<bool> seen_structs_;
  std::vector<bool> seen_fields_;
  std::vector<std::uint32_t> ancestors_;
  gff::Label label_;
  std::uint64_t items_ = 0;
  std::uint64_t payload_bytes_ = 0;
  std::vector<Problem> warnings_;
};

}  // namespace

DecodedGff decode_gff(ByteView bytes) { return Decoder(bytes, nullptr).run(); }

std::vector<GffPart> gff_parts(ByteView bytes) {
  std::vector<GffPart> parts;
  Decoder(bytes, &parts).run();
  return parts;
}

}  // namespace plumbline::model
