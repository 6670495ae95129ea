#include "fuzz/mutators/gff.h"

#include "props/generate/gff/damage.h"
#include "props/generate/gff/trees.h"
#include "props/generate/gff/values.h"
#include "props/generate/gff/waypoints.h"
#include "props/model/gff/walk.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::fuzz {
namespace {

using model::GffPart;

const generate::GffPalette everything{generate::GffTypes::up_to(gff::Type::StrRef), model::all_gff_oddities};

Bytes in_any_layout(Tape& tape, const gff::Tree& tree) {
  return model::encode_gff(tree, generate::gff_layout(tape, generate::all_gff_liberties));
}

// Taking another word of the same role makes shared structs and cycles; adding to one runs off an end.
Bytes rewired(Tape& tape, ByteView file) {
  Bytes bytes(file.begin(), file.end());
  std::vector<GffPart> parts = model::gff_parts(file);
  std::erase_if(parts, [&](const GffPart& part) { return part.size != 4 || !slice(file, part.offset, 4); });
  if (parts.empty()) return bytes;
  const GffPart part = tape.pick(parts);
  std::erase_if(parts, [&](const GffPart& other) { return other.role != part.role; });
  const std::uint32_t word = tape.pick({tape.pick(parts).word, part.word + tape.small_integer(-64, 64),
                                        tape.edgy_integer<std::uint32_t>(0, UINT32_MAX)});
  store(bytes, part.offset, word);
  return bytes;
}

void edit(Tape& tape, gff::Struct& root) {
  std::vector<gff::Struct*> structs;
  model::for_each_struct(root, [&](gff::Struct& node) { structs.push_back(&node); });
  std::vector<gff::Field>& fields = tape.pick(structs)->fields;
  const gff::Label label = tape.chance(50) ? gff::Label(tape.pick(model::waypoint_labels))
                                           : generate::gff_label(tape, everything, fields);
  gff::Field fresh{label, generate::gff_value(tape, everything, generate::gff_type(tape, everything))};
  if (fields.empty()) return fields.push_back(std::move(fresh));
  const auto field = fields.begin() + static_cast<std::ptrdiff_t>(tape.draw(fields.size() - 1));
  switch (tape.draw(5)) {
    case 0: fields.insert(field, std::move(fresh)); break;
    case 1: fields.erase(field); break;
    case 2: fields.push_back(gff::Field(*field)); break;
    case 3: field->value = std::move(fresh.value); break;
    case 4: field->value = generate::gff_value(tape, everything, field->type()); break;
    default: field->value = gff::List(tape.draw(2), gff::Struct{gff::waypoint_struct_id, {*field}});
  }
}

}  // namespace

Bytes any_gff(Tape& tape) {
  return in_any_layout(tape, generate::gff_tree(tape, generate::thinned(tape, everything)));
}

Bytes any_git(Tape& tape) {
  const auto twists = generate::WaypointTwists::up_to(generate::WaypointTwist::label_junk)
                          .filtered([&](generate::WaypointTwist) { return tape.chance(25); });
  return in_any_layout(tape, generate::git(tape, everything, generate::WaypointForm::either, twists));
}

Bytes mutate_gff(Tape& tape, ByteView file) {
  const std::size_t way = tape.weighted({35, 30, 35});
  if (way == 0) {
    if (auto damaged = tape.pick(generate::gff_damages()).apply(file, tape)) return std::move(*damaged);
  } else if (way == 1) {
    if (auto tree = model::decode_gff(file).tree) {
      edit(tape, tree->root);
      return in_any_layout(tape, *tree);
    }
  }
  return rewired(tape, file);
}

std::vector<std::string> gff_dictionary() {
  using namespace std::string_literals;
  std::vector<std::string> words{"V3.2",          "V3.3",          "V4.0",
                                 "GIT ",          "WaypointList",  "\xff\xff\xff\xff",
                                 "\0\0\xc0\x7f"s, "\0\0\x80\x7f"s, "\0\0\x80\x3f"s};  // NaN, infinity and 1
  words.insert(words.end(), model::waypoint_labels.begin(), model::waypoint_labels.end());
  for (std::size_t type = 0; type <= gff::type_names.size(); ++type) {
    words.push_back(static_cast<char>(type) + "\0\0\0"s);
  }
  return words;
}

}  // namespace plumbline::fuzz
