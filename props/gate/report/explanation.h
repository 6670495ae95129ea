// What the reports say, apart from how each lays it out. All text here is already printable.
#pragma once

#include "props/gate/report/grouping.h"

namespace plumbline {

// How the run was started, for the command that replays a failure.
struct Invocation {
  std::string program = "plumbline";
  std::vector<std::string> replay_options;
  std::vector<std::string> adapter;
};

struct Row {
  std::string label;
  std::string text;  // May have several lines.
};

std::vector<Row> explain(const FailureGroup& group, const Invocation& invocation);
std::string rows_as_text(const std::vector<Row>& rows);

std::string_view to_string(Status status);
std::string headline(const CheckResult& result);  // What happened, in one line.
std::string summary(const RunResult& run);

// What a known failure, a trait or a skip kept from being checked.
std::vector<Row> blind_spots(const RunResult& run);

}  // namespace plumbline
