// Damaged input. A crash or a hang fails any of these; the judges say what more each kind of damage demands.
#include <fmt/core.h>

#include "props/checks/gff/domain.h"
#include "props/checks/gff/print.h"
#include "props/generate/gff/damage.h"
#include "props/generate/gff/trees.h"
#include "props/generate/gff/waypoints.h"
#include "props/json/gff.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::gff::checks {
namespace {

using generate::GffDamage;
using Demand = GffDamage::Demand;

// A reader of waypoints need not walk the whole tree, and so may never meet a cycle.
Demand demand_on(std::string_view op, const GffDamage& damage) {
  return op.starts_with("waypoint.") && damage.name == "cycle" ? Demand::refuse_or_omit : damage.demand;
}

// The values are tame and the form plain, so that a library's other mistakes do not pass for invention.
Tree whole_tree(std::string_view op, Tape& tape, const Claims& claims) {
  using T = Type;
  const generate::GffPalette palette =
      palette_for(claims, {.types = {T::Byte, T::Int, T::Double, T::CExoString, T::ResRef, T::CExoLocString,
                                     T::Void, T::Struct, T::List, T::Vector},
                           .is_tame = true});
  if (op.starts_with("gff.")) return generate::gff_tree(tape, palette);
  std::vector<Waypoint> waypoints;
  tape.repeat({1, 2, 3}, [&] { waypoints.push_back(generate::waypoint(tape, palette, false)); });
  return model::git_for(waypoints);
}

// Whether each member is the whole waypoint's, or what it would be were its field absent.
bool invents_nothing(const Waypoint& actual, const Waypoint& whole, const Waypoint& blank,
                     bool checks_heading) {
  const auto kept = [&](auto member) {
    return member(actual) == member(whole) || member(actual) == member(blank);
  };
  const bool has_heading = kept([](const Waypoint& one) { return one.x_orientation; }) &&
                           kept([](const Waypoint& one) { return one.y_orientation; });
  const bool has_note =
      !actual.map_note || (whole.map_note && is_part_of(actual.map_note->text, whole.map_note->text) &&
                           (whole.map_note->enabled || !actual.map_note->enabled));
  return whole.tag.starts_with(actual.tag) && is_part_of(actual.localized_name, whole.localized_name) &&
         has_note && kept([](const Waypoint& one) { return one.position.x; }) &&
         kept([](const Waypoint& one) { return one.position.y; }) && (has_heading || !checks_heading);
}

Verdict judge_omission(const Call& call, const Value& answer, const Tree& whole, const Claims& claims) {
  const std::string message = "the answer holds something that the undamaged file did not";
  if (call.op.starts_with("gff.")) {
    const Tree actual = normal_form(tree_answered(call.op, answer), overlooked_for(claims));
    const Tree expected = normal_form(whole, overlooked_for(claims));
    if (is_part_of(actual.root, expected.root)) return pass();
    const std::vector<Difference> found = differences(expected, actual);
    const auto added =
        std::ranges::find_if(found, [](const Difference& one) { return one.second != "nothing"; });
    const Difference& shown = added != found.end() ? *added : found.front();
    return wrong_answer(message, shown.first + ", or less", shown.second, shown.path);
  }
  // The rest of a waypoint is filled in, or replaced, when it is loaded.
  const bool is_load = call.op == "waypoint.load";
  const bool checks_heading = !is_load && claims.trait("heading_tolerance") == nullptr;
  const std::vector<Waypoint> actual = waypoints_answered(call.op, answer);
  const std::vector<Waypoint> expected = model::waypoints_in(whole);
  const auto fits = [&](const Waypoint& part, const Waypoint& stored) {
    const bool has_rest =
        is_load || part.position.z == stored.position.z || modeled_part(part, claims).position.z == Float();
    return has_rest &&
           invents_nothing(modeled_part(part, claims), is_load ? model::as_loaded(stored, false) : stored, {},
                           checks_heading);
  };
  return is_subsequence(actual, expected, fits) ? pass()
                                                : wrong_answer(message, to_value(expected), to_value(actual));
}

// What is written from a file that could be read must itself be sound.
Verdict judge_harmless(const Case& test_case, const Answers& answers, const Claims& claims) {
  const Call& call = test_case.calls[0];
  if (answers.refused(0) || !call.op.ends_with("write") || (takes_bytes(call.op) && !tree_in(call.args)))
    return pass();
  return judge_no_new_warning(test_case, answers, claims);
}

Check check_of(const std::string& op, std::string_view name, std::string_view input, Demand demand,
               const std::vector<const GffDamage*>& damages) {
  const std::string_view outcome =
      demand == Demand::must_refuse      ? "is refused"
      : demand == Demand::refuse_or_omit ? "is refused, or read with nothing invented"
      : op.ends_with("write")            ? "causes no crash, no hang and no newly broken file"
                                         : "causes no crash and no hang";
  const auto generate = [=](Tape& tape, const Claims& claims) {
    const GffDamage& damage = *tape.pick(damages);
    generate::DamagedGff file = generate::damaged_gff(tape, whole_tree(op, tape, claims), damage);
    return Case{{call_on_file(op, std::move(file.damaged))},
                object({{"damage", damage.description}, {"undamaged", std::move(file.whole)}})};
  };
  const auto judge = [=](const Case& test_case, const Answers& answers, const Claims& claims) {
    if (demand == Demand::free || answers.refused(0)) return judge_harmless(test_case, answers, claims);
    if (demand == Demand::must_refuse)
      return wrong_answer("a damaged file was accepted", "an error", "an answer");
    const std::optional<Tree> whole = model::decode_gff(test_case.given["undamaged"].bytes()).tree;
    return whole ? judge_omission(test_case.calls[0], answers[0], *whole, claims)
                 : excluded("the case is damaged");
  };
  return {.id = fmt::format("{}/{}", op, name),
          .level = Level::robust,
          .statement = fmt::format("A file with {} {}.", input, outcome),
          .generate = generate,
          .judge = judge,
          .default_cases = cases(damages.size() == 1 ? 100 : 200)};
}

// The other readers stand on gff.read, so one check for each demand is narrow enough.
Check check_by_demand(const std::string& op, std::string_view name, std::string_view input, Demand demand) {
  std::vector<const GffDamage*> damages;
  for (const GffDamage& damage : generate::gff_damages()) {
    if (demand_on(op, damage) == demand) damages.push_back(&damage);
  }
  return check_of(op, name, input, demand, damages);
}

// A user's file that is a GFF, but not a well-formed one.
Check with_malformed_files(Check check, const std::string& op) {
  check.from_file = [op](const Value& contents, const Claims&) -> std::vector<Case> {
    const bool has_signature = text_of(slice(contents.bytes(), 4, 3).value_or(ByteView())) == "V3.";
    if (!has_signature || well_formed_tree(contents)) return {};
    return {{{call_on_file(op, contents)}}};
  };
  return check;
}

Case unwritable_tree(Tape& tape, const Claims& claims) {
  Tree tree = whole_tree("gff.write", tape, claims);
  const bool is_label = tape.chance(50);
  const std::string name(tape.edgy_integer<std::size_t>(is_label ? 17 : 256, 600), 'a');
  tree.root.fields.push_back({"Added", ResRef{is_label ? "" : name}});
  const Value json = to_value(tree);
  Array fields = json["root"]["fields"].array();
  if (is_label) fields.back() = fields.back().with("label", name);
  return {{{"gff.write", object({{"tree", json.with("root", json["root"].with("fields", fields))}})}}};
}

Case non_finite_waypoint(Tape& tape, const Claims& claims) {
  const generate::GffPalette palette =
      palette_for(claims, {.oddities = {model::GffOddity::non_finite_floats}});
  Waypoint waypoint = generate::waypoint(tape, palette, tape.chance(50));
  if (tape.chance(50)) std::swap(waypoint.position.x, waypoint.x_orientation);
  return {{call_on("waypoint.write", model::git_for({&waypoint, 1}))}};
}

}  // namespace

std::vector<Check> damage_checks() {
  std::vector<Check> all;
  for (const GffDamage& damage : generate::gff_damages()) {
    const Check check = check_of("gff.read", damage.name, damage.description, damage.demand, {&damage});
    all.push_back(damage.name == "scrambled" ? with_malformed_files(check, "gff.read") : check);
  }
  for (const std::string op : {"gff.rewrite", "waypoint.read", "waypoint.rewrite", "waypoint.load"}) {
    all.push_back(
        check_by_demand(op, "refuses-broken-files", "tables that cannot be whole", Demand::must_refuse));
    all.push_back(
        check_by_demand(op, "invents-nothing", "a bad index, count, length or type", Demand::refuse_or_omit));
    all.push_back(
        with_malformed_files(check_by_demand(op, "survives-damage", "any other damage", Demand::free), op));
  }
  all.push_back(
      {.id = "gff.write/unwritable-names",
       .level = Level::robust,
       .statement = "A label or resref too long for the format is refused, or at least breaks no file.",
       .generate = unwritable_tree,
       .judge = judge_harmless,
       .default_cases = cases(100)});
  all.push_back(
      {.id = "waypoint.write/non-finite-floats",
       .level = Level::robust,
       .statement = "A waypoint with an infinity or a NaN is refused, or at least breaks no file.",
       .generate = non_finite_waypoint,
       .judge = judge_harmless,
       .excludes =
           [](const Claims& claims) { return excludes_oddity(model::GffOddity::non_finite_floats, claims); },
       .default_cases = cases(100)});
  return all;
}

}  // namespace plumbline::gff::checks
