// Failures on disk: saved with their inputs, and run first the next time.
#pragma once

#include "props/gate/options.h"

namespace plumbline {

// The cases in a file, or in the .json and .jsonl files under a folder.
std::vector<StoredCase> stored_cases_at(const std::string& path);

// The cases that an earlier run saved in this folder, if it exists. Other files there are passed over.
std::vector<StoredCase> saved_failures_in(const std::string& folder);

std::vector<StoredCase> regression_cases();

// Saves each failure that is not yet in a file, and notes the paths in it.
void save_failures(RunResult& run, const std::string& folder);

}  // namespace plumbline
