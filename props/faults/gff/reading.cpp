// Mistakes in reading GFF files.
#include "props/faults/gff/seeding.h"
#include "props/json/gff.h"
#include "props/model/gff/walk.h"

namespace plumbline::faults {
namespace {

using model::GffPart;
using model::GffSection;
using Role = GffPart::Role;
using Mistake = std::function<void(GffLibrary&)>;

// These read the header, which is there if any part is.
std::uint64_t start_of(ByteView bytes, GffSection section) {
  return load_validated<std::uint32_t>(bytes, model::header_slot(section));
}
std::uint64_t count_of(ByteView bytes, GffSection section) {
  return load_validated<std::uint32_t>(bytes, model::header_slot(section) + 4);
}

// The reader refuses a file that has such a part. `before` is the part read just before it.
Mistake refuses(bool (*is_suspect)(ByteView bytes, const GffPart& part, const GffPart& before)) {
  return [=](GffLibrary& library) {
    library.read = [=](ByteView bytes) {
      const std::vector<GffPart> parts = model::gff_parts(bytes);
      for (std::size_t i = 1; i < parts.size(); ++i) {
        if (is_suspect(bytes, parts[i], parts[i - 1])) throw std::runtime_error("out of range");
      }
      return GffLibrary::read_strictly(bytes);
    };
  };
}

// The reader crashes where it should have refused the last part that it read by this rule.
Mistake crashes_on(std::string_view rule, bool (*slips_through)(const GffPart& last)) {
  return [=](GffLibrary& library) {
    library.read = [=](ByteView bytes) {
      const std::optional<Problem> error = model::decode_gff(bytes).error;
      if (error && error->rule == rule && slips_through(model::gff_parts(bytes).back()))
        throw GffCrash("the reader crashed");
      return GffLibrary::read_strictly(bytes);
    };
  };
}

Value with_fields_changed(const Value& node, Value (*change)(const Value& field)) {
  const auto changed = [&](const Value& child) { return with_fields_changed(child, change); };
  return node.with("fields", array_of(node["fields"].array(), [&](const Value& field) {
                     if (field["type"] == "struct") return field.with("value", changed(field["value"]));
                     if (field["type"] == "list")
                       return field.with("value", array_of(field["value"].array(), changed));
                     return change(field);
                   }));
}

// For values that no tree can hold.
Mistake reports(Value (*change)(const Value& field)) {
  return [=](GffLibrary& library) {
    library.report = [=](const gff::Tree& tree) {
      const Value json = to_value(tree);
      return json.with("root", with_fields_changed(json["root"], change));
    };
  };
}

template <typename Trouble>
gff::Tree read_with_short_resrefs(ByteView bytes) {
  gff::Tree tree = GffLibrary::read_strictly(bytes);
  model::for_each_value<gff::ResRef>(tree.root, [](const gff::ResRef& resref) {
    if (resref.name.size() > 16) throw Trouble("a resref does not fit its buffer");
  });
  return tree;
}

Value file_with(gff::Value value) { return as_file(tree_of({{"A", std::move(value)}})); }

// A file of one field, with the last word in this role replaced.
Value damaged_file_with(gff::Value value, Role role, std::uint32_t word) {
  Bytes bytes = model::encode_gff(tree_of({{"A", std::move(value)}}));
  const std::vector<GffPart> parts = model::gff_parts(bytes);
  store(bytes, std::ranges::find(parts.rbegin(), parts.rend(), role, &GffPart::role)->offset, word);
  return object({{"bytes", std::move(bytes)}});
}

Fault seeded(const std::string& name, std::string description, Value witness, const Mistake& mistake,
             const GffLibrary& mended = {}) {
  return seeded_gff_fault(name, std::move(description), {"gff.read"}, std::move(witness), mistake, mended);
}

}  // namespace

std::vector<Fault> gff_reading_faults() {
  return {
      seeded(
          "child-index-checked-as-data-offset",
          "the word of a struct or list field is held to the size of the field data",
          file_with(gff::Struct{}), refuses([](ByteView bytes, const GffPart& part, const GffPart& before) {
            const bool is_field_word = (part.role == Role::struct_index || part.role == Role::list_offset) &&
                                       before.role == Role::label;
            return is_field_word && part.word >= count_of(bytes, GffSection::field_data);
          })),
      seeded("dword-through-signed-int", "a dword in the upper half of its range is refused",
             file_with(std::uint32_t{0xFFFFFFFF}), reports([](const Value& field) {
               return field["type"] == "dword" ? field.with("value", field["value"].integer<std::int32_t>())
                                               : field;
             })),
      seeded("file-without-lists-rejected", "an empty last section at the very end of the file is refused",
             as_file(tree_of({{"A", std::uint8_t{0}}, {"B", std::uint8_t{0}}})),
             refuses([](ByteView bytes, const GffPart&, const GffPart&) {
               return start_of(bytes, GffSection::list_indices) == bytes.size();
             })),
      seeded("list-span-unchecked", "a list's elements are read from beyond the list indices",
             damaged_file_with(gff::List{}, Role::list_count, 1),
             crashes_on("gff.list-run", [](const GffPart& last) { return last.role == Role::list_count; })),
      seeded(
          "resref-length-unchecked", "a resref of over 16 bytes overruns the reader's buffer",
          file_with(gff::ResRef{std::string(64, 'a')}),
          [](GffLibrary& library) { library.read = read_with_short_resrefs<GffCrash>; },
          {.read = read_with_short_resrefs<std::runtime_error>, .traits = object({{"longest_resref", 16}})}),
      seeded("short-read-unsigned", "a short is read without its sign", file_with(std::int16_t{-1}),
             reports([](const Value& field) {
               return field["type"] == "short" ? field.with("value", field["value"].integer() & 0xFFFF)
                                               : field;
             })),
      seeded("struct-index-sign-unchecked", "a struct index with its top bit set passes the range check",
             damaged_file_with(gff::Struct{}, Role::struct_index, 0xFFFFFFFF),
             crashes_on("gff.struct-index", [](const GffPart& last) { return last.word > INT32_MAX; })),
      seeded("trailing-empty-list-rejected", "an empty list at the very end of the list indices is refused",
             file_with(gff::List{}), refuses([](ByteView bytes, const GffPart& part, const GffPart&) {
               const std::uint64_t end =
                   start_of(bytes, GffSection::list_indices) + count_of(bytes, GffSection::list_indices);
               return part.role == Role::list_count && part.offset + 4 == end;
             })),
      seeded("unknown-field-type-aborts", "an unknown field type aborts the reader",
             damaged_file_with(std::uint8_t{0}, Role::field_type, 255),
             crashes_on("gff.field-type", [](const GffPart&) { return true; })),
      seeded("wide-fields-lose-their-type", "64-bit numbers and blobs come back without their field type",
             file_with(std::uint64_t{1}), reports([](const Value& field) {
               const std::string& type = field["type"].string();
               return type.ends_with("64") || type == "double" || type == "void" ? field.with("type", nullptr)
                                                                                 : field;
             })),
  };
}

}  // namespace plumbline::faults
