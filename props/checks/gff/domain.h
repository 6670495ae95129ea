// The GFF and waypoint part of the table, and what its files share.
#pragma once

#include "core/gff/waypoint.h"
#include "props/checks/check.h"
#include "props/checks/gff/compare.h"
#include "props/generate/gff/palette.h"
#include "props/model/gff/encode.h"

namespace plumbline {

Domain gff_domain();

namespace gff::checks {

using plumbline::Value;  // The protocol's, which gff::Value would hide.

std::vector<Operation> operations();
std::vector<Trait> traits();
std::vector<Check> tree_checks();
std::vector<Check> waypoint_checks();
std::vector<Check> damage_checks();

// Every operation's input is a tree in some form: itself, a file, or the waypoints in it.
Call call_on(const std::string& op, const Tree& tree, const model::GffLayout& layout = {},
             bool saved_game = false);
Call call_on_file(const std::string& op, const Value& bytes, bool saved_game = false);
std::optional<Tree> tree_in(const Value& args);  // Nothing if the input is damaged.
bool takes_bytes(std::string_view op);

// The tree of a user's file, if it is a well-formed GFF.
std::optional<Tree> well_formed_tree(const Value& contents);

// Shrinks the tree of a case of one call. It first tries to keep the tree's most suspect oddity.
void reduce(const Case& failing, const StillFails& still_fails);

// What the subject's traits and profiles leave to generators, and to comparisons.
generate::GffPalette palette_for(const Claims& claims, generate::GffPalette wanted);
Exclusion excludes(const Value& args, const Claims& claims);
Exclusion excludes_oddity(model::GffOddity oddity, const Claims& claims);
Overlooked overlooked_for(const Claims& claims);

// The tree that an operation's answer is, or holds as a file. Throws ShapeError if there is none.
Tree tree_answered(std::string_view op, const Value& answer);
std::vector<Waypoint> waypoints_answered(std::string_view op, const Value& answer);

// Fails with the first difference.
Verdict expect_tree(const Tree& expected, const Tree& actual, std::string_view message = "wrong answer");

// Passes a readable file that has no warning that the call's input lacked.
Verdict judge_no_new_warning(const Case& test_case, const Answers& answers, const Claims& claims);

inline constexpr std::array<std::string_view, 8> waypoint_members{"tag",         "localized_name", "position",
                                                                  "orientation", "z_orientation",  "map_note",
                                                                  "object_id",   "commandable"};

// The waypoint with only those members that the subject models and, if any are named, that are named.
Waypoint modeled_part(Waypoint waypoint, const Claims& claims, std::span<const std::string_view> named = {});

// Holds the answer to any waypoint operation to the model, in the named members or else in all.
Verdict judge_waypoints(const Call& call, const Value& answer, const Claims& claims, Level level,
                        std::span<const std::string_view> named = {});

inline std::function<std::size_t(const Claims&)> cases(std::size_t count) {
  return [count](const Claims&) { return count; };
}

}  // namespace gff::checks
}  // namespace plumbline
