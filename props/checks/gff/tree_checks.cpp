// Reading, writing and rewriting well-formed trees. Each aspect gets checks whose trees hold little else, so
// that a library that is wrong about one thing still passes the rest.
#include <fmt/core.h>

#include "props/checks/gff/domain.h"
#include "props/checks/gff/print.h"
#include "props/generate/gff/trees.h"
#include "props/json/gff.h"
#include "props/json/text.h"

namespace plumbline::gff::checks {
namespace {

using generate::GffLiberty;
using generate::GffPalette;
using model::GffOddity;
using T = Type;

struct Aspect {
  std::string_view name;
  std::string_view subject;  // Completes "... are read as they are stored".
  GffPalette palette;
  generate::GffLiberties liberties;
  std::size_t cases = 150;
  bool is_mix = false;  // Each case uses a random part of the palette.
  bool takes_files = false;
  Tree (*tree)(Tape&, const GffPalette&) = generate::gff_tree;
};

Aspect of_oddity(std::string_view name, std::string_view subject, GffOddity oddity,
                 generate::GffTypes types) {
  return {name, subject, {.types = types, .oddities = {oddity}, .is_tame = true}, {}, 120, false, true};
}

Aspect of_layout(std::string_view name, std::string_view subject, GffLiberty liberty, GffPalette palette) {
  return {name, subject, std::move(palette), {liberty}, 120};
}

const GffPalette skeleton{.types = {T::Byte, T::CExoString, T::ResRef, T::CExoLocString, T::Struct, T::List},
                          .is_tame = true};
const GffPalette small_integers{.types = {T::Byte, T::Char, T::Word, T::Short}};

std::vector<Aspect> aspects() {
  using enum GffOddity;
  const generate::GffTypes texts{T::CExoString, T::CExoLocString};
  return {
      {.name = "ordinary-trees",
       .subject = "Trees of what real files commonly hold",
       .cases = 600,
       .is_mix = true,
       .takes_files = true},
      {"integers",
       "Integers of up to 32 bits",
       {.types = {T::Byte, T::Char, T::Word, T::Short, T::Dword, T::Int}}},
      {"wide-numbers", "Integers and floats of 64 bits", {.types = {T::Dword64, T::Int64, T::Double}}},
      {"floats", "Finite floats, with -0 and the subnormal ones,", {.types = {T::Float}}},
      {"strings-and-blobs",
       "ASCII strings, resrefs and blobs",
       {.types = {T::CExoString, T::ResRef, T::Void}}},
      {"localized-strings", "Localized strings", {.types = {T::CExoLocString}}},
      {"orientations-and-vectors", "Orientations and vectors", {.types = {T::Orientation, T::Vector}}},
      {"structs-and-lists",
       "Structs, their ids, and lists, empty ones too,",
       {.types = {T::Byte, T::Struct, T::List}}},
      {.name = "large-tables",
       .subject = "Tables too large for 8 or 16 bits to index",
       .cases = 4,
       .tree = generate::large_gff_tree},
      of_oddity("file-types", "Files of any type", file_type, {T::Byte}),
      of_oddity("duplicate-labels", "Fields of one struct that share a label", duplicate_labels,
                {T::Byte, T::Dword, T::CExoString, T::Struct}),
      of_oddity("odd-labels", "Labels that have punctuation, are reserved words, or differ only in case",
                odd_labels, {T::Byte}),
      of_oddity("deep-nesting", "Structs nested up to 64 deep", deep_nesting, {T::Byte}),
      of_oddity("high-struct-ids", "Struct ids with the top bit set", high_struct_ids, {T::Struct, T::List}),
      of_oddity("non-finite-floats", "Infinities and NaN", non_finite_floats, {T::Float, T::Double}),
      of_oddity("control-bytes", "Strings with control bytes or unassigned ones", raw_text, texts),
      of_oddity("odd-resrefs", "Resrefs with capitals, spaces or punctuation", odd_resrefs, {T::ResRef}),
      of_oddity("long-resrefs", "Resrefs of over 16 bytes", long_resrefs, {T::ResRef}),
      of_oddity("substring-ids", "Substrings of every language", substring_ids, {T::CExoLocString}),
      of_oddity("non-ascii-text", "Strings with bytes beyond ASCII", non_ascii_text, texts),
      of_oddity("substring-order", "Substrings in any order", substring_order, {T::CExoLocString}),
      of_oddity("empty-substrings", "Empty substrings", empty_substrings, {T::CExoLocString}),
      of_layout("table-order", "Trees whose tables are in any order", GffLiberty::table_order, skeleton),
      of_layout("unused-bytes", "Trees with unused bytes among their indices and data",
                GffLiberty::unused_bytes, skeleton),
      of_layout("section-order", "Trees whose sections lie anywhere in the file", GffLiberty::section_order,
                skeleton),
      of_layout("shared-payloads", "Equal values that share their bytes", GffLiberty::shared_payloads,
                {.types = {T::CExoString, T::Void, T::CExoLocString}, .is_tame = true}),
      of_layout("either-extension", "Negative chars and shorts with no sign extension", GffLiberty::extension,
                small_integers),
      of_layout("empty-struct-word", "Empty structs with any word in their entry",
                GffLiberty::empty_struct_word, {.types = {T::Byte, T::Struct, T::List}, .is_tame = true}),
      {"any-mix",
       "Well-formed trees of every kind",
       {.oddities = model::all_gff_oddities},
       generate::all_gff_liberties,
       600,
       true},
  };
}

Case generated(const std::string& op, const Aspect& aspect, Tape& tape, const Claims& claims) {
  GffPalette palette = palette_for(claims, aspect.palette);
  if (palette.types.empty()) palette.types = aspect.palette.types;
  if (aspect.is_mix) palette = generate::thinned(tape, palette);
  const model::GffLayout layout = generate::gff_layout(tape, aspect.liberties);
  return {{call_on(op, aspect.tree(tape, palette), layout)}};
}

Case on_file(const std::string& op, const Value& contents, const Tree& tree) {
  return {{takes_bytes(op) ? call_on_file(op, contents) : call_on(op, tree)}};
}

Verdict judge_by(const Call& call, const Value& answer, const Overlooked& overlooked) {
  std::optional<Tree> expected = tree_in(call.args);
  if (!expected) return excluded("the input is damaged");
  // A value that its type cannot hold is a wrong answer like any other. No well-formed tree has a strref
  // field, so one can stand in for it during the comparison.
  Array misfits;
  const auto stand_in = [&](const Value& field) {
    misfits.push_back(field);
    return StrRef{static_cast<std::uint32_t>(misfits.size() - 1)};
  };
  Tree actual = call.op == "gff.read" ? tree_from(answer, stand_in) : tree_answered(call.op, answer);
  if (actual == *expected) return pass();
  Verdict verdict =
      expect_tree(normal_form(std::move(*expected), overlooked), normal_form(std::move(actual), overlooked));
  for (std::uint32_t i = 0; i < misfits.size(); ++i) {
    if (verdict.actual != Value(describe(StrRef{i}))) continue;
    const Value& type = misfits[i]["type"];
    verdict.actual = fmt::format("{} {}", type.is(Value::Kind::string) ? type.string() : brief_json(type),
                                 brief_json(misfits[i]["value"]));
    break;
  }
  return verdict;
}

Verdict judge_meaning(const Case& test_case, const Answers& answers, const Claims& claims) {
  return judge_by(test_case.calls[0], answers[0], overlooked_for(claims));
}

Verdict judge_every_bit(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  return judge_by(test_case.calls[0], answers[0], {});
}

Verdict judge_packed(const Case& test_case, const Answers& answers, const Claims& claims) {
  Verdict verdict = judge_every_bit(test_case, answers, claims);
  if (verdict.outcome != Verdict::Outcome::passed) return verdict;
  const Bytes expected = model::encode_gff(*tree_in(test_case.calls[0].args));
  if (answers[0] == Value(expected)) return pass();
  const auto offset = std::ranges::mismatch(expected, answers[0].bytes()).in1 - expected.begin();
  return wrong_answer("the file written is in another layout", expected, answers[0],
                      fmt::format("byte {}", offset));
}

Check check_of(const std::string& op, const Aspect& aspect) {
  const std::string_view predicate = op == "gff.read"    ? "are read as they are stored"
                                     : op == "gff.write" ? "are written so that they read back the same"
                                                         : "survive being read and written again";
  const bool is_round_trip = op == "gff.rewrite" && aspect.name == "ordinary-trees";
  Check check{
      .id = fmt::format("{}/{}", op, is_round_trip ? "round-trip" : aspect.name),
      .statement = fmt::format("{} {}.", aspect.subject, predicate),
      .generate = [=](Tape& tape, const Claims& claims) { return generated(op, aspect, tape, claims); },
      .judge = judge_meaning,
      .reduce = reduce,
      .default_cases = cases(aspect.cases)};
  const model::GffOddities own = aspect.palette.oddities;
  check.excludes = [=](const Claims& claims) -> Exclusion {
    if (palette_for(claims, aspect.palette).types.empty()) return "profile kotor is not declared";
    return own.empty() || aspect.is_mix ? std::nullopt : excludes_oddity(own.first(), claims);
  };
  if (!aspect.takes_files) return check;
  // A file goes to one check: that for its most suspect oddity.
  check.from_file = [=](const Value& contents, const Claims&) -> std::vector<Case> {
    const std::optional<Tree> tree = well_formed_tree(contents);
    if (!tree || model::oddities_of(*tree).first() != own.first()) return {};
    return {on_file(op, contents, *tree)};
  };
  return check;
}

Check no_new_warning(const std::string& op) {
  const Aspect ordinary{.is_mix = true};
  return {.id = op + "/no-new-warning",
          .statement = "A file that is written breaks no rule that the game or other tools rely on.",
          .generate = [=](Tape& tape, const Claims& claims) { return generated(op, ordinary, tape, claims); },
          .judge = judge_no_new_warning,
          .reduce = reduce,
          .default_cases = cases(300)};
}

Check exact(const std::string& op, std::string_view name, std::string statement, const Aspect& aspect) {
  return {.id = fmt::format("{}/{}", op, name),
          .level = Level::exact,
          .statement = std::move(statement),
          .generate = [=](Tape& tape, const Claims& claims) { return generated(op, aspect, tape, claims); },
          .judge = op == "gff.read" ? judge_every_bit : judge_packed,
          .reduce = reduce,
          .default_cases = cases(300)};
}

Case with_stray_bits(Tape& tape, const Claims& claims) {
  const model::GffLayout layout{.stray_bits = tape.edgy_integer<std::uint32_t>(1, 0xFFFFFF) << 8};
  return {{call_on("gff.read", generate::gff_tree(tape, palette_for(claims, small_integers)), layout)}};
}

}  // namespace

std::vector<Check> tree_checks() {
  std::vector<Check> all;
  for (const std::string op : {"gff.read", "gff.write", "gff.rewrite"}) {
    for (const Aspect& aspect : aspects()) {
      if (takes_bytes(op) || aspect.liberties.empty() || aspect.is_mix) all.push_back(check_of(op, aspect));
    }
    if (op != "gff.read") all.push_back(no_new_warning(op));
  }
  const Aspect any_bits{.palette = {.oddities = {GffOddity::non_finite_floats, GffOddity::duplicate_labels}},
                        .is_mix = true};
  all.push_back(exact("gff.write", "packed-layout",
                      "A tree is written byte for byte as BioWare's tools write it.", any_bits));
  all.push_back(
      exact("gff.rewrite", "same-bytes", "A file in the packed layout comes back byte for byte.", any_bits));
  all.push_back(
      exact("gff.read", "nan-bits", "A NaN keeps all its bits.",
            {.palette = {.types = {T::Float, T::Double}, .oddities = {GffOddity::non_finite_floats}}}));
  all.push_back({.id = "gff.read/stray-bits-ignored",
                 .level = Level::exact,
                 .statement = "An inline value is the low bytes of its word, whatever the others hold.",
                 .generate = with_stray_bits,
                 .judge = judge_every_bit,
                 .default_cases = cases(150)});
  return all;
}

}  // namespace plumbline::gff::checks
