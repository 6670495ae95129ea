// `check`, `replay` and `serve`.
#include <fmt/core.h>

#include <random>
#include <sstream>
#include <thread>

#include "props/cli/commands.h"
#include "props/cli/terminal.h"
#include "props/faults/fault.h"
#include "props/gate/interrupt.h"
#include "props/gate/report/reports.h"
#include "props/gate/run.h"
#include "props/gate/serve.h"
#include "props/gate/stored_cases.h"
#include "props/gate/user_files.h"
#include "props/io/files.h"
#include "props/json/text.h"

namespace plumbline::cli {
namespace {

MakeSubject subject_for(const Gating& gating) {
  if (gating.adapter.empty()) return in_process(core_adapter());
  Transport transport;
  if (gating.timeout_seconds) transport.timeout = Seconds(*gating.timeout_seconds);
  if (gating.in_flight) transport.in_flight = *gating.in_flight;
  return child_process(gating.adapter, transport);
}

std::vector<Suspect> known_faults() {
  std::vector<Suspect> suspects;
  for (const Fault& fault : all_faults())
    suspects.push_back({{fault.name, fault.description}, &fault.faulty});
  return suspects;
}

void parse_shard(const std::string& text, RunOptions& options) {
  std::istringstream in(text);
  int number = 0;
  int count = 0;
  char slash = 0;
  if (!(in >> number >> slash >> count) || slash != '/' || !in.eof() || number < 1 || number > count) {
    throw std::runtime_error(fmt::format("--shard takes I/N with I from 1 to N, such as 2/4, not {}", text));
  }
  options.shard = number - 1;
  options.shards = count;
}

// One output that cannot be written must not cost the user the others.
class Outputs {
 public:
  void attempt(const std::function<void()>& write) {
    try {
      write();
    } catch (const std::runtime_error& error) {
      errors_.emplace_back(error.what());
    }
  }

  int report(const RunResult& run, const Gating& gating) {
    Invocation invocation{.program = gating.program, .adapter = gating.adapter};
    if (gating.timeout_seconds)
      invocation.replay_options = {"--timeout", fmt::format("{:g}s", *gating.timeout_seconds)};
    if (!gating.json.empty()) attempt([&] { write_file(gating.json, json_report(run, invocation)); });
    if (!gating.junit.empty()) attempt([&] { write_file(gating.junit, junit_report(run, invocation)); });
    if (!gating.html.empty()) attempt([&] { write_file(gating.html, html_report(run, invocation)); });
    // A report sent to standard output is meant for a program, which would trip over the text.
    const bool has_stdout =
        gating.json != "/dev/stdout" && gating.junit != "/dev/stdout" && gating.html != "/dev/stdout";
    if (has_stdout) attempt([&] { print(text_report(run, invocation, {wants_color(), gating.is_verbose})); });
    if (!run.error.empty()) tell(run.error);
    for (const std::string& error : errors_) tell(error);
    return errors_.empty() ? run.exit_status() : 2;
  }

 private:
  std::vector<std::string> errors_;
};

RunOptions options_for(const CheckArguments& arguments, const Gating& gating) {
  RunOptions options = options_for(arguments.selection);
  parse_shard(arguments.shard, options);
  if (arguments.time_seconds) options.time = Seconds(*arguments.time_seconds);
  if (arguments.time_seconds && !arguments.selection.seed) options.seed = std::random_device()();
  options.is_built_in_core = gating.adapter.empty();
  options.is_exhaustive = arguments.is_exhaustive || (options.is_built_in_core && !options.cases);
  // Several copies of an adapter might get in each other's way, so that takes asking for.
  options.jobs = arguments.jobs.value_or(
      options.is_built_in_core ? std::clamp(std::thread::hardware_concurrency(), 1U, 16U) : 1);
  options.updates_baseline = arguments.updates_baseline;
  const bool starts_baseline = arguments.updates_baseline && access(arguments.baseline.c_str(), F_OK) != 0;
  if (!arguments.baseline.empty() && !starts_baseline) options.baseline = read_baseline(arguments.baseline);
  options.stored = saved_failures_in(arguments.out);
  std::ranges::move(regression_cases(), std::back_inserter(options.stored));
  UserFiles files = user_files_at(arguments.files);
  for (const std::string& reason : files.unreadable) tell("leaving out " + reason);
  options.files = std::move(files.usable);
  if (!options.is_built_in_core) options.suspects = known_faults();
  return options;
}

RunResult run_with_progress(const MakeSubject& make_subject, RunOptions options) {
  ProgressLine line;
  options.on_progress = [&](std::size_t cases, std::size_t checks_left, std::size_t failures) {
    if (line.is_due())
      line.show(
          fmt::format("{} cases, {} checks running, {} failing", with_commas(cases), checks_left, failures));
  };
  return run_checks(make_subject, options);
}

// A run that broke off may hold failures that were never confirmed, and may have missed those that replace
// an entry.
void update_baseline(const std::string& path, const Baseline& old, RunResult& run) {
  if (!run.error.empty() && !run.has_given_up) return tell(path + " is left as it was");
  RunResult absorbed = run;
  const Baseline baseline = absorb_failures(old, absorbed);
  if (baseline != old || baseline.empty()) write_file(path, to_text(baseline));
  tell(fmt::format("{} holds {}{}", path, counted(baseline.size(), "known failure"),
                   run.has_given_up ? "; update it again for the checks that were left out" : ""));
  run = std::move(absorbed);
}

}  // namespace

RunOptions options_for(const Selection& selection) {
  RunOptions options{.only = selection.only, .cases = selection.cases};
  if (selection.seed) options.seed = *selection.seed;
  for (const Level level : {Level::correct, Level::robust, Level::exact}) {
    if (std::ranges::count(selection.levels, to_string(level)) > 0) options.levels.push_back(level);
  }
  return options;
}

int check(const CheckArguments& arguments, const Gating& gating) {
  RunOptions options;
  RunResult run;
  // Even a run that cannot be made writes its reports, or those of the last run would pass for its own.
  try {
    options = options_for(arguments, gating);
    catch_interrupts();
    run = run_with_progress(subject_for(gating), options);
  } catch (const std::runtime_error& error) {
    run.error = error.what();
  }
  if (!options.files.empty() && !run.checks.empty()) {
    tell(fmt::format("{} came from your {}", counted(run.tally().from_files, "case"),
                     counted(options.files.size(), "distinct file")));
  }
  Outputs outputs;
  if (arguments.updates_baseline)
    outputs.attempt([&] { update_baseline(arguments.baseline, options.baseline, run); });
  outputs.attempt([&] { save_failures(run, arguments.out); });
  return outputs.report(run, gating);
}

int replay(const Words& paths, const Gating& gating) {
  RunOptions options{.suspects = known_faults()};
  for (const std::string& path : paths)
    std::ranges::move(stored_cases_at(path), std::back_inserter(options.stored));
  catch_interrupts();
  return Outputs().report(replay_cases(subject_for(gating), options), gating);
}

int serve(const std::string& fault) {
  return plumbline::serve(fault.empty() ? core_adapter() : fault_named(fault).faulty);
}

}  // namespace plumbline::cli
