// Reading, finding, editing and writing, against files spelled out by hand.
#include "core/gff/tree.h"

#include <gtest/gtest.h>

#include "core/gff/raw_file_test.h"
#include "core/limits.h"

namespace plumbline::gff {
namespace {

using namespace std::string_literals;
constexpr std::uint32_t none = 0xFFFFFFFF;

static_assert(std::ranges::forward_range<StructView> && std::ranges::forward_range<ListView>);
static_assert(std::variant_size_v<Value> == type_names.size());

Tree tree_of(std::vector<Field> fields) { return {"GFF ", {none, std::move(fields)}}; }

std::string refusal(const Result<Bytes>& written) {
  return std::string(written.error().rule) + "@" + std::to_string(written.error().offset);
}

TEST(GffValues, Labels) {
  EXPECT_EQ(Label("Tag").text(), "Tag");
  EXPECT_EQ(Label().text(), "");
  EXPECT_EQ(Label("SixteenLettersXY").text(), "SixteenLettersXY");
  EXPECT_EQ(Label("SixteenLettersXYZ"s), Label("SixteenLettersXY"));
  EXPECT_NE(Label("SixteenLettersXY"), Label("SixteenLettersXZ"));
  EXPECT_NE(Label("Tag"), Label("tag"));
  EXPECT_NE(Label("Tag\0x"), Label("Tag"));
  EXPECT_EQ(Label("Tag\0x").text(), "Tag");
}

TEST(GffValues, FloatsCompareByBits) {
  EXPECT_EQ(Float::of(1).bits, 0x3F800000);
  EXPECT_EQ(Double{0xC000000000000000}.value(), -2.0);
  EXPECT_NE(Float::of(0.0F), Float::of(-0.0F));
  EXPECT_EQ(Float{0x7F800001}, Float{0x7F800001});
}

TEST(GffTree, EveryTypeBothWays) {
  RawFile with_struct = one_field(Type::Struct, 1);
  with_struct.structs.push_back({7, none, 0});
  RawFile with_list = one_field(Type::List, 0);
  with_list.list_indices = {0};
  const std::tuple<std::string_view, Value, RawFile> rows[] = {
      {"byte", std::uint8_t{200}, one_field(Type{0}, 200)},
      {"char", std::int8_t{-2}, one_field(Type{1}, 0xFFFFFFFE)},
      {"word", std::uint16_t{0x8001}, one_field(Type{2}, 0x8001)},
      {"short", std::int16_t{-300}, one_field(Type{3}, 0xFFFFFED4)},
      {"dword", std::uint32_t{none}, one_field(Type{4}, none)},
      {"int", std::int32_t{INT32_MIN}, one_field(Type{5}, 0x80000000)},
      {"dword64", std::uint64_t{0x8000000000000001}, one_field(Type{6}, 0, words({1, 0x80000000}))},
      {"int64", std::int64_t{-2}, one_field(Type{7}, 0, words({0xFFFFFFFE, none}))},
      {"float", Float{0x7F800001}, one_field(Type{8}, 0x7F800001)},
      {"double", Double{0xFFF0000000000001}, one_field(Type{9}, 0, words({1, 0xFFF00000}))},
      {"cexostring", "a\0\xE9"s, one_field(Type{10}, 0, words({3}) + "a\0\xE9"s)},
      {"cexostring", ""s, one_field(Type{10}, 0, words({0}))},
      {"resref", ResRef{" Ab"}, one_field(Type{11}, 0, "\3 Ab")},
      {"resref", ResRef{std::string(255, 'a')}, one_field(Type{11}, 0, "\xFF" + std::string(255, 'a'))},
      {"cexolocstring", LocString(), one_field(Type{12}, 0, words({8, none, 0}))},
      {"cexolocstring", LocString{9, {{3, "ab"}, {none, ""}, {3, "c"}}},
       one_field(Type{12}, 0, words({35, 9, 3, 3, 2}) + "ab" + words({none, 0, 3, 1}) + "c")},
      {"void", Bytes{0, 255}, one_field(Type{13}, 0, words({2}) + "\0\xFF"s)},
      {"void", Bytes(), one_field(Type{13}, 0, words({0}))},
      {"struct", Struct{7, {}}, with_struct},
      {"list", List(), with_list},
      {"orientation", Orientation{.w = {1}, .x = {2}, .y = {3}, .z = {4}},
       one_field(Type{16}, 0, words({1, 2, 3, 4}))},
      {"vector", Vector{.x = {1}, .y = {2}, .z = {3}}, one_field(Type{17}, 0, words({1, 2, 3}))},
      {"strref", StrRef{12}, one_field(Type{18}, 0, words({4, 12}))}};
  for (const auto& [name, value, file] : rows) {
    SCOPED_TRACE(name);
    const Tree tree = tree_of({{"A", value}});
    EXPECT_EQ(name_of(tree.root.fields[0].type()), name);
    EXPECT_EQ(*read(file.bytes()), tree);
    EXPECT_EQ(*write(tree), file.bytes());
  }
}

TEST(GffTree, AnInlineValueIsItsLowBytes) {
  const auto value = [](Type type, std::uint32_t word) {
    return read(one_field(type, word).bytes())->root.fields[0].value;
  };
  EXPECT_EQ(value(Type::Byte, 0x12345678), Value(std::uint8_t{0x78}));
  EXPECT_EQ(value(Type::Char, 0xFF), Value(std::int8_t{-1}));
  EXPECT_EQ(value(Type::Word, 0x12345678), Value(std::uint16_t{0x5678}));
  EXPECT_EQ(value(Type::Short, 0xFFFF), Value(std::int16_t{-1}));
}

TEST(GffTree, PackedLayout) {
  const Tree tree = {"GIT ",
                     {none,
                      {{"L", List{{1, {{"S", "ab"s}, {"L", List{{2, {}}}}}}, {3, {{"N", 5}}}}},
                       {"T", Struct{4, {{"N", 6}, {"N", 7}}}},
                       {"S", "ab"s}}},
                     "V3.3"};
  const RawFile file = {{{none, 0, 3}, {1, 12, 2}, {2, none, 0}, {3, 3, 1}, {4, 20, 2}},
                        {{Type::List, 0, 0},
                         {Type::CExoString, 1, 0},
                         {Type::List, 0, 12},
                         {Type::Int, 2, 5},
                         {Type::Struct, 3, 4},
                         {Type::Int, 2, 6},
                         {Type::Int, 2, 7},
                         {Type::CExoString, 1, 6}},
                        {"L", "S", "N", "T"},
                        words({2}) + "ab" + words({2}) + "ab",
                        {0, 4, 7, 1, 2, 5, 6},
                        {2, 1, 3, 1, 2},
                        "GIT V3.3"};
  EXPECT_EQ(*write(tree), file.bytes());
  EXPECT_EQ(*read(file.bytes()), tree);
  EXPECT_EQ(*read(file.bytes({5, 3, 1, 4, 2, 0}, "?")), tree);
  EXPECT_EQ(*write(Tree()), RawFile().bytes());
}

TEST(GffTree, AnEmptyStructsWordIsNotFollowed) {
  EXPECT_EQ(*read(RawFile{{{none, 999, 0}}}.bytes()), Tree());
}

TEST(GffTree, ReadPassesOnTheError) { EXPECT_EQ(read(bytes_of("GFF")).error().rule, "gff.truncated"); }

TEST(GffTree, EveryPartCountsInAComparison) {
  const Value values[] = {ResRef{"a"},
                          ResRef{"b"},
                          StrRef{1},
                          StrRef{2},
                          LocString{1, {}},
                          LocString{2, {}},
                          LocString{1, {{0, "a"}}},
                          LocString{1, {{1, "a"}}},
                          LocString{1, {{0, "b"}}},
                          Struct{1, {}},
                          Struct{2, {}},
                          Struct{1, {{"A", 1}}},
                          Struct{1, {{"B", 1}}},
                          Vector(),
                          Vector{.x = {1}},
                          Vector{.y = {1}},
                          Vector{.z = {1}},
                          Orientation(),
                          Orientation{.w = {1}},
                          Orientation{.x = {1}},
                          Orientation{.y = {1}},
                          Orientation{.z = {1}}};
  for (const Value& a : values) {
    for (const Value& b : values) EXPECT_EQ(tree_of({{"A", a}}) == tree_of({{"A", b}}), &a == &b);
  }
  EXPECT_NE(Tree{.type = "GIT "}, Tree());
  EXPECT_NE(Tree{.version = "V3.3"}, Tree());
}

TEST(GffFind, FirstMatchExactCaseExactType) {
  Tree tree = tree_of({{"In", Struct{0, {{"A", 9}}}},
                       {"A\0junk", 8},
                       {"a", 1},
                       {"A", 2},
                       {"A", 3},
                       {"B", std::uint8_t{4}},
                       {"B", 5}});
  const Bytes bytes = *write(tree);
  const View view = *View::open(bytes);
  EXPECT_EQ(view.root().find<std::int32_t>("A"), 2);
  EXPECT_EQ(view.root().find<std::uint32_t>("A"), std::nullopt);
  EXPECT_EQ(view.root().find<std::int32_t>("B"), std::nullopt);
  EXPECT_EQ(view.root().find<std::int32_t>("C"), std::nullopt);
  EXPECT_EQ(view.root().find<StructView>("In")->find<std::int32_t>("A"), 9);
  EXPECT_EQ(view.root().find<StructView>("In")->index(), 1);
  EXPECT_EQ(*tree.root.find<std::int32_t>("A"), 2);
  EXPECT_EQ(tree.root.find<std::int32_t>("B"), nullptr);
  EXPECT_EQ(tree.root.find<std::int32_t>("C"), nullptr);
}

TEST(GffFind, ALocStringOfTheWrongSizeIsAbsentButStillCopied) {
  for (const std::uint32_t size : {16, 17, 18}) {
    const Bytes bytes = one_field(Type::CExoLocString, 0, words({size, 7, 1, 0, 1}) + "a").bytes();
    const View view = *View::open(bytes);
    EXPECT_EQ(view.root().find<LocStringView>("A").has_value(), size == 17);
    EXPECT_EQ(copy_of(view), tree_of({{"A", LocString{7, {{0, "a"}}}}}));
  }
}

TEST(GffView, PointsIntoTheFile) {
  const Bytes bytes = one_field(Type::CExoString, 0, words({1}) + "x").bytes();
  const View view = *View::open(bytes);
  auto field = view.root().begin();
  EXPECT_FALSE(view.root().empty());
  EXPECT_EQ((*field).type(), Type::CExoString);
  EXPECT_EQ(bytes_of(*(*field++).get<std::string_view>()).data(), &bytes[100]);
  EXPECT_TRUE(field == view.root().end());
}

TEST(GffEdit, SetAndErase) {
  Struct target{0, {{"A", 1}, {"B", 2}, {"A", 3}}};
  target.set("A", "x"s);
  target.set("C", 4);
  *target.find<std::int32_t>("B") = 5;
  EXPECT_EQ(target, (Struct{0, {{"A", "x"s}, {"B", 5}, {"A", 3}, {"C", 4}}}));
  target.erase(target.fields[0].label);
  EXPECT_EQ(target, (Struct{0, {{"B", 5}, {"C", 4}}}));
}

TEST(GffWrite, RefusesWhatNoFileHolds) {
  EXPECT_EQ(refusal(write(Tree{.type = "GIT"})), "gff.file-type@0");
  EXPECT_EQ(refusal(write(Tree{.type = "GIT  "})), "gff.file-type@0");
  EXPECT_EQ(refusal(write(Tree{.version = "V4.0"})), "gff.version@0");
  EXPECT_EQ(refusal(write(tree_of({{"A", ResRef{std::string(256, 'a')}}}))), "gff.resref-length@0");
}

TEST(GffWrite, SizeLimit) {
  EXPECT_TRUE(write(Tree(), 68));
  EXPECT_EQ(refusal(write(Tree(), 67)), "gff.too-large@0");
  EXPECT_TRUE(write(tree_of({{"A", 1}}), 96));
  EXPECT_EQ(refusal(write(tree_of({{"A", 1}}), 95)), "gff.too-large@0");
}

TEST(GffWrite, DepthLimitIsTheReaders) {
  Tree tree;
  Struct* innermost = &tree.root;
  for (int depth = 1; depth < limits::gff_depth; ++depth) {
    innermost->fields = {{"Sibling", Struct()}, {"A", List(1)}};
    innermost = innermost->find<List>("A")->data();
  }
  EXPECT_EQ(*read(*write(tree)), tree);
  innermost->set("A", Struct());
  EXPECT_EQ(refusal(write(tree)), "gff.too-deep@0");
}

TEST(GffWrite, EachLabelIsStoredOnce) {
  for (const int distinct : {1, 2, 3, 64, 65, 600, 50000}) {
    Tree tree;
    for (int i = 0; i < 2 * distinct; ++i)
      tree.root.fields.push_back({Label("LongLabel" + std::to_string(i % distinct)), i});
    const Bytes bytes = *write(tree);
    EXPECT_EQ(load<std::uint32_t>(bytes, 28), distinct);
    EXPECT_EQ(*read(bytes), tree);
  }
}

TEST(GffWrite, HasRoomForANewLabelOnEveryField) {
  Tree tree;
  for (int count = 1; count <= 70; ++count) {
    tree.root.set(Label(std::to_string(count)), count);
    ASSERT_EQ(load<std::uint32_t>(*write(tree), 28), count);
  }
}

TEST(GffValues, ALabelEndsAtItsFirstZeroWhateverItHolds) {
  for (std::size_t length = 0; length <= 16; ++length) {
    for (const char letter : {'\1', '\2', '\x7F', '\x80', '\x81', '\xFF'}) {
      const std::string text(length, letter);
      EXPECT_EQ(Label(text).text(), text);
      EXPECT_FALSE(Label(text).has_junk());
    }
  }
  EXPECT_TRUE((std::is_convertible_v<decltype("SixteenLettersXY"), Label>));
  EXPECT_FALSE((std::is_convertible_v<decltype("SeventeenLettersX"), Label>));
}

TEST(GffValues, WhatIsLeftOutIsZero) {
  EXPECT_EQ(Struct().id, 0);
  EXPECT_EQ(Substring().id, 0);
  EXPECT_EQ(Float().bits, 0);
  EXPECT_TRUE(ListView::Iterator() == ListView().end());
}

}  // namespace
}  // namespace plumbline::gff
