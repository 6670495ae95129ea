// Mistakes in writing GFF files, and those that reading and writing share.
#include <map>

#include "props/faults/gff/seeding.h"
#include "props/json/gff.h"
#include "props/json/text.h"
#include "props/model/gff/walk.h"

namespace plumbline::faults {
namespace {

using model::for_each_value;
using Role = model::GffPart::Role;

// The writer changes the tree on its way out.
std::function<void(GffLibrary&)> writes_after(void (*change)(gff::Struct& root)) {
  return [=](GffLibrary& library) {
    library.write = [=](gff::Tree tree) {
      change(tree.root);
      return model::encode_gff(tree);
    };
  };
}

Bytes write_with_stray_fields(const gff::Tree& tree) {
  model::GffSections sections = model::gff_sections(tree.root);
  const Bytes& lists = sections[static_cast<std::size_t>(model::GffSection::list_indices)];
  Bytes& fields = sections[static_cast<std::size_t>(model::GffSection::fields)];
  ByteReader runs(lists);
  while (const auto count = runs.read<std::uint32_t>()) {
    for (std::uint32_t i = 0; i < *count; ++i) {
      append(fields,
             std::array{static_cast<std::uint32_t>(gff::Type::Struct), 0U, *runs.read<std::uint32_t>()});
    }
  }
  return model::join_gff_sections(tree, sections);
}

Bytes write_with_short_sizes(const gff::Tree& tree) {
  Bytes bytes = model::encode_gff(tree);
  for (const model::GffPart& part : model::gff_parts(bytes)) {
    if (part.role == Role::locstring_size) store(bytes, part.offset, part.word - 8);
  }
  return bytes;
}

void merge_by_length(gff::Struct& root) {
  std::map<std::array<std::size_t, 3>, gff::LocString> stored;
  for_each_value<gff::LocString>(root, [&](gff::LocString& text) {
    std::size_t length = 0;
    for (const gff::Substring& one : text.strings) length += one.text.size();
    text = stored.try_emplace({text.strref, text.strings.size(), length}, text).first->second;
  });
}

void refuse_negatives(gff::Struct& root) {
  const auto pack = [](auto number) {
    if (number < 0) throw std::runtime_error("an unsigned number cannot be negative");
  };
  for_each_value<std::int8_t>(root, pack);
  for_each_value<std::int16_t>(root, pack);
  for_each_value<std::int32_t>(root, pack);
}

void renumber(gff::Struct& root) {
  std::uint32_t next = 0;
  model::for_each_struct(root, [&](gff::Struct& node) { node.id = &node == &root ? node.id : next++; });
}

void put_scalar_last(GffLibrary& library) {
  library.read = [](ByteView bytes) {
    gff::Tree tree = GffLibrary::read_strictly(bytes);
    for_each_value<gff::Orientation>(tree.root, [](gff::Orientation& q) { q = {q.z, q.w, q.x, q.y}; });
    return tree;
  };
  writes_after([](gff::Struct& root) {
    for_each_value<gff::Orientation>(root, [](gff::Orientation& q) { q = {q.x, q.y, q.z, q.w}; });
  })(library);
}

// The library holds UTF-8, which the adapter turns back into the code page when it reports a tree. The code
// page is taken for Latin-1, from which it differs in 27 characters.
void leave_as_utf8(gff::Struct& root) {
  model::for_each_text(root, [](std::string& text) { text = latin1_to_utf8(text); });
}

Fault seeded(const std::string& name, std::string description, std::vector<gff::Field> witness,
             const std::function<void(GffLibrary&)>& mistake) {
  return seeded_gff_fault(name, std::move(description), {"gff.write"},
                          object({{"tree", to_value(tree_of(std::move(witness)))}}), mistake);
}

gff::LocString words(const char* text) { return {gff::no_strref, {{0, text}}}; }

}  // namespace

std::vector<Fault> gff_writing_faults() {
  const gff::Orientation turn{gff::Float::of(1), gff::Float::of(2), gff::Float::of(3), gff::Float::of(4)};
  return {
      seeded("absent-strref-becomes-zero", "a localized string with no strref is written with strref 0",
             {{"A", words("a")}}, writes_after([](gff::Struct& root) {
               for_each_value<gff::LocString>(root, [](gff::LocString& text) {
                 if (text.strref == gff::no_strref) text.strref = 0;
               });
             })),
      seeded("list-element-gets-stray-field", "each list element also gets a struct field that nothing owns",
             {{"A", gff::List(1)}}, [](GffLibrary& library) { library.write = write_with_stray_fields; }),
      seeded("locstring-total-size-wrong",
             "the size of a localized string leaves out its strref and its count", {{"A", gff::LocString{}}},
             [](GffLibrary& library) { library.write = write_with_short_sizes; }),
      seeded("locstrings-merged-by-length", "different localized strings of one length are written as one",
             {{"A", words("a")}, {"B", words("b")}}, writes_after(merge_by_length)),
      seeded("negative-inline-int-unwritable", "a negative char, short or int cannot be written",
             {{"A", std::int8_t{-1}}}, writes_after(refuse_negatives)),
      seeded("struct-ids-renumbered", "structs are written with running numbers in place of their ids",
             {{"A", gff::Struct{5, {}}}}, writes_after(renumber)),
      seeded_gff_fault("quaternion-components-rotated", "an orientation's scalar is taken to come last",
                       {"gff.read", "gff.write", "gff.rewrite"}, as_file(tree_of({{"A", turn}})),
                       put_scalar_last, {.profiles = {"kotor"}}),
      seeded_gff_fault("text-written-untranscoded", "text is decoded on reading, but written as UTF-8",
                       {"gff.rewrite", "gff.read", "gff.write"},
                       as_file(tree_of({{"A", std::string("\xe9")}})), writes_after(leave_as_utf8),
                       {.traits = object({{"text_code_page", "windows-1252"}})}),
  };
}

}  // namespace plumbline::faults
