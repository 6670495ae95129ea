// Holds the wide indexer to the plain one, on random bodies and on every small damage to them.
#include <random>

#include "core/vxl/fixtures_test.h"

namespace plumbline::vxl {
namespace {

class BodyMaker {
 public:
  explicit BodyMaker(unsigned seed) : random_(seed) {}

  unsigned up_to(unsigned most) { return random_() % (most + 1); }

  // `spread` bounds the sizes of gaps and color lists, so that 0 fills a block with headers.
  Bytes body(std::size_t bytes, unsigned depth, unsigned spread) {
    Bytes out;
    while (out.size() < bytes) add_column(out, depth, spread);
    return out;
  }

 private:
  void add_column(Bytes& out, unsigned depth, unsigned spread) {
    const auto further = [&](unsigned z) { return std::min(z + up_to(spread), depth); };
    unsigned z0 = 0;
    for (unsigned z1 = 1 + up_to(depth - 1);; z1 = further(z0)) {
      const unsigned floor_end = further(z1);
      const bool last = up_to(2) != 0;
      const unsigned colors = (last ? floor_end : further(floor_end)) - z1;
      append(out, slab(last ? 0 : colors + 1, z1, floor_end - 1, z0));
      for (unsigned i = 0; i < colors; ++i) append(out, static_cast<Color>(random_() & 0x03ff0f03));
      if (last) return;
      z0 = further(z1 + colors);
    }
  }

  std::mt19937 random_;
};

// Whether the request is valid.
bool expect_same(const IndexRequest& request) {
  const auto plain = index_columns_plain(request);
  const auto wide = index_columns_wide(request);
  EXPECT_TRUE(wide == (plain ? std::optional(*plain) : std::nullopt)) << verdict(plain);
  return static_cast<bool>(plain);
}

void expect_as_walked(ByteView file) {
  constexpr int depth = 200;
  const auto index = index_columns_plain({file, 0, file.size(), depth});
  Offsets offsets;
  int least_depth = 0;
  bool has_stray_z0 = false;
  for (std::size_t offset = 0; offset < file.size();) {
    const ColumnWalk walk = walk_column(file, offset, depth);
    if (walk.fault) {
      ASSERT_FALSE(index);
      EXPECT_EQ(index.error(), describe(*walk.fault, walk.offset, depth));
      return;
    }
    offsets.push_back(offset);
    least_depth = std::max(least_depth, walk.last.z1c + 1);
    has_stray_z0 |= file[offset + 3] != 0;
    offset = walk.offset;
  }
  ASSERT_TRUE(index) << verdict(index);
  EXPECT_EQ(index->offsets, offsets);
  EXPECT_EQ(index->least_depth, least_depth);
  EXPECT_EQ(index->has_stray_z0, has_stray_z0);
}

class WideIndexer : public testing::Test {
  void SetUp() override {
    if (!has_wide_indexer()) GTEST_SKIP() << "this processor lacks AVX-512";
  }
};

TEST_F(WideIndexer, AgreesOnValidBodies) {
  BodyMaker maker(1);
  for (int round = 0; round < 1500; ++round) {
    const unsigned depth = 1 + maker.up_to(254);
    const std::size_t start = maker.up_to(5);
    const Bytes file =
        Bytes(start) + maker.body(maker.up_to(2500), depth, std::array{0, 1, 3, 20, 255}[round % 5]);
    ASSERT_TRUE(expect_same({file, start, file.size()}));
    ASSERT_TRUE(expect_same({file, start, maker.up_to(300), static_cast<int>(depth)}));
    expect_same({file, start, file.size(), static_cast<int>(depth) - 1});
    expect_same({ByteView(file).first(maker.up_to(file.size())), start, file.size()});
  }
}

TEST_F(WideIndexer, AgreesWhenAnyByteIsDamaged) {
  BodyMaker maker(2);
  std::array<int, 2> verdicts{};
  for (const unsigned spread : {0, 1, 2, 4, 60}) {
    for (const unsigned depth : {3, 255}) {
      Bytes file = maker.body(1100, depth, spread);
      for (std::uint8_t& byte : std::span(file).first(600)) {
        const std::uint8_t sound = byte;
        for (const int damaged : {sound - 1, sound + 1, 0, 255}) {
          byte = static_cast<std::uint8_t>(damaged);
          ++verdicts[expect_same({file, 0, file.size()}) ? 1 : 0];
        }
        byte = sound;
      }
    }
  }
  EXPECT_GT(std::ranges::min(verdicts), 5000);
}

TEST_F(WideIndexer, SeesOneOddColumnAtEveryPlaceInABlock) {
  const std::vector<Bytes> odd_columns = {
      words({slab(0, 90, 89, 0)}),
      words({slab(0, 90, 89, 90)}),
      words({slab(2, 5, 5, 0), 1, slab(0, 90, 89, 89)}),
      words({slab(2, 5, 5, 0), 1, slab(0, 90, 89, 90)}),
      words({slab(1, 90, 89, 0), slab(0, 90, 89, 90)}),
      words({slab(2, 5, 5, 0), 1, slab(0, 90, 89, 5)}),
      words({slab(3, 254, 254, 0), 1, 2, slab(0, 255, 255, 255), 3}),
      words({slab(0, 0, 255, 0)}) + Bytes(1024),
      words({slab(255, 0, 0, 0)}) + Bytes(1016) + words({slab(0, 254, 253, 254)}),
  };
  const Bytes usual = words({slab(0, 9, 8, 0)});
  for (const Bytes& odd : odd_columns) {
    for (int place = 0; place < 130; ++place) {
      const Bytes file = repeated(usual, place) + odd + repeated(usual, 200);
      expect_same({file, 0, file.size()});
    }
  }
}

TEST_F(WideIndexer, AgreesOnTheShallowestMapsAndOnAnyNumberOfColumnsInABlock) {
  for (const Bytes& column : {ground(0), words({slab(0, 1, 0, 0)})}) {
    for (int count = 0; count <= 66; ++count) {
      const Bytes file = repeated(column, count) + repeated(ground(0), 150);
      ASSERT_TRUE(expect_same({file, 0, file.size()}));
    }
  }
}

TEST(PlainIndexer, ListsColumnsUpToTheNumberAskedFor) {
  const Bytes file = Bytes(2) + ground(40) + ground(39) + cave() + ground(41);
  EXPECT_EQ(*index_columns_plain({file, 2, 3}), (ColumnIndex{{2, 10, 18}, 50, 41}));
  EXPECT_EQ(*index_columns_plain({file, 2, 9}), (ColumnIndex{{2, 10, 18, 50}, 58, 42}));
  EXPECT_EQ(*index_columns_plain({file, 2, 0}), (ColumnIndex{{}, 2, 0}));
}

// Runs of equal columns are where the shortcuts are taken, so damage inside a run must end them.
TEST(PlainIndexer, AgreesWithWalkingEachColumnWhenAnyByteOfARunIsDamaged) {
  const Bytes bare = words({slab(0, 41, 40, 0)});
  const Bytes sound =
      repeated(ground(40), 3) + repeated(cave(), 3) + repeated(ground(39), 3) + repeated(bare, 3);
  for (std::size_t place = 0; place < sound.size(); ++place) {
    for (const int damaged : {sound[place] - 1, sound[place] + 1, 0, 255}) {
      Bytes file = sound;
      file[place] = static_cast<std::uint8_t>(damaged);
      expect_as_walked(file);
    }
    expect_as_walked(ByteView(sound).first(place));
  }
  expect_as_walked(repeated(bare, 3) + Bytes(1));
}

TEST(PlainIndexer, WhatIsLeftOutIsZero) {
  EXPECT_EQ(IndexRequest().start, 0U);
  EXPECT_EQ(IndexRequest().most_columns, 0U);
  EXPECT_EQ(ColumnIndex(), (ColumnIndex{{}, 0, 0, false, false}));
}

}  // namespace
}  // namespace plumbline::vxl
