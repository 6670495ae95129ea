// The one format of saved failures, baselines' counterexamples, regression cases and recordings.
// docs/formats.md describes it.
#pragma once

#include "props/checks/case.h"

namespace plumbline {

inline constexpr int case_format = 1;

struct SavedCase {
  std::string check;
  Case test_case;
  std::vector<Call> earlier;  // Calls that the subject must have had before for the case to fail.
  std::string note;           // What the case shows, or where it came from.

  friend bool operator==(const SavedCase&, const SavedCase&) = default;
};

// Gives the contents of a file that a case names by a path relative to its own.
using OpenRelative = std::function<Value(const std::string& name)>;

Value to_value(const SavedCase& saved);

// Throws std::runtime_error for anything that is not a case in this format.
SavedCase saved_case_from(const Value& value, const OpenRelative& open = {});

// Also throws unless the check exists and could have made these calls. For cases that a user supplies.
void require_well_formed(const SavedCase& saved);

// Parses a JSON file that a person may have edited, and that has a "format" no newer than `newest_format`.
Value parse_document(std::string_view text, int newest_format);

// The cases in a file: one in a .json file, one on each line of a .jsonl file. All are well-formed.
std::vector<SavedCase> read_cases(const std::string& path);

// The same for a file built into the program, such as "corpus/recorded/rays.jsonl". The cases are not vetted,
// and those that name one file share its contents.
std::vector<SavedCase> built_in_cases(std::string_view name);

}  // namespace plumbline
