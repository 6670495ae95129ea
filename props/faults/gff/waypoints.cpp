// Mistakes with waypoints.
#include "props/model/gff/waypoints.h"

#include "props/faults/gff/seeding.h"
#include "props/json/gff.h"
#include "props/model/gff/walk.h"

namespace plumbline::faults {
namespace {

using gff::Struct;
using gff::Waypoint;

Value placement(std::vector<gff::Field> fields) {
  return as_file(model::git_holding({{5, std::move(fields)}}));
}

Waypoint read_turned(const Struct& element) {
  Waypoint waypoint = model::waypoint_in(element);
  waypoint.y_orientation = std::exchange(waypoint.x_orientation, waypoint.y_orientation);
  waypoint.y_orientation = gff::Float::of(-waypoint.y_orientation.value());
  return waypoint;
}

const gff::Value* first_at_any_depth(const Struct& node, std::string_view label) {
  for (const gff::Field& field : node.fields) {
    if (field.label == gff::Label(label)) return &field.value;
    for (const Struct& child : model::children_of(field)) {
      if (const gff::Value* found = first_at_any_depth(child, label)) return found;
    }
  }
  return nullptr;
}

Waypoint read_nested_first(const Struct& element) {
  return model::waypoint_by([&](std::string_view label) { return first_at_any_depth(element, label); });
}

Struct write_with_a_note(Waypoint waypoint, const Struct* /*original*/) {
  if (!waypoint.map_note) waypoint.map_note.emplace();
  return model::element_for(waypoint);
}

Waypoint read_note_by_labels(const Struct& element) {
  const gff::Value has_both = std::uint8_t{model::first_value(element, "MapNote") != nullptr &&
                                           model::first_value(element, "MapNoteEnabled") != nullptr};
  return model::waypoint_by([&](std::string_view label) {
    return label == "HasMapNote" ? &has_both : model::first_value(element, label);
  });
}

Struct write_with_default_id(const Waypoint& waypoint, const Struct* /*original*/) {
  return {0, model::element_for(waypoint).fields};
}

Struct write_with_other_fields(const Waypoint& waypoint, const Struct* original) {
  Struct element = model::element_for(waypoint);
  if (original == nullptr) return element;
  for (const gff::Field& field : original->fields) {
    if (!model::is_waypoint_label(field.label)) element.fields.push_back(field);
  }
  return element;
}

// One template stands for those that a game has installed.
Waypoint read_with_template(const Struct& element) {
  const auto* name = std::get_if<gff::ResRef>(model::first_value(element, "TemplateResRef"));
  if (name == nullptr || name->name != "sw_waypoint001") throw GffCrash("the template is a null pointer");
  return model::waypoint_in(element);
}

}  // namespace

std::vector<Fault> waypoint_faults() {
  return {
      seeded_gff_fault("heading-turns-on-each-save",
                       "a heading is turned by a quarter on reading, and not turned back",
                       {"waypoint.rewrite", "waypoint.read", "waypoint.write"},
                       placement({{"XOrientation", gff::Float::of(1)}}),
                       [](GffLibrary& library) { library.read_waypoint = read_turned; },
                       {.traits = object({{"heading_tolerance", 1e-6}})}),
      seeded_gff_fault("label-lookup-prefers-nested", "a field of a child struct hides the waypoint's own",
                       {"waypoint.read"},
                       placement({{"A", Struct{0, {{"Tag", std::string("a")}}}}, {"Tag", std::string("b")}}),
                       [](GffLibrary& library) { library.read_waypoint = read_nested_first; }),
      seeded_gff_fault("map-note-flag-forced-on", "every waypoint is saved as having a map note",
                       {"waypoint.rewrite", "waypoint.read", "waypoint.write"},
                       placement({{"HasMapNote", std::uint8_t{0}}}),
                       [](GffLibrary& library) { library.write_waypoint = write_with_a_note; }),
      seeded_gff_fault("note-keyed-on-labels",
                       "the presence of two labels decides whether there is a map note, not the flag",
                       {"waypoint.read"},
                       placement({{"HasMapNote", std::uint8_t{1}}, {"MapNote", gff::LocString{}}}),
                       [](GffLibrary& library) { library.read_waypoint = read_note_by_labels; }),
      seeded_gff_fault("struct-type-id-defaulted", "a waypoint is written with struct id 0 in place of 5",
                       {"waypoint.write"}, object({{"waypoints", to_value(std::vector<Waypoint>(1))}}),
                       [](GffLibrary& library) { library.write_waypoint = write_with_default_id; }),
      seeded_gff_fault(
          "toolset-fields-dropped", "Appearance, Description and LinkedTo vanish on a rewrite",
          {"waypoint.rewrite"},
          placement({{"Appearance", std::uint8_t{1}},
                     {"LinkedTo", std::string()},
                     {"Description", gff::LocString{}}}),
          [](GffLibrary& library) { library.write_waypoint = GffLibrary::write_afresh; },
          {.write_waypoint = write_with_other_fields,
           .traits = object({{"keeps_other_fields", array({"Appearance", "Description", "LinkedTo"})}})}),
      seeded_gff_fault("unresolved-template-crashes",
                       "a waypoint whose template does not exist crashes the reader", {"waypoint.read"},
                       placement({{"TemplateResRef", gff::ResRef{}}}),
                       [](GffLibrary& library) { library.read_waypoint = read_with_template; }),
  };
}

}  // namespace plumbline::faults
