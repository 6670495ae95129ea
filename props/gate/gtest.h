// The checks as GoogleTest tests of an adapter in the same program:
//
//   const bool registered = plumbline::register_checks(make_adapter());
#pragma once

#include <gtest/gtest.h>

#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/gate/report/explanation.h"
#include "props/gate/run.h"
#include "props/gate/stored_cases.h"

namespace plumbline {

class CheckAsTest : public ::testing::Test {
 public:
  CheckAsTest(Adapter adapter, RunOptions options)
      : adapter_(std::move(adapter)), options_(std::move(options)) {}

  void TestBody() override {
    const RunResult run = run_checks(in_process(adapter_), options_);
    ASSERT_EQ(run.checks.size(), 1U) << run.error;
    const CheckResult& result = run.checks.front();
    ASSERT_NE(result.status, Status::failed) << "\n" << rows_as_text(explain({&result}, {}));
    if (result.status == Status::skipped && result.tally.excluded > 0) GTEST_SKIP() << headline(result);
    ASSERT_EQ(run.error, "");
    if (result.status == Status::expected) GTEST_SKIP() << "known failure: " << headline(result);
  }

 private:
  Adapter adapter_;
  RunOptions options_;
};

// Adds a test, in the suite "plumbline", for each check that applies. Call it before RUN_ALL_TESTS, or in
// the initializer of a global. Throws std::runtime_error for a misspelled name, or if no check applies.
inline bool register_checks(const Adapter& adapter, RunOptions options = {}) {
  require_known(adapter.claims);
  std::vector<const Check*> checks = selected_checks(options);
  std::erase_if(checks, [&](const Check* check) { return exclusion(*check, adapter.claims).has_value(); });
  if (checks.empty()) throw std::runtime_error("no check applies to " + adapter.claims.name);
  std::ranges::move(regression_cases(), std::back_inserter(options.stored));
  for (const Check* check : checks) {
    options.only = {check->id};
    ::testing::RegisterTest(
        "plumbline", check->id.c_str(), nullptr, nullptr, __FILE__, __LINE__,
        [adapter, options]() -> CheckAsTest* { return new CheckAsTest(adapter, options); });
  }
  return true;
}

}  // namespace plumbline
