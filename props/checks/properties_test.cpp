// Every check in the table, as a RapidCheck property of the core. Each test is named after its check, so
// `--gtest_filter='*rect.intersects/symmetric'` runs one. RC_PARAMS sets the seed and the number of cases.
#include <gtest/gtest.h>

#include "props/checks/case_file.h"
#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/generate/rapidcheck.h"
#include "props/io/resources.h"
#include "props/json/shape.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

const Adapter& core() {
  static const Adapter adapter = core_adapter();
  return adapter;
}

std::string explain(const Verdict& verdict) {
  return verdict.message + " " + verdict.where + ": expected " +
         brief_json(verdict.expected.value_or(Value()), 400) + ", got " +
         brief_json(verdict.actual.value_or(Value()), 400);
}

class Property : public ::testing::Test {
 public:
  explicit Property(const Check& check) : check_(check) {}

  void TestBody() override {
    if (check_.generate) generated_cases_pass();
    if (check_.listing) listed_cases_pass();
  }

 private:
  void generated_cases_pass() const {
    const auto cases = as_gen([&](Tape& tape) { return check_.generate(tape, core().claims); });
    const auto result = rc::detail::checkTestable([&] {
      const Verdict verdict = run_case(check_, *cases, core());
      if (verdict.failed()) RC_FAIL(explain(verdict));
      RC_PRE(verdict.outcome == Verdict::Outcome::passed);
    });
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
  }

  // All the recordings, and a spread of the exhaustive cases; `plumbline check` runs every one of those.
  void listed_cases_pass() const {
    const Listing& listing = *check_.listing;
    const std::size_t size = listing.size();
    ASSERT_GT(size, 0U);
    const std::size_t stride = listing.origin == Listing::Origin::recorded ? 1 : size / 200 | 1;
    for (std::size_t index = 0; index < size; index += stride) {
      const Case test_case = listing.at(index);
      const Verdict verdict = run_case(check_, test_case, core());
      ASSERT_FALSE(verdict.failed()) << "case " << index << ": " << test_case << explain(verdict);
    }
  }

  const Check& check_;
};

const bool registered = [] {
  for (const Check* check : all_checks()) {
    if (exclusion(*check, core().claims)) continue;
    ::testing::RegisterTest("Property", check->id.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                            [check]() -> Property* { return new Property(*check); });
  }
  return true;
}();

std::vector<SavedCase> samples_of(const Check& check) {
  std::vector<SavedCase> samples;
  if (check.listing) samples.push_back({check.id, check.listing->at(check.listing->size() / 2)});
  if (!check.generate || exclusion(check, core().claims)) return samples;
  for (Tape tape : {Tape::from_choices({}), Tape::from_seed(1), Tape::from_seed(2), Tape::from_seed(3)}) {
    samples.push_back({check.id, check.generate(tape, core().claims)});
  }
  return samples;
}

TEST(Table, IdsAreUniqueAndEveryOperationIsChecked) {
  ASSERT_TRUE(registered);
  std::set<std::string> ids;
  std::set<std::string> checked;
  for (const Check* check : all_checks()) {
    EXPECT_TRUE(ids.insert(check->id).second) << check->id;
    EXPECT_TRUE(check->statement.ends_with('.')) << check->id;
    if (check->level == Level::correct && check->ops.size() == 1) checked.insert(check->ops[0]);
  }
  for (const std::string& op : core().claims.ops) {
    EXPECT_TRUE(checked.contains(op) || op.starts_with("column.compile")) << op;
  }
}

TEST(Table, CasesSurviveSavingAndFitTheirShapes) {
  for (const Check* check : all_checks()) {
    SCOPED_TRACE(check->id);
    for (const SavedCase& sample : samples_of(*check)) {
      const SavedCase reread = saved_case_from(parse_json(pretty_json(to_value(sample))));
      EXPECT_EQ(reread.test_case, sample.test_case);
      EXPECT_NO_THROW(require_well_formed(reread));
      EXPECT_FALSE(run_case(*check, reread.test_case, core()).failed());
      const Call& call = reread.test_case.calls.front();
      const Reply reply = core().answer(call);
      if (reply.kind != Reply::Kind::ok || operation_named(call.op).saves_file()) continue;
      EXPECT_NO_THROW(shape::require(operation_named(call.op).answer, parse_json(to_json(reply.value))));
    }
  }
}

// A judge that lets nonsense through cannot fail, and one that trips over it would take the gate down.
TEST(Table, EveryCheckFailsAnAnswerOfTheWrongShape) {
  for (const Check* check : all_checks()) {
    bool has_failed = samples_of(*check).empty();
    for (const SavedCase& sample : samples_of(*check)) {
      for (const Value& nonsense :
           {Value("?"), Value(0.5), object({{"?", array({})}}), array({array({"?"})})}) {
        const std::vector<Reply> replies(sample.test_case.calls.size(), nonsense);
        const Verdict verdict = judge(*check, sample.test_case, replies, core().claims);
        if (!verdict.failed()) continue;
        has_failed = true;
        const Call& call = sample.test_case.calls.at(*verdict.call);
        if (const auto& draw = operation_named(call.op).draw) draw(call.args, verdict);
        explaining_traits(*check, sample.test_case, replies, core().claims);
      }
    }
    EXPECT_TRUE(has_failed || check->level == Level::robust) << check->id;
  }
}

// The case with each file or column cut off inside its first header, or nothing if it has none.
std::optional<Case> cut_short(const Case& whole) {
  const auto cut = [](const Value& bytes) {
    return Value(Bytes(bytes.bytes().begin(), bytes.bytes().begin() + 3));
  };
  Case result = whole;
  for (Call& call : result.calls) {
    call.args = convert_paths(call.args, cut);
    for (const char* key : {"bytes", "column", "old"}) {
      if (const Value* bytes = call.args.find(key)) call.args = call.args.with(key, cut(*bytes));
    }
  }
  return result == whole ? std::nullopt : std::optional(result);
}

TEST(Table, RefusingIsWrongExactlyWhenTheInputIsWellFormed) {
  int damaged_cases = 0;
  for (const Check* check : all_checks()) {
    if (check->level == Level::robust || !check->generate || exclusion(*check, core().claims)) continue;
    Tape tape = Tape::from_seed(1);
    const Case whole = check->generate(tape, core().claims);
    const std::vector<Reply> refusals(whole.calls.size(), Reply::error("no"));
    EXPECT_TRUE(judge(*check, whole, refusals, core().claims).failed()) << check->id;
    if (const auto damaged = cut_short(whole)) {
      ++damaged_cases;
      EXPECT_EQ(judge(*check, *damaged, refusals, core().claims).outcome, Verdict::Outcome::excluded)
          << check->id;
    }
  }
  EXPECT_GT(damaged_cases, 150);
}

TEST(RegressionCorpus, EveryCasePasses) {
  for (const Resource& file : resources_under("corpus/regressions")) {
    if (!file.name.ends_with(".json")) continue;
    for (const SavedCase& saved : built_in_cases(file.name)) {
      EXPECT_NO_THROW(require_well_formed(saved)) << file.name;
      const Verdict verdict = run_case(check_named(saved.check), saved.test_case, core());
      EXPECT_EQ(verdict.outcome, Verdict::Outcome::passed) << file.name << ": " << explain(verdict);
    }
  }
}

}  // namespace
}  // namespace plumbline
