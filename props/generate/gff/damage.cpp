#include "props/generate/gff/damage.h"

#include <stdexcept>

#include "props/model/gff/encode.h"
#include "props/model/gff/oddities.h"
#include "props/model/gff/walk.h"

namespace plumbline::generate {
namespace {

using model::GffPart;
using model::GffSection;
using Role = GffPart::Role;
using Damaged = std::optional<Bytes>;

std::vector<GffPart> parts_that_are(ByteView bytes, model::FlagSet<Role> roles) {
  std::vector<GffPart> parts = model::gff_parts(bytes);
  std::erase_if(parts, [&](const GffPart& part) { return !roles.has(part.role); });
  return parts;
}

Bytes with_number(ByteView bytes, const GffPart& part, std::uint64_t number) {
  Bytes changed(bytes.begin(), bytes.end());
  for (std::size_t i = 0; i < std::min<std::size_t>(part.size, 4); ++i) {
    changed[part.offset + i] = static_cast<std::uint8_t>(number >> (8 * i));
  }
  return changed;
}

// Replaces one of the parts in these roles by the number that `wrong` gives for it.
template <typename Wrong>
Damaged change_one(ByteView bytes, Tape& tape, model::FlagSet<Role> roles, Wrong wrong) {
  const std::vector<GffPart> parts = parts_that_are(bytes, roles);
  if (parts.empty()) return std::nullopt;
  const GffPart part = tape.pick(parts);
  return with_number(bytes, part, wrong(part));
}

// A number of at least `least`. Most are just that, or turn negative or wrap around to a valid one in
// 32-bit arithmetic that multiplies them by the size of an entry.
std::uint64_t at_least(Tape& tape, std::uint64_t least) {
  const std::uint64_t number =
      tape.pick<std::uint64_t>({least, least, least + 1, least + 4, 0xFFFFFFFF, 0xFFFFFFFC, 0x80000000,
                                0x7FFFFFFF, 0x40000000, 0x10000000, 0x10000});
  return std::min<std::uint64_t>(std::max(number, least), UINT32_MAX);
}

// These two read the header, which is there if any part is.
std::uint64_t count_of(ByteView bytes, GffSection section) {
  return load_validated<std::uint32_t>(bytes, model::header_slot(section) + 4);
}
std::uint64_t bytes_left_after(ByteView bytes, GffSection section, const GffPart& part) {
  return load_validated<std::uint32_t>(bytes, model::header_slot(section)) + count_of(bytes, section) -
         (part.offset + part.size);
}

template <Role role, GffSection section>
Damaged point_outside(ByteView bytes, Tape& tape) {
  return change_one(bytes, tape, {role},
                    [&](const GffPart&) { return at_least(tape, count_of(bytes, section)); });
}

Damaged truncate(ByteView bytes, Tape& tape) {
  if (bytes.empty()) return std::nullopt;
  const std::size_t lost = tape.chance(50) ? tape.integer<std::size_t>(1, bytes.size())
                                           : tape.edgy_integer<std::size_t>(1, bytes.size());
  return Bytes(bytes.begin(), bytes.end() - static_cast<std::ptrdiff_t>(lost));
}

Damaged enlarge_section(ByteView bytes, Tape& tape) {
  return change_one(bytes, tape, {Role::section_count}, [&](const GffPart& count) {
    const std::size_t start =
        std::min<std::size_t>(load_validated<std::uint32_t>(bytes, count.offset - 4), bytes.size());
    return at_least(tape, (bytes.size() - start) / model::gff_entry_bytes[count.offset / 8 - 1] + 1);
  });
}

Damaged close_cycle(ByteView bytes, Tape& tape) {
  return change_one(bytes, tape, {Role::struct_index},
                    [&](const GffPart& link) { return tape.chance(50) ? link.owner : 0; });
}

// At least 2, since a lone field's index is not in a run.
Damaged lengthen_field_run(ByteView bytes, Tape& tape) {
  return change_one(bytes, tape, {Role::field_count}, [&](const GffPart& count) {
    const std::uint64_t size = count_of(bytes, GffSection::field_indices);
    const std::uint64_t start =
        std::min<std::uint64_t>(load_validated<std::uint32_t>(bytes, count.offset - 4), size);
    return at_least(tape, std::max<std::uint64_t>((size - start) / 4 + 1, 2));
  });
}

Damaged lengthen_list(ByteView bytes, Tape& tape) {
  return change_one(bytes, tape, {Role::list_count}, [&](const GffPart& count) {
    return at_least(tape, bytes_left_after(bytes, GffSection::list_indices, count) / 4 + 1);
  });
}

Damaged lengthen_payload(ByteView bytes, Tape& tape) {
  std::vector<GffPart> lengths = parts_that_are(bytes, {Role::length, Role::substring_count});
  const auto too_long = [&](const GffPart& part) {
    return bytes_left_after(bytes, GffSection::field_data, part) + 1;
  };
  std::erase_if(lengths, [&](const GffPart& part) { return part.size == 1 && too_long(part) > 255; });
  if (lengths.empty()) return std::nullopt;
  const GffPart length = tape.pick(lengths);
  const std::uint64_t number = at_least(tape, too_long(length));
  return with_number(bytes, length, length.size == 1 ? std::min<std::uint64_t>(number, 255) : number);
}

// Some of the numbers are known types if only their low byte is read.
Damaged invent_type(ByteView bytes, Tape& tape) {
  return change_one(bytes, tape, {Role::field_type}, [&](const GffPart&) {
    return tape.chance(30) ? tape.pick<std::uint64_t>({255, 256}) : at_least(tape, gff::type_names.size());
  });
}

Damaged add_trailing_bytes(ByteView bytes, Tape& tape) {
  Bytes longer(bytes.begin(), bytes.end());
  tape.repeat({1, 4, 64}, [&] { longer.push_back(tape.edgy_integer<std::uint8_t>(0, 255)); });
  return longer;
}

Damaged misstate_locstring_size(ByteView bytes, Tape& tape) {
  return change_one(bytes, tape, {Role::locstring_size}, [&](const GffPart& size) {
    return tape.chance(50) ? at_least(tape, size.word + 1)
                           : size.word - tape.pick<std::uint32_t>({1, 8, size.word});
  });
}

Damaged change_version(ByteView bytes, Tape& tape) {
  return change_one(bytes, tape, {Role::version}, [&](const GffPart&) {
    return load_validated<std::uint32_t>(bytes_of(tape.pick({"V3.3", "V4.0", "V3.1", "v3.2", "    "})), 0);
  });
}

// A link that the decoder meets later never leads to an ancestor of an earlier one, so this makes no cycle.
Damaged share_struct(ByteView bytes, Tape& tape) {
  const std::vector<GffPart> links = parts_that_are(bytes, {Role::struct_index});
  if (links.size() < 2) return std::nullopt;
  const std::size_t earlier = tape.draw(links.size() - 2);
  return with_number(bytes, links[earlier], links[tape.integer(earlier + 1, links.size() - 1)].word);
}

// The name is all there, so only a reader that trusts the games' limit comes to harm.
Damaged lengthen_resref(ByteView bytes, Tape& tape) {
  std::optional<gff::Tree> tree = model::decode_gff(bytes).tree;
  if (!tree) return std::nullopt;
  std::vector<gff::ResRef*> resrefs;
  model::for_each_value<gff::ResRef>(tree->root, [&](gff::ResRef& resref) { resrefs.push_back(&resref); });
  if (resrefs.empty()) return std::nullopt;
  std::string& name = tape.pick(resrefs)->name;
  name.resize(tape.edgy_integer<std::size_t>(model::longest_well_formed_resref + 1, 255), 'a');
  return model::encode_gff(*tree);
}

Damaged scramble(ByteView bytes, Tape& tape) {
  const std::vector<GffPart> parts = model::gff_parts(bytes);
  if (parts.empty()) return std::nullopt;
  Bytes changed(bytes.begin(), bytes.end());
  tape.repeat({1, 2, 4}, [&] {
    const GffPart part = tape.pick(parts);
    const std::uint32_t flipped = tape.edgy_integer<std::uint32_t>(1, UINT32_MAX);
    changed = with_number(changed, part, tape.chance(30) ? tape.pick(parts).word : part.word ^ flipped);
  });
  return changed;
}

using enum GffDamage::Demand;
constexpr std::array<GffDamage, 19> damages{{
    {"truncated", must_refuse, "its end cut off", truncate},
    {"oversized-section", must_refuse, "a section larger than the file can hold", enlarge_section},
    {"cycle", must_refuse, "a struct that contains itself", close_cycle},
    {"bad-struct-index", refuse_or_omit, "a struct index out of range",
     point_outside<Role::struct_index, GffSection::structs>},
    {"bad-field-index", refuse_or_omit, "a field index out of range",
     point_outside<Role::field_index, GffSection::fields>},
    {"bad-label-index", refuse_or_omit, "a label index out of range",
     point_outside<Role::label_index, GffSection::labels>},
    {"bad-field-run", refuse_or_omit, "a struct whose fields start outside the field indices",
     point_outside<Role::field_run, GffSection::field_indices>},
    {"bad-field-count", refuse_or_omit, "a struct whose fields run past the field indices",
     lengthen_field_run},
    {"bad-list-offset", refuse_or_omit, "a list that starts outside the list indices",
     point_outside<Role::list_offset, GffSection::list_indices>},
    {"bad-list-count", refuse_or_omit, "a list that runs past the list indices", lengthen_list},
    {"bad-payload-offset", refuse_or_omit, "a value that starts outside the field data",
     point_outside<Role::payload_offset, GffSection::field_data>},
    {"bad-payload-length", refuse_or_omit, "a value that runs past the field data", lengthen_payload},
    {"unknown-field-type", refuse_or_omit, "a field of an unknown type", invent_type},
    {"trailing-bytes", GffDamage::Demand::free, "bytes after its last section", add_trailing_bytes},
    {"wrong-locstring-size", GffDamage::Demand::free, "a wrong size on a localized string",
     misstate_locstring_size},
    {"other-version", GffDamage::Demand::free, "a version other than V3.2", change_version},
    {"shared-struct", GffDamage::Demand::free, "a struct that is referred to twice", share_struct},
    {"overlong-resref", GffDamage::Demand::free, "a resref longer than any game allows", lengthen_resref},
    {"scrambled", GffDamage::Demand::free, "a few words changed at random", scramble},
}};

}  // namespace

std::span<const GffDamage> gff_damages() { return damages; }

DamagedGff damaged_gff(Tape& tape, gff::Tree tree, const GffDamage& damage) {
  static const std::vector<std::vector<gff::Field>> additions{
      {},
      {{"Added", gff::ResRef{}}},
      {{"Added", gff::LocString{}}},
      {{"Added", gff::List{}}},
      {{"Added", gff::Struct{}}},
      {{"Added", gff::Struct{}}, {"Added too", gff::Struct{}}}};
  const Tape::Scope scope(tape);
  std::vector<gff::Field>& fields = tree.root.fields;
  for (const std::vector<gff::Field>& addition : additions) {
    fields.insert(fields.end(), addition.begin(), addition.end());
    Bytes whole = model::encode_gff(tree);
    if (Damaged damaged = damage.apply(whole, tape)) return {std::move(whole), std::move(*damaged)};
    fields.resize(fields.size() - addition.size());
  }
  throw std::logic_error("no field gives this damage a place");
}

}  // namespace plumbline::generate
