// Other people's real files, for tests and benchmarks. They are not part of the project: the environment
// variable PLUMBLINE_REAL_FILES names a folder that holds them, and whatever needs them is skipped without
// it.
#pragma once

#include "props/json/value.h"

namespace plumbline::testing {

bool have_real_files();

// These take a path relative to that folder.
std::string real_path(std::string_view name);
Bytes read_real_file(std::string_view name);  // Unpacks a file whose name ends in .xz.
Array read_real_json_lines(std::string_view name);

}  // namespace plumbline::testing

#define SKIP_WITHOUT_REAL_FILES() \
  if (!::plumbline::testing::have_real_files()) GTEST_SKIP() << "PLUMBLINE_REAL_FILES is not set"
