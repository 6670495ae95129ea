// What a GFF or waypoint library may declare, and which calls it is then spared.
#include "props/checks/gff/domain.h"
#include "props/json/gff.h"
#include "props/json/shape.h"
#include "props/model/gff/text.h"
#include "props/model/gff/walk.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::gff::checks {
namespace {

using generate::GffPalette;
using model::GffOddity;

// The limit that the tree's contents pass, if any.
Exclusion limit_passed(const Tree& tree, const GffPalette& limits) {
  const char* why = nullptr;
  if (limits.file_types && std::ranges::count(*limits.file_types, tree.type) == 0) why = "trait file_types";
  model::for_each_struct(tree.root, [&](const Struct& node) {
    for (const Field& field : node.fields) {
      if (field.type() != Type::StrRef && !limits.types.has(field.type()))
        why = "profile kotor is not declared";
    }
  });
  model::for_each_text(tree.root, [&](const std::string& text) {
    if (!model::is_valid_text(text, limits.code_page)) why = "trait text_code_page";
    if (!limits.allows_zero_in_text && text.find('\0') != std::string::npos) why = "trait no_zero_in_text";
  });
  model::for_each_value<LocString>(tree.root, [&](const LocString& text) {
    for (const Substring& one : text.strings) {
      if (limits.substring_ids && std::ranges::count(*limits.substring_ids, one.id) == 0)
        why = "trait substring_ids";
    }
  });
  return why != nullptr ? Exclusion(why) : std::nullopt;
}

std::string resref_limit(const Claims& claims) {
  return claims.trait("longest_resref") != nullptr ? "trait longest_resref" : "profile nwn is not declared";
}

bool was_refused(std::span<const Reply> replies) { return replies[0].kind == Reply::Kind::error; }

Array no_guess(const Case& /*failing*/, std::span<const Reply> /*replies*/) { return {}; }

Array guess_file_types(const Case& /*failing*/, std::span<const Reply> replies) {
  if (!was_refused(replies)) return {};
  return {array_of(model::common_file_types, [](std::string_view type) { return type; })};
}

// A library that gives back other text than it was given has a bug, unless no such text exists for it.
Array guess_code_page(const Case& /*failing*/, std::span<const Reply> replies) {
  return was_refused(replies) ? Array{"windows-1252", "utf-8", "ascii"} : Array{"windows-1252"};
}

// Only the members that a static placement lacks, and only if the answer, or else the input, has none of
// them.
Array guess_waypoint_fields(const Case& failing, std::span<const Reply> replies) {
  const Call& call = failing.calls[0];
  const std::optional<Tree> git = tree_in(call.args);
  if (!call.op.starts_with("waypoint.") || replies[0].kind != Reply::Kind::ok || !git) return {};
  const std::array sides{waypoints_answered(call.op, replies[0].value), model::waypoints_in(*git)};
  const auto both_have = [&](auto member) {
    return std::ranges::all_of(sides, [&](const auto& side) {
      return std::ranges::any_of(side, [&](const Waypoint& one) { return (one.*member).has_value(); });
    });
  };
  Array modeled{"tag", "localized_name", "position", "orientation", "map_note"};
  if (both_have(&Waypoint::z_orientation)) modeled.emplace_back("z_orientation");
  if (both_have(&Waypoint::object_id)) modeled.emplace_back("object_id");
  if (both_have(&Waypoint::commandable)) modeled.emplace_back("commandable");
  return {Value(modeled)};
}

}  // namespace

Exclusion excludes_oddity(GffOddity oddity, const Claims& claims) {
  const auto declared = [&](const std::string& trait, const Value& value) -> Exclusion {
    return claims.trait(trait) != nullptr && *claims.trait(trait) == value ? Exclusion("trait " + trait)
                                                                           : std::nullopt;
  };
  switch (oddity) {
    case GffOddity::duplicate_labels: return declared("no_duplicate_labels", true);
    case GffOddity::non_finite_floats: return declared("finite_floats_only", true);
    case GffOddity::non_ascii_text: return declared("text_code_page", "ascii");
    case GffOddity::long_resrefs:
      if (claims.trait("longest_resref") == nullptr && !claims.has_profile("nwn"))
        return resref_limit(claims);
      return declared("longest_resref", model::longest_ordinary_resref);
    default: return std::nullopt;
  }
}

GffPalette palette_for(const Claims& claims, GffPalette wanted) {
  if (!claims.has_profile("kotor")) wanted.types = wanted.types & generate::nwn_types;
  if (!claims.has_profile("nwn")) wanted.longest_resref = model::longest_ordinary_resref;
  wanted.oddities =
      wanted.oddities.filtered([&](GffOddity oddity) { return !excludes_oddity(oddity, claims); });
  wanted.allows_zero_in_text = !claims.declares("no_zero_in_text");
  if (const Value* longest = claims.trait("longest_resref"))
    wanted.longest_resref = longest->integer<std::size_t>();
  if (const Value* code_page = claims.trait("text_code_page")) wanted.code_page = code_page->string();
  if (const Value* types = claims.trait("file_types")) {
    wanted.file_types.emplace();
    for (const Value& type : types->array())
      wanted.file_types->push_back((type.string() + "    ").substr(0, 4));
  }
  if (const Value* ids = claims.trait("substring_ids")) {
    wanted.substring_ids.emplace();
    for (const Value& id : ids->array()) wanted.substring_ids->push_back(id.integer<std::uint32_t>());
  }
  return wanted;
}

// No trait spares a subject damaged input, which it need only refuse. A resref too long for any game is
// damage.
Exclusion excludes(const Value& args, const Claims& claims) {
  if (claims.traits.object().empty() && claims.profiles.empty()) return std::nullopt;
  const std::optional<Tree> tree = tree_in(args);
  if (!tree) return std::nullopt;
  const GffPalette limits = palette_for(claims, {});
  Exclusion why = limit_passed(*tree, limits);
  model::for_each_value<ResRef>(tree->root, [&](const ResRef& resref) {
    const std::size_t size = resref.name.size();
    if (size > limits.longest_resref && size <= model::longest_well_formed_resref) why = resref_limit(claims);
  });
  for (const GffOddity oddity : {GffOddity::duplicate_labels, GffOddity::non_finite_floats}) {
    Exclusion trait = excludes_oddity(oddity, claims);
    if (trait && model::oddities_of(*tree).has(oddity)) return trait;
  }
  return why;
}

// Many languages cannot hold a float without changing the bits of a NaN.
Overlooked overlooked_for(const Claims& claims) {
  return {.field_order = claims.declares("field_order_lost"),
          .substring_order = claims.declares("substring_order_lost"),
          .resref_case = claims.declares("resref_case_lost"),
          .nan_bits = true};
}

std::vector<Trait> traits() {
  const Value members = array_of(waypoint_members, [](std::string_view name) { return name; });
  return {
      {"text_code_page",
       shape::one_of_values({"ascii", "windows-1250", "windows-1251", "windows-1252", "utf-8"}),
       "The library decodes strings in this code page. The adapter encodes them back to bytes.",
       "text that is not valid in the declared code page", guess_code_page},
      {"no_zero_in_text", shape::boolean(), "The library's strings end at a zero byte.",
       "text with a zero byte"},
      {"no_duplicate_labels", shape::boolean(), "The library holds one field for each label of a struct.",
       "structs in which a label repeats, as it does in saved games"},
      {"finite_floats_only", shape::boolean(), "The library has no infinities and no NaN.",
       "infinities and NaN"},
      {"file_types", shape::array(shape::string()),
       "The file types that the library knows, such as \"GIT \".", "files of any other type",
       guess_file_types},
      {"longest_resref", shape::integer(16, 32),
       "The longest resref that the library holds. Left out, it is 32 with the profile nwn and 16 without.",
       "longer resrefs, except that they do no harm",
       [](const Case&, std::span<const Reply>) { return Array{16}; }},
      {"substring_ids", shape::array(shape::integer(0, UINT32_MAX)),
       "The ids, twice the language plus the gender, that the library's localized strings can hold.",
       "substrings with any other id",
       [](const Case&, std::span<const Reply>) { return Array{array({0, 1, 2, 3, 4, 5, 6, 7, 8, 9})}; }},
      {"field_order_lost", shape::boolean(), "The library does not keep the order of a struct's fields.",
       "the order of fields"},
      {"substring_order_lost", shape::boolean(), "The library does not keep the order of substrings.",
       "the order of substrings"},
      {"resref_case_lost", shape::boolean(), "The library changes the case of resrefs.",
       "the case of resrefs"},
      {"heading_tolerance", shape::real(),
       "The library holds a waypoint's heading as an angle. Headings are scaled to length 1, and each "
       "component may "
       "be off by this much.",
       "the length and the last bits of a heading",
       [](const Case&, auto) { return Array{1e-6, 1e-5, 1e-4}; }},
      {"waypoint_fields", shape::array(object({{"enum", members}})),
       "The members of a waypoint that the library models. The others may be null or left out.",
       "the other members of a waypoint", guess_waypoint_fields},
      {"keeps_other_fields", shape::any_of({shape::boolean(), shape::array(shape::string())}),
       "A promise that waypoint.rewrite keeps the other fields of each waypoint: all, or those with these "
       "labels.",
       "that waypoint.rewrite keeps anything but the waypoints and their promised fields", no_guess},
  };
}

}  // namespace plumbline::gff::checks
