// `diff`: whether two files mean the same, by the comparisons that the gate makes.
#pragma once

#include "props/inspect/report.h"

namespace plumbline::inspect {

struct Difference {
  std::string where;  // A field's path, a cell, or a property such as "depth".
  std::string a, b;   // What each file has there, safe to print.
};

struct Comparison {
  std::size_t count = 0;
  std::vector<Difference> listed;  // The first few.
  std::size_t buried_colors = 0;   // Colors that differ where nobody can see them, which do not count.
  std::optional<Canvas> picture;
};

// Of the options, only `map`, `encoding` and `png` matter. Throws std::runtime_error if a file cannot be
// read or is invalid, or if the two are of different formats.
Comparison compare_files(const std::string& a, const std::string& b, const Options& options,
                         std::size_t most_listed);

}  // namespace plumbline::inspect
