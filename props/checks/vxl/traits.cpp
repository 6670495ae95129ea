#include "props/checks/vxl/traits.h"

#include "core/limits.h"
#include "props/checks/vxl/values.h"
#include "props/json/shape.h"

namespace plumbline::vxl {
namespace {

using model::MapEdit;
using model::MapForm;

template <typename Enum>
bool lists(const Claims& claims, std::string_view trait, std::span<const std::string_view> names, Enum one) {
  const Value* list = claims.trait(trait);
  return list == nullptr || std::ranges::count(list->array(), Value(names[static_cast<int>(one)])) > 0;
}

bool has_op(const Claims& claims, MapEdit::Op op) { return lists(claims, "edit_ops", edit_op_names, op); }
bool has_mode(const Claims& claims, MapEdit::Mode mode) {
  return lists(claims, "edit_modes", edit_mode_names, mode);
}

Exclusion excludes_form(const MapForm& form, const Claims& claims) {
  const generate::MapLimits limits = map_limits(claims);
  if (form.has_header && !limits.with_header) return "profile voxlap is not declared";
  if (!form.has_header && !limits.headerless) return "profile aos is not declared";
  if (limits.side.value_or(form.side) != form.side || limits.depth.value_or(form.depth) != form.depth) {
    return "trait map_size";
  }
  if (form.depth > limits.greatest_depth) return "trait greatest_depth";
  if (limits.power_of_two_sides && !std::has_single_bit<unsigned>(form.side))
    return "trait power_of_two_sides";
  return std::nullopt;
}

Exclusion excludes_edit(const MapEdit& edit, const MapForm& form, const Claims& claims) {
  if (!claims.has_profile("voxlap") &&
      (edit.op != MapEdit::Op::setcube || edit.mode == MapEdit::Mode::insert)) {
    return "profile voxlap is not declared";
  }
  if (!has_op(claims, edit.op)) return "trait edit_ops";
  if (!has_mode(claims, edit.mode)) return "trait edit_modes";
  if (edit.power != 2 && claims.declares("round_spheres_only")) return "trait round_spheres_only";
  if (claims.declares("wrapping_edges") && model::reaches_outside(edit, form)) return "trait wrapping_edges";
  const bool is_bottom_defined =
      form.has_header ? !declares_bottom(claims, "open") : claims.trait("bottom_layer") != nullptr;
  if (is_bottom_defined || !model::removes_from_bottom(edit, form)) return std::nullopt;
  return form.has_header ? "trait bottom_layer" : "trait bottom_layer is not declared";
}

// The trait rules out whole checks, whose shrunk cases may well have a solid bottom.
Array if_bottom_is_open(const Case& failing, std::span<const Reply> /*replies*/) {
  const auto map = model_of(failing.calls.front().args);
  return map && model::has_open_bottom(*map) ? Array{Value(true)} : Array{};
}

}  // namespace

bool declares_bottom(const Claims& claims, std::string_view behavior) {
  const Value* declared = claims.trait("bottom_layer");
  return declared != nullptr && declared->string() == behavior;
}

generate::MapLimits map_limits(const Claims& claims) {
  generate::MapLimits limits{.with_header = claims.has_profile("voxlap"),
                             .headerless = claims.has_profile("aos"),
                             .power_of_two_sides = claims.declares("power_of_two_sides"),
                             .wraps = claims.declares("wrapping_edges"),
                             .solid_bottom = claims.declares("solid_bottom_only")};
  if (const Value* size = claims.trait("map_size")) {
    for (const char* key : {"height", "width"}) {
      if (const Value* side = size->find(key)) limits.side = side->integer<int>();
    }
    if (const Value* depth = size->find("depth")) limits.depth = depth->integer<int>();
  }
  if (const Value* depth = claims.trait("greatest_depth")) limits.greatest_depth = depth->integer<int>();
  return limits;
}

generate::EditLimits edit_limits(const Claims& claims) {
  generate::EditLimits limits{
      .round_spheres_only = claims.declares("round_spheres_only"),
      .bottom = declares_bottom(claims, "open") ? model::Bottom::open : model::Bottom::fixed};
  const bool has_all = claims.has_profile("voxlap");
  std::erase_if(limits.ops,
                [&](auto op) { return !has_op(claims, op) || (!has_all && op != MapEdit::Op::setcube); });
  std::erase_if(limits.modes, [&](auto mode) {
    return !has_mode(claims, mode) || (!has_all && mode == MapEdit::Mode::insert);
  });
  return limits;
}

Exclusion excludes_map_call(const Value& args, const Claims& claims) {
  const Value* stated = args.find("map");
  // A damaged file has no form but the one stated. Its generator is trusted to have kept to the traits.
  std::optional<model::VoxelMap> map;
  if (stated == nullptr || claims.declares("solid_bottom_only")) {
    if (auto decoded = model_of(args)) map = *std::move(decoded);
  }
  if (stated == nullptr && !map) return std::nullopt;

  MapForm form = stated != nullptr ? form_from(*stated) : map->form();
  form.has_header = form.has_header || (form.depth == full_depth && stated != nullptr);
  // A depth that was only guessed says nothing about what a library can hold.
  if (stated == nullptr && !form.has_header && !model::has_open_bottom(*map)) {
    const generate::MapLimits limits = map_limits(claims);
    const int held = limits.depth.value_or(std::min(limits.greatest_depth, form.depth));
    if (model::VoxelMap::decode(file_in(args), form.side, held)) form.depth = held;
  }
  if (Exclusion why = excludes_form(form, claims)) return why;
  if (claims.declares("solid_bottom_only") && map && model::has_open_bottom(*map))
    return "trait solid_bottom_only";
  try {
    for (const MapEdit& edit : edits_in(args)) {
      if (Exclusion why = excludes_edit(edit, form, claims)) return why;
    }
  } catch (const ShapeError& error) {
    return std::string("an edit is not well-formed: ") + error.what();
  }
  return std::nullopt;
}

// A run list cannot say that cell 255 is air.
Exclusion excludes_run_removal(const Value& args, const Claims& claims) {
  const bool is_defined = !declares_bottom(claims, "open") && !declares_bottom(claims, "refuses");
  if (is_defined || args["to"].integer() < full_depth) return std::nullopt;
  return "trait bottom_layer";
}

Exclusion departs_from_original(const Claims& claims) {
  for (const char* trait : {"wrapping_edges", "shade_byte_lost"}) {
    if (claims.declares(trait)) return std::string("trait ") + trait;
  }
  return std::nullopt;
}

std::vector<Trait> traits() {
  const Value side = shape::integer(1, limits::map_side);
  const Value depth = shape::integer(1, full_depth);
  const auto guessing = [](Array values) {
    return [values = std::move(values)](const Case&, auto) { return values; };
  };
  // Nearly any failing map is excluded by some size, so naming one would explain nothing.
  const auto if_refused = [](Array values) {
    return [values = std::move(values)](const Case&, std::span<const Reply> replies) {
      const auto is_answered = [](const Reply& reply) { return reply.kind == Reply::Kind::ok; };
      return std::ranges::all_of(replies, is_answered) ? Array{} : values;
    };
  };
  return {
      {"map_size", shape::object({{"width?", side}, {"height?", side}, {"depth?", depth}}),
       "The library holds maps of just this size. Leave out what may vary.", "maps of any other size",
       if_refused({object({{"width", 512}, {"height", 512}, {"depth", 64}})})},
      {"greatest_depth", depth, "The library holds no deeper map. Below 256, that rules out Voxlap's.",
       "deeper maps", if_refused({255, 240, 64})},
      {"power_of_two_sides", shape::boolean(), "The library holds only maps whose side is a power of two.",
       "maps with any other side", if_refused({true})},
      {"wrapping_edges", shape::boolean(),
       "Each edge of the map touches the opposite one, so a voxel can be exposed across it.",
       "that all beside the map is solid; edits and rays that cross an edge"},
      {"shade_byte_lost", shape::boolean(), "The library does not keep a color's fourth byte.",
       "the fourth byte of any color"},
      {"bottom_layer", shape::one_of_values({"fixed", "open", "refuses"}),
       "What a removal does in a map's lowest layer: nothing (`fixed`), take the voxel (`open`), or nothing "
       "but "
       "perhaps give an error (`refuses`). Undeclared, Voxlap maps are `fixed` and headerless ones get no "
       "such edit.",
       "any other behavior in the bottom layer", guessing({"fixed", "open", "refuses"})},
      {"solid_bottom_only", shape::boolean(), "The library holds no map with air in its lowest layer.",
       "maps with an open bottom", if_bottom_is_open},
      {"edit_ops", shape::array(shape::one_of_values({"setcube", "setrect", "setspans", "setsphere"})),
       "The edits that the library has. An empty list means that it only reads and saves.", "other edits",
       if_refused({array({"setcube"}), Array{}})},
      {"edit_modes", shape::array(shape::one_of_values({"remove", "paint", "insert"})),
       "The modes that its edits have.", "edits in other modes", if_refused({array({"remove", "paint"})})},
      {"round_spheres_only", shape::boolean(), "The library's spheres have the power 2.",
       "spheres with the powers 1 and 3"},
  };
}

}  // namespace plumbline::vxl
