// Loading, querying, editing and saving whole maps.
#include "props/checks/vxl/map_cases.h"
#include "props/checks/vxl/traits.h"

namespace plumbline::vxl {
namespace {

using generate::EditLimits;
using generate::MapLimits;
using generate::Oddities;
using generate::Terrain;
using Op = model::MapEdit::Op;
using Mode = model::MapEdit::Mode;

// One kind of map, or of edit. Each has checks of its own, so that a known failure in one hides nothing else.
struct Topic {
  std::string name;
  std::string when;  // Completes a statement.
  Oddities oddities;
  decltype(MapSource::narrow) narrow;
  std::function<void(EditLimits&)> choose_edits;  // Left empty, the map is not edited.
  Tape::Count edits{1, 2, 4};
  bool takes_files = false;
};

EditLimits edits_for(const Topic& topic, const Claims& claims) {
  EditLimits limits = edit_limits(claims);
  topic.choose_edits(limits);
  return limits;
}

MakeCall call_about(const std::string& op, const Topic& topic) {
  return [op, topic](Tape& tape, const Terrain& terrain, const Claims& claims,
                     const std::function<Value()>& file) {
    const auto [edits, after] =
        topic.choose_edits
            ? generate::map_edits(tape, terrain, topic.edits, edits_for(topic, claims), topic.oddities)
            : generate::EditSequence{{}, terrain.map};
    const Value args = object({{"map", file()}, {"edits", array_of(edits, edit_value)}});
    return Call{op, op == "map.rewrite"
                        ? args
                        : args.with("cells", array_of(telling_cells(terrain, after), cell_value))};
  };
}

MapSource source_about(const std::string& op, const Topic& topic, std::size_t cases) {
  return {call_about(op, topic), topic.oddities, topic.narrow, cases, topic.takes_files};
}

auto exclusion_for(const Topic& topic) {
  return [topic](const Claims& claims) -> Exclusion {
    if (topic.oddities.open_bottom && claims.declares("solid_bottom_only")) return "trait solid_bottom_only";
    if (!topic.choose_edits) return std::nullopt;
    const EditLimits limits = edits_for(topic, claims);
    if (limits.reaches_outside && claims.declares("wrapping_edges")) return "trait wrapping_edges";
    if (limits.kinds().empty())
      return "the declared profiles and traits leave no edit that this check is about";
    return std::nullopt;
  };
}

void only_headerless(MapLimits& limits, const Claims& /*claims*/) { limits.with_header = false; }

// A headerless map needs a trait to say what happens, and a Voxlap map cannot be open.
void with_defined_bottom(MapLimits& limits, const Claims& claims) {
  if (claims.trait("bottom_layer") == nullptr) limits.headerless = false;
  if (declares_bottom(claims, "open")) limits.with_header = false;
}

auto just(Op op, std::vector<Mode> modes) {
  return [op, modes = std::move(modes)](EditLimits& limits) {
    std::erase_if(limits.ops, [&](Op one) { return one != op; });
    std::erase_if(limits.modes, [&](Mode mode) { return std::ranges::count(modes, mode) == 0; });
  };
}

// Spheres are left to their own checks, since libraries are apt to differ on their surface.
void all_but_spheres(EditLimits& limits) { std::erase(limits.ops, Op::setsphere); }

// Painting is too, for what it does to a voxel that is already there.
void digging_and_filling(EditLimits& limits) {
  all_but_spheres(limits);
  if (std::ranges::count(limits.modes, Mode::insert) > 0) std::erase(limits.modes, Mode::paint);
}

std::vector<Topic> topics() {
  const std::vector both{Mode::remove, Mode::insert};
  return {
      {.name = "as-loaded", .when = "of a map just loaded", .takes_files = true},
      {"any-legal-slabs", "however a map's columns are cut into slabs", {.cuts = true}},
      {"odd-coloring",
       "of a map with buried colors, or with exposed voxels that have none",
       {.coloring = true}},
      {"any-color", "of a map with black, a shade of 0 and the like", {.colors = true}},
      {"open-bottom", "of a map with air in its bottom layer", {.open_bottom = true}, only_headerless},
      {"any-size", "of a map of any side and depth", {.sizes = true}},
      {"after-setcube", "after single cells are removed or inserted", {}, {}, just(Op::setcube, both)},
      {"after-painting", "after single cells are painted", {}, {}, just(Op::setcube, {Mode::paint})},
      {"after-setrect", "after boxes are removed or inserted", {}, {}, just(Op::setrect, both)},
      {"after-setspans", "after spans are removed or inserted", {}, {}, just(Op::setspans, both)},
      {"after-setsphere",
       "after spheres are removed or inserted",
       {.sizes = true},
       {},
       just(Op::setsphere, both)},
      {"after-many-edits", "after a sequence of edits", {}, {}, all_but_spheres, {2, 6, 16}, true},
      {"after-editing-odd-maps",
       "after edits of a headerless map with any legal slabs and coloring",
       {.cuts = true, .coloring = true, .open_bottom = true},
       only_headerless,
       digging_and_filling},
      {"after-digging-to-the-bottom",
       "after removals that reach the bottom layer",
       {},
       with_defined_bottom,
       [](EditLimits& limits) {
         digging_and_filling(limits);
         limits.digs_bottom = std::ranges::count(limits.modes, Mode::remove) > 0;
       }},
      {"after-clipped-edits",
       "after edits that reach outside a Voxlap map",
       {},
       only_voxlap,
       [](EditLimits& limits) {
         digging_and_filling(limits);
         limits.reaches_outside = true;
       }},
  };
}

std::vector<Check> size_checks() {
  const MakeCall call = [](Tape&, const Terrain&, const Claims&, const std::function<Value()>& file) {
    return Call{"map.size", object({{"path", file()["path"]}})};
  };
  return {
      on_maps({.id = "map.size/from-header-or-columns",
               .statement = "A map's size is in its header, or else follows from the number of its columns "
                            "and their deepest cell.",
               .judge = each_call(judge_size)},
              {.call = call, .oddities = {.sizes = true}, .cases = 100, .takes_files = true}),
      on_maps(
          {.id = "map.size/end-marker-pins-the-depth",
           .statement = "A headerless map with air in its bottom layer is as deep as its end markers say.",
           .judge = each_call(judge_size),
           .excludes = exclusion_for({.oddities = {.open_bottom = true}})},
          {call, {.open_bottom = true, .sizes = true}, only_headerless, 100}),
  };
}

// Here a hidden voxel must be hidden, and cells outside the map have answers too.
Verdict judge_as_stored(const Call& call, const Value& answer, const Claims& claims) {
  return with_map(call.args, claims, [&](const model::VoxelMap& map) {
    return each_question(call.args, answer, [&](const Value& question, const Value& actual) {
      const Cell cell = cell_from(question);
      const bool is_below = map.contains(model::Place{cell.x, cell.y}) && cell.z >= map.depth();
      const Value expected = call.op == "map.exposed" ? Value(map.contains(cell) && map.is_exposed(cell))
                                                      : voxel_value(map.contains(cell) ? map.at(cell)
                                                                    : is_below         ? Voxel::hidden()
                                                                                       : Voxel::air());
      return expected == actual
                 ? pass()
                 : wrong_answer("not the original's answer", expected, actual, cell_text(cell));
    });
  });
}

MakeCall with_cells_outside(const std::string& op) {
  return [op](Tape& tape, const Terrain& terrain, const Claims&, const std::function<Value()>& file) {
    std::vector<Cell> cells = telling_cells(terrain, terrain.map);
    tape.repeat({1, 6, 12}, [&] {
      Cell cell = generate::cell_near(tape, terrain.map, terrain.sites[0]);
      const std::size_t axis = tape.draw(2);
      const int end = axis == 2 ? terrain.map.depth() : terrain.map.side();
      (axis == 0 ? cell.x : axis == 1 ? cell.y : cell.z) = tape.pick({-1, end, -end, end + 256});
      cells.push_back(cell);
    });
    return Call{op, object({{"map", file()}, {"edits", Array{}}, {"cells", array_of(cells, cell_value)}})};
  };
}

std::vector<Check> exact_checks() {
  const Topic untouched{.oddities = {.cuts = true, .coloring = true, .colors = true}, .takes_files = true};
  const Topic edited{
      .narrow = only_voxlap,
      .choose_edits = [](EditLimits& limits) { limits.reaches_outside = limits.digs_bottom = true; },
      .edits = {1, 3, 8}};
  const auto same_bytes = [](const Call& call, const Value& answer, const Claims& claims) {
    return with_map(call.args, claims,
                    [&](const auto& /*map*/) { return expect_bytes(file_in(call.args), answer.bytes()); });
  };
  std::vector<Check> checks{
      on_maps({.id = "map.rewrite/untouched-is-identical",
               .level = Level::exact,
               .statement = "A map that was not edited is saved byte for byte as it was loaded.",
               .judge = each_call(same_bytes)},
              source_about("map.rewrite", untouched, 100))};
  for (const std::string op : {"map.voxels", "map.exposed"}) {
    checks.push_back(on_maps(
        {.id = op + "/as-stored-and-outside",
         .level = Level::exact,
         .statement =
             "Each cell answers as it is stored. Beside and above the map is air, and below it hidden solid.",
         .judge = each_call(judge_as_stored)},
        {with_cells_outside(op), {.coloring = true}, only_voxlap, 60}));
  }
  for (const std::string op : {"map.voxels", "map.rewrite"}) {
    checks.push_back(
        on_maps({.id = op + "/edits-as-the-original",
                 .level = Level::exact,
                 .statement = "Edits leave just the colors, and the bytes, that the original's leave.",
                 .judge = each_call(same_as_core),
                 .excludes = exclusion_for(edited),
                 .trusts_core = true},
                source_about(op, edited, 200)));
  }
  return checks;
}

}  // namespace

std::vector<Check> map_checks() {
  std::vector<Check> checks = size_checks();
  for (const Topic& topic : topics()) {
    const auto add = [&](const std::string& op, const std::string& statement) {
      checks.push_back(on_maps({.id = op + "/" + topic.name,
                                .statement = statement,
                                .judge = judge_map_call,
                                .excludes = exclusion_for(topic)},
                               source_about(op, topic, topic.oddities.sizes ? 40 : 100)));
    };
    add("map.voxels",
        "Solid cells and exposed colors agree with a dense array of the voxels " + topic.when + ".");
    add("map.rewrite", "The saved file is valid and has the solid cells and exposed colors " + topic.when +
                           (topic.choose_edits ? "; each voxel that an edit exposed has a color." : "."));
    if (topic.takes_files || (topic.oddities.coloring != topic.oddities.open_bottom)) {
      add("map.exposed",
          "Just the solid cells with air on a side are exposed, among those " + topic.when + ".");
    }
  }
  std::ranges::move(exact_checks(), std::back_inserter(checks));
  return checks;
}

}  // namespace plumbline::vxl
