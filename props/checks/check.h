// The entries of the table. The gate, the properties, the fuzz targets, the vectors and the reference page
// are all derived from it. Every function in an entry is pure and may be called from several threads.
#pragma once

#include "props/checks/claims.h"
#include "props/checks/verdict.h"
#include "props/generate/tape.h"

namespace plumbline {

// Why something does not apply to a subject, such as "trait positive_sizes_only"; nothing if it does.
using Exclusion = std::optional<std::string>;

struct Operation {
  std::string name;
  std::string summary;
  std::string manual;  // A page and section, such as "docs/geometry.md#rectangles".
  Value arguments;     // Shapes, as on the wire.
  Value answer;

  // The core's answer. It throws ShapeError for arguments of the wrong shape.
  std::function<Reply(const Value& args)> reference;

  // The rest is optional.

  // The one statement of which calls lie outside a subject's traits and profiles. No such call is sent,
  // wherever its case came from. Generators stay inside too, but only so as not to waste their effort.
  std::function<Exclusion(const Value& args, const Claims& claims)> excludes;
  // A small picture of a call that failed, as lines of text.
  std::function<std::string(const Value& args, const Verdict& verdict)> draw;
  // The named quirks that shape the answer.
  std::function<std::vector<std::string>(const Value& args)> quirks;
  // How large the input is, in the domain's own measure: fields, slabs and edits, or summed coordinates.
  std::function<std::uint64_t(const Value& args)> size;
  // With a failure, the input (`bytes`, or else the map) is also saved as a file with this ending.
  std::string input_extension;
  // Whether right answers differ by a choice that the verdict would show, as a line's do at a tie.
  // Diagnosis compares verdicts, and so passes over such calls.
  std::function<bool(const Value& args)> has_ties;

  bool saves_file() const { return arguments["properties"].find("out") != nullptr; }
};

enum class Level { correct, robust, exact };
std::string_view to_string(Level level);

// Cases that exist before a run starts, and so can be numbered.
struct Listing {
  enum class Origin { exhaustive, recorded };

  Origin origin = Origin::exhaustive;
  std::string over;  // Completes "exhaustive over ..." or "recorded from ...".
  std::function<std::size_t()> size;
  std::function<Case(std::size_t index)> at;
};

// Offers a smaller case, and says whether it fails too. Once the budget is spent it throws, ending the
// search.
using StillFails = std::function<bool(const Case& candidate)>;

struct Check {
  std::string id;  // "operation/what-holds". Baselines and saved cases name it, so it never changes.
  Level level = Level::correct;
  std::string statement;
  std::vector<std::string> ops;  // What a subject must offer. Left empty, the operation in the id.

  // The sources of cases. A check has at least one.
  std::function<Case(Tape& tape, const Claims& claims)> generate;
  std::optional<Listing> listing;
  // Cases from one of the user's files, which may be of any format; none if it is of no use to this check.
  std::function<std::vector<Case>(const Value& contents, const Claims& claims)> from_file;

  std::function<Verdict(const Case& test_case, const Answers& answers, const Claims& claims)> judge;

  // The rest is optional.

  // Shrinks a case directly: one that has no tape, or after its tape has shrunk as far as it will.
  std::function<void(const Case& failing, const StillFails& still_fails)> reduce;
  // Why the whole check does not apply to a subject, apart from its level and operations.
  std::function<Exclusion(const Claims& claims)> excludes;
  // How many cases a default run generates. It is lower where they are costly, as whole fixed-size maps are.
  std::function<std::size_t(const Claims& claims)> default_cases = [](const Claims&) { return 1000; };
  // The judge asks the core, so holding the built-in core to this check would prove nothing.
  bool trusts_core = false;
};

// A limit or a deliberate loss that a subject may declare.
struct Trait {
  std::string name;
  Value shape;
  std::string meaning;
  std::string unchecked;  // Completes "not checked: ...".

  // Values worth trying when a case fails. The report names one if the case then passes or is excluded.
  // Spell out the parameters: in a generic lambda, clang 19 takes Array{16} for sixteen nulls.
  std::function<Array(const Case& failing, std::span<const Reply> replies)> guesses =
      [](const Case&, std::span<const Reply>) { return Array{true}; };
};

// A quirk of an original engine, or a profile.
struct Term {
  std::string name;
  std::string meaning;
};

struct Domain {
  std::string name;
  std::vector<Operation> operations;
  std::vector<Check> checks;
  std::vector<Trait> traits;
  std::vector<Term> profiles;
  std::vector<Term> quirks;
};

}  // namespace plumbline
