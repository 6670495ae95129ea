// The stored form of a case. The literal text here is format 1, which every later version must still read.
#include "props/checks/case_file.h"

#include <gtest/gtest.h>

#include "props/io/files.h"
#include "props/json/text.h"
#include "props/testing/shell.h"

namespace plumbline {
namespace {

std::string error_reading(const std::string& text, const std::string& name = "case.json") {
  const TemporaryFolder folder;
  write_file(folder / name, text);
  try {
    read_cases(folder / name);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

TEST(CaseFile, EachAndRepeatExpandWithinALimit) {
  const auto calls_of = [](const std::string& call) {
    return saved_case_from(parse_json(R"({"check": "c", "calls": [{"op": "o", )" + call + "}]}"))
        .test_case.calls;
  };
  const Value list = array({1, "a", "a"});
  EXPECT_EQ(
      calls_of(R"("args": {"s": [1, {"repeat": 2, "value": "a"}]}, "each": {"z": [5, 6]})"),
      (std::vector<Call>{{"o", object({{"s", list}, {"z", 5}})}, {"o", object({{"s", list}, {"z", 6}})}}));
  EXPECT_THROW(calls_of(R"("args": {}, "each": {"a": [1], "b": [1, 2]})"), ShapeError);
  EXPECT_THROW(calls_of(R"("args": {"s": [{"repeat": 4000000000, "value": 0}]})"), ShapeError);
  EXPECT_THROW(calls_of(R"("args": {"s": [{"repeat": 2, "value": [0]}]})"), ShapeError);
}

TEST(CaseFile, WhatEveryCallCopiesCountsAgainstTheLimit) {
  const std::string long_name(20000, 'k');
  const auto error_of = [](const Value& common, const Value& calls) {
    return error_reading(
        to_json(object({{"format", 1}, {"check", "c"}, {"common", common}, {"calls", calls}})));
  };
  const Value call = object({{"op", "o"}, {"args", Object{}}});
  const Value thousand = Array(1000, Value(0));
  const Value each = call.with("each", object({{"z", thousand}}));
  EXPECT_CONTAINS(error_of(object({{long_name, 0}}), Array(1000, call)), "stand for over");
  EXPECT_CONTAINS(error_of(Object{}, array({each.with("op", long_name)})), "stand for over");
  EXPECT_CONTAINS(error_of(Object{}, array({each.with("args", object({{long_name, 0}}))})), "stand for over");
  EXPECT_CONTAINS(error_of(Object{}, array({call.with("each", object({{long_name, thousand}}))})),
                  "stand for over");

  Object arguments;
  for (int i = 0; i < 64; ++i) arguments.push_back({std::to_string(i), 0});
  EXPECT_CONTAINS(error_of(arguments, array({call})), "unknown check");
  EXPECT_CONTAINS(error_of(arguments, array({each})), "over 64 arguments");
  arguments.push_back({"one more", 0});
  EXPECT_CONTAINS(error_of(arguments, array({call})), "over 64 arguments");
  EXPECT_CONTAINS(error_of(Object{}, array({call.with("args", arguments)})), "over 64 arguments");
}

TEST(CaseFile, OnlyANameThatIsNearGetsASuggestion) {
  const auto error_of = [](const std::string& check, const std::string& op) {
    const Value call = object({{"op", op}, {"args", Object{}}});
    return error_reading(to_json(object({{"format", 1}, {"check", check}, {"calls", array({call})}})));
  };
  EXPECT_CONTAINS(error_of("Rect.centre/inside", ""), R"(did you mean "rect.center/inside"?)");
  EXPECT_CONTAINS(error_of(std::string(90, 'k'), ""), "unknown check");
  EXPECT_LACKS(error_of(std::string(90, 'k'), ""), "did you mean");
  EXPECT_CONTAINS(error_of("rect.center/inside", "gff.read"), "expected rect.center");
}

TEST(CaseFile, FormatOneReadsWhole) {
  const auto open = [](const std::string& name) { return Value(Bytes(name.begin(), name.end())); };
  const SavedCase saved = saved_case_from(parse_json(R"({
    "format": 1, "check": "c", "note": "n", "given": [1], "common": {"z": 5},
    "earlier": [{"op": "e", "args": {"path": {"file": "ab"}}}],
    "calls": [{"op": "o", "args": {"map": {"path": {"contents": ["01", {"repeat": 2, "bytes": "0203"}]}}}}]})"),
                                          open);
  const SavedCase expected{
      "c",
      {{{"o", object({{"z", 5}, {"map", object({{"path", Bytes{1, 2, 3, 2, 3}}})}})}}, array({1})},
      {{"e", object({{"path", Bytes{'a', 'b'}}})}},
      "n"};
  EXPECT_EQ(saved, expected);
}

TEST(CaseFile, AFlatMapIsStoredInAFewBytes) {
  Bytes map{9, 9, 9, 9};
  for (int column = 0; column < 512 * 512; ++column)
    append(map, std::uint64_t{column == 1000 ? 7U : 0x1122334455667788U});
  const SavedCase saved{"c", {{{"map.size", object({{"path", map}})}}}};
  const std::string text = to_json(to_value(saved));
  EXPECT_LT(text.size(), 300U);
  EXPECT_EQ(saved_case_from(parse_json(text)), saved);
}

TEST(CaseFile, WhatIsWrongWithAFileIsNamed) {
  const auto with_args = [](const std::string& args) {
    return R"({"format":1,"check":"rect.center/inside","calls":[{"op":"rect.center","args":)" + args + "}]}";
  };
  const std::string good = with_args(R"({"rect":{"x":0,"y":0,"w":1,"h":1}})");
  EXPECT_EQ(error_reading("\xef\xbb\xbf" + good + "\r\n\r\n" + good, "cases.jsonl"), "no error");
  EXPECT_CONTAINS(error_reading(good + "\n{", "cases.jsonl"), "cases.jsonl:2: not JSON");
  EXPECT_CONTAINS(error_reading(""), "the text is empty");
  EXPECT_CONTAINS(error_reading(R"({"format":2})"), "upgrade plumbline");
  EXPECT_CONTAINS(error_reading(with_args(R"({"rect":{"x":0,"y":0,"w":1,"h":"1"}})")),
                  "at rect.h: expected a whole number");
  EXPECT_CONTAINS(error_reading(with_args(R"({"path":{"file":"a/../../secret"}})")),
                  "only files below its own folder");
  EXPECT_CONTAINS(error_reading(with_args(R"({"path":{"contents":[{"repeat":4000000000,"bytes":"00"}]}})")),
                  "over the limit");
}

}  // namespace
}  // namespace plumbline
