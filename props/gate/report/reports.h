// A run's result, written out.
#pragma once

#include "props/gate/report/explanation.h"

namespace plumbline {

inline constexpr int report_format = 1;

struct TextStyle {
  bool has_color = false;
  bool lists_every_check = false;  // Otherwise, the checks that pass are summed up by operation.
};

std::string text_report(const RunResult& run, const Invocation& invocation, TextStyle style);
std::string json_report(const RunResult& run, const Invocation& invocation);
std::string junit_report(const RunResult& run, const Invocation& invocation);
std::string html_report(const RunResult& run, const Invocation& invocation);  // One self-contained page.

}  // namespace plumbline
