// The gate against adapters that misbehave: each gets a message that names the cause, and nothing is left
// behind. So that a busy machine cannot fail them, no sound reply is due in less than a second.
#include <gtest/gtest.h>

#include "props/testing/shell.h"

namespace plumbline::testing {
namespace {

class Survival : public ::testing::Test {
 protected:
  static std::string adapter(const std::string& mode) {
    return " -- env -u PYTHONUNBUFFERED /usr/bin/python3 \"$SOURCE/props/testing/adapters/misbehaving.py\" " +
           mode;
  }

  Outcome check(const std::string& mode, const std::string& options = "") const {
    return shell.run("plumbline check --only 'rect.contains/half-open' --cases 100 --json report.json " +
                     options + adapter(mode));
  }

  void expect_no_run(const std::string& mode, const std::string& message,
                     const std::string& options = "") const {
    const Outcome outcome = check(mode, options);
    EXPECT_EQ(outcome.status, 2) << mode;
    EXPECT_CONTAINS(outcome.err, message);
    EXPECT_CONTAINS(shell.read_json("report.json")["error"].string(), message);
  }

  Value result() const { return shell.read_json("report.json")["checks"][0]; }
  Value shrunk_rect() const { return result()["counterexample"]["calls"][0]["args"]["rect"]; }

  const Value smallest_wide_rect = object({{"x", 0}, {"y", 0}, {"w", 6}, {"h", 1}});
  Shell shell{PLUMBLINE_PROGRAM};
};

TEST_F(Survival, AWellBehavedAdapterPasses) { EXPECT_EQ(check("behaves").status, 0); }

TEST_F(Survival, ACrashIsConfirmedShrunkAndShownWithItsLog) {
  const Outcome outcome = check("crashes");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.out, "killed by signal 11");
  EXPECT_CONTAINS(outcome.out, "about to fall over");
  EXPECT_EQ(shrunk_rect(), smallest_wide_rect);
}

TEST_F(Survival, TheRunGoesOnAfterACrash) {
  const Outcome outcome = shell.run(
      "plumbline check --cases 20 --seed 2 --json report.json --only 'rect.contains/half*' --only "
      "'rect.contains/corners*' " +
      adapter("exits"));
  EXPECT_CONTAINS(outcome.out, "exited with status 3");
  EXPECT_CONTAINS(outcome.out, "0 checks passed, 2 failed");
}

TEST_F(Survival, AHangIsConfirmedAndShrunk) {
  const Outcome outcome = check("hangs", "--timeout 1s");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.out, "no answer within 1 s");
  EXPECT_EQ(shrunk_rect(), smallest_wide_rect);
}

TEST_F(Survival, ASubjectThatAlwaysHangsIsGivenUpOn) {
  const Outcome outcome = shell.run(
      "plumbline check --timeout 1s --jobs 6 --in-flight 1 --only 'rect.[ci]*'" + adapter("hangs-always"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "gave up");
}

TEST_F(Survival, ABaselineThatLacksChecksLeftOutForHangsIsNotASuccess) {
  const Outcome outcome = shell.run(
      "plumbline check --timeout 1s --in-flight 1 --only 'rect.contains/[chf]*' --cases 1 --baseline "
      "known.json "
      "--update-baseline" +
      adapter("hangs-always"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_CONTAINS(outcome.err, "holds 2 known failures; update it again");
}

TEST_F(Survival, AHangAfterHalfAWrittenBufferIsAHang) {
  const Outcome outcome = check("lags-a-newline", "--timeout 1s");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_CONTAINS(outcome.out, "no answer within 1 s");
}

TEST_F(Survival, ACallThatWasHeldUpIsNotTakenForAnUnflushedOne) {
  const Outcome outcome = check("stalls-once", "--timeout 4s --in-flight 1");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_CONTAINS(outcome.out, "the case passed when sent again");
}

// It reads the greeting just before one timeout has passed, and answers just after.
TEST_F(Survival, ASlowStartDoesNotUseUpTheTimeForTheGreeting) {
  const Outcome outcome = shell.run(
      R"sh(plumbline check --timeout 3s --only 'rect.center/inside' --cases 1 -- \
      sh -c 'sleep 2.7; read -r hello; sleep 0.6; { echo "$hello"; cat; } | plumbline serve')sh");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Survival, ATimedRunDoesNotWaitForASlowAdaptersBacklog) {
  // Turns have 2, 8, 32 and 128 cases. The time is up early in the last, or on a busy machine before it.
  const Outcome outcome = shell.run(
      "plumbline check --only rect.contains/half-open --time 5s --json report.json" + adapter("slow"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_LT(result()["cases"].integer(), 100);
}

TEST_F(Survival, ACrashThatDoesNotRepeatIsShownWithItsLog) {
  const Outcome outcome = check("exits-once");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.out, "last words");
}

TEST_F(Survival, AnAdapterThatCannotBeRestartedHasBothEndsShownAndNoPass) {
  const Outcome outcome = check("keeps-a-lock");
  EXPECT_EQ(outcome.status, 2);
  for (const char* part : {"last words", "did not start again", "the lock is taken"})
    EXPECT_CONTAINS(outcome.err, part);
  EXPECT_EQ(result()["status"], "skipped");
}

TEST_F(Survival, AKnownFailureDoesNotDependOnTheChecksBeforeIt) {
  EXPECT_EQ(check("fails-when-fresh", "--baseline known.json --update-baseline").status, 0);
  // A saved case of an earlier check, whose second call is not the first that the adapter gets.
  shell.run(
      R"sh(mkdir -p saved; call='{"op":"rect.contains","args":{"rect":{"x":0,"y":0,"w":1,"h":1},"point":{"x":0,"y":0}}}'
      echo '{"format":1,"check":"rect.contains/corners-and-just-outside","earlier":['$call'],"calls":['$call']}' >saved/a.case.json)sh");
  const Outcome outcome = check("fails-when-fresh", "--baseline known.json --out saved --only '*/corners*'");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST_F(Survival, AFloodOfStandardErrorNeitherBlocksNorFillsTheReport) {
  EXPECT_EQ(check("floods-stderr").status, 0);
  const Outcome outcome = check("floods-stderr-forever", "--timeout 1s");
  EXPECT_CONTAINS(outcome.out, "no answer within");
  EXPECT_LT(outcome.out.size(), 10000U);
}

TEST_F(Survival, BreachesOfTheProtocolAreNamedWithTheirFix) {
  expect_no_run("logs", "send logs to standard error");
  expect_no_run("garbage", "one JSON object in UTF-8");
  expect_no_run("wrong-id", "wrong id, where 1 was due");
  expect_no_run("floods-stdout", "flooded standard output", "--timeout 2m");
  expect_no_run("exits-at-once", "cannot import mylib");
  expect_no_run("exits-at-once", "exited with status 1");
}

TEST_F(Survival, SilenceIsExplained) {
  expect_no_run("forgets-to-flush", "flush standard output", "--timeout 1s");
  expect_no_run("flushes-only-hello", "flush standard output", "--timeout 1s");
  expect_no_run("never-reads", "never read standard input", "--timeout 100ms");
  expect_no_run("no-newline", "Write a newline after each reply", "--timeout 1s");
}

TEST_F(Survival, MisspelledNamesGetASuggestion) {
  expect_no_run("misspelled-op", "did you mean \"rect.contains\"?");
  expect_no_run("misspelled-trait", "did you mean \"positive_sizes_only\"?");
  expect_no_run("misspelled-profile", "did you mean \"kotor\"?");
  expect_no_run("misspelled-member", "did you mean \"traits\"?");
  expect_no_run("mistyped-trait", "trait coordinate_range: expected {min: integer, max: integer}");
}

TEST_F(Survival, AMissingProgramIsNamed) {
  const Outcome outcome = shell.run("plumbline check -- ./no-such-adapter");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_CONTAINS(outcome.err, "cannot start the adapter ./no-such-adapter: No such file");
}

TEST_F(Survival, CheckingNothingOrSkippingMostIsNotAPass) {
  expect_no_run("offers-nothing", "nothing was checked");
  const Outcome outcome = check("skips");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.out, "no trait explains it: only narrow ones");
}

TEST_F(Survival, AnAnswerOfTheWrongShapeFails) {
  EXPECT_CONTAINS(check("wrong-shape").out, "expected true or false, found");
}

TEST_F(Survival, AFailureThatDoesNotRepeatStillFailsAndCannotBeBaselined) {
  const Outcome outcome = check("fails-once", "--baseline known.json --update-baseline");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.out, "the case passed when sent again");
  EXPECT_EQ(shell.read_json("known.json")["known_failures"], array({}));
}

TEST_F(Survival, AFailureThatNeedsEarlierCallsIsSavedWithThem) {
  for (const auto& [mode, needed] : {std::pair{"keeps-state", 10U}, {"wears-out", 29U}}) {
    const Outcome outcome = check(mode, std::string("--out ") + mode);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.out, "so the subject keeps state");
    EXPECT_EQ(result()["counterexample"]["earlier"].array().size(), needed);
    EXPECT_EQ(shell.run(std::string("plumbline replay ") + mode + adapter(mode)).status, 1);
  }
}

// A killed process may linger as a zombie until init reaps it, which is as good as gone.
constexpr const char* list_survivors = R"sh(
  alive() { for pid in $(cat pids); do grep -Es '^State:\s+[^ZX] ' "/proc/$pid/status"; done; }
  for try in $(seq 100); do [ -z "$(alive)" ] && break; sleep 0.1; done; alive; ls -A tmp)sh";

TEST_F(Survival, NoProcessOutlivesARun) {
  EXPECT_EQ(check("has-a-child", "--jobs 2").status, 0);
  EXPECT_EQ(shell.run(list_survivors).out, "");
}

TEST_F(Survival, AnInterruptedRunCleansUpAndWritesItsReports) {
  const Outcome outcome = shell.run(
      "plumbline check --time 1h --json report.json --junit report.xml --baseline known.json "
      "--update-baseline" +
      adapter("has-a-child") + " & until [ -s pids ]; do sleep 0.05; done; sleep 1; kill -INT $!; wait $!");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(shell.read_json("report.json")["error"], "interrupted");
  EXPECT_EQ(shell.run("ls known.json").out, "");
  EXPECT_CONTAINS(shell.read("report.xml"), "<error message=\"interrupted\"");
  EXPECT_EQ(shell.run(list_survivors).out, "");
}

TEST_F(Survival, NoMapFileOutlivesAnInterruptedRun) {
  const Outcome outcome = shell.run(
      "plumbline check --time 1h --only 'map.voxels/*' -- plumbline serve >log &"
      " until [ -n \"$(ls -A tmp)\" ] || ! kill -0 $!; do sleep 0.02; done; kill -TERM $!; wait $!; ls -A "
      "tmp");
  EXPECT_CONTAINS(outcome.err, "interrupted");
  EXPECT_EQ(outcome.out, "");
}

TEST_F(Survival, WhatASubjectSaysStaysText) {
  const Outcome outcome = check("hostile-text", "--junit report.xml --html report.html");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.out, "<script>alert(1)</script>]]>\\x1b[31m\\x00");
  EXPECT_LACKS(outcome.out, "\x1b");
  EXPECT_LACKS(outcome.out, "  ::error");
  EXPECT_LACKS(shell.read("report.html"), "<script>");
  const Outcome parsed = shell.run(
      R"sh(/usr/bin/python3 -c "import xml.etree.ElementTree as t; print(t.parse('report.xml').find('.//failure').text)")sh");
  EXPECT_CONTAINS(parsed.out, "<script>alert(1)</script>]]>");
}

}  // namespace
}  // namespace plumbline::testing
