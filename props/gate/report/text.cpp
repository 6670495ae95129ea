// The report for a terminal or a log. The failures and the verdict come last, where the eye lands.
#include "props/json/text.h"

#include <fmt/core.h>

#include "props/gate/report/reports.h"

namespace plumbline {
namespace {

std::string painted(std::string_view text, Status status, TextStyle style) {
  if (!style.has_color) return std::string(text);
  const int color = status == Status::passed ? 32 : status == Status::failed ? 31 : 33;
  return fmt::format("\x1b[1;{}m{}\x1b[0m", color, text);
}

std::string status_line(Status status, std::string_view name, std::string_view detail, TextStyle style) {
  return fmt::format("  {} {:<24} {}\n", painted(fmt::format("{:<10}", to_string(status)), status, style),
                     name, detail);
}

std::string every_check(const RunResult& run, TextStyle style) {
  std::string out;
  for (const CheckResult& result : run.checks)
    out += status_line(result.status, result.check->id, headline(result), style);
  return out;
}

std::string passes_by_operation(const RunResult& run, TextStyle style) {
  struct Passes {
    std::string_view op;
    std::size_t checks = 0, recorded = 0;
    Tally tally;
    std::vector<std::string> exhausted;
  };
  std::vector<Passes> all;
  for (const CheckResult& result : run.checks) {
    if (result.status != Status::passed) continue;
    const std::string_view op = std::string_view(result.check->id).substr(0, result.check->id.find('/'));
    const auto found = std::ranges::find(all, op, &Passes::op);
    Passes& passes = found == all.end() ? all.emplace_back(Passes{op}) : *found;
    ++passes.checks;
    passes.tally += result.tally;
    const auto& listing = result.check->listing;
    if (listing && listing->origin == Listing::Origin::recorded) {
      passes.recorded += result.tally.listed;
    } else if (result.is_listing_complete && result.tally.excluded == 0 &&
               std::ranges::count(passes.exhausted, listing->over) == 0) {
      passes.exhausted.push_back(listing->over);
    }
  }
  std::string out;
  for (const Passes& passes : all) {
    std::string detail = fmt::format("{:>2} check{} {:>9} cases", passes.checks,
                                     passes.checks == 1 ? ", " : "s,", with_commas(passes.tally.judged));
    if (passes.recorded > 0) detail += fmt::format(", {} recorded", with_commas(passes.recorded));
    if (passes.tally.skipped > 0)
      detail += fmt::format(", {} more skipped by the adapter", with_commas(passes.tally.skipped));
    for (const std::string& over : passes.exhausted)
      detail += fmt::format("\n{:15}exhaustive over {}", "", over);
    out += status_line(Status::passed, passes.op, detail, style);
  }
  return out;
}

}  // namespace

std::string text_report(const RunResult& run, const Invocation& invocation, TextStyle style) {
  if (run.checks.empty()) return "";
  std::string out = "Subject " + printable(brief_json(run.claims.name)) + "\n";
  out += style.lists_every_check ? every_check(run, style) : passes_by_operation(run, style);
  if (const std::vector<Row> rows = blind_spots(run); !rows.empty())
    out += "\nNot checked\n" + rows_as_text(rows);
  for (const FailureGroup& group : group_failures(run)) {
    const Check& check = *group.front()->check;
    out += fmt::format("\n{} {} ({})\n{}", painted("FAILED", Status::failed, style), check.id,
                       to_string(check.level), rows_as_text(explain(group, invocation)));
  }
  return fmt::format("{}\n{}\n", out,
                     painted(summary(run), run.exit_status() == 0 ? Status::passed : Status::failed, style));
}

}  // namespace plumbline
