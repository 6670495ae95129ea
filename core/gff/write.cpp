// The packed layout: every table in depth-first order, nothing shared, no gaps.
#include "core/gff/tree.h"

namespace plumbline::gff {
namespace {

using namespace layout;

// A number of bytes for each section.
using Sizes = std::array<std::size_t, section_count>;

// Gives labels their indices in order of first use.
class LabelTable {
 public:
  explicit LabelTable(std::size_t field_count) : slots_(std::bit_ceil(field_count + field_count / 2 + 1)) {
    labels_.reserve(std::min<std::size_t>(field_count, 64));
  }

  std::uint32_t index_of(const Label& label) {
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(label);
    std::uint64_t hash = low * 0x9E3779B97F4A7C15 + high;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    for (std::size_t probe = hash >> 32;; ++probe) {
      std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
      if (slot == 0) {
        labels_.push_back(label);
        slot = labels_.size();
      }
      if (labels_[slot - 1] == label) return slot - 1;
    }
  }

  ByteView bytes() const {
    return bytes_of({reinterpret_cast<const char*>(labels_.data()), labels_.size() * 16});
  }

 private:
  std::vector<std::uint32_t> slots_;  // A hash table of index + 1, with 0 for free. It never fills.
  std::vector<Label> labels_;
};

// Lays a tree out. It runs twice: first only to measure each section, then to fill them in.
template <bool Fills>
class Packer {
 public:
  Sizes sizes{};
  std::optional<Problem> error;

  Packer() = default;
  Packer(std::span<std::uint8_t> out, const Sizes& starts, LabelTable& table)
      : out_(out), starts_(starts), labels_(&table) {}

  // Returns the struct's index.
  std::uint32_t add(const Struct& source) {
    if (depth_ == limits::gff_depth) {
      error = {"gff.too-deep", 0, "structs nest more than " + std::to_string(limits::gff_depth) + " deep"};
      return 0;
    }
    const std::uint32_t count = source.fields.size();
    const std::uint32_t run = count > 1 ? reserve(field_indices, std::size_t{count} * 4) : 0;
    const std::uint32_t word = count > 1 ? run : count == 1 ? sizes[fields] / 12 : 0xFFFFFFFF;
    const std::uint32_t index = append(structs, StructEntry{source.id, word, count}) / 12;
    ++depth_;
    for (std::size_t i = 0; i < count; ++i) {
      const Field& field = source.fields[i];
      const std::size_t at = reserve(fields, 12);
      if (!Fills && is_inline(field.type())) continue;
      if (count > 1) put(field_indices, run + i * 4, static_cast<std::uint32_t>(at / 12));
      const std::uint32_t label_index = Fills ? labels_->index_of(field.label) : 0;
      const std::uint32_t value =
          add_held(field.value, std::make_index_sequence<std::variant_size_v<Value>>());
      put(fields, at, FieldEntry{field.type(), label_index, value});
    }
    --depth_;
    return index;
  }

 private:
  // As std::visit, which for this many types would cost a call through a table for every field.
  template <std::size_t... Types>
  [[gnu::always_inline]] std::uint32_t add_held(const Value& value, std::index_sequence<Types...> /*all*/) {
    std::uint32_t word = 0;
    const std::size_t type = value.index();
    (void)((type == Types && (word = add(*std::get_if<Types>(&value)), true)) || ...);
    return word;
  }

  // Each of these stores a value, and returns the word for its field entry.
  template <typename Number>
  std::uint32_t add(const Number& number) {
    if constexpr (sizeof(Number) <= 4) {
      return static_cast<std::uint32_t>(number);  // Extends the sign of a char or a short.
    } else {
      return append(field_data, number);
    }
  }
  std::uint32_t add(const Float& number) { return number.bits; }
  std::uint32_t add(const StrRef& strref) { return append(field_data, std::array{4U, strref.index}); }
  std::uint32_t add(const std::string& text) { return append_counted<std::uint32_t>(bytes_of(text)); }
  std::uint32_t add(const Bytes& bytes) { return append_counted<std::uint32_t>(bytes); }

  std::uint32_t add(const ResRef& resref) {
    if (resref.name.size() > 255) error = {"gff.resref-length", 0, "a resref is longer than 255 bytes"};
    return append_counted<std::uint8_t>(bytes_of(resref.name));
  }

  std::uint32_t add(const LocString& text) {
    const std::size_t at = reserve(field_data, sizeof(LocStringHead));
    for (const Substring& substring : text.strings) {
      append(field_data, substring.id);
      add(substring.text);
    }
    const std::uint32_t size = sizes[field_data] - at - 4;
    put(field_data, at, LocStringHead{size, text.strref, static_cast<std::uint32_t>(text.strings.size())});
    return at;
  }

  std::uint32_t add(const List& list) {
    const std::size_t at = append(list_indices, static_cast<std::uint32_t>(list.size()));
    const std::size_t run = reserve(list_indices, list.size() * 4);
    for (std::size_t i = 0; i < list.size(); ++i) put(list_indices, run + i * 4, add(list[i]));
    return at;
  }

  // These return the offset in the section of what they add.
  std::size_t reserve(Section section, std::size_t size) {
    return std::exchange(sizes[section], sizes[section] + size);
  }

  template <typename T>
  std::size_t append(Section section, const T& value) {
    const std::size_t at = reserve(section, sizeof(T));
    put(section, at, value);
    return at;
  }

  template <typename Count>
  std::size_t append_counted(ByteView bytes) {
    const std::size_t at = append(field_data, static_cast<Count>(bytes.size()));
    const std::size_t rest = reserve(field_data, bytes.size());
    if (Fills) std::copy_n(bytes.data(), bytes.size(), out_.subspan(starts_[field_data] + rest).data());
    return at;
  }

  template <typename T>
  void put(Section section, std::size_t offset, const T& value) {
    if constexpr (Fills && Record<T>) {
      store_record(out_, starts_[section] + offset, value);
    } else if constexpr (Fills) {
      store(out_, starts_[section] + offset, value);
    }
  }

  std::span<std::uint8_t> out_;
  Sizes starts_{};
  LabelTable* labels_ = nullptr;
  int depth_ = 0;
};

// Where each section starts, and after them where the file ends.
std::pair<Sizes, std::size_t> place(const Sizes& sizes) {
  Sizes starts{};
  std::size_t end = sizeof(Header);
  for (std::size_t i = 0; i < section_count; ++i) starts[i] = std::exchange(end, end + sizes[i]);
  return {starts, end};
}

Problem too_large(std::size_t most_bytes) {
  return {"gff.too-large", 0, "the file would be over " + std::to_string(most_bytes) + " bytes"};
}

}  // namespace

Result<Bytes> write(const Tree& tree, std::size_t most_bytes) {
  most_bytes = std::min(most_bytes, limits::file_bytes);
  if (tree.type.size() != 4) return Problem{"gff.file-type", 0, "the file type is not four bytes"};
  if (tree.version != "V3.2" && tree.version != "V3.3")
    return Problem{"gff.version", 0, "the version is not V3.2 or V3.3"};
  Packer<false> measured;
  measured.add(tree.root);
  if (measured.error) return *measured.error;

  // The label table's size is known only afterwards, so it is left out and then inserted.
  Sizes sizes = measured.sizes;
  const std::size_t field_count = sizes[fields] / 12;
  const auto [early_starts, early_end] = place(sizes);
  if (early_end > most_bytes) return too_large(most_bytes);
  Bytes out;
  out.reserve(early_end + std::min<std::size_t>(field_count, 512) * 16);
  out.resize(early_end);
  LabelTable table(field_count);
  Packer<true>(out, early_starts, table).add(tree.root);
  out.insert(out.begin() + static_cast<std::ptrdiff_t>(early_starts[labels]), table.bytes().begin(),
             table.bytes().end());
  if (out.size() > most_bytes) return too_large(most_bytes);
  sizes[labels] = table.bytes().size();

  Header header{};
  std::ranges::copy(tree.type, header.type.begin());
  std::ranges::copy(tree.version, header.version.begin());
  const Sizes starts = place(sizes).first;
  for (std::size_t i = 0; i < section_count; ++i) {
    header.sections[i] = {static_cast<std::uint32_t>(starts[i]),
                          static_cast<std::uint32_t>(sizes[i] / section_unit_bytes[i])};
  }
  store(out, 0, header);
  return out;
}

}  // namespace plumbline::gff
