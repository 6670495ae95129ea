// Running commands as a user would, for the tests of the program.
#pragma once

#include "props/io/files.h"
#include "props/json/value.h"

namespace plumbline::testing {

struct Outcome {
  int status = 0;
  std::string out, err;
};

// A private working folder. In its bash scripts, `plumbline` is the program, $SOURCE is the source tree and
// $TMPDIR is the subfolder tmp.
class Shell {
 public:
  explicit Shell(const std::string& program);

  Outcome run(const std::string& script) const;

  std::string path(std::string_view name) const { return folder_ / name; }
  void write(std::string_view name, std::string_view text) const { write_file(path(name), text); }
  std::string read(std::string_view name) const { return std::string(text_of(read_file(path(name)))); }
  Value read_json(std::string_view name) const;

 private:
  TemporaryFolder folder_;
  std::string prelude_;
};

}  // namespace plumbline::testing

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)
#define EXPECT_LACKS(text, part) EXPECT_PRED_FORMAT2(::testing::IsNotSubstring, part, text)
