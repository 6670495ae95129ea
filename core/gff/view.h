// Reading a GFF file in place. `View::open` checks everything once, so nothing after it can fail.
//
// A View borrows the file's bytes. The smaller views borrow the View, which must not move while they live.
#pragma once

#include <optional>
#include <vector>

#include "core/gff/layout.h"
#include "core/result.h"

namespace plumbline::gff {

class StructView;

// A run of table indices, seen as the fields or structs that they name.
template <typename Item>
class IndexRun {
 public:
  struct Iterator {
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    IndexRun run;
    std::size_t position = 0;

    Item operator*() const { return run[position]; }
    Iterator& operator++() { return ++position, *this; }
    Iterator operator++(int) { return {run, position++}; }
    bool operator==(const Iterator& other) const { return position == other.position; }
  };

  IndexRun() = default;
  IndexRun(const layout::Sections& sections, ByteView indices) : sections_(&sections), indices_(indices) {}

  std::size_t size() const { return indices_.size() / 4; }
  bool empty() const { return indices_.empty(); }
  // `position` must be less than size().
  Item operator[](std::size_t position) const {
    return {*sections_, load_validated<std::uint32_t>(indices_, position * 4)};
  }
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size()}; }

 private:
  const layout::Sections* sections_ = nullptr;
  ByteView indices_;
};

using ListView = IndexRun<StructView>;

struct ResRefView {
  std::string_view name;
};

class LocStringView {
 public:
  LocStringView(ByteView data, std::size_t offset)
      : head_(layout::load_record<layout::LocStringHead>(data, offset)),
        rest_(data.subspan(offset + sizeof(head_))) {}

  std::uint32_t strref() const { return head_.strref; }
  std::size_t substring_count() const { return head_.substring_count; }

  // Calls `function(id, text)` for each substring in file order, and returns the bytes that they take.
  template <typename Function>
  std::size_t for_each_substring(Function&& function) const {
    std::size_t offset = 0;
    for (std::uint32_t i = 0; i < head_.substring_count; ++i) {
      const auto [id, length] = load_validated<layout::SubstringHead>(rest_, offset);
      function(id, text_of(rest_.subspan(offset + 8, length)));
      offset += std::size_t{8} + length;
    }
    return offset;
  }

  // Whether the stored total size matches the contents. If not, the engine reads the field as absent.
  bool has_right_size() const {
    return head_.size == 8 + for_each_substring([](auto, auto) {});
  }

 private:
  layout::LocStringHead head_;
  ByteView rest_;
};

class FieldView {
 public:
  FieldView(const layout::Sections& sections, std::size_t index)
      : sections_(&sections),
        entry_(layout::load_record<layout::FieldEntry>(sections[layout::fields], index * 12)) {}

  Type type() const { return entry_.type; }
  Label label() const {
    return load_validated<Label>(section(layout::labels), std::size_t{entry_.label_index} * 16);
  }

  // Calls `visitor` with the value. Each field type has a C++ type of its own; the definition lists them.
  template <typename Visitor>
  decltype(auto) visit(Visitor&& visitor) const;

  // The value, if `visit` would pass a T. Nothing is converted, not even a byte to a word.
  template <typename T>
  std::optional<T> get() const {
    return visit([]<typename Found>(const Found& found) -> std::optional<T> {
      if constexpr (std::is_same_v<Found, T>) {
        return found;
      } else {
        return std::nullopt;
      }
    });
  }

 private:
  ByteView section(layout::Section which) const { return (*sections_)[which]; }

  template <typename T>
  T payload(std::size_t skip = 0) const {
    return load_validated<T>(section(layout::field_data), entry_.word + skip);
  }

  // The items after a count of type Count.
  template <typename Count>
  ByteView counted(layout::Section which, std::size_t item_bytes = 1) const {
    const auto count = load_validated<Count>(section(which), entry_.word);
    return section(which).subspan(entry_.word + sizeof(Count), count * item_bytes);
  }

  const layout::Sections* sections_;
  layout::FieldEntry entry_;
};

// A struct: its id, and a range of its fields in file order.
class StructView : public IndexRun<FieldView> {
 public:
  StructView(const layout::Sections& sections, std::size_t index) {
    const ByteView table = sections[layout::structs];
    const auto [id, word, field_count] = layout::load_record<layout::StructEntry>(table, index * 12);
    // A lone field's index is the entry's own word, which makes it a run of one.
    const ByteView indices =
        field_count > 1 ? sections[layout::field_indices].subspan(word) : table.subspan(index * 12 + 4);
    IndexRun::operator=({sections, indices.first(std::size_t{field_count} * 4)});
    id_ = id;
    index_ = index;
  }

  std::uint32_t id() const { return id_; }
  std::size_t index() const { return index_; }  // In the struct table.

  // As the engine finds a field: only the first with this label counts, and only if it holds a T. A localized
  // string must also state its size correctly.
  template <typename T>
  std::optional<T> find(const Label& label) const {
    for (const FieldView field : *this) {
      if (field.label() != label) continue;
      const std::optional<T> value = field.get<T>();
      if constexpr (std::is_same_v<T, LocStringView>) {
        if (value && !value->has_right_size()) return std::nullopt;
      }
      return value;
    }
    return std::nullopt;
  }

 private:
  std::uint32_t id_;
  std::uint32_t index_;
};

template <typename Visitor>
decltype(auto) FieldView::visit(Visitor&& visitor) const {
  using layout::field_data;
  const std::uint32_t word = entry_.word;
  // Quirk stray-bits-ignored: a small value is the low bytes of its word, whatever the rest holds.
  switch (entry_.type) {
    case Type::Byte: return visitor(static_cast<std::uint8_t>(word));
    case Type::Char: return visitor(static_cast<std::int8_t>(word));
    case Type::Word: return visitor(static_cast<std::uint16_t>(word));
    case Type::Short: return visitor(static_cast<std::int16_t>(word));
    case Type::Dword: return visitor(std::uint32_t{word});
    case Type::Int: return visitor(static_cast<std::int32_t>(word));
    case Type::Dword64: return visitor(payload<std::uint64_t>());
    case Type::Int64: return visitor(payload<std::int64_t>());
    case Type::Float: return visitor(Float{word});
    case Type::Double: return visitor(payload<Double>());
    case Type::CExoString: return visitor(text_of(counted<std::uint32_t>(field_data)));
    case Type::ResRef: return visitor(ResRefView{text_of(counted<std::uint8_t>(field_data))});
    case Type::CExoLocString: return visitor(LocStringView(section(field_data), word));
    case Type::Void: return visitor(counted<std::uint32_t>(field_data));
    case Type::Struct: return visitor(StructView(*sections_, word));
    case Type::List: return visitor(ListView(*sections_, counted<std::uint32_t>(layout::list_indices, 4)));
    case Type::Orientation: return visitor(payload<Orientation>());
    case Type::Vector: return visitor(payload<Vector>());
    default: return visitor(payload<StrRef>(4));  // Type::StrRef, the only one left, after its size.
  }
}

// Whether the bytes begin like a file that View::open reads: any type, then V3.2 or V3.3.
bool is_gff(ByteView bytes);

class View {
 public:
  // Validates all that can be reached from the root. docs/gff.md lists the rules.
  static Result<View> open(ByteView bytes);

  std::string_view type() const { return text_of(bytes_.first(4)); }
  std::string_view version() const { return text_of(bytes_.subspan(4, 4)); }
  StructView root() const& { return {sections_, 0}; }
  StructView root() const&& = delete;

  // Counted over a walk from the root, so what is shared counts each time.
  std::size_t struct_count() const { return struct_count_; }
  std::size_t field_count() const { return field_count_; }

  // At most one for each rule: its first occurrence.
  const std::vector<Problem>& warnings() const { return warnings_; }

 private:
  class Validator;
  explicit View(ByteView bytes) : bytes_(bytes) {}

  ByteView bytes_;
  layout::Sections sections_;
  std::size_t struct_count_ = 0;
  std::size_t field_count_ = 0;
  std::vector<Problem> warnings_;
};

}  // namespace plumbline::gff
