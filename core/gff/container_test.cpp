// Containers spelled out by hand: each layout, nesting, and damage.
#include "core/gff/container.h"

#include <gtest/gtest.h>

#include "core/gff/raw_file_test.h"
#include "core/limits.h"

namespace plumbline::gff {
namespace {

struct Entry {
  std::string name;
  std::uint32_t type, offset, size;  // The offset counts from the start of the body.
};

std::string padded(std::string text, std::size_t size) {
  text.resize(size);
  return text;
}

// The body is at 160. The tables come last, and in an ERF with the locations first.
std::string container(const std::string& signature, const std::vector<Entry>& entries,
                      const std::string& body) {
  const std::uint32_t count = entries.size();
  const std::uint32_t tables = 160 + body.size();
  std::string keys, locations;
  for (const auto& [name, type, offset, size] : entries) {
    if (signature.starts_with("RIM")) {
      keys += padded(name, 16) + words({type, 99, 160 + offset, size});
    } else {
      keys += padded(name, signature.ends_with("1.1") ? 32 : 16) + words({99, type | 0xABCD0000});
      locations += words({160 + offset, size});
    }
  }
  const std::string header = signature.starts_with("RIM")
                                 ? words({7, count, tables})
                                 : words({7, 7, count, 7, tables + 8 * count, tables});
  return padded(signature + header, 160) + body + locations + keys;
}

std::string wrapped(const std::string& inner) {
  return container("MOD V1.0", {{"in", 2057, 0, static_cast<std::uint32_t>(inner.size())}}, inner);
}

std::string verdict(std::string_view file) {
  const auto members = read_container(bytes_of(file));
  return members ? "" : std::string(members.error().rule) + "@" + std::to_string(members.error().offset);
}

const std::string signatures[] = {"ERF V1.0", "MOD V1.0", "HAK V1.0", "SAV V1.0", "MOD V1.1", "RIM V1.0"};

TEST(Container, EveryLayout) {
  for (const std::string& signature : signatures) {
    SCOPED_TRACE(signature);
    const std::string full_name(signature.ends_with("1.1") ? 32 : 16, 'N');
    const std::string file = container(signature, {{"Area", 2023, 2, 3}, {full_name, 0xFFFF, 0, 2}}, "abcde");
    const std::vector<Member> members = *read_container(bytes_of(file));
    ASSERT_EQ(members.size(), 2);
    EXPECT_EQ(members[0].file_name(), "Area.git");
    EXPECT_EQ(members[0].offset, 162);
    EXPECT_EQ(text_of(members[0].bytes), "cde");
    EXPECT_FALSE(members[0].error);
    EXPECT_EQ(members[1].file_name(), full_name + ".65535");
    EXPECT_EQ(text_of(members[1].bytes), "ab");
    EXPECT_TRUE(read_container(bytes_of(container(signature, {}, "")))->empty());
  }
}

TEST(Container, ARimTypeHas32Bits) {
  const std::string file = container("RIM V1.0", {{"a", 0x10000, 0, 0}}, "");
  EXPECT_EQ(read_container(bytes_of(file))->at(0).type, 0x10000);
}

TEST(Container, SignatureAndVersion) {
  for (const char* other : {"", "ERF V1.", "BIF V1.0", "MOD V3.2", "MOD notes"})
    EXPECT_EQ(verdict(other), "container.signature@0") << other;
  for (const char* later : {"ERF E1.0", "ERF V2.0", "RIM V1.1"})
    EXPECT_EQ(verdict(container(later, {}, "")), "container.version@4");
}

TEST(Container, EveryTruncationIsRefused) {
  for (const std::string& signature : signatures) {
    const std::string file = container(signature, {{"a", 0, 0, 1}, {"b", 0, 1, 1}}, "ab");
    for (std::size_t size = 8; size < file.size(); ++size) {
      EXPECT_EQ(verdict(file.substr(0, size)), "container.truncated@" + std::to_string(size));
    }
  }
  EXPECT_EQ(verdict(padded("ERF V1.0", 159)), "container.truncated@159");
  EXPECT_EQ(verdict(padded("RIM V1.0", 19)), "container.truncated@19");
  EXPECT_EQ(verdict(padded("RIM V1.0", 20)), "");
  EXPECT_EQ(verdict(padded("ERF V1.0" + words({0, 0, 1, 0, 100, 153}), 160)), "container.truncated@160");
}

TEST(Container, AMemberMustFitUnlessItIsEmpty) {
  const auto with = [](std::uint32_t offset, std::uint32_t size) {
    return verdict(container("ERF V1.0", {{"a", 0, 0, 0}, {"b", 0, offset, size}}, ""));
  };
  EXPECT_EQ(with(0, 64), "");
  EXPECT_EQ(with(1, 64), "container.member@168");
  EXPECT_EQ(with(0, 0xFFFFFFFF), "container.member@168");
  EXPECT_EQ(with(9999, 0), "");
}

TEST(Container, NestingUpToTheLimit) {
  std::string file = "leaf";
  for (int depth = 1; depth <= limits::container_depth + 1; ++depth) {
    file = wrapped(file);
    const std::vector<Member> members = *read_container(bytes_of(file));
    const Member* member = members.data();
    for (int level = 1; level < std::min(depth, limits::container_depth); ++level)
      member = &member->members.at(0);
    if (depth <= limits::container_depth) {
      EXPECT_EQ(text_of(member->bytes), "leaf");
    } else {
      EXPECT_EQ(member->error, (Problem{"container.too-deep", 0, "containers nest more than 8 deep"}));
    }
  }
}

TEST(Container, ABadNestedContainerSpoilsOnlyItself) {
  const std::string file = container("MOD V1.0", {{"bad", 2057, 0, 8}, {"good", 0, 8, 1}}, "MOD V1.0x");
  const std::vector<Member> members = *read_container(bytes_of(file));
  EXPECT_EQ(members.at(0).error.value().rule, "container.truncated");
  EXPECT_EQ(text_of(members.at(1).bytes), "x");
}

TEST(Container, OverlapUpToTheLimit) {
  std::string file =
      container("ERF V1.0", std::vector<Entry>(256, {"a", 0, 0, 8192}), std::string(8192, 'x'));
  file.resize((std::size_t{256} * 8192 - limits::container_spare_bytes) / limits::expansion);
  EXPECT_EQ(verdict(file), "");
  file.pop_back();
  EXPECT_EQ(verdict(file), "container.expansion@" + std::to_string(160 + 8192 + 255 * 8));
}

TEST(Container, OneThatHoldsItselfManyTimesIsRefused) {
  const Entry itself = {"a", 2057, static_cast<std::uint32_t>(-160), 160 + 100 * 32};
  EXPECT_EQ(verdict(container("ERF V1.0", std::vector<Entry>(100, itself), "")), "container.expansion@160");
}

TEST(Container, NamesEachTypeThatIsAGffOrAContainer) {
  std::string named;
  for (std::uint32_t type = 0; type < 10000; ++type) {
    const std::string name = Member{.type = type}.file_name();
    if (name != "." + std::to_string(type)) named += std::to_string(type) + name + " ";
  }
  EXPECT_EQ(named,
            "0.res 2011.mod 2012.are 2014.ifo 2015.bic 2023.git 2024.bti 2025.uti 2026.btc 2027.utc 2029.dlg "
            "2030.itp 2031.btt 2032.utt 2034.bts 2035.uts 2037.gff 2038.fac 2039.bte 2040.ute 2041.btd "
            "2042.utd 2043.btp 2044.utp 2046.gic 2047.gui 2050.btm 2051.utm 2054.btg 2055.utg 2056.jrl "
            "2057.sav 2058.utw 2061.hak 2065.ptm 2066.ptt 3002.rim 3003.pth 9997.erf ");
}

TEST(Container, WhatIsLeftOutOfAMemberIsZero) {
  EXPECT_EQ(Member().type, 0);
  EXPECT_EQ(Member().offset, 0);
}

TEST(Container, TheMemberThatUsesUpTheBudgetIsStillOpened) {
  std::string file =
      container("ERF V1.0", std::vector<Entry>(256, {"a", 0, 0, 8192}), padded("MOD V1.0", 8192));
  file.resize((std::size_t{256} * 8192 - limits::container_spare_bytes) / limits::expansion);
  EXPECT_FALSE(read_container(bytes_of(file))->back().error);
  file.replace(160, 8, "MOD V2.0");
  EXPECT_TRUE(read_container(bytes_of(file))->back().error);
}

}  // namespace
}  // namespace plumbline::gff
