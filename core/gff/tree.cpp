// Copying a view into a tree, and editing it.
#include "core/gff/tree.h"

namespace plumbline::gff {
namespace {

template <typename Number>
Number copy_of(Number number) {
  return number;
}

std::string copy_of(std::string_view text) { return std::string(text); }
ResRef copy_of(ResRefView resref) { return {std::string(resref.name)}; }
Bytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

void copy_into(Struct& copy, const StructView& view);

// Structs are filled where they will stay, since moving one just after it is made stalls the processor.
List copy_of(const ListView& view) {
  List list(view.size());
  for (std::size_t i = 0; i < list.size(); ++i) copy_into(list[i], view[i]);
  return list;
}

using gff::copy_of;

void copy_into(Struct& copy, const StructView& view) {
  copy.id = view.id();
  copy.fields.reserve(view.size());
  for (const FieldView field : view) {
    field.visit([&](const auto& value) { copy.fields.emplace_back(field.label(), copy_of(value)); });
  }
}

}  // namespace

LocString copy_of(const LocStringView& view) {
  LocString copy{view.strref(), {}};
  copy.strings.reserve(view.substring_count());
  view.for_each_substring(
      [&](std::uint32_t id, std::string_view text) { copy.strings.push_back({id, std::string(text)}); });
  return copy;
}

Struct copy_of(const StructView& view) {
  Struct copy;
  copy_into(copy, view);
  return copy;
}

Tree copy_of(const View& view) {
  return {std::string(view.type()), copy_of(view.root()), std::string(view.version())};
}

Result<Tree> read(ByteView bytes) {
  const Result<View> view = View::open(bytes);
  if (!view) return view.error();
  return copy_of(*view);
}

void Struct::set(const Label& label, Value value) {
  const auto field = std::ranges::find(fields, label, &Field::label);
  if (field == fields.end()) {
    fields.push_back({label, std::move(value)});
  } else {
    field->value = std::move(value);
  }
}

void Struct::erase(const Label& label) {
  // A copy, because the caller may have passed the label of a field that is about to move.
  std::erase_if(fields, [label](const Field& field) { return field.label == label; });
}

bool Struct::operator==(const Struct& other) const = default;

}  // namespace plumbline::gff
