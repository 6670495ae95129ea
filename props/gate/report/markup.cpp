// The JUnit and HTML reports. Both are built as trees, so that no text can become markup.
#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

#include "props/gate/report/reports.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add(pugi::xml_node parent, const char* name, std::string_view text = {},
                   Attributes attributes = {}) {
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [key, value] : attributes) node.append_attribute(key) = printable(value).c_str();
  if (!text.empty()) node.text() = printable(text).c_str();
  return node;
}

std::string written(const pugi::xml_document& document, unsigned flags) {
  std::ostringstream out;
  document.save(out, " ", flags, pugi::encoding_utf8);
  return out.str();
}

constexpr std::string_view page_style = R"(
:root { color-scheme: light dark; --line: #8884; --passed: #1a8a42; --failed: #d7362c; --expected: #b07800; --skipped: #888 }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
h1, td, a { overflow-wrap: anywhere }
h2 { margin-top: 2rem }
section { border: 1px solid var(--line); border-left: 4px solid var(--failed); border-radius: 4px; margin: 1rem 0; padding: .5rem 1rem }
h3 { margin: .4rem 0; font-family: ui-monospace, monospace }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: baseline; padding: .2rem .8rem .2rem 0 }
th { white-space: nowrap; font-weight: 600; width: 6rem }
.checks td, .checks th { border-top: 1px solid var(--line) }
.id { font: 13px ui-monospace, monospace; width: 40% }
pre { margin: 0; font: 13px/1.4 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere }
pre.picture { background: #8881; padding: .6rem; border-radius: 4px }
summary { cursor: pointer; margin: 1rem 0 }
.passed { color: var(--passed) } .failed { color: var(--failed) }
.expected { color: var(--expected) } .skipped { color: var(--skipped) }
)";

void add_rows(pugi::xml_node parent, const std::vector<Row>& rows) {
  const pugi::xml_node table = add(parent, "table");
  for (const auto& [label, text] : rows) {
    const pugi::xml_node row = add(table, "tr");
    add(row, "th", label);
    const bool is_prose = label == "statement" || label == "problem" || label == "diagnosis" ||
                          label == "hint" || label == "found";
    add(add(row, "td"), is_prose ? "span" : "pre", text, {{"class", label == "picture" ? label : ""}});
  }
}

void add_checks(pugi::xml_node parent, const RunResult& run, bool skipped_ones) {
  const pugi::xml_node table = add(parent, "table", {}, {{"class", "checks"}});
  for (const CheckResult& result : run.checks) {
    if ((result.status == Status::skipped) != skipped_ones) continue;
    const pugi::xml_node row = add(table, "tr", {}, {{"title", result.check->statement}});
    add(row, "th", to_string(result.status), {{"class", std::string(to_string(result.status))}});
    add(row, "td", result.check->id, {{"class", "id"}});
    add(row, "td", headline(result));
  }
}

}  // namespace

std::string junit_report(const RunResult& run, const Invocation& invocation) {
  pugi::xml_document document;
  const std::size_t errors = run.error.empty() ? 0 : 1;
  const pugi::xml_node suite =
      add(add(document, "testsuites"), "testsuite", {},
          {{"name", "plumbline: " + run.claims.name},
           {"tests", std::to_string(run.checks.size() + errors)},
           {"failures", std::to_string(run.count(Status::failed))},
           {"errors", std::to_string(errors)},
           {"skipped", std::to_string(run.count(Status::skipped) + run.count(Status::expected))},
           {"time", fmt::format("{:.3f}", run.seconds)}});
  const pugi::xml_node properties = add(suite, "properties");
  add(properties, "property", {}, {{"name", "format"}, {"value", std::to_string(report_format)}});
  add(properties, "property", {}, {{"name", "seed"}, {"value", std::to_string(run.seed)}});
  for (const CheckResult& result : run.checks) {
    const pugi::xml_node test =
        add(suite, "testcase", {},
            {{"classname", std::string(to_string(result.check->level))}, {"name", result.check->id}});
    if (result.status == Status::failed) {
      add(test, "failure", rows_as_text(explain({&result}, invocation)), {{"message", headline(result)}});
    } else if (result.status != Status::passed) {
      add(test, "skipped", {},
          {{"message", (result.status == Status::expected ? "known failure: " : "") + headline(result)}});
    }
  }
  if (errors > 0)
    add(add(suite, "testcase", {}, {{"classname", "plumbline"}, {"name", "run"}}), "error", {},
        {{"message", run.error}});
  return written(document, pugi::format_indent);
}

std::string html_report(const RunResult& run, const Invocation& invocation) {
  pugi::xml_document document;
  const pugi::xml_node html =
      add(document, "html", {}, {{"lang", "en"}, {"data-format", std::to_string(report_format)}});
  const std::string title = "plumbline: " + run.claims.name;
  add(html, "title", title);
  add(html, "style", page_style);
  const pugi::xml_node body = add(html, "body");
  add(body, "h1", title);
  add(add(body, "p", {}, {{"class", run.exit_status() == 0 ? "passed" : "failed"}}), "strong", summary(run));
  if (!run.error.empty()) add(body, "pre", run.error, {{"class", "failed"}});
  const std::vector<FailureGroup> groups = group_failures(run);
  if (!groups.empty()) add(body, "h2", "Failures");
  for (const FailureGroup& group : groups) {
    const pugi::xml_node section = add(body, "section");
    add(section, "h3",
        fmt::format("{} ({})", group.front()->check->id, to_string(group.front()->check->level)));
    add_rows(section, explain(group, invocation));
  }
  if (const std::vector<Row> rows = blind_spots(run); !rows.empty()) {
    add(body, "h2", "Not checked");
    add_rows(body, rows);
  }
  add(body, "h2", "Checks");
  add_checks(body, run, false);
  if (run.count(Status::skipped) > 0) {
    const pugi::xml_node details = add(body, "details");
    add(details, "summary", "Skipped checks");
    add_checks(details, run, true);
  }
  // An XML writer cannot leave these tags open, as HTML wants them.
  return R"(<!DOCTYPE html><meta charset="utf-8"><meta name="viewport" content="width=device-width">)" +
         written(document,
                 pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags) +
         "\n";
}

}  // namespace plumbline
