#include <gtest/gtest.h>

#include <cmath>

#include "props/json/geometry.h"
#include "props/json/shape.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

TEST(Json, TextRoundTrips) {
  for (const char* text : {R"({"b":[1,-2,null,true],"a":{}})", "-0.0", "0.1", "1e+300",
                           "-9223372036854775808", R"("é\"\\\n\u0001")"}) {
    EXPECT_EQ(to_json(parse_json(text)), text);
  }
  EXPECT_TRUE(std::signbit(parse_json(to_json(-0.0)).real()));
}

TEST(Json, RefusesWhatIsNotJsonOrIsTooDeep) {
  for (const std::string& text : {std::string(), std::string("{"), std::string("1 2"),
                                  std::string(2000, '[') + std::string(2000, ']')}) {
    EXPECT_THROW(parse_json(text), ShapeError);
  }
}

TEST(Json, AlwaysWritesValidText) {
  EXPECT_EQ(to_json("a\xff\xc3"), R"("a\ufffd\ufffd")");
  EXPECT_EQ(to_json(NAN), "null");
  EXPECT_EQ(brief_json("ééé", 4), "\"é...");
}

TEST(Value, ComparesByMeaning) {
  EXPECT_EQ(parse_json(R"({"a":2.0,"b":"00FF"})"), object({{"b", Bytes{0, 255}}, {"a", 2}}));
  EXPECT_NE(Value(1), Value(true));
  EXPECT_NE(Value("xyz"), Value(Bytes{}));
  EXPECT_NE(object({{"a", 1}}), object({{"a", 1}, {"b", 2}}));
}

TEST(Value, ReadingTheWrongShapeThrows) {
  EXPECT_EQ(Value(3.0).integer<int>(), 3);
  EXPECT_THROW(Value(3.5).integer(), ShapeError);
  EXPECT_THROW(Value(256).integer<std::uint8_t>(), ShapeError);
  EXPECT_THROW(Value("abc").bytes(), ShapeError);
  EXPECT_THROW(array({1})[1], ShapeError);
  EXPECT_THROW(Value()["key"], ShapeError);
}

TEST(Text, LabelsHaveOneCodePointForEachByte) {
  EXPECT_EQ(latin1_to_utf8("a\xe9\x80"), "aé\u0080");
  EXPECT_EQ(utf8_to_latin1("aé\u0080"), "a\xe9\x80");
  EXPECT_THROW(utf8_to_latin1("€"), ShapeError);
}

TEST(Text, PrintableSpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(printable("é\n\x1b[0m\r\u009b\xff"), "é\n\\x1b[0m\\x0d\\xc2\\x9b\\xff");
}

TEST(Geometry, HasTheJsonThatSerdeDerives) {
  const char* line = R"({"from":{"x":1,"y":2},"to":{"x":3,"y":-4}})";
  EXPECT_EQ(to_json(to_value(Line{{1, 2}, {3, -4}})), line);
  EXPECT_EQ(line_from(parse_json(line)), (Line{{1, 2}, {3, -4}}));
  EXPECT_EQ(rect_from(parse_json(R"({"h":4,"w":3,"y":2,"x":1})")), (Rect{1, 2, 3, 4}));
}

TEST(Shape, NamesThePartThatDoesNotFit) {
  const Value tree = shape::named("Tree", shape::object({{"size", shape::integer(0, 9)},
                                                         {"kids?", shape::array(shape::reference("Tree"))}}));
  EXPECT_NO_THROW(shape::require(tree, parse_json(R"({"size":1,"kids":[{"size":2}]})")));
  try {
    shape::require(tree, parse_json(R"({"size":1,"kids":[{"size":10}]})"));
    ADD_FAILURE();
  } catch (const ShapeError& error) {
    EXPECT_STREQ(error.what(), "at kids[0].size: expected a number from 0 to 9, found 10");
  }
}

}  // namespace
}  // namespace plumbline
