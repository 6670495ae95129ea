// Waypoints in well-formed files. A narrow check either compares one member, or twists its files in one way.
#include <fmt/core.h>

#include <utility>

#include "props/checks/gff/domain.h"
#include "props/generate/gff/trees.h"
#include "props/generate/gff/waypoints.h"
#include "props/model/gff/walk.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::gff::checks {
namespace {

using generate::WaypointForm;
using model::GffOddity;
using enum generate::WaypointTwist;

struct Aspect {
  std::string_view name;
  std::string_view statement;
  generate::WaypointTwists twists;
  std::vector<std::string_view> members;  // Those compared; empty for all.
  WaypointForm form = WaypointForm::either;
  model::GffOddities oddities;
  bool is_mix = false;    // Each case has a random part of the twists and oddities, and any layout.
  bool is_stored = true;  // It is about how a file holds waypoints, and so means nothing to waypoint.write.
  Level level = Level::correct;
};

constexpr model::GffOddities odd_text{GffOddity::non_ascii_text, GffOddity::empty_substrings,
                                      GffOddity::substring_order, GffOddity::substring_ids};

std::vector<Aspect> aspects() {
  const auto of_members = [](std::string_view name, std::string_view statement,
                             std::vector<std::string_view> members) {
    return Aspect{.name = name, .statement = statement, .members = std::move(members), .is_stored = false};
  };
  return {
      {.name = "static-form",
       .statement = "A waypoint as the toolsets place it comes out whole.",
       .form = WaypointForm::static_form,
       .is_stored = false},
      {.name = "saved-form",
       .statement = "A waypoint as the game saves it comes out whole.",
       .form = WaypointForm::saved_form,
       .is_stored = false},
      of_members("tag-and-name", "A waypoint's tag and name come out right.", {"tag", "localized_name"}),
      of_members("position", "A waypoint's position comes out right.", {"position"}),
      of_members("heading", "A waypoint's heading comes out right.", {"orientation"}),
      of_members("runtime-fields",
                 "The fields that only saved games have come out right, whether present or absent.",
                 {"z_orientation", "object_id", "commandable"}),
      {.name = "scaled-heading",
       .statement = "A heading of any length comes out right.",
       .twists = {scaled_heading},
       .members = {"orientation", "z_orientation"},
       .is_stored = false},
      {.name = "odd-text",
       .statement =
           "Names may have text beyond ASCII, and substrings that are empty or in any language and order.",
       .members = {"tag", "localized_name"},
       .oddities = odd_text,
       .is_stored = false},
      {"missing-fields", "A field that is missing has its default.", {missing_fields}},
      {"mistyped-fields",
       "A field of the wrong type counts as missing, and is never converted.",
       {mistyped_fields}},
      {"duplicate-labels", "Of two fields with one label, the first counts.", {duplicate_labels}},
      {"label-case", "A label in other case is another label.", {label_case}},
      {"nested-labels", "The fields of a waypoint's children are not the waypoint's.", {nested_labels}},
      {"field-order", "Fields may come in any order, and among unknown ones.", {field_order}},
      {"other-struct-ids", "Only the elements with struct id 5 are waypoints.", {other_struct_ids}, {"tag"}},
      {"no-waypoint-list", "A root with no list called WaypointList has no waypoints.", {odd_list}, {"tag"}},
      {.name = "any-mix",
       .statement = "Waypoints come out right from well-formed files of every kind.",
       .twists = generate::well_formed_twists,
       .oddities = odd_text,
       .is_mix = true},
  };
}

Case generated(const std::string& op, const Aspect& aspect, Tape& tape, const Claims& claims) {
  generate::GffPalette palette = palette_for(claims, {.oddities = aspect.oddities});
  generate::WaypointTwists twists = aspect.twists;
  if (claims.declares("no_duplicate_labels")) twists.set(duplicate_labels, false);
  model::GffLayout layout;
  if (aspect.is_mix) {
    palette = generate::thinned(tape, palette);
    twists = twists.filtered([&](generate::WaypointTwist) { return tape.chance(35); });
    layout = generate::gff_layout(tape, generate::all_gff_liberties);
  }
  const bool saved_game = op == "waypoint.load" && tape.chance(50);
  return {{call_on(op, generate::git(tape, palette, aspect.form, twists), layout, saved_game)}};
}

// The one aspect that a user's file goes to.
std::string_view aspect_of(const Tree& git) {
  const std::span<const Struct> elements = model::waypoint_elements(git);
  if (git.type != "GIT " || elements.empty() || model::oddities_of(git).has(GffOddity::non_finite_floats))
    return "";
  if (std::ranges::any_of(elements, [](const Struct& one) { return one.id != 5; })) return "other-struct-ids";
  return model::waypoint_in(elements[0]).object_id ? "saved-form" : "static-form";
}

Check check_of(const std::string& op, const Aspect& aspect) {
  const bool is_form = aspect.form != WaypointForm::either;
  Check check{
      .id = fmt::format("{}/{}{}", op, is_form && op == "waypoint.rewrite" ? "round-trip-" : "", aspect.name),
      .level = aspect.level,
      .statement = std::string(aspect.statement),
      .generate = [=](Tape& tape, const Claims& claims) { return generated(op, aspect, tape, claims); },
      .judge =
          [=](const Case& test_case, const Answers& answers, const Claims& claims) {
            return judge_waypoints(test_case.calls[0], answers[0], claims, aspect.level, aspect.members);
          },
      .reduce = reduce,
      .default_cases = cases(aspect.members.empty() ? 120 : 50)};
  check.excludes = [=](const Claims& claims) -> Exclusion {
    const Value* modeled = claims.trait("waypoint_fields");
    const auto is_modeled = [&](std::string_view member) {
      return std::ranges::count(modeled->array(), Value(member)) > 0;
    };
    if (modeled != nullptr && !aspect.members.empty() && std::ranges::none_of(aspect.members, is_modeled)) {
      return "trait waypoint_fields";
    }
    return aspect.name == "duplicate-labels" ? excludes_oddity(GffOddity::duplicate_labels, claims)
                                             : std::nullopt;
  };
  if (!is_form && aspect.name != "other-struct-ids") return check;
  check.from_file = [=](const Value& contents, const Claims&) -> std::vector<Case> {
    const std::optional<Tree> git = well_formed_tree(contents);
    if (!git || aspect_of(*git) != aspect.name) return {};
    return {{{takes_bytes(op) ? call_on_file(op, contents, aspect.form == WaypointForm::saved_form)
                              : call_on(op, *git)}}};
  };
  return check;
}

// Every combination of the three fields, each absent or with each kind of value.
Check truth_table(const std::string& op, bool with_wrong_types) {
  using Options = std::vector<std::optional<gff::Value>>;
  Options flags{std::nullopt, std::uint8_t{0}, std::uint8_t{1}, std::uint8_t{2}, std::uint8_t{255}};
  Options notes{std::nullopt, LocString{}, LocString{0, {}}, LocString{no_strref, {{0, "a"}}}};
  if (with_wrong_types) flags.emplace_back(std::uint32_t{1}), notes.emplace_back(std::string("a"));
  const auto row = [=](std::size_t index) {
    Struct element = model::element_for({.x_orientation = Float::of(1)});
    element.fields.pop_back();
    const auto add = [&](const Label& label, const Options& options) {
      const auto& value = options[std::exchange(index, index / options.size()) % options.size()];
      if (value) element.fields.push_back({label, *value});
    };
    add("HasMapNote", flags), add("MapNote", notes), add("MapNoteEnabled", flags);
    return Case{{call_on(op, model::git_holding({element}))}};
  };
  Check check = check_of(
      op, {.name = with_wrong_types ? "map-note-wrong-types" : "map-note-truth-table",
           .statement = with_wrong_types
                            ? "A note field of the wrong type counts as missing."
                            : "There is a note exactly when HasMapNote is not 0 and MapNote is there.",
           .members = {"map_note"}});
  if (with_wrong_types) check.generate = nullptr;
  const std::size_t rows = flags.size() * notes.size() * flags.size();
  check.listing = {.over = fmt::format("all {} combinations of HasMapNote, MapNote and MapNoteEnabled", rows),
                   .size = [=] { return rows; },
                   .at = row};
  check.default_cases = cases(rows);
  return check;
}

Verdict judge_written_git(const Case& test_case, const Answers& answers, const Claims& claims) {
  Verdict verdict = judge_no_new_warning(test_case, answers, claims);
  if (verdict.outcome != Verdict::Outcome::passed) return verdict;
  return expect_tree({"GIT "}, {tree_answered(test_case.calls[0].op, answers[0]).type});
}

// The file with only its waypoints, and of their fields those that `keeps` chooses.
Tree projected(const Tree& git, const std::function<bool(std::size_t waypoint, const Field&)>& keeps) {
  List kept;
  for (Struct element : model::waypoint_elements(git)) {
    if (element.id != 5) continue;
    std::erase_if(element.fields, [&](const Field& field) { return !keeps(kept.size(), field); });
    kept.push_back(std::move(element));
  }
  return model::git_holding(std::move(kept));
}

Verdict judge_kept_fields(const Case& test_case, const Answers& answers, const Claims& claims) {
  const Value* promise = claims.trait("keeps_other_fields");
  const std::optional<Tree> input = tree_in(test_case.calls[0].args);
  if (!input || promise == nullptr) return excluded("nothing is promised");
  const Tree before = projected(*input, [&](std::size_t, const Field& field) {
    return !model::is_waypoint_label(field.label) &&
           (promise->is(Value::Kind::boolean) ||
            std::ranges::count(promise->array(), Value(field.label.text())) > 0);
  });
  const std::span<const Struct> promised = model::waypoint_elements(before);
  const Tree after =
      projected(tree_answered("waypoint.rewrite", answers[0]), [&](std::size_t i, const Field& field) {
        return i < promised.size() && model::first_value(promised[i], field.label.text()) != nullptr;
      });
  Overlooked overlooked = overlooked_for(claims);
  overlooked.field_order = true;
  return expect_tree(normal_form(before, overlooked), normal_form(after, overlooked),
                     "a promised field is not kept");
}

Verdict judge_saved_order(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  if (!tree_in(test_case.calls[0].args)) return excluded("the input is damaged");
  const Tree written =
      projected(tree_answered(test_case.calls[0].op, answers[0]),
                [](std::size_t, const Field& field) { return model::is_waypoint_label(field.label); });
  return expect_tree(model::git_for(model::waypoints_in(written)), written, "the game saves it otherwise");
}

// A check of the file that is written, beyond the waypoints in it.
Check about_the_file(const std::string& op, const Aspect& aspect, decltype(Check::judge) judge) {
  return {.id = fmt::format("{}/{}", op, aspect.name),
          .level = aspect.level,
          .statement = std::string(aspect.statement),
          .generate = [=](Tape& tape, const Claims& claims) { return generated(op, aspect, tape, claims); },
          .judge = std::move(judge),
          .reduce = aspect.level == Level::exact ? nullptr : reduce,
          .default_cases = cases(100)};
}

Check kept_fields() {
  Check check = about_the_file(
      "waypoint.rewrite",
      {"keeps-other-fields", "The fields that a library promises to keep survive a rewrite.", {field_order}},
      judge_kept_fields);
  check.excludes = [](const Claims& claims) -> Exclusion {
    const Value* promise = claims.trait("keeps_other_fields");
    return promise == nullptr || *promise == false ? Exclusion("keeps_other_fields is not declared")
                                                   : std::nullopt;
  };
  return check;
}

}  // namespace

std::vector<Check> waypoint_checks() {
  std::vector<Check> all;
  for (const std::string op : {"waypoint.read", "waypoint.write", "waypoint.rewrite", "waypoint.load"}) {
    for (const Aspect& aspect : aspects()) {
      if (takes_bytes(op) || !aspect.is_stored) all.push_back(check_of(op, aspect));
    }
    all.push_back(truth_table(op, false));
    if (takes_bytes(op)) all.push_back(truth_table(op, true));
    if (!op.ends_with("write")) {
      all.push_back(
          check_of(op, {.name = "junk-hides-label",
                        .statement = "A field whose label has junk after its terminator is not found.",
                        .twists = {label_junk},
                        .level = Level::exact}));
      continue;
    }
    all.push_back(about_the_file(op, {"no-new-warning", "The file written is a GIT that breaks no rule."},
                                 judge_written_git));
    all.push_back(
        about_the_file(op,
                       {.name = "saved-game-order",
                        .statement = "A saved waypoint has the fields that the game writes, in its order.",
                        .form = WaypointForm::saved_form,
                        .level = Level::exact},
                       judge_saved_order));
  }
  all.push_back(kept_fields());
  all.push_back(
      check_of("waypoint.load", {.name = "vanishing-heading",
                                 .statement = "A heading shorter than 0.0001 is loaded as (1, 0, 0).",
                                 .twists = {vanishing_heading},
                                 .members = {"orientation", "z_orientation"},
                                 .level = Level::exact}));
  return all;
}

}  // namespace plumbline::gff::checks
