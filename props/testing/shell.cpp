#include "props/testing/shell.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "props/gate/report/quoting.h"
#include "props/json/text.h"

namespace plumbline::testing {

Shell::Shell(const std::string& program)
    : prelude_(fmt::format("export SOURCE={} PATH={}:\"$PATH\" PYTHONDONTWRITEBYTECODE=1\ncd {} && mkdir -p "
                           "tmp && export TMPDIR=$PWD/tmp\n",
                           shell_command({std::filesystem::current_path().string()}),
                           shell_command({program.substr(0, program.rfind('/'))}),
                           shell_command({folder_.path()}))) {}

Outcome Shell::run(const std::string& script) const {
  const std::string command = fmt::format("{} </dev/null >{} 2>{}", shell_command({"bash", path(".script")}),
                                          shell_command({path(".out")}), shell_command({path(".err")}));
  // By default a sanitizer exits with 1, which would pass for a failed check.
  write(".script", prelude_ + "export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99\n" + script);
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".out"), read(".err")};
}

Value Shell::read_json(std::string_view name) const { return parse_json(read(name)); }

}  // namespace plumbline::testing
