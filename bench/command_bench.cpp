// Whole commands, by the wall clock. Each is listed beside what it is measured against.
#include <benchmark/benchmark.h>

#include "core/gff/waypoint.h"
#include "props/testing/shell.h"

namespace plumbline {
namespace {

void command(benchmark::State& state, const std::string& setup, const std::string& script) {
  const testing::Shell shell(PLUMBLINE_PROGRAM);
  shell.write("small.git", text_of(*gff::write(gff::make_git(std::vector<gff::Waypoint>(10)))));
  if (shell.run(setup).status != 0) return state.SkipWithError("the set-up failed");
  while (state.KeepRunning()) {
    if (shell.run(script + " >/dev/null").status != 0) state.SkipWithError("the command failed");
  }
  shell.run("command time -o peak -f %M " + script + " >/dev/null");
  state.counters["peak_bytes"] = 1024 * std::stod(shell.read("peak"));
}

[[maybe_unused]] const bool is_registered = [] {
  const auto add = [](const std::string& name, const std::string& script, const std::string& setup = "") {
    benchmark::RegisterBenchmark(("command/" + name).c_str(), command, setup, script)->UseRealTime();
  };
  const std::string small_cases =
      "plumbline check --only rect.contains/corners-and-just-outside --cases 200000 ";
  const std::string record =
      "plumbline init python . && " + small_cases + "-- sh -c 'tee requests | plumbline serve'";
  const std::string copies =
      R"(mkdir files && echo files/{1..10000}.git | xargs -n 500 sh -c 'tee "$@" <small.git' sh >/dev/null)";
  add("start", "plumbline --version");
  add("check_core", "plumbline check");
  add("vectors", "plumbline vectors out");
  add("gate_cpp", small_cases + "-- plumbline serve");
  add("gate_cpp_one_in_flight", small_cases + "--in-flight 1 -- plumbline serve");
  add("gate_python", small_cases + "-- /usr/bin/python3 adapter.py", record);
  add("gate_python_adapter_alone", "/usr/bin/python3 adapter.py <requests", record);
  add("inspect_10000_files", "plumbline inspect --json files", copies);
  add("inspect_10000_files_cat", "cat files/*", copies);
  return true;
}();

}  // namespace
}  // namespace plumbline
