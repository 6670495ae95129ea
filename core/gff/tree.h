// A GFF file as plain values that own their bytes, to build, edit, compare and write.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/gff/view.h"
#include "core/limits.h"

namespace plumbline::gff {

// Text is bytes throughout: a file does not say which code page it uses.
struct ResRef {
  std::string name;
  friend bool operator==(const ResRef&, const ResRef&) = default;
};

struct Substring {
  std::uint32_t id = 0;  // Twice the language, plus 1 for the feminine form.
  std::string text;
  friend bool operator==(const Substring&, const Substring&) = default;
};

struct LocString {
  std::uint32_t strref = no_strref;
  std::vector<Substring> strings;
  friend bool operator==(const LocString&, const LocString&) = default;
};

struct Field;
struct Struct;
using List = std::vector<Struct>;

// The index of an alternative is its Type.
using Value = std::variant<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                           std::int32_t, std::uint64_t, std::int64_t, Float, Double, std::string, ResRef,
                           LocString, Bytes, Struct, List, Orientation, Vector, StrRef>;

struct Struct {
  std::uint32_t id = 0;
  std::vector<Field> fields;  // In file order. Labels may repeat, and do in saved games.

  // As the engine finds a field: only the first with this label counts, and only if it holds a T.
  template <typename T>
  const T* find(const Label& label) const;
  template <typename T>
  T* find(const Label& label) {
    return const_cast<T*>(std::as_const(*this).find<T>(label));
  }

  // Replaces the value of the first field with this label, or appends a field.
  void set(const Label& label, Value value);
  // Removes every field with this label.
  void erase(const Label& label);

  bool operator==(const Struct& other) const;
};

struct Field {
  Label label;
  Value value;

  Type type() const { return static_cast<Type>(value.index()); }
  friend bool operator==(const Field&, const Field&) = default;
};

template <typename T>
const T* Struct::find(const Label& label) const {
  const auto field = std::ranges::find(fields, label, &Field::label);
  return field == fields.end() ? nullptr : std::get_if<T>(&field->value);
}

struct Tree {
  std::string type = "GFF ";  // Any four bytes.
  Struct root{root_struct_id, {}};
  std::string version = "V3.2";
  friend bool operator==(const Tree&, const Tree&) = default;
};

// Copies out of a view. Whatever the file shares is copied each time.
LocString copy_of(const LocStringView& view);
Struct copy_of(const StructView& view);
Tree copy_of(const View& view);

// View::open, then copy_of, for callers who do not need the warnings.
Result<Tree> read(ByteView bytes);

// Writes the packed layout, as BioWare's tools do. Refuses a tree that no file can hold, or that View::open
// would refuse; such a problem has offset 0. `most_bytes` can only lower the limit on size.
Result<Bytes> write(const Tree& tree, std::size_t most_bytes = limits::file_bytes);

}  // namespace plumbline::gff
