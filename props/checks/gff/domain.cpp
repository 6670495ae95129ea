#include "props/checks/gff/domain.h"

#include <fmt/core.h>

#include "props/json/gff.h"
#include "props/model/gff/waypoints.h"

namespace plumbline {

namespace {

struct UnreadableFile : ShapeError {
  using ShapeError::ShapeError;
};

// Any judge may find that what the subject wrote is no GFF file. The verdict then holds it, for the picture.
Check reporting_unreadable_files(Check check) {
  check.judge = [judge = check.judge](const Case& test_case, const Answers& answers, const Claims& claims) {
    try {
      return judge(test_case, answers, claims);
    } catch (const UnreadableFile& error) {
      return wrong_answer(error.what(), "a file that breaks no rule", answers[0]);
    }
  };
  return check;
}

}  // namespace

Domain gff_domain() {
  using namespace gff::checks;
  Domain domain{
      .name = "gff",
      .operations = operations(),
      .traits = traits(),
      .profiles = {{"kotor", "GFF files with field types 0 to 17, and resrefs of up to 16 bytes."},
                   {"nwn", "GFF files with field types 0 to 15, and resrefs of up to 32 bytes."}},
      .quirks = {
          {"stray-bits-ignored", "The bytes of an inline word that its value does not use mean nothing."},
          {"junk-hides-label", "A field whose label has bytes after its terminator is never found."},
          {"vanishing-heading",
           "A waypoint whose heading is shorter than 0.0001 is loaded facing along x."}}};
  for (const auto& group : {tree_checks(), waypoint_checks(), damage_checks()}) {
    std::ranges::transform(group, std::back_inserter(domain.checks), reporting_unreadable_files);
  }
  return domain;
}

namespace gff::checks {
namespace {

Tree written_tree(const Value& answer) {
  model::DecodedGff decoded = model::decode_gff(answer.bytes());
  if (decoded.tree) return std::move(*decoded.tree);
  throw UnreadableFile(
      fmt::format("the file written cannot be read ({}: {})", decoded.error->rule, decoded.error->message));
}

}  // namespace

bool takes_bytes(std::string_view op) { return !op.ends_with(".write"); }

Call call_on_file(const std::string& op, const Value& bytes, bool saved_game) {
  const Value args = object({{"bytes", bytes}});
  return {op, op == "waypoint.load" ? args.with("saved_game", saved_game) : args};
}

Call call_on(const std::string& op, const Tree& tree, const model::GffLayout& layout, bool saved_game) {
  if (op == "gff.write") return {op, object({{"tree", to_value(tree)}})};
  if (op == "waypoint.write") return {op, object({{"waypoints", to_value(model::waypoints_in(tree))}})};
  return call_on_file(op, model::encode_gff(tree, layout), saved_game);
}

std::optional<Tree> tree_in(const Value& args) {
  try {
    if (const Value* tree = args.find("tree")) return tree_from(*tree);
    if (const Value* waypoints = args.find("waypoints")) return model::git_for(waypoints_from(*waypoints));
    return model::decode_gff(args["bytes"].bytes()).tree;
  } catch (const ShapeError&) {
    return std::nullopt;
  }
}

std::optional<Tree> well_formed_tree(const Value& contents) {
  model::DecodedGff decoded = model::decode_gff(contents.bytes());
  if (!decoded.tree || !decoded.warnings.empty() || !model::is_well_formed(*decoded.tree))
    return std::nullopt;
  return std::move(decoded.tree);
}

Tree tree_answered(std::string_view op, const Value& answer) {
  return op == "gff.read" ? tree_from(answer) : written_tree(answer);
}

std::vector<Waypoint> waypoints_answered(std::string_view op, const Value& answer) {
  return op.ends_with("write") ? model::waypoints_in(written_tree(answer)) : waypoints_from(answer);
}

Verdict expect_tree(const Tree& expected, const Tree& actual, std::string_view message) {
  const std::vector<Difference> found = differences(expected, actual, 1);
  if (found.empty()) return pass();
  return wrong_answer(std::string(message), found[0].first, found[0].second, found[0].path);
}

Verdict judge_no_new_warning(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  const Value* file = test_case.calls[0].args.find("bytes");
  const model::DecodedGff input = file != nullptr ? model::decode_gff(file->bytes()) : model::DecodedGff();
  if (input.error) return excluded("the input is damaged");
  const model::DecodedGff written = model::decode_gff(answers[0].bytes());
  const auto blame = [&](std::string_view what, const Problem& problem) {
    return wrong_answer(fmt::format("the file written {} ({}: {})", what, problem.rule, problem.message),
                        "a file that breaks no rule", answers[0]);
  };
  if (written.error) return blame("cannot be read", *written.error);
  for (const Problem& warning : written.warnings) {
    if (std::ranges::count(input.warnings, warning.rule, &Problem::rule) == 0)
      return blame("has a new warning", warning);
  }
  return pass();
}

}  // namespace gff::checks
}  // namespace plumbline
