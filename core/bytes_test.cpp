#include "core/bytes.h"

#include <gtest/gtest.h>

namespace plumbline {
namespace {

TEST(Slice, ReachesTheEndButNotPastIt) {
  const Bytes bytes{1, 2, 3};
  EXPECT_EQ(slice(bytes, 1, 2)->back(), 3);
  EXPECT_TRUE(slice(bytes, 3, 0));
  EXPECT_FALSE(slice(bytes, 4, 0));
  EXPECT_FALSE(slice(bytes, 2, 2));
  EXPECT_FALSE(slice(bytes, 2, UINT64_MAX));  // The sum would wrap around.
  EXPECT_EQ(load<std::uint16_t>(bytes, 1), 0x0302);
  EXPECT_EQ(load<std::uint16_t>(bytes, 2), std::nullopt);
}

TEST(ByteReader, AReadThatDoesNotFitConsumesNothing) {
  const Bytes bytes{1, 2, 3};
  ByteReader reader(bytes);
  EXPECT_EQ(reader.read<std::uint16_t>(), 0x0201);
  EXPECT_EQ(reader.read<std::uint16_t>(), std::nullopt);
  EXPECT_EQ(reader.offset(), 2U);
  EXPECT_EQ(reader.remaining(), 1U);
  EXPECT_EQ(ByteReader(bytes, 9).remaining(), 0U);
}

TEST(Writer, StoresLittleEndian) {
  Bytes out;
  append(out, std::uint32_t{0x04030201});
  store(out, 1, std::uint16_t{0x0807});
  append_bytes(out, bytes_of("a"));
  EXPECT_EQ(out, (Bytes{1, 7, 8, 4, 'a'}));
}

}  // namespace
}  // namespace plumbline
