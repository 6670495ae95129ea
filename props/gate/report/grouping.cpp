#include "props/gate/report/grouping.h"

#include "props/checks/table.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

bool have_one_cause(const CheckResult& first, const CheckResult& second) {
  if (!first.failure || !second.failure) return false;
  const Failure& a = *first.failure;
  const Failure& b = *second.failure;
  if (a.diagnosis && b.diagnosis) return a.diagnosis->name == b.diagnosis->name;
  const Call& call = a.trial.offending_call();
  if (call.op != b.trial.offending_call().op) return false;
  if (call == b.trial.offending_call()) return true;
  const Verdict& verdict = a.trial.verdict;
  const Verdict& other = b.trial.verdict;
  if (verdict.message != other.message || verdict.where != other.where) return false;
  // A refusal's text or the place of a difference is telling. A bare wrong answer needs inputs that shrank
  // alike.
  const Reply::Kind kind = a.trial.replies[*verdict.call].kind;
  if (!verdict.where.empty() || kind == Reply::Kind::error || kind == Reply::Kind::skip) return true;
  const auto& size = operation_named(call.op).size;
  return verdict.actual == other.actual && size(call.args) == size(b.trial.offending_call().args);
}

}  // namespace

std::vector<FailureGroup> group_failures(const RunResult& run) {
  std::vector<FailureGroup> groups;
  for (const CheckResult& result : run.checks) {
    if (result.status != Status::failed) continue;
    const auto group = std::ranges::find_if(groups, [&](const FailureGroup& members) {
      return std::ranges::any_of(members,
                                 [&](const CheckResult* member) { return have_one_cause(*member, result); });
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(&result);
  }
  for (FailureGroup& group : groups) {
    const auto clearest = std::ranges::min_element(group, {}, [](const CheckResult* member) {
      if (!member->failure) return std::pair<std::uint64_t, std::size_t>();
      const Call& call = member->failure->trial.offending_call();
      return std::pair(operation_named(call.op).size(call.args), brief_json(call.args, 1000).size());
    });
    std::rotate(group.begin(), clearest, clearest + 1);
  }
  return groups;
}

}  // namespace plumbline
