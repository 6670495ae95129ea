// The tape, its shrinker, its RapidCheck form, and the reach of the grid generators.
#include "props/generate/tape.h"

#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "props/generate/grid.h"
#include "props/generate/rapidcheck.h"

namespace plumbline {
namespace {

using Numbers = std::vector<int>;

Numbers numbers(Tape& tape) {
  Numbers list;
  tape.repeat({0, 20, 100}, [&] { list.push_back(tape.edgy_integer(-100000, 100000)); });
  return list;
}

struct Node {
  int value = 0;
  std::vector<Node> children;
  bool holds(int wanted) const {
    return value == wanted ||
           std::ranges::any_of(children, [&](const Node& child) { return child.holds(wanted); });
  }
};

Node tree(Tape& tape, int depth) {
  Node node;
  tape.repeat({0, 2, depth < 4 ? 5U : 0U}, [&] {
    const int value = tape.integer(0, 20);
    node.children.push_back(tree(tape, depth + 1));
    node.children.back().value = value;
  });
  return node;
}

// The shrunk value for each seed that fails.
template <typename Generate, typename Fails>
auto minima(Generate generate, Fails fails) {
  std::vector<std::invoke_result_t<Generate, Tape&>> found;
  for (std::uint64_t seed = 0; found.size() < 20; ++seed) {
    Tape tape = Tape::from_seed(seed);
    if (!fails(generate(tape))) continue;
    Tape best =
        Tape::from_choices(shrink_with(tape.recording(), generate, fails, [] { return true; }).choices);
    found.push_back(generate(best));
  }
  return found;
}

TEST(Tape, ARecordingReplaysToTheSameValue) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Tape first = Tape::from_seed(seed);
    const Numbers made = numbers(first);
    Tape second = Tape::from_choices(first.recording().choices);
    ASSERT_EQ(numbers(second), made);
    ASSERT_EQ(second.recording().choices, first.recording().choices);
  }
}

TEST(Tape, RunningOutGivesTheSimplestValues) {
  for (Tape tape : {Tape::from_choices({}), Tape::from_bytes({})}) {
    EXPECT_EQ(numbers(tape), Numbers{});
    EXPECT_EQ(tape.edgy_integer(3, 9), 3);
    EXPECT_EQ(tape.integer(-9, -3), -3);
    EXPECT_FALSE(tape.chance(99));
    EXPECT_EQ(tape.weighted({0, 1}), 1U);
  }
}

TEST(Tape, ChoicesNumberARangeByDistanceFromZero) {
  Tape tape = Tape::from_choices({0, 1, 2, 3, 4, 99, UINT64_MAX});
  for (const int expected : {0, 1, -1, -2, -3, -3}) EXPECT_EQ(tape.integer(-3, 1), expected);
  EXPECT_EQ(tape.integer(INT64_MIN, INT64_MAX), INT64_MIN);
}

TEST(Tape, EdgyIntegersReachTheEndsOfEveryIntegerType) {
  std::map<std::int64_t, int> seen;
  Tape tape = Tape::from_seed(1);
  for (int i = 0; i < 5000; ++i) ++seen[tape.edgy_integer(INT32_MIN, INT32_MAX)];
  for (const std::int64_t edge :
       {INT32_MIN, INT32_MIN + 1, INT32_MAX, 0, -1, 127, 128, -129, 255, 256, 32767, -32768, 65536}) {
    EXPECT_GE(seen[edge], 5) << edge;
  }
}

TEST(Shrink, FindsTheOneElementAndItsBoundary) {
  const auto fails = [](const Numbers& list) {
    return std::ranges::any_of(list, [](int n) { return n < -1234; });
  };
  for (const Numbers& minimum : minima(numbers, fails)) EXPECT_EQ(minimum, Numbers{-1235});
}

TEST(Shrink, LowersEqualValuesTogether) {
  const auto fails = [](const Numbers& list) {
    return std::ranges::any_of(list, [&](int n) { return n > 9 && std::ranges::count(list, n) > 1; });
  };
  for (const Numbers& minimum : minima(numbers, fails)) EXPECT_EQ(minimum, (Numbers{10, 10}));
}

TEST(Shrink, DoesNotCountALargeValueDownByOnes) {
  const auto triple = [](Tape& tape) {
    return Numbers{tape.integer(0, 1 << 30), tape.integer(0, 1 << 30), tape.integer(0, 1)};
  };
  const auto fails = [](const Numbers& values) { return values[0] > values[1]; };
  int tries = 0;
  const Recording best =
      shrink_with({{1 << 29, 1 << 28, 0}, {}}, triple, fails, [&] { return ++tries < 5000; });
  EXPECT_EQ(best.choices, (Choices{1, 0, 0}));
}

TEST(Shrink, HoistsANestedElement) {
  for (const Node& minimum :
       minima([](Tape& tape) { return tree(tape, 0); }, [](const Node& root) { return root.holds(17); })) {
    ASSERT_EQ(minimum.children.size(), 1U);
    EXPECT_TRUE(minimum.children[0].children.empty());
  }
}

TEST(RapidCheck, ShrinksThroughTheTape) {
  Numbers last_failing;
  const auto result = rc::detail::checkTestable([&] {
    const Numbers list = *as_gen(numbers);
    if (std::ranges::none_of(list, [](int n) { return n > 77; })) return;
    last_failing = list;
    RC_FAIL("too large");
  });
  EXPECT_TRUE(result.is<rc::detail::FailureResult>());
  EXPECT_EQ(last_failing, Numbers{78});
}

TEST(GridGenerators, ReachTheirEdges) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Tape tape = Tape::from_seed(seed);
    const Rect a = generate::rect(tape);
    const Rect b = generate::rect_near(tape, a);
    const Point point = generate::point_near(tape, a);
    const Line line = generate::line(tape);
    for (const Rect& rect : {a, b})
      ASSERT_TRUE(fits_32_bits(rect.x_end() - 1) && fits_32_bits(rect.y_end() - 1)) << rect;
    for (const auto& [name, holds] : std::initializer_list<std::pair<const char*, bool>>{
             {"zero size", a.w == 0},
             {"negative size", a.h < 0},
             {"at the least coordinate", a.x == INT32_MIN},
             {"ends on the greatest coordinate", a.x_end() - 1 == INT32_MAX},
             {"area past 32 bits", !fits_32_bits(std::int64_t{a.w} * a.h)},
             {"side by side", a.x_end() == b.x && a.y == b.y},
             {"overlapping", a.intersects(b)},
             {"crossing",
              a.intersects(b) && a.x < b.x && a.x_end() > b.x_end() && b.y < a.y && b.y_end() > a.y_end()},
             {"point on the far edge", point.x == a.x_end() && a.contains({a.x, point.y})},
             {"point inside", a.contains(point)},
             {"line of one cell", line.from == line.to},
             {"line wider than 32 bits", !fits_32_bits(std::int64_t{line.to.x} - line.from.x)}}) {
      seen[name] += holds ? 1 : 0;
    }
  }
  for (const auto& [name, count] : seen) EXPECT_GE(count, 5) << name;
}

}  // namespace
}  // namespace plumbline
