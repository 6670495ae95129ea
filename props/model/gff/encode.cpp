#include "props/model/gff/encode.h"

#include <map>
#include <numeric>

#include "props/model/gff/walk.h"

namespace plumbline::model {
namespace {

using Order = GffLayout::Order;
using Numbers = std::vector<std::uint32_t>;

std::uint32_t size_of(const auto& range) { return static_cast<std::uint32_t>(range.size()); }

void put(Bytes& out, std::uint64_t number, std::size_t size = 4) {
  for (std::size_t i = 0; i < size; ++i) out.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
}

void put_counted(Bytes& out, const auto& text, std::size_t length_bytes = 4) {
  put(out, text.size(), length_bytes);
  out.insert(out.end(), text.begin(), text.end());
}

void put_payload(Bytes& out, std::integral auto number) { put(out, number, 8); }
void put_payload(Bytes& out, gff::Double number) { put(out, number.bits, 8); }
void put_payload(Bytes& out, const std::string& text) { put_counted(out, text); }
void put_payload(Bytes& out, const Bytes& blob) { put_counted(out, blob); }
void put_payload(Bytes& out, const gff::ResRef& resref) { put_counted(out, resref.name, 1); }
void put_payload(Bytes& out, gff::StrRef strref) { put(out, 4), put(out, strref.index); }
void put_payload(Bytes& out, const gff::Vector& v) {
  for (const gff::Float component : {v.x, v.y, v.z}) put(out, component.bits);
}
void put_payload(Bytes& out, const gff::Orientation& q) {
  for (const gff::Float component : {q.w, q.x, q.y, q.z}) put(out, component.bits);
}
void put_payload(Bytes& out, const gff::LocString& text) {
  Bytes body;
  put(body, text.strref);
  put(body, text.strings.size());
  for (const gff::Substring& substring : text.strings)
    put(body, substring.id), put_counted(body, substring.text);
  put_counted(out, body);
}

// A linear congruential generator, so that a layout is the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : state_(seed) {}

  std::uint32_t below(std::uint32_t bound) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return static_cast<std::uint32_t>(state_ >> 33) % bound;
  }

  void shuffle(std::span<std::uint32_t> numbers) {
    for (std::uint32_t left = size_of(numbers); left > 1; --left)
      std::swap(numbers[left - 1], numbers[below(left)]);
  }

  void put_junk(Bytes& out, std::uint32_t unit) {
    for (std::uint32_t left = unit * below(4); left > 0; --left) put(out, below(256), 1);
  }

 private:
  std::uint64_t state_;
};

Numbers first_numbers(std::size_t count) {
  Numbers numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

// Structs and fields are known by their numbers in a depth-first walk, whatever their places in the tables.
class Encoder {
 public:
  Encoder(const gff::Struct& root, const GffLayout& layout) : layout_(layout), dice_(layout.seed) {
    add(root);
  }

  GffSections run() && {
    order_tables();
    if (layout_.appended) grow_runs(0);
    for (const std::uint32_t number : maybe_shuffled(struct_order_)) set_word(structs_[number]);
    for (const std::uint32_t number : maybe_shuffled(field_order_)) set_word(fields_[number]);

    for (const std::uint32_t number : struct_order_) {
      const Entry<gff::Struct>& entry = structs_[number];
      for (const std::uint32_t word : {entry.source->id, entry.word, size_of(entry.below)}) {
        put(section(GffSection::structs), word);
      }
    }
    const Numbers labels = write_labels();
    for (const std::uint32_t number : field_order_) {
      const Entry<gff::Field>& entry = fields_[number];
      put(section(GffSection::fields), entry.source->value.index());
      put(section(GffSection::fields), labels[number]);
      put(section(GffSection::fields), entry.word);
    }
    return std::move(sections_);
  }

 private:
  template <typename Source>
  struct Entry {
    const Source* source;
    Numbers below;  // A struct's fields, or a field's structs.
    std::uint32_t index = 0;
    std::uint32_t word = 0;
  };

  std::uint32_t add(const gff::Struct& node) {
    const std::uint32_t number = size_of(structs_);
    structs_.push_back({&node});
    for (const gff::Field& field : node.fields) {
      const std::uint32_t field_number = size_of(fields_);
      structs_[number].below.push_back(field_number);
      fields_.push_back({&field});
      for (const gff::Struct& child : children_of(field)) {
        const std::uint32_t child_number = add(child);
        fields_[field_number].below.push_back(child_number);
      }
    }
    return number;
  }

  void order_tables() {
    if (layout_.order == Order::breadth_first) {
      struct_order_ = {0};
      for (std::size_t next = 0; next < struct_order_.size(); ++next) {
        for (const std::uint32_t field : structs_[struct_order_[next]].below) {
          field_order_.push_back(field);
          for (const std::uint32_t child : fields_[field].below) struct_order_.push_back(child);
        }
      }
    } else {
      struct_order_ = first_numbers(structs_.size());
      if (layout_.order == Order::shuffled) dice_.shuffle(std::span(struct_order_).subspan(1));
      field_order_ = maybe_shuffled(first_numbers(fields_.size()));
    }
    for (std::uint32_t i = 0; i < structs_.size(); ++i) structs_[struct_order_[i]].index = i;
    for (std::uint32_t i = 0; i < fields_.size(); ++i) fields_[field_order_[i]].index = i;
  }

  Numbers maybe_shuffled(Numbers numbers) {
    if (layout_.order == Order::shuffled) dice_.shuffle(numbers);
    return numbers;
  }

  // Gives each field's index in the label table.
  Numbers write_labels() {
    std::map<std::string_view, std::uint32_t> known;
    Numbers indices(fields_.size());
    for (const std::uint32_t number : maybe_shuffled(field_order_)) {
      const std::string_view padded(fields_[number].source->label.bytes.data(), 16);
      const auto [label, is_new] = known.emplace(padded, size_of(known));
      if (is_new) append_bytes(section(GffSection::labels), bytes_of(padded));
      indices[number] = label->second;
    }
    return indices;
  }

  void set_word(Entry<gff::Struct>& entry) {
    if (entry.below.size() < 2) {
      entry.word = entry.below.empty() ? layout_.empty_struct_word : fields_[entry.below[0]].index;
    } else if (!layout_.appended) {
      entry.word = start_in(GffSection::field_indices);
      for (const std::uint32_t field : entry.below)
        put(section(GffSection::field_indices), fields_[field].index);
    }
  }

  void set_word(Entry<gff::Field>& entry) {
    const auto word_for = [&]<typename T>(const T& value) -> std::uint32_t {
      if constexpr (std::same_as<T, gff::Struct>) {
        return structs_[entry.below[0]].index;
      } else if constexpr (std::same_as<T, gff::List>) {
        return layout_.appended ? entry.word : write_list(entry.below);
      } else if constexpr (std::same_as<T, gff::Float>) {
        return value.bits;
      } else if constexpr (std::integral<T> && sizeof(T) <= 4) {
        return inline_word(+value, sizeof(T));
      } else {
        Bytes payload;
        put_payload(payload, value);
        return write_payload(payload);
      }
    };
    entry.word = std::visit(word_for, entry.source->value);
  }

  std::uint32_t inline_word(std::int64_t value, std::size_t size) const {
    const std::uint64_t unused = UINT64_MAX << (8 * size);
    const std::uint64_t extended = layout_.zero_extended ? value & ~unused : value;
    return static_cast<std::uint32_t>(extended ^ (layout_.stray_bits & unused));
  }

  std::uint32_t write_list(const Numbers& elements) {
    const std::uint32_t offset = start_in(GffSection::list_indices);
    put(section(GffSection::list_indices), elements.size());
    for (const std::uint32_t element : elements)
      put(section(GffSection::list_indices), structs_[element].index);
    return offset;
  }

  std::uint32_t write_payload(const Bytes& payload) {
    std::string key(layout_.shared_payloads ? text_of(payload) : "");
    if (const auto known = payloads_.find(key); known != payloads_.end()) return known->second;
    const std::uint32_t offset = start_in(GffSection::field_data);
    append_bytes(section(GffSection::field_data), payload);
    if (layout_.shared_payloads) payloads_.emplace(std::move(key), offset);
    return offset;
  }

  // Unused bytes among indices come in whole words, as they do in real files.
  std::uint32_t start_in(GffSection which) {
    if (layout_.unused_bytes) dice_.put_junk(section(which), which == GffSection::field_data ? 1 : 4);
    return size_of(section(which));
  }

  // The appended layout: each run grows by one entry at a time, during a depth-first walk.
  void grow_runs(std::uint32_t number) {
    Entry<gff::Struct>& node = structs_[number];
    Bytes& runs = section(GffSection::field_indices);
    for (std::uint32_t i = 0; i < node.below.size(); ++i) {
      Entry<gff::Field>& field = fields_[node.below[i]];
      if (i == 1) {
        node.word = start_in(GffSection::field_indices);
        put(runs, fields_[node.below[0]].index);
      }
      if (i >= 1) grow(runs, node.word, i, field.index);
      if (std::holds_alternative<gff::List>(field.source->value)) {
        grow_list(field);
      } else if (!field.below.empty()) {
        grow_runs(field.below[0]);
      }
    }
  }

  void grow_list(Entry<gff::Field>& field) {
    Bytes& runs = section(GffSection::list_indices);
    field.word = write_list({});
    for (std::uint32_t i = 0; i < field.below.size(); ++i) {
      grow(runs, field.word, i + 1, structs_[field.below[i]].index);
      store(runs, field.word, i + 1);
      grow_runs(field.below[i]);
    }
  }

  static void grow(Bytes& runs, std::uint32_t& start, std::size_t words, std::uint32_t entry) {
    if (start + 4 * words != runs.size()) {
      const ByteView old_run = ByteView(runs).subspan(std::exchange(start, size_of(runs)), 4 * words);
      append_bytes(runs, Bytes(old_run.begin(), old_run.end()));
    }
    put(runs, entry);
  }

  Bytes& section(GffSection which) { return sections_[static_cast<std::size_t>(which)]; }

  const GffLayout& layout_;
  Dice dice_;
  std::vector<Entry<gff::Struct>> structs_;
  std::vector<Entry<gff::Field>> fields_;
  Numbers struct_order_;
  Numbers field_order_;
  std::map<std::string, std::uint32_t> payloads_;
  GffSections sections_;
};

}  // namespace

GffSections gff_sections(const gff::Struct& root, const GffLayout& layout) {
  return Encoder(root, layout).run();
}

Bytes join_gff_sections(const gff::Tree& tree, const GffSections& sections, const GffLayout& layout) {
  const std::string signature = tree.type + tree.version;
  Bytes file(signature.begin(), signature.end());
  file.resize(gff_header_bytes);
  Dice dice(layout.seed);
  Numbers order = first_numbers(sections.size());
  if (layout.scattered_sections) dice.shuffle(order);
  for (const std::uint32_t i : order) {
    if (layout.scattered_sections) dice.put_junk(file, 1);
    const std::size_t slot = header_slot(static_cast<GffSection>(i));
    store(file, slot, size_of(file));
    store(file, slot + 4, static_cast<std::uint32_t>(sections[i].size() / gff_entry_bytes[i]));
    append_bytes(file, sections[i]);
  }
  return file;
}

Bytes encode_gff(const gff::Tree& tree, const GffLayout& layout) {
  return join_gff_sections(tree, gff_sections(tree.root, layout), layout);
}

}  // namespace plumbline::model
