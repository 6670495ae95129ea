// `check` and `replay` as CI uses them: saved failures, baselines, shards, reports and exit statuses.
#include <gtest/gtest.h>

#include "props/checks/table.h"
#include "props/testing/real_files.h"
#include "props/testing/shell.h"

namespace plumbline::testing {
namespace {

class Checking : public ::testing::Test {
 protected:
  Outcome check(const std::string& options, const std::string& adapter = faulty) const {
    return shell.run("plumbline check --only 'rect.intersects/*' --cases 200 --json report.json " + options +
                     " -- " + adapter);
  }

  // The report without what may differ between two equal runs.
  Value checks() const {
    return array_of(shell.read_json("report.json")["checks"].array(),
                    [](const Value& one) { return one.with("files", nullptr); });
  }

  static constexpr const char* faulty = "plumbline serve --fault touching-rects-intersect";
  static constexpr const char* mended = "plumbline serve";
  Shell shell{PLUMBLINE_PROGRAM};
};

TEST_F(Checking, ServeAnswersEveryOperationOverTheProtocol) {
  const Outcome outcome = shell.run("plumbline check --cases 8 --json report.json -- plumbline serve");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  std::set<std::string> passed;
  for (const Value report = checks(); const Value& one : report.array()) {
    if (one["status"] == "passed") passed.insert(check_named(one["id"].string()).ops.front());
  }
  for (const Domain& domain : domains()) {
    for (const Operation& operation : domain.operations)
      EXPECT_TRUE(passed.contains(operation.name)) << operation.name;
  }
}

TEST_F(Checking, ServeAnswersBadRequestsWithErrorsAndGoesOn) {
  const Outcome outcome = shell.run(
      R"sh(printf '%s\n' 'nonsense' '{"id":1,"op":"nope","args":{}}' '{"id":2,"op":"rect.center","args":{}}' \
      '{"id":3,"op":"rect.center","args":{"rect":{"x":0,"y":0,"w":4,"h":4}}}' | plumbline serve | cut -c1-16)sh");
  EXPECT_EQ(outcome.out,
            "{\"id\":null,\"erro\n{\"id\":1,\"error\":\n{\"id\":2,\"error\":\n{\"id\":3,\"ok\":{\"x\n");
}

TEST_F(Checking, FailuresWithOneCauseAreShownOnce) {
  const Outcome outcome = check("");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(shell.read_json("report.json")["causes"].array().size(), 1U);
  EXPECT_CONTAINS(outcome.out, "also fails rect.intersects/");
  EXPECT_CONTAINS(outcome.out, "expected   false\n  actual     true");
  EXPECT_CONTAINS(outcome.out, "docs/geometry.md#rectangles");
}

TEST_F(Checking, ThePrintedCommandReplaysTheFailureWhateverTheNames) {
  shell.write("it's $(an) adapter", "#!/bin/sh\nexec plumbline serve --fault touching-rects-intersect\n");
  shell.run("chmod +x it*");
  const std::string out = check("--out $'odd\\e`dir`'", "./it* '' ';'").out;
  const std::size_t start = out.find("plumbline replay");
  const Outcome replayed = shell.run(out.substr(start, out.find('\n', start) - start));
  EXPECT_EQ(replayed.status, 1) << replayed.err;
  EXPECT_CONTAINS(replayed.out, "0 checks passed, 1 failed");
  EXPECT_EQ(shell.run("plumbline replay odd*").status, 0);
}

TEST_F(Checking, SavedCasesRunFirstNextTime) {
  check("");
  const Outcome outcome = shell.run(std::string("plumbline check --cases 0 -- ") + faulty);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.out, "3 failed");
}

TEST_F(Checking, AFailingInputIsAlsoSavedAsAnOrdinaryFile) {
  EXPECT_EQ(shell
                .run("plumbline check --only 'gff.read/*' --cases 100 --level correct -- plumbline serve "
                     "--fault short-read-unsigned")
                .status,
            1);
  EXPECT_EQ(shell
                .run("plumbline check --only 'map.voxels/*' --cases 100 --level correct -- plumbline serve "
                     "--fault shade-byte-decides-solidity")
                .status,
            1);
  EXPECT_EQ(shell.run("plumbline inspect plumbline-failures/*.gff plumbline-failures/*.vxl").status, 0);
}

TEST_F(Checking, ABaselineHoldsKnownFailuresUntilTheyAreMended) {
  EXPECT_EQ(check("--baseline known.json").status, 2);
  EXPECT_EQ(check("--baseline known.json --update-baseline").status, 0);
  // A comment typed in Notepad, which also adds a byte order mark and carriage returns.
  shell.run(
      R"sh(sed -i '0,/"comment": ""/s//"comment": "upstream knows"/; s/$/\r/; 1s/^/\xef\xbb\xbf/' known.json)sh");
  for (const char* options : {"--seed 7", "--shard 3/50", "--update-baseline"}) {
    const Outcome outcome = check(std::string("--baseline known.json ") + options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_CONTAINS(outcome.out, "3 known to fail");
    EXPECT_CONTAINS(outcome.out, "rect.intersects/adjacent-do-not-meet hides");
  }
  EXPECT_CONTAINS(shell.read("known.json"), "upstream knows");

  const Outcome after_mending = check("--baseline known.json", mended);
  EXPECT_EQ(after_mending.status, 1);
  EXPECT_CONTAINS(after_mending.out, "unexpected pass");
  EXPECT_EQ(shell
                .run("plumbline check --baseline known.json --update-baseline --only '*/adjacent*' -- "
                     "plumbline serve")
                .status,
            0);
  EXPECT_EQ(shell.read_json("known.json")["known_failures"].array().size(), 2U);
}

TEST_F(Checking, ABrokenOrNewerBaselineIsNamedAndLeftAlone) {
  for (const auto& [text, message] :
       {std::pair{"{\"format\": 1, ", "known.json: not JSON"}, {"{\"format\": 2}", "upgrade plumbline"}}) {
    shell.write("known.json", text);
    const Outcome outcome = check("--baseline known.json --update-baseline");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_CONTAINS(outcome.err, message);
    EXPECT_EQ(shell.read("known.json"), text);
  }
}

TEST_F(Checking, AnEditedCaseThatItsCheckCannotJudgeIsNotLaidToTheSubject) {
  const std::string id = R"("check": "point.manhattan/triangle-inequality", )";
  const std::string calls =
      R"("calls": [{"op": "point.manhattan", "args": {"a": {"x": 0, "y": 0}, "b": {"x": 0, "y": 0}}}])";
  shell.write("saved/short.case.json", R"({"format": 1, "note": null, )" + id + calls + "}");
  shell.write("known.json",
              R"({"format": 1, "known_failures": [{)" + id + R"("counterexample": {)" + calls + "}}]}");
  for (const char* words : {"replay saved", "check --out saved", "check --baseline known.json"}) {
    const Outcome outcome = shell.run(std::string("plumbline ") + words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_CONTAINS(outcome.err,
                    ".json: the case does not fit point.manhattan/triangle-inequality: it has too few calls");
  }
  EXPECT_CONTAINS(shell.run("plumbline replay tmp").err, "tmp holds no case");
}

TEST_F(Checking, ARunThatCannotBeMadeLeavesNoOldReport) {
  EXPECT_EQ(check("", mended).status, 0);
  EXPECT_EQ(check("--baseline missing.json", mended).status, 2);
  EXPECT_CONTAINS(shell.read_json("report.json")["error"].string(), "cannot read missing.json");
}

TEST_F(Checking, StandardInputMayBeClosedAndStandardOutputASocket) {
  EXPECT_EQ(check("<&-", mended).status, 0);
  const Outcome outcome = shell.run(R"sh(/usr/bin/python3 -c "
import socket, subprocess
ours, its = socket.socketpair()
subprocess.run('plumbline check --only rect.center/inside --json /dev/stdout'.split(), stdout=its, check=True)
print(ours.recv(100))")sh");
  EXPECT_CONTAINS(outcome.out, "\"format\": 1");
}

TEST_F(Checking, TheResultDoesNotDependOnJobsOrPipelining) {
  const std::string adapter = "plumbline serve --fault cross-overlap-missed";
  check("--out a", adapter);
  const Value alone = checks();
  check("--out b --jobs 3", adapter);
  EXPECT_EQ(checks(), alone);
  check("--out c --in-flight 1", adapter);
  EXPECT_EQ(checks(), alone);
}

TEST_F(Checking, ShardsSplitTheSameCases) {
  const auto requests = [&](const std::string& shards) {
    return shell
        .run("rm -f log; for shard in " + shards +
             "; do plumbline check --only 'line*' --cases 20 --seed 5 --shard $shard"
             " -- sh -c 'tee -a log | plumbline serve' >/dev/null; done; grep -v hello log | cut -d, -f2- | "
             "sort")
        .out;
  };
  const std::string whole = requests("1/1");
  EXPECT_GT(whole.size(), 1000U);
  EXPECT_EQ(requests("1/3 2/3 3/3"), whole);
}

TEST_F(Checking, ATimedRunGoesPastTheDefaultCases) {
  EXPECT_EQ(shell.run("plumbline check --only point.manhattan/symmetric --time 2s --json report.json").status,
            0);
  EXPECT_GT(shell.read_json("report.json")["cases"].integer(), 1000);
}

TEST_F(Checking, OnlyACompleteEnumerationIsCalledExhaustive) {
  const std::string command = "plumbline check -v --only rect.intersects/share-a-cell ";
  EXPECT_CONTAINS(shell.run(command + "-- plumbline serve").out, "1,000 sampled from every pair");
  EXPECT_CONTAINS(shell.run(command + "--exhaustive -- plumbline serve").out,
                  "10,000 exhaustive over every pair");
  EXPECT_LACKS(shell.run(command + "--shard 1/2").out, "exhaustive");
}

TEST_F(Checking, ATraitThatWouldExplainAFailureIsNamed) {
  const Outcome outcome = shell.run("plumbline check -- plumbline serve --fault far-edge-overflows");
  EXPECT_CONTAINS(outcome.out, "declare \"traits\": {\"coordinate_range\"");
  EXPECT_LACKS(check("").out, "declare");
}

TEST_F(Checking, ColorAndProgressAppearOnlyOnATerminal) {
  const std::string on_terminal =
      "TERM=xterm /usr/bin/python3 -c 'import pty; pty.spawn([\"plumbline\", \"check\", \"--only\", "
      "\"point*\"])'";
  EXPECT_CONTAINS(shell.run("env -u NO_COLOR " + on_terminal).out, "\x1b[1;32mpassed");
  const std::string without_color = shell.run("NO_COLOR=1 " + on_terminal).out;
  EXPECT_LACKS(without_color, "\x1b[1;");
  EXPECT_CONTAINS(without_color, "checks running");
  const Outcome in_log = check("");
  EXPECT_LACKS(in_log.out + in_log.err, "\x1b");
}

TEST_F(Checking, BadOptionsAreRefusedWithTheCause) {
  for (const auto& [options, message] :
       {std::pair{"--only rect.contains/half-opn", "did you mean \"rect.contains/half-open\"?"},
        {"--only 'circle*'", "no check matches circle*"},
        {"--shard 0/2", "I from 1 to N"},
        {"--level right", "--level"},
        {"--time soon", "--time"},
        {"--cases -1", "--cases"},
        {"--files nowhere", "cannot read nowhere"},
        {"--files tmp", "holds no map or GFF file"},
        {"python3 adapter.py", "goes after --"},
        {"--", "no adapter follows"}}) {
    const Outcome outcome = shell.run(std::string("plumbline check ") + options);
    EXPECT_EQ(outcome.status, 2) << options;
    EXPECT_CONTAINS(outcome.err, message);
  }
}

TEST_F(Checking, AFullDiskOrClosedPipeIsAnErrorAndCostsNoOtherOutput) {
  const std::string command = "plumbline check --only 'point*' --cases 5 ";
  const Outcome full = shell.run(command + "--json /dev/full --junit report.xml");
  EXPECT_EQ(full.status, 2);
  EXPECT_CONTAINS(full.err, "No space left");
  EXPECT_CONTAINS(shell.read("report.xml"), "</testsuites>");
  EXPECT_EQ(shell.run(command + ">/dev/full").status, 2);
  EXPECT_EQ(shell.run("exec 3> >(true); wait $!; plumbline list >&3").status, 2);
}

TEST_F(Checking, AReportIsWrittenWholeOrNotAtAll) {
  shell.write("out/report.json", "old");
  EXPECT_EQ(
      shell.run("ulimit -f 1; plumbline check --only 'rect*' --cases 1 --json out/report.json >/dev/null")
          .status,
      2);
  EXPECT_EQ(shell.run("ls -A out; cat out/report.json").out, "report.json\nold");
}

TEST_F(Checking, RealFilesBecomeCases) {
  SKIP_WITHOUT_REAL_FILES();
  const Outcome outcome = shell.run("plumbline check --cases 0 --level correct --json report.json --files " +
                                    real_path("gff/files/k1cp"));
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_GT(shell.read_json("report.json")["cases"].integer(), 100);
  EXPECT_CONTAINS(check("--files " + real_path("gff/files/k1cp")).err, "plumbline: 0 cases came from your");
}

}  // namespace
}  // namespace plumbline::testing
