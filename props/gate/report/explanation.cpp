#include "props/gate/report/explanation.h"

#include <fmt/core.h>

#include <map>

#include "props/checks/table.h"
#include "props/gate/report/quoting.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

constexpr std::size_t most_calls_shown = 6;
constexpr std::size_t most_value_bytes = 600;

void append_line(std::string& text, std::string_view line) { (text += text.empty() ? "" : "\n") += line; }

std::string one_line(std::string_view text) {
  constexpr std::size_t most_bytes = 300;
  std::string line(text.substr(0, most_bytes));
  std::ranges::replace(line, '\n', ' ');
  return printable(line) + (text.size() > most_bytes ? "..." : "");
}

std::string shown(const Call& call) {
  const Value args = convert_paths(call.args, [](const Value& contents) {
    const std::size_t size = contents.bytes().size();
    return size <= 128 ? contents : Value(fmt::format("a file of {} bytes", with_commas(size)));
  });
  return fmt::format("{} {}", call.op, brief_json(args, most_value_bytes));
}

std::string shown(const Trial& trial) {
  const std::vector<Call>& calls = trial.saved.test_case.calls;
  if (calls.size() == 1) return shown(calls[0]);
  if (calls.size() > most_calls_shown) {
    return fmt::format("{}\n(one of {} calls)", shown(trial.offending_call()), calls.size());
  }
  std::string text;
  for (std::size_t i = 0; i < trial.replies.size(); ++i) {
    append_line(text, fmt::format("{} -> {}", shown(calls[i]), brief_json(trial.replies[i].value)));
  }
  return text;
}

std::string about_repeating(const Failure& failure) {
  if (!failure.repeats) return "no: the case passed when sent again, so the subject's answers vary";
  const std::vector<Call>& earlier = failure.trial.saved.earlier;
  if (earlier.empty()) return "";
  return fmt::format("only after {}, so the subject keeps state; the last is\n{}",
                     counted(earlier.size(), "earlier call"), shown(earlier.back()));
}

std::string about_traits(const Failure& failure) {
  std::string text;
  for (const Member& trait : failure.explaining_traits) {
    append_line(text, fmt::format("if this is deliberate, declare \"traits\": {}", to_json(Object{trait})));
  }
  return text;
}

std::string about_fatal(const Trial& trial) {
  if (trial.has_hung()) return "look for an endless loop; if the call is just slow, raise --timeout";
  if (!trial.replies.back().is_fatal()) return "";
  return "if the library throws or panics to refuse an input, catch that and reply with \"error\"";
}

// Where several answers are right, the judge describes them in words.
std::string about_expected(const Verdict& verdict) {
  if (!verdict.expected) return "";
  const auto is_text = [](const Value& value) { return value.is(Value::Kind::string); };
  const bool is_prose = is_text(*verdict.expected) &&
                        verdict.expected->string().find(' ') != std::string::npos &&
                        !is_text(verdict.actual.value_or(Value()));
  return is_prose ? one_line(verdict.expected->string()) : brief_json(*verdict.expected, most_value_bytes);
}

// Where the judge points at no part of the answer, the whole of it is shown.
std::string about_actual(const Trial& trial) {
  const Reply& reply = trial.replies[*trial.verdict.call];
  if (!trial.verdict.actual && reply.kind != Reply::Kind::ok) return "";
  return brief_json(trial.verdict.actual.value_or(reply.value), most_value_bytes);
}

std::string about_origin(const Failure& failure) {
  const std::string note = one_line(failure.trial.saved.note);
  if (failure.was_stored) return note.empty() ? "a saved case" : "a saved case: " + note;
  return failure.shrink_tries > 0 ? note + ", then shrunk" : note;
}

std::string picture(const Trial& trial) {
  const Call& call = trial.offending_call();
  const auto& draw = operation_named(call.op).draw;
  return draw ? draw(call.args, trial.verdict) : "";
}

std::string replay_command(const std::string& path, const Invocation& invocation) {
  std::vector<std::string> words{invocation.program, "replay", path.starts_with('-') ? "./" + path : path};
  words.insert(words.end(), invocation.replay_options.begin(), invocation.replay_options.end());
  if (!invocation.adapter.empty()) words.emplace_back("--");
  words.insert(words.end(), invocation.adapter.begin(), invocation.adapter.end());
  return shell_command(words);
}

std::vector<Row> rows_of(const Failure& failure, const Invocation& invocation) {
  const Trial& trial = failure.trial;
  const std::vector<std::string>& files = failure.files;
  return {
      {"diagnosis", failure.diagnosis ? fmt::format("behaves like {}: {}", failure.diagnosis->name,
                                                    failure.diagnosis->meaning)
                                      : ""},
      {"input", shown(trial)},
      {"at", one_line(trial.verdict.where)},
      {"expected", about_expected(trial.verdict)},
      {"actual", about_actual(trial)},
      {"picture", picture(trial)},
      {"stderr", trial.log},
      {"repeats", about_repeating(failure)},
      {"hint", about_fatal(trial)},
      {"trait", about_traits(failure)},
      {"found", about_origin(failure)},
      {"manual", operation_named(trial.offending_call().op).manual},
      {"input file", files.size() > 1 ? one_line(files[1]) : ""},
      {"replay", files.empty() ? "" : replay_command(files[0], invocation)},
  };
}

}  // namespace

std::vector<Row> explain(const FailureGroup& group, const Invocation& invocation) {
  const CheckResult& result = *group.front();
  std::vector<Row> rows{{"statement", result.check->statement}, {"problem", headline(result)}};
  if (result.failure) std::ranges::move(rows_of(*result.failure, invocation), std::back_inserter(rows));
  rows.push_back({"also fails", ""});
  for (const CheckResult* other : std::span(group).subspan(1))
    append_line(rows.back().text, other->check->id);
  for (Row& row : rows) row.text = printable(row.text.substr(0, row.text.find_last_not_of("\r\n") + 1));
  std::erase_if(rows, [](const Row& row) { return row.text.empty(); });
  return rows;
}

// Every line is indented, so that nothing a subject wrote can start a line that a CI system would act on.
std::string rows_as_text(const std::vector<Row>& rows) {
  std::string out;
  for (const auto& [label, text] : rows) {
    out += fmt::format("  {:<11}", label);
    const std::string margin = label == "stderr" ? "| " : "";
    out += margin;
    for (const char c : text) out += c == '\n' ? fmt::format("\n{:13}{}", "", margin) : std::string(1, c);
    out += '\n';
  }
  return out;
}

std::string_view to_string(Status status) {
  return status == Status::passed     ? "passed"
         : status == Status::failed   ? "failed"
         : status == Status::expected ? "expected"
                                      : "skipped";
}

std::string headline(const CheckResult& result) {
  if (result.failure) {
    const std::string& message = result.failure->trial.verdict.message;
    return one_line(result.reason.empty() ? message : result.reason + ": " + message);
  }
  if (result.status != Status::passed) return one_line(result.reason);
  std::string text = counted(result.tally.judged, "case");
  if (result.tally.listed > 0) {
    const Listing& listing = *result.check->listing;
    const bool is_recorded = listing.origin == Listing::Origin::recorded;
    const std::string part =
        result.tally.listed == result.tally.judged ? "" : with_commas(result.tally.listed) + " ";
    const bool is_whole = result.is_listing_complete;
    text += fmt::format(", {}{} {}", part,
                        is_recorded ? "recorded from"
                        : is_whole  ? "exhaustive over"
                                    : "sampled from",
                        listing.over);
    if (is_whole && !is_recorded && result.tally.excluded > 0) text += " that the traits allow";
  }
  return result.tally.skipped > 0 ? fmt::format("{}; {} skipped", text, with_commas(result.tally.skipped))
                                  : text;
}

std::string summary(const RunResult& run) {
  const std::size_t known = run.count(Status::expected);
  return fmt::format("{} passed, {} failed, {}{} skipped; {} in {:.1f} s, seed {}",
                     counted(run.count(Status::passed), "check"), run.count(Status::failed),
                     known > 0 ? fmt::format("{} known to fail, ", known) : "", run.count(Status::skipped),
                     counted(run.tally().judged, "case"), run.seconds, run.seed);
}

std::vector<Row> blind_spots(const RunResult& run) {
  std::vector<Row> rows;
  std::map<std::string, std::size_t> skipped;
  for (const CheckResult& result : run.checks) {
    if (result.status == Status::skipped) {
      ++skipped[result.reason.ends_with("is not offered") ? "the operation is not offered"
                                                          : one_line(result.reason)];
    } else if (result.status == Status::expected) {
      rows.push_back({"known", fmt::format("{} hides {} of: {}", result.check->id,
                                           counted(result.planned, "case"), result.check->statement)});
      if (!result.reason.empty()) append_line(rows.back().text, "(" + one_line(result.reason) + ")");
    }
  }
  for (const Domain& domain : domains()) {
    for (const Trait& trait : domain.traits) {
      const Value* declared = run.claims.trait(trait.name);
      if (declared != nullptr && *declared != false && !trait.unchecked.empty())
        rows.push_back({"trait", trait.name + ": " + trait.unchecked});
    }
  }
  for (const auto& [reason, count] : skipped)
    rows.push_back({"skipped", counted(count, "check") + ": " + reason});
  return rows;
}

}  // namespace plumbline
