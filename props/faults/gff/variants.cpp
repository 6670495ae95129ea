// GFF and waypoint libraries that are different but right.
#include <cmath>
#include <set>

#include "props/checks/table.h"
#include "props/faults/gff/seeding.h"
#include "props/model/gff/text.h"
#include "props/model/gff/walk.h"
#include "props/model/gff/waypoints.h"

namespace plumbline {
namespace {

using faults::GffLibrary;
using model::for_each_value;
using Order = model::GffLayout::Order;

const std::vector<std::string> tree_ops{"gff.read", "gff.write", "gff.rewrite"};
const std::vector<std::string> waypoint_ops{"waypoint.read", "waypoint.write", "waypoint.rewrite",
                                            "waypoint.load"};

Variant variant(const std::string& name, std::string description, const GffLibrary& library,
                const std::vector<std::string>& ops) {
  return {name, std::move(description), library.adapter(name, ops)};
}

Variant writer(const std::string& name, std::string description, const model::GffLayout& layout) {
  return variant(name, std::move(description),
                 {.write = [=](const gff::Tree& tree) { return model::encode_gff(tree, layout); }},
                 {"gff.write", "waypoint.write"});
}

// Every tree goes through `pass` on its way in and on its way out. It may change the tree, or refuse it.
GffLibrary filtered(void (*pass)(gff::Tree& tree)) {
  return {.read =
              [=](ByteView bytes) {
                gff::Tree tree = GffLibrary::read_strictly(bytes);
                pass(tree);
                return tree;
              },
          .write =
              [=](gff::Tree tree) {
                pass(tree);
                return model::encode_gff(tree);
              }};
}

Variant declaring(const std::string& trait, const Value& value, void (*pass)(gff::Tree& tree)) {
  GffLibrary library = filtered(pass);
  library.traits = object({{trait, value}});
  return variant(trait, "declares " + trait + " and goes no further", library,
                 {"gff.read", "gff.write", "waypoint.rewrite"});
}

Variant of_profile(const std::string& profile, void (*pass)(gff::Tree& tree)) {
  GffLibrary library = filtered(pass);
  library.profiles = {profile};
  return variant("profile-" + profile, "refuses what the profile " + profile + " lacks", library,
                 {"gff.read", "gff.write", "waypoint.read"});
}

void require(bool holds) {
  if (!holds) throw std::runtime_error("not supported");
}

template <std::size_t longest>
void require_short_resrefs(gff::Tree& tree) {
  for_each_value<gff::ResRef>(tree.root,
                              [](const gff::ResRef& resref) { require(resref.name.size() <= longest); });
}

void require_nwn_types(gff::Tree& tree) {
  for_each_value<gff::Vector>(tree.root, [](auto&) { require(false); });
  for_each_value<gff::Orientation>(tree.root, [](auto&) { require(false); });
}

void require_distinct_labels(gff::Tree& tree) {
  model::for_each_struct(tree.root, [](const gff::Struct& node) {
    std::set<std::string_view> labels;
    for (const gff::Field& field : node.fields) require(labels.insert(field.label.text()).second);
  });
}

void sort_by_label(gff::Tree& tree) {
  model::for_each_struct(tree.root, [](gff::Struct& node) {
    std::vector<gff::Field> sorted;
    const auto label = [](const gff::Field& field) { return field.label.text(); };
    for (gff::Field& field : node.fields)
      sorted.insert(std::ranges::upper_bound(sorted, label(field), {}, label), field);
    node.fields = std::move(sorted);
  });
}

// Takes a bad list, payload or type for an absent field, as the engine does: the field is read as a
// byte, and then dropped.
gff::Tree read_leniently(ByteView original) {
  using Role = model::GffPart::Role;
  const model::DecodedGff decoded = model::decode_gff(original);
  if (decoded.tree) return *decoded.tree;
  require(decoded.error->rule == "gff.payload" || decoded.error->rule == "gff.list-run" ||
          decoded.error->rule == "gff.field-type");
  const std::vector<model::GffPart> parts = model::gff_parts(original);
  const auto is_type = [](const model::GffPart& part) { return part.role == Role::field_type; };
  Bytes patched(original.begin(), original.end());
  store(patched, std::ranges::find_if(parts.rbegin(), parts.rend(), is_type)->offset, std::uint32_t{0});
  gff::Tree tree = GffLibrary::read_strictly(patched);
  auto fields_left = std::ranges::count_if(parts, is_type);
  const std::function<void(gff::Struct&)> drop = [&](gff::Struct& node) {
    for (auto field = node.fields.begin(); field != node.fields.end(); ++field) {
      if (--fields_left == 0) return void(node.fields.erase(field));
      for (gff::Struct& child : model::children_of(*field)) drop(child);
    }
  };
  drop(tree.root);
  return tree;
}

gff::Tree read_without_warnings(ByteView bytes) {
  require(model::decode_gff(bytes).warnings.empty());
  return GffLibrary::read_strictly(bytes);
}

gff::Waypoint read_as_bearing(const gff::Struct& element) {
  gff::Waypoint waypoint = model::waypoint_in(element);
  const double bearing =
      std::atan2(double{waypoint.y_orientation.value()}, double{waypoint.x_orientation.value()});
  return {.tag = waypoint.tag,
          .localized_name = waypoint.localized_name,
          .position = waypoint.position,
          .x_orientation = gff::Float::of(static_cast<float>(std::cos(bearing))),
          .y_orientation = gff::Float::of(static_cast<float>(std::sin(bearing))),
          .map_note = waypoint.map_note};
}

// As the toolsets do, with note fields behind a cleared flag.
gff::Struct write_every_field(const gff::Waypoint& waypoint, const gff::Struct* /*original*/) {
  gff::Struct element = model::element_for(waypoint);
  element.fields.push_back({"Appearance", std::uint8_t{1}});
  if (!waypoint.map_note) element.fields.push_back({"MapNote", gff::LocString{}});
  std::ranges::reverse(element.fields);
  return element;
}

Variant keeping_core() {
  Adapter adapter("keeps_other_fields");
  adapter.on("waypoint.rewrite", operation_named("waypoint.rewrite").reference).declare("keeps_other_fields");
  return {"keeps_other_fields", "is the core, promising to keep a waypoint's other fields", adapter};
}

}  // namespace

std::vector<Variant> gff_variants() {
  return {
      writer("gff-appended", "writes the appended layout, with zeros in place of sign extension",
             {.appended = true, .zero_extended = true, .empty_struct_word = 0}),
      writer("gff-breadth-first", "writes tables breadth first, and equal values once",
             {.order = Order::breadth_first, .shared_payloads = true}),
      writer("gff-shuffled", "writes tables and sections in any order, with unused bytes",
             {.order = Order::shuffled, .unused_bytes = true, .scattered_sections = true, .seed = 7}),
      variant("gff-lenient", "leaves a damaged field out", {.read = read_leniently},
              {"gff.read", "gff.rewrite", "waypoint.read", "waypoint.load"}),
      variant("gff-strict", "refuses a file that has a warning", {.read = read_without_warnings},
              {"gff.read"}),
      variant("gff-one-nan", "has only one NaN", filtered([](gff::Tree& tree) {
                model::for_each_float(tree.root, [](auto& number) {
                  number = std::isnan(number.value()) ? number.of(NAN) : number;
                });
              }),
              tree_ops),
      of_profile("kotor", require_short_resrefs<16>),
      of_profile("nwn", require_nwn_types),
      declaring("longest_resref", 20, require_short_resrefs<20>),
      declaring("no_duplicate_labels", true, require_distinct_labels),
      declaring("field_order_lost", true, sort_by_label),
      declaring("file_types", array({"GIT ", "PT  "}),
                [](gff::Tree& tree) { require(tree.type == "GIT " || tree.type == "PT  "); }),
      declaring("text_code_page", "utf-8",
                [](gff::Tree& tree) {
                  model::for_each_text(tree.root, [](const std::string& text) {
                    require(model::is_valid_text(text, "utf-8"));
                  });
                }),
      declaring("no_zero_in_text", true,
                [](gff::Tree& tree) {
                  model::for_each_text(tree.root,
                                       [](std::string& text) { text = text.substr(0, text.find('\0')); });
                }),
      declaring("finite_floats_only", true,
                [](gff::Tree& tree) {
                  model::for_each_float(tree.root,
                                        [](auto number) { require(std::isfinite(number.value())); });
                }),
      declaring("substring_ids", array({0, 1, 10}),
                [](gff::Tree& tree) {
                  for_each_value<gff::LocString>(tree.root, [](const gff::LocString& text) {
                    for (const gff::Substring& one : text.strings) require(one.id < 2 || one.id == 10);
                  });
                }),
      declaring("substring_order_lost", true,
                [](gff::Tree& tree) {
                  for_each_value<gff::LocString>(tree.root, [](gff::LocString& text) {
                    std::ranges::sort(text.strings, std::greater(), &gff::Substring::id);
                  });
                }),
      declaring("resref_case_lost", true,
                [](gff::Tree& tree) {
                  for_each_value<gff::ResRef>(tree.root, [](gff::ResRef& resref) {
                    resref.name = model::ascii_lower_case(resref.name);
                  });
                }),
      variant("waypoint-bearing", "holds a heading as an angle, and nothing of a saved game",
              {.read_waypoint = read_as_bearing,
               .traits = object({{"heading_tolerance", 1e-6},
                                 {"waypoint_fields",
                                  array({"tag", "localized_name", "position", "orientation", "map_note"})}})},
              {"waypoint.read", "waypoint.rewrite"}),
      variant("waypoint-more-fields", "writes more fields than it must, in another order",
              {.write_waypoint = write_every_field}, waypoint_ops),
      keeping_core(),
  };
}

}  // namespace plumbline
