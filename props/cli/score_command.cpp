// `score`: the default gate against each seeded fault, and against correct subjects.
#include <fmt/core.h>
#include <fnmatch.h>

#include <atomic>
#include <thread>

#include "props/checks/table.h"
#include "props/cli/commands.h"
#include "props/cli/terminal.h"
#include "props/faults/fault.h"
#include "props/gate/report/explanation.h"
#include "props/gate/run.h"
#include "props/io/files.h"
#include "props/json/text.h"

namespace plumbline::cli {
namespace {

constexpr int score_format = 1;

// One subject's runs, a seed each.
struct Entry {
  std::string name;
  const Adapter* adapter = nullptr;
  const Fault* fault = nullptr;  // Null for a correct subject.
  std::vector<RunResult> runs;
};

const CheckResult* first_failure(const RunResult& run) {
  const auto found = std::ranges::find(run.checks, Status::failed, &CheckResult::status);
  return found == run.checks.end() ? nullptr : &*found;
}

std::uint64_t size_of(const Call& call) { return operation_named(call.op).size(call.args); }

template <typename T>
T median(std::vector<T> values) {
  std::ranges::sort(values);
  return values.empty() ? T{} : values[values.size() / 2];
}

std::vector<Entry> entries_for(const ScoreArguments& arguments) {
  std::vector<Entry> entries;
  const auto add = [&](const std::string& name, const std::string& suffix, const Adapter& adapter,
                       const Fault* fault) {
    const auto matches = [&](const std::string& glob) { return fnmatch(glob.c_str(), name.c_str(), 0) == 0; };
    if (!arguments.only.empty() && std::ranges::none_of(arguments.only, matches)) return;
    entries.push_back({name + suffix, &adapter, fault, std::vector<RunResult>(arguments.seeds)});
  };
  for (const Fault& fault : all_faults()) add(fault.name, "", fault.faulty, &fault);
  for (const Fault& fault : all_faults()) add(fault.name, ", mended", fault.mended, nullptr);
  for (const Variant& variant : all_variants()) add(variant.name, "", variant.adapter, nullptr);
  if (entries.empty()) throw std::runtime_error("no fault or variant matches; see `plumbline list faults`");
  return entries;
}

void run_all(std::vector<Entry>& entries, const ScoreArguments& arguments) {
  const std::size_t total = entries.size() * arguments.seeds;
  std::atomic<std::size_t> next = 0;
  const auto work = [&](ProgressLine* line) {
    for (std::size_t job = next++; job < total; job = next++) {
      Entry& entry = entries[job / arguments.seeds];
      if (line != nullptr && line->is_due())
        line->show(fmt::format("run {} of {}: {}", job + 1, total, entry.name));
      const RunOptions options{.seed = job % arguments.seeds + 1, .stops_at_first_failure = true};
      entry.runs[job % arguments.seeds] = run_checks(in_process(*entry.adapter), options);
    }
  };
  std::vector<std::jthread> others;
  for (std::size_t job = 1; job < arguments.jobs; ++job) others.emplace_back(work, nullptr);
  ProgressLine line;
  work(&line);
}

class Scorecard {
 public:
  void add_fault(const Entry& entry) {
    std::vector<std::size_t> cases;
    std::vector<double> seconds;
    std::vector<std::uint64_t> sizes;
    Words checks;
    for (const RunResult& run : entry.runs) {
      const CheckResult* result = first_failure(run);
      if (result == nullptr) continue;
      cases.push_back(result->failure->after_cases);
      seconds.push_back(result->failure->after_seconds);
      sizes.push_back(size_of(result->failure->trial.offending_call()));
      checks.push_back(result->check->id);
    }
    const std::uint64_t witness = size_of(entry.fault->witness);
    const auto small = std::ranges::count_if(sizes, [&](std::uint64_t size) { return size <= witness; });
    const std::string check = checks.empty() ? "SURVIVED" : std::ranges::max(checks, {}, [&](const auto& id) {
      return std::ranges::count(checks, id);
    });
    table_ += fmt::format("{:<36} {:>3}/{:<3} {:>7} {:>8.1f} {:>6} {:>3}/{:<3} {}\n", entry.name,
                          checks.size(), entry.runs.size(), median(cases), 1000 * median(seconds),
                          brief_size(median(sizes), witness), small, sizes.size(), check);
    faults_.push_back(object({{"name", entry.name},
                              {"caught", checks.size()},
                              {"checks", Array(checks.begin(), checks.end())},
                              {"cases", Array(cases.begin(), cases.end())},
                              {"seconds", Array(seconds.begin(), seconds.end())},
                              {"sizes", Array(sizes.begin(), sizes.end())},
                              {"witness_size", witness}}));
    always_caught_ += checks.size() == entry.runs.size() ? 1 : 0;
    small_ += small;
    seconds_.insert(seconds_.end(), seconds.begin(), seconds.end());
  }

  void add_correct(const Entry& entry) {
    ++correct_;
    for (const RunResult& run : entry.runs) {
      if (run.exit_status() == 0) continue;
      const CheckResult* result = first_failure(run);
      table_ += fmt::format("\nFALSE ALARM on {} with seed {}: {}\n{}", entry.name, run.seed,
                            result != nullptr ? result->check->id : printable(run.error),
                            result != nullptr ? rows_as_text(explain({result}, {})) : "");
      false_alarms_.emplace_back(entry.name);
      return;
    }
  }

  bool is_perfect() const { return always_caught_ == faults_.size() && false_alarms_.empty(); }

  std::string text() const {
    return fmt::format(
        "{}\n{} of {} faults caught on every seed; median time to the first failure {:.1f} ms\n"
        "{} of {} shrunk inputs are no larger than the witness\n{} of {} correct subjects blamed\n",
        table_, always_caught_, faults_.size(), 1000 * median(seconds_), small_, seconds_.size(),
        false_alarms_.size(), correct_);
  }

  Value json() const {
    return object({{"format", score_format},
                   {"faults", faults_},
                   {"correct_subjects", correct_},
                   {"false_alarms", false_alarms_}});
  }

 private:
  static std::string brief_size(std::uint64_t size, std::uint64_t witness) {
    return std::max(size, witness) > 9999 ? fmt::format("{:+}", static_cast<std::int64_t>(size - witness))
                                          : fmt::format("{}:{}", size, witness);
  }

  std::string table_ = fmt::format("{:<36} {:<7} {:>7} {:>8} {:>6} {:<7} {}\n", "Fault (medians)", "Caught",
                                   "Cases", "ms", "Size", "Minimal", "Most often by");
  Array faults_, false_alarms_;
  std::vector<double> seconds_;
  std::size_t always_caught_ = 0, small_ = 0, correct_ = 0;
};

}  // namespace

int score(const ScoreArguments& arguments) {
  std::vector<Entry> entries = entries_for(arguments);
  run_all(entries, arguments);
  Scorecard card;
  for (const Entry& entry : entries) entry.fault != nullptr ? card.add_fault(entry) : card.add_correct(entry);
  if (!arguments.json.empty()) write_file(arguments.json, pretty_json(card.json()) + "\n");
  print(card.text());
  return card.is_perfect() ? 0 : 1;
}

}  // namespace plumbline::cli
