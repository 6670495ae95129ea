// `inspect`: validates files and says what is in them.
#pragma once

#include "props/inspect/report.h"

namespace plumbline::inspect {

struct Output {
  std::function<void(std::string_view)> print;  // Results.
  std::function<void(std::string_view)> tell;   // Why part of the job could not be done.
};

// Returns 0 if all is well, 1 if a file is invalid, and 2 if a path could not be read, nothing was found,
// or an option applied to nothing.
int inspect_paths(const std::vector<std::string>& paths, const Options& options, const Output& output);

}  // namespace plumbline::inspect
