#include "props/generate/gff/waypoints.h"

#include <cmath>
#include <numbers>

#include "props/generate/gff/trees.h"
#include "props/generate/gff/values.h"
#include "props/model/gff/text.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::generate {
namespace {

using gff::Field;
using gff::Type;
using Fields = std::vector<Field>;
using enum WaypointTwist;

void set_heading(Tape& tape, gff::Waypoint& waypoint, bool is_saved, WaypointTwists twists) {
  const Tape::Scope scope(tape);
  const bool is_on_axis = !tape.chance(70);
  const double degrees = is_on_axis ? 90 * tape.integer(0, 3) : tape.integer(0, 35'999) / 100.0;
  std::array heading{std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180),
                     0.0};
  if (is_on_axis) heading = {std::round(heading[0]) + 0.0, std::round(heading[1]) + 0.0, 0.0};
  double length = 1;
  if (twists.has(scaled_heading)) {
    length = tape.pick({1.0, 2.0, 0.5, 1.001, 0.01, 1000.0});
    heading[2] = tape.pick({0.0, 1.0, -0.25});
  }
  if (twists.has(vanishing_heading)) length = tape.pick({0.0, 1e-30, 0.00009, 0.00011});
  const auto component = [&](std::size_t i) {
    return gff::Float::of(static_cast<float>(heading[i] * length));
  };
  waypoint.x_orientation = component(0);
  waypoint.y_orientation = component(1);
  if (is_saved) waypoint.z_orientation = component(2);
}

std::string tag(Tape& tape, const GffPalette& palette) {
  const std::string prefix =
      tape.pick({"", "A", "Z", "WP_", "@[`{"});  // The last are the neighbors of letters.
  return prefix + gff_text(tape, palette);
}

// The toolsets write all three note fields, whether or not there is a note.
gff::Struct static_element(Tape& tape, const GffPalette& palette, const gff::Waypoint& waypoint) {
  const gff::MapNote note = waypoint.map_note ? *waypoint.map_note
                            : tape.chance(30) ? gff::MapNote{gff_locstring(tape, palette), tape.chance(50)}
                                              : gff::MapNote{};
  return {5,
          {{"Appearance", tape.integer<std::uint8_t>(0, 4)},
           {"LinkedTo", gff_text(tape, palette)},
           {"TemplateResRef", gff_value(tape, palette, Type::ResRef)},
           {"Tag", waypoint.tag},
           {"LocalizedName", waypoint.localized_name},
           {"Description", gff_locstring(tape, palette)},
           {"HasMapNote", std::uint8_t{waypoint.map_note.has_value()}},
           {"MapNote", note.text},
           {"MapNoteEnabled", std::uint8_t{note.enabled}},
           {"XPosition", waypoint.position.x},
           {"YPosition", waypoint.position.y},
           {"ZPosition", waypoint.position.z},
           {"XOrientation", waypoint.x_orientation},
           {"YOrientation", waypoint.y_orientation}}};
}

// With the variable tables of the first KotOR.
gff::Struct saved_element(const gff::Waypoint& waypoint) {
  static const Fields tables{
      {"VarTable", gff::List{}},
      {"SWVarTable", gff::Struct{0,
                                 {{"BitArray", gff::List(3, {0, {{"Variable", std::uint32_t{0}}}})},
                                  {"ByteArray", gff::List(8, {0, {{"Variable", std::uint8_t{0}}}})}}}},
      {"ActionList", gff::List{}}};
  gff::Struct element = model::element_for(waypoint);
  element.fields.insert(element.fields.end() - 1, tables.begin(), tables.end());
  return element;
}

// Applies twists to the fields of one waypoint.
class Twister {
 public:
  Twister(Tape& tape, const GffPalette& palette, Fields& fields)
      : tape_(tape), palette_(palette), fields_(fields) {}

  void apply(WaypointTwist twist) {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (model::is_waypoint_label(fields_[i].label)) places.push_back(i);
    }
    if (places.empty()) return;
    const auto target = fields_.begin() + static_cast<std::ptrdiff_t>(tape_.pick(places));
    switch (twist) {
      case missing_fields: fields_.erase(target); break;
      case mistyped_fields: target->value = of_another_type(target->type()); break;
      case duplicate_labels: insert(rival_of(*target, tape_.chance(25))); break;
      case label_case: change_case(*target); break;
      case nested_labels: nest(target); break;
      case field_order: reorder(target); break;
      case label_junk: target->label.bytes.back() = 'x'; break;
      default: break;
    }
  }

 private:
  // Mostly the types that a lenient library would convert.
  gff::Value of_another_type(Type type) {
    const bool is_text = type == Type::CExoString || type == Type::CExoLocString;
    Type other = tape_.chance(25) ? gff_type(tape_, palette_)
                 : is_text
                     ? tape_.pick({Type::CExoString, Type::ResRef, Type::CExoLocString})
                     : tape_.pick({Type::Byte, Type::Char, Type::Word, Type::Dword, Type::Int, Type::Double});
    if (other == type) other = Type::Short;
    return gff_value(tape_, palette_, other);
  }

  // The same label with another value.
  Field rival_of(const Field& field, bool is_mistyped = false) {
    return {field.label,
            is_mistyped ? of_another_type(field.type()) : gff_value(tape_, palette_, field.type())};
  }

  void insert(Field field) {
    fields_.insert(fields_.begin() + static_cast<std::ptrdiff_t>(tape_.draw(fields_.size())),
                   std::move(field));
  }

  bool is_free(const gff::Label& label) const {
    return std::ranges::count(fields_, label, &Field::label) == 0;
  }

  void change_case(Field& field) {
    const gff::Label lower(model::ascii_lower_case(field.label.text()));
    if (!is_free(lower)) return;
    if (tape_.chance(50)) {
      insert({lower, rival_of(field).value});
    } else {
      field.label = lower;
    }
  }

  void nest(Fields::iterator target) {
    const gff::Struct child{tape_.pick<std::uint32_t>({0, 5}), {rival_of(*target)}};
    if (tape_.chance(25)) fields_.erase(target);
    add_unknown(tape_.chance(40) ? gff::Value(gff::List(1, child)) : child);
  }

  void reorder(Fields::iterator target) {
    std::swap(*target, fields_[tape_.draw(fields_.size() - 1)]);
    if (tape_.chance(30)) add_unknown(gff_value(tape_, palette_, gff_type(tape_, palette_)));
  }

  void add_unknown(gff::Value value) {
    for (const gff::Label label :
         {gff::Label("Extra"), gff::Label("TagExtra"), gff::Label("MapNoteEnabled2")}) {
      if (is_free(label)) return insert({label, std::move(value)});
    }
  }

  Tape& tape_;
  const GffPalette& palette_;
  Fields& fields_;
};

gff::Struct element(Tape& tape, const GffPalette& palette, bool is_saved, WaypointTwists twists) {
  const gff::Waypoint source = waypoint(tape, palette, is_saved, twists);
  gff::Struct element = is_saved ? saved_element(source) : static_element(tape, palette, source);
  for (const WaypointTwist twist : {field_order, nested_labels, label_case, duplicate_labels, mistyped_fields,
                                    missing_fields, label_junk}) {
    if (twists.has(twist))
      tape.repeat({0, 2, 13}, [&] { Twister(tape, palette, element.fields).apply(twist); });
  }
  if (twists.has(other_struct_ids) && tape.chance(50)) {
    element.id = tape.pick<std::uint32_t>({0, 4, 6, 0x105, 0x10005, 0xFFFFFFFF});
  }
  return element;
}

void twist_list(Tape& tape, Fields& root) {
  Field& list = root.back();
  switch (tape.draw(4)) {
    case 0: break;
    case 1: root.pop_back(); break;
    case 2: list.value = std::uint32_t{1}; break;
    case 3: list.value = gff::Struct{5, {{"Tag", std::string("a")}}}; break;
    default: list = {"Extra", gff::Struct{0, {list}}};
  }
}

}  // namespace

gff::Waypoint waypoint(Tape& tape, const GffPalette& palette, bool is_saved, WaypointTwists twists) {
  const Tape::Scope scope(tape);
  const auto coordinate = [&] { return gff_float(tape, palette); };
  gff::Waypoint made{.tag = tag(tape, palette),
                     .localized_name = gff_locstring(tape, palette),
                     .position = {coordinate(), coordinate(), coordinate()}};
  set_heading(tape, made, is_saved, twists);
  if (tape.chance(50)) made.map_note = {gff_locstring(tape, palette), tape.chance(50)};
  if (is_saved) {
    made.object_id =
        tape.chance(10) ? 0x7F000000 : std::get<std::uint32_t>(gff_value(tape, palette, Type::Dword));
    made.commandable = !tape.chance(40);
  }
  return made;
}

gff::Tree git(Tape& tape, const GffPalette& palette, WaypointForm form, WaypointTwists twists) {
  const bool is_saved = form == WaypointForm::either ? tape.chance(35) : form == WaypointForm::saved_form;
  gff::List elements;
  tape.repeat({tape.chance(95) ? 1U : 0U, 2, 4},
              [&] { elements.push_back(element(tape, palette, is_saved, twists)); });
  gff::Tree tree = model::git_holding(std::move(elements));
  Fields& root = tree.root.fields;
  if (twists.has(odd_list)) twist_list(tape, root);
  if (tape.chance(50)) {
    root.insert(root.begin(),
                {{"UseTemplates", std::uint8_t{tape.chance(50)}}, {"Creature List", gff::List{}}});
  }
  return tree;
}

}  // namespace plumbline::generate
