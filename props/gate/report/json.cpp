// The report for programs. docs/formats.md describes it.
#include "props/gate/protocol.h"
#include "props/gate/report/reports.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

void add_failure(Object& members, const Failure& failure) {
  const Verdict& verdict = failure.trial.verdict;
  members.push_back({"counterexample", to_value(failure.trial.saved)});
  members.push_back({"message", verdict.message});
  members.push_back({"call", *verdict.call});
  if (!verdict.where.empty()) members.push_back({"where", verdict.where});
  if (verdict.expected) members.push_back({"expected", *verdict.expected});
  if (verdict.actual) members.push_back({"actual", *verdict.actual});
  members.push_back({"repeats", failure.repeats});
  if (!failure.trial.log.empty()) members.push_back({"stderr", failure.trial.log});
  if (failure.diagnosis) members.push_back({"diagnosis", failure.diagnosis->name});
  if (!failure.explaining_traits.empty()) members.push_back({"explaining_traits", failure.explaining_traits});
  members.push_back({"files", array_of(failure.files, [](const std::string& path) { return path; })});
}

Value to_value(const CheckResult& result) {
  const Check& check = *result.check;
  Object members{{"id", check.id},
                 {"level", to_string(check.level)},
                 {"status", to_string(result.status)},
                 {"cases", result.tally.judged},
                 {"skipped_cases", result.tally.skipped},
                 {"excluded_cases", result.tally.excluded},
                 {"statement", check.statement}};
  if (!result.reason.empty()) members.push_back({"reason", result.reason});
  if (check.listing && check.listing->origin == Listing::Origin::recorded) {
    members.push_back({"recorded_cases", result.tally.listed});
  } else if (result.is_listing_complete) {
    members.push_back({"exhaustive", check.listing->over});
  }
  if (result.failure) add_failure(members, *result.failure);
  return members;
}

}  // namespace

std::string json_report(const RunResult& run, const Invocation& /*invocation*/) {
  const auto ids = [](const FailureGroup& group) {
    return array_of(group, [](const auto* result) { return result->check->id; });
  };
  return pretty_json(
             object({{"format", report_format},
                     {"subject", greeting_of(run.claims)},
                     {"seed", run.seed},
                     {"cases", run.tally().judged},
                     {"seconds", run.seconds},
                     {"exit_status", run.exit_status()},
                     {"error", run.error.empty() ? Value() : Value(run.error)},
                     {"causes", array_of(group_failures(run), ids)},
                     {"checks",
                      array_of(run.checks, [](const CheckResult& result) { return to_value(result); })}})) +
         "\n";
}

}  // namespace plumbline
