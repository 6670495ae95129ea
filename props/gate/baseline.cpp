#include "props/gate/baseline.h"

#include <fmt/core.h>

#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/io/files.h"
#include "props/json/text.h"

namespace plumbline {

Baseline parse_baseline(std::string_view text) {
  Baseline baseline;
  const Value document = parse_document(text, baseline_format);
  for (const Value& entry : document["known_failures"].array()) {
    try {
      const SavedCase saved = saved_case_from(entry["counterexample"].with("check", entry["check"]));
      require_well_formed(saved);
      if (find_known(baseline, saved.check) != nullptr)
        throw std::runtime_error(saved.check + " is listed twice");
      const Value* comment = entry.find("comment");
      baseline.push_back({saved, comment != nullptr && !comment->is_null() ? comment->string() : ""});
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("known failure {}: {}", baseline.size() + 1, error.what()));
    }
  }
  return baseline;
}

Baseline read_baseline(const std::string& path) {
  const Bytes contents = read_file(path);
  try {
    Baseline baseline = parse_baseline(text_of(contents));
    for (const KnownFailure& known : baseline) {
      const SavedCase& saved = known.counterexample;
      if (const auto why = misfit(check_named(saved.check), saved.test_case)) throw std::runtime_error(*why);
    }
    return baseline;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
  }
}

std::string to_text(const Baseline& baseline) {
  const Value entries = array_of(baseline, [](const KnownFailure& known) {
    Object members = to_value(known.counterexample).object();
    std::erase_if(members,
                  [](const Member& member) { return member.key == "format" || member.key == "check"; });
    return object(
        {{"check", known.counterexample.check}, {"comment", known.comment}, {"counterexample", members}});
  });
  return pretty_json(object({{"format", baseline_format}, {"known_failures", entries}})) + "\n";
}

const KnownFailure* find_known(const Baseline& baseline, std::string_view check_id) {
  const auto found = std::ranges::find_if(
      baseline, [&](const auto& known) { return known.counterexample.check == check_id; });
  return found == baseline.end() ? nullptr : &*found;
}

Baseline absorb_failures(Baseline baseline, RunResult& run) {
  for (CheckResult& result : run.checks) {
    const std::string& id = result.check->id;
    const bool is_new_failure = result.status == Status::failed && result.failure && result.failure->repeats;
    if (!is_new_failure && !result.is_unexpected_pass) continue;
    const KnownFailure* old = find_known(baseline, id);
    std::string comment = old != nullptr ? old->comment : "";
    std::erase_if(baseline, [&](const KnownFailure& known) { return known.counterexample.check == id; });
    if (!is_new_failure) continue;
    baseline.push_back({result.failure->trial.saved, std::move(comment)});
    result.status = Status::expected;
    result.reason = baseline.back().comment;
  }
  std::ranges::sort(baseline, {},
                    [](const KnownFailure& known) { return std::string_view(known.counterexample.check); });
  return baseline;
}

}  // namespace plumbline
