// The rules of a GFF file: what is refused, and what is read with a warning.
#include <memory>
#include <string>

#include "core/gff/view.h"
#include "core/limits.h"

namespace plumbline::gff {

using namespace layout;

namespace {

constexpr std::array<const char*, section_count> truncated_messages = {
    "the struct table would end at byte {}, but the file has {}",
    "the field table would end at byte {}, but the file has {}",
    "the label table would end at byte {}, but the file has {}",
    "the field data would end at byte {}, but the file has {}",
    "the field indices would end at byte {}, but the file has {}",
    "the list indices would end at byte {}, but the file has {}"};

constexpr std::size_t header_offset_of(std::size_t section) { return 8 + 8 * section; }

// Puts the numbers in place of the {}s.
std::string fill(std::string text, std::uint64_t a, std::uint64_t b) {
  for (const std::uint64_t number : {a, b}) {
    if (const std::size_t at = text.find("{}"); at != std::string::npos)
      text.replace(at, 2, std::to_string(number));
  }
  return text;
}

}  // namespace

bool is_gff(ByteView bytes) {
  const std::string_view version = text_of(slice(bytes, 4, 4).value_or(ByteView()));
  return version == "V3.2" || version == "V3.3";
}

// Walks the tree once. Each check returns false after it has recorded the error. `from` is always the offset
// in the file of the word that led to the thing being checked, since that is the word to blame.
class View::Validator {
 public:
  explicit Validator(View& view) : view_(view), file_(view.bytes_), sections_(view.sections_) {}

  std::optional<Problem> run() {
    if (check_header() && check_struct(0, header_offset_of(structs) + 4, 1) && check_payload_total()) {
      warn_about_header();
      warn_about_unused(structs, "gff.struct-unused", "nothing refers to struct {}");
      warn_about_unused(fields, "gff.field-unused", "nothing refers to field {}");
      warn_about_labels();
    }
    return std::move(error_);
  }

 private:
  enum Mark : std::uint8_t { unseen, seen, entered };
  using Text = const char*;

  bool check_header() {
    if (file_.size() > limits::file_bytes)
      return fail("gff.too-large", 0, "the file is over {} bytes", limits::file_bytes);
    if (file_.size() >= 8 && !is_gff(file_)) return fail("gff.version", 4, "the version is not V3.2 or V3.3");
    if (file_.size() < sizeof(Header))
      return fail("gff.truncated", file_.size(), "the file ends inside its header");
    header_ = load_validated<Header>(file_, 0);
#pragma GCC unroll 6
    for (std::size_t i = 0; i < section_count; ++i) {
      const std::uint64_t size = std::uint64_t{count(i)} * section_unit_bytes[i];
      if (!slice(file_, start(i), size))
        return fail("gff.truncated", header_offset_of(i), truncated_messages[i], start(i) + size,
                    file_.size());
      sections_[i] = file_.subspan(start(i), size);
    }
    if (count(structs) == 0)
      return fail("gff.no-root", header_offset_of(structs) + 4, "the struct table is empty");
    const std::size_t entries = std::size_t{count(structs)} + count(fields) + count(labels);
    all_marks_ = std::make_unique<Mark[]>(entries);
    const std::span<Mark> all(all_marks_.get(), entries);
    marks_[structs] = all.first(count(structs));
    marks_[fields] = all.subspan(count(structs), count(fields));
    marks_[labels] = all.last(count(labels));
    return true;
  }

  // The structs whose indices start at `run`. The walk recurses only here, since a call for each element of a
  // list would cost more than checking a small one.
  [[gnu::noinline]] bool check_structs(std::size_t run, std::size_t struct_count, int depth) {
    for (std::size_t from = run; from != run + struct_count * 4; from += 4) {
      if (!check_struct(load_validated<std::uint32_t>(file_, from), from, depth)) return false;
    }
    return true;
  }

  [[gnu::always_inline]] bool check_struct(std::size_t index, std::size_t from, int depth) {
    if (index >= count(structs))
      return fail("gff.struct-index", from, "there is no struct {} in a table of {}", index, count(structs));
    Mark& mark = marks_[structs][index];
    if (mark == entered) return fail("gff.cycle", from, "struct {} contains itself", index);
    if (mark == seen) warn("gff.struct-shared", from, "struct {} is referred to more than once", index);
    if (depth > limits::gff_depth)
      return fail("gff.too-deep", from, "structs nest more than {} deep", limits::gff_depth);

    const auto entry = load_record<StructEntry>(sections_[structs], index * 12);
    std::size_t run = start(structs) + index * 12 + 4;  // A lone field's index is the entry's own word.
    if (entry.field_count > 1) {
      if (!slice(sections_[field_indices], entry.word, std::uint64_t{entry.field_count} * 4)) {
        return fail("gff.field-run", run, "the {} fields of struct {} run past the field indices",
                    entry.field_count, index);
      }
      run = start(field_indices) + entry.word;
    }
    view_.struct_count_ += 1;
    view_.field_count_ += entry.field_count;
    if (!check_item_total(from)) return false;

    mark = entered;
    if (!check_fields(run, entry.field_count, depth)) return false;
    mark = seen;
    return true;
  }

  [[gnu::always_inline]] bool check_fields(std::size_t run, std::size_t field_count, int depth) {
    // Copies, which stay in registers.
    const ByteView file = file_;
    const std::span<Mark> field_marks = marks_[fields];
    const std::span<Mark> label_marks = marks_[labels];
    const std::size_t table = start(fields);
    for (std::size_t from = run; from != run + field_count * 4; from += 4) {
      const std::size_t index = load_validated<std::uint32_t>(file, from);
      if (index >= field_marks.size())
        return fail("gff.field-index", from, "there is no field {} in a table of {}", index, count(fields));
      if (std::exchange(field_marks[index], seen) == seen) warn_about_shared_field(index, from);
      const std::size_t at = table + index * 12;
      const auto [type, label_index, word] = load_record<FieldEntry>(file, at);
      if (label_index >= label_marks.size()) {
        return fail("gff.label-index", at + 4, "there is no label {} in a table of {}", label_index,
                    count(labels));
      }
      label_marks[label_index] = seen;
      if (!is_inline(type) && !check_value(type, word, at + 8, depth)) return false;
    }
    return true;
  }

  [[gnu::always_inline]] bool check_value(Type type, std::size_t word, std::size_t from, int depth) {
    const ByteView data = sections_[field_data];
    // A length that lies outside the field data reads as 0, and the length's own bytes then fail the check.
    switch (type) {
      case Type::Dword64:
      case Type::Int64:
      case Type::Double: return check_payload(word, 8, from);
      case Type::CExoString:
      case Type::Void:
        return check_payload(word, std::uint64_t{4} + load<std::uint32_t>(data, word).value_or(0), from);
      case Type::ResRef: return check_payload(word, 1 + load<std::uint8_t>(data, word).value_or(0), from);
      case Type::CExoLocString: return check_locstring(word, from);
      case Type::Struct: return check_structs(from, 1, depth + 1);
      case Type::List: return check_list(word, from, depth);
      case Type::Orientation: return check_payload(word, sizeof(Orientation), from);
      case Type::Vector: return check_payload(word, sizeof(Vector), from);
      case Type::StrRef: return check_strref(word, from);
      default:
        return fail("gff.field-type", from - 8, "field type {} is unknown", static_cast<std::uint32_t>(type));
    }
  }

  [[gnu::always_inline]] bool check_list(std::size_t offset, std::size_t from, int depth) {
    const std::uint64_t size = load<std::uint32_t>(sections_[list_indices], offset).value_or(0);
    if (!slice(sections_[list_indices], offset, 4 + size * 4)) {
      return fail("gff.list-run", from, "the list at {} runs past the {} bytes of list indices", offset,
                  count(list_indices));
    }
    return size == 0 || check_structs(start(list_indices) + offset + 4, size, depth + 1);
  }

  bool check_payload(std::size_t offset, std::uint64_t size, std::size_t from) {
    payload_bytes_ += size;
    if (slice(sections_[field_data], offset, size)) return true;
    return fail("gff.payload", from, "the value at {} runs past the {} bytes of field data", offset,
                count(field_data));
  }

  // Goes by the contents, since real files get the total size wrong.
  bool check_locstring(std::size_t offset, std::size_t from) {
    if (!check_payload(offset, sizeof(LocStringHead), from)) return false;
    const auto head = load_record<LocStringHead>(sections_[field_data], offset);
    std::size_t end = offset + sizeof(LocStringHead);
    for (std::uint32_t i = 0; i < head.substring_count; ++i) {
      const std::uint64_t size =
          sizeof(SubstringHead) + load<std::uint32_t>(sections_[field_data], end + 4).value_or(0);
      if (!check_payload(end, size, from)) return false;
      end += size;
    }
    if (head.size != end - offset - 4) {
      warn("gff.locstring-size", start(field_data) + offset,
           "a localized string gives its size as {} but holds {} bytes, so the game reads it as absent",
           head.size, end - offset - 4);
    }
    substring_count_ += head.substring_count;
    return check_item_total(from);
  }

  bool check_strref(std::size_t offset, std::size_t from) {
    if (!check_payload(offset, 8, from)) return false;
    const auto size = load_validated<std::uint32_t>(sections_[field_data], offset);
    if (size == 4) return true;
    return fail("gff.strref-size", start(field_data) + offset, "a strref has size {}, not 4", size);
  }

  // Bounds the work of this walk, and of any later one.
  bool check_item_total(std::size_t from) {
    const std::uint64_t most = file_.size() + limits::gff_spare_items;
    if (view_.struct_count_ + view_.field_count_ + substring_count_ <= most) return true;
    return fail("gff.expansion", from, "sharing expands the file to over {} structs, fields and substrings",
                most);
  }

  // Bounds the memory of a tree.
  bool check_payload_total() {
    const std::uint64_t most = file_.size() * limits::expansion + limits::gff_spare_bytes;
    if (payload_bytes_ <= most) return true;
    return fail("gff.expansion", start(field_data), "sharing expands the field data to over {} bytes", most);
  }

  void warn_about_header() {
    if (view_.version() == "V3.3")
      warn("gff.version-3.3", 4, "only The Witcher reads V3.3, with other language ids");
    if (const std::uint32_t id = view_.root().id(); id != root_struct_id) {
      warn("gff.root-id", start(structs), "the root's id is {}, not 4294967295", id);
    }
    std::size_t furthest = sizeof(Header);
    for (std::size_t i = 0; i < section_count; ++i) {
      const bool follows_the_rest = start(i) >= std::exchange(furthest, std::max(furthest, end(i)));
      if (follows_the_rest || count(i) == 0) continue;
      bool overlaps = start(i) < sizeof(Header);
      for (std::size_t j = 0; j < i; ++j) overlaps |= std::max(start(i), start(j)) < std::min(end(i), end(j));
      if (overlaps)
        warn("gff.overlap", header_offset_of(i), "a section overlaps the header or another section");
    }
  }

  void warn_about_unused(Section table, Text rule, Text message) {
    const std::size_t index =
        std::string_view(reinterpret_cast<const char*>(marks_[table].data()), count(table)).find(unseen);
    if (index < count(table)) warn(rule, start(table) + index * 12, message, index);
  }

  void warn_about_labels() {
    for (std::size_t i = 0; i < count(labels); ++i) {
      const auto label = load_validated<Label>(sections_[labels], i * 16);
      if (label.has_junk() && marks_[labels][i] == seen) {
        warn("gff.label-junk", start(labels) + i * 16,
             "label {} has bytes after its terminator, so the game cannot find it", i);
      }
    }
  }

  std::uint32_t count(std::size_t section) const { return header_.sections[section].count; }
  std::size_t start(std::size_t section) const { return header_.sections[section].offset; }
  std::size_t end(std::size_t section) const { return start(section) + sections_[section].size(); }

  // Reporting is kept out of line, and takes plain arguments, so that it costs a good file nothing.
  bool has_warned(std::string_view rule) const {
    return std::ranges::count(view_.warnings_, rule, &Problem::rule) > 0;
  }

  [[gnu::cold, gnu::noinline]] void warn(Text rule, std::size_t offset, Text message, std::uint64_t a = 0,
                                         std::uint64_t b = 0) {
    if (!has_warned(rule)) view_.warnings_.push_back({rule, offset, fill(message, a, b)});
  }

  // Once a struct is shared, so are its fields; one warning is enough.
  [[gnu::cold, gnu::noinline]] void warn_about_shared_field(std::size_t index, std::size_t from) {
    if (!has_warned("gff.struct-shared"))
      warn("gff.field-shared", from, "field {} is referred to more than once", index);
  }

  [[gnu::cold, gnu::noinline]] bool fail(Text rule, std::size_t offset, Text message, std::uint64_t a = 0,
                                         std::uint64_t b = 0) {
    error_ = {rule, offset, fill(message, a, b)};
    return false;
  }

  View& view_;
  const ByteView& file_;
  Sections& sections_;
  Header header_{};
  std::unique_ptr<Mark[]> all_marks_;
  std::array<std::span<Mark>, 3> marks_;  // One for each entry of the three tables.
  std::uint64_t substring_count_ = 0;
  std::uint64_t payload_bytes_ = 0;
  std::optional<Problem> error_;
};

Result<View> View::open(ByteView bytes) {
  View view(bytes);
  if (auto error = Validator(view).run()) return std::move(*error);
  return view;
}

}  // namespace plumbline::gff
