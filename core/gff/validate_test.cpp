// Each rule of the validator, from both sides of its boundary.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include "core/gff/raw_file_test.h"
#include "core/gff/view.h"
#include "core/limits.h"

namespace plumbline::gff {
namespace {

using namespace std::string_literals;
constexpr std::uint32_t root = 0xFFFFFFFF;

// "rule@offset" for the error, or that after a "~" for each warning.
std::string verdict(ByteView bytes) {
  const auto spell = [](const Problem& problem) {
    return std::string(problem.rule) + "@" + std::to_string(problem.offset);
  };
  const Result<View> view = View::open(bytes);
  if (!view) return spell(view.error());
  std::string text;
  for (const Problem& warning : view->warnings()) text += "~" + spell(warning);
  return text;
}
std::string verdict(const RawFile& file) { return verdict(file.bytes()); }

Bytes patched(Bytes bytes, std::size_t offset, std::uint32_t word) {
  store(bytes, offset, word);
  return bytes;
}

// A list of two structs and a string, so that no section is empty.
RawFile with_every_section() {
  return {{{root, 0, 2}, {1, root, 0}, {2, root, 0}},
          {{Type::List, 0, 0}, {Type::CExoString, 1, 0}},
          {"L", "S"},
          words({1}) + "x",
          {0, 1},
          {2, 1, 2}};
}

// Each struct holds the next: in a struct field, or as the only element of a list.
RawFile chain(std::uint32_t depth, Type link) {
  RawFile file{{}, {}, {"A"}};
  for (std::uint32_t i = 0; i < depth; ++i) file.structs.push_back({root, i, i + 1 < depth ? 1U : 0U});
  for (std::uint32_t i = 1; i < depth; ++i) {
    file.fields.push_back({link, 0, link == Type::List ? (i - 1) * 8 : i});
    file.list_indices.insert(file.list_indices.end(), {1, i});
  }
  return file;
}

// `count` fields of the root that all point at the start of `data`.
RawFile sharing(std::uint32_t count, Type type, std::string data) {
  RawFile file{{{root, 0, count}}, {count, {type, 0, 0}}, {"A"}, std::move(data)};
  for (std::uint32_t i = 0; i < count; ++i) file.field_indices.push_back(i);
  return file;
}

TEST(GffHeader, IsKnownByItsVersionAlone) {
  EXPECT_TRUE(is_gff(bytes_of("\1\2\3\4V3.2")));
  EXPECT_TRUE(is_gff(bytes_of("GIT V3.3")));
  for (const char* text : {"", "GIT V3.", "GIT V3.1", "GFF V4.0", "GIT v3.2"})
    EXPECT_FALSE(is_gff(bytes_of(text))) << text;
}

TEST(GffHeader, Version) {
  EXPECT_EQ(verdict(RawFile()), "");
  EXPECT_EQ(verdict(RawFile{.signature = "GFF V3.3"}), "~gff.version-3.3@4");
  EXPECT_EQ(verdict(RawFile{.signature = "GFF V4.0"}), "gff.version@4");
  EXPECT_EQ(verdict(bytes_of("GFF V4.0")), "gff.version@4");
}

TEST(GffHeader, EveryTruncationIsRefused) {
  const Bytes bytes = with_every_section().bytes();
  ASSERT_EQ(verdict(bytes), "");
  const std::size_t section_ends[] = {92, 116, 148, 153, 161, 173};
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const auto cut_section = std::ranges::upper_bound(section_ends, size) - section_ends;
    EXPECT_EQ(verdict(ByteView(bytes).first(size)),
              "gff.truncated@" + std::to_string(size < 56 ? size : 8 + 8 * cut_section));
  }
  EXPECT_EQ(View::open(ByteView(bytes).first(100)).error().message,
            "the field table would end at byte 116, but the file has 100");
}

TEST(GffHeader, SizesDoNotWrapAt32Bits) {
  const Bytes bytes = with_every_section().bytes();
  EXPECT_EQ(verdict(patched(bytes, 12, 0x40000001)), "gff.truncated@8");
  EXPECT_EQ(verdict(patched(bytes, 32, 0xFFFFFFFF)), "gff.truncated@32");
}

TEST(GffHeader, AnEmptySectionMayLieAnywhereInTheFile) {
  const Bytes bytes = RawFile().bytes();
  for (const std::uint32_t offset : {0, 60, 68}) {
    EXPECT_EQ(verdict(patched(bytes, 48, offset)), "");
  }
  EXPECT_EQ(verdict(patched(bytes, 48, 69)), "gff.truncated@48");
  EXPECT_EQ(verdict(patched(RawFile{.data = "abcd"}.bytes(), 16, 70)), "");
}

TEST(GffHeader, AnyOrderGapsAndTrailingBytesAreLegal) {
  std::array order = {0, 1, 2, 3, 4, 5};
  do {
    EXPECT_EQ(verdict(with_every_section().bytes(order)), "");
    Bytes spaced = with_every_section().bytes(order, "?");
    spaced.push_back(7);
    EXPECT_EQ(verdict(spaced), "");
  } while (std::ranges::next_permutation(order).found);
}

TEST(GffHeader, OverlapIsAWarning) {
  const Bytes bytes = RawFile{.data = "x"}.bytes({0, 1, 2, 3, 4, 5}, "?");  // The root takes 57 to 68.
  for (const std::uint32_t offset : {0, 55, 57, 68})
    EXPECT_EQ(verdict(patched(bytes, 32, offset)), "~gff.overlap@32");
  for (const std::uint32_t offset : {56, 69}) EXPECT_EQ(verdict(patched(bytes, 32, offset)), "");
  EXPECT_EQ(verdict(patched(with_every_section().bytes(), 44, 9)), "~gff.overlap@48");
}

TEST(GffHeader, SizeLimit) {
  // Untouched pages cost nothing.
  void* pages = mmap(nullptr, limits::file_bytes + 1, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  auto* start = static_cast<std::uint8_t*>(pages);
  std::ranges::copy(RawFile().bytes(), start);
  EXPECT_EQ(verdict(ByteView(start, limits::file_bytes)), "");
  EXPECT_EQ(verdict(ByteView(start, limits::file_bytes + 1)), "gff.too-large@0");
  munmap(pages, limits::file_bytes + 1);
}

TEST(GffStructs, Root) {
  EXPECT_EQ(verdict(RawFile{.structs = {}}), "gff.no-root@12");
  EXPECT_EQ(verdict(RawFile{{{0, 0, 0}}}), "~gff.root-id@56");
  EXPECT_EQ(verdict(RawFile{{{root, 123456, 0}}}), "");
}

TEST(GffStructs, FieldRun) {
  RawFile file = sharing(2, Type::Byte, "");
  EXPECT_EQ(verdict(file), "");
  for (const layout::StructEntry entry :
       {layout::StructEntry{root, 1, 2}, {root, 0, 3}, {root, 0, 0x40000001}, {root, 0xFFFFFFFC, 2}}) {
    file.structs[0] = entry;
    EXPECT_EQ(verdict(file), "gff.field-run@60");
  }
}

TEST(GffStructs, Indices) {
  const Bytes lone = one_field(Type::Byte, 0).bytes();
  const Bytes full = with_every_section().bytes();
  for (const std::uint32_t past : {0U, 0x7FFFFFFFU, 0xFFFFFFFCU}) {
    EXPECT_EQ(verdict(patched(lone, 60, past + 1)), "gff.field-index@60");
    EXPECT_EQ(verdict(patched(full, 157, past + 2)), "gff.field-index@157");
    EXPECT_EQ(verdict(patched(lone, 72, past + 1)), "gff.label-index@72");
    EXPECT_EQ(verdict(patched(full, 108, past + 2)), "gff.label-index@108");
    EXPECT_EQ(verdict(one_field(Type::Struct, past + 1)), "gff.struct-index@76");
    EXPECT_EQ(verdict(patched(full, 169, past + 3)), "gff.struct-index@169");
    EXPECT_EQ(verdict(patched(lone, 68, past == 0 ? 19 : past)), "gff.field-type@68");
  }
}

TEST(GffStructs, ListRun) {
  RawFile file = one_field(Type::List, 0);
  EXPECT_EQ(verdict(file), "gff.list-run@76");
  file.list_indices = {0};
  EXPECT_EQ(verdict(file), "");
  EXPECT_EQ(verdict(patched(file.bytes(), 76, 1)), "gff.list-run@76");
  for (const std::uint32_t size : {1U, 0x40000000U, 0xFFFFFFFFU}) {
    file.list_indices = {size};
    EXPECT_EQ(verdict(file), "gff.list-run@76");
  }
}

TEST(GffStructs, Cycles) {
  EXPECT_EQ(verdict(one_field(Type::Struct, 0)), "gff.cycle@76");
  EXPECT_EQ(verdict(patched(with_every_section().bytes(), 165, 0)), "gff.cycle@165");
  RawFile file = chain(3, Type::Struct);
  file.fields[1].word = 1;
  EXPECT_EQ(verdict(file), "gff.cycle@112");
}

TEST(GffStructs, DepthLimit) {
  for (const Type link : {Type::Struct, Type::List}) {
    EXPECT_EQ(verdict(chain(limits::gff_depth, link)), "");
    EXPECT_TRUE(verdict(chain(limits::gff_depth + 1, link)).starts_with("gff.too-deep@"));
  }
}

TEST(GffStructs, SharedAndUnused) {
  const Bytes full = with_every_section().bytes();
  EXPECT_EQ(verdict(patched(full, 169, 1)), "~gff.struct-shared@169~gff.struct-unused@80");
  EXPECT_EQ(verdict(patched(full, 153, 1)), "~gff.field-shared@157~gff.struct-unused@68~gff.field-unused@92");
  EXPECT_EQ(verdict(patched(sharing(2, Type::Byte, "").bytes(), 112, 0)),
            "~gff.field-shared@112~gff.field-unused@80");
  // What nothing refers to is not validated.
  EXPECT_EQ(verdict(RawFile{.fields = {{Type{99}, 9, 9}}}), "~gff.field-unused@68");
}

TEST(GffStructs, ASharedStructIsOneWarningAndCountsEachTime) {
  const Bytes bytes =
      RawFile{{{root, 0, 1}, {0, 1, 1}}, {{Type::List, 0, 0}, {Type::Int, 0, 0}}, {"A"}, "", {}, {3, 1, 1, 1}}
          .bytes();
  EXPECT_EQ(verdict(bytes), "~gff.struct-shared@128");
  EXPECT_EQ(View::open(bytes)->struct_count(), 4);
  EXPECT_EQ(View::open(bytes)->field_count(), 4);
}

TEST(GffLabels, JunkAfterTheTerminatorOfAUsedLabel) {
  RawFile file = one_field(Type::Byte, 0);
  file.labels = {"SixteenLettersXY", "unused\0junk"s};
  EXPECT_EQ(verdict(file), "");
  file.fields[0].label_index = 1;
  EXPECT_EQ(verdict(file), "~gff.label-junk@96");
  for (std::size_t end = 0; end < 16; ++end) {
    file.labels[1] = std::string(end, '\x80');
    EXPECT_EQ(verdict(file), "");
    for (std::size_t junk = end + 1; junk < 16; ++junk) {
      file.labels[1] = std::string(end, '\1') + std::string(junk - end, '\0') + '\1';
      EXPECT_EQ(verdict(file), "~gff.label-junk@96");
    }
  }
}

TEST(GffPayloads, MustFitToTheByte) {
  const std::pair<Type, std::string> payloads[] = {
      {Type::Dword64, "12345678"},
      {Type::Int64, "12345678"},
      {Type::Double, "12345678"},
      {Type::CExoString, words({0})},
      {Type::CExoString, words({2}) + "ab"},
      {Type::ResRef, "\0"s},
      {Type::ResRef, "\xFF" + std::string(255, 'a')},
      {Type::CExoLocString, words({8, 1, 0})},
      {Type::CExoLocString, words({25, 1, 2, 0, 1}) + "a" + words({2, 0})},
      {Type::Void, words({2}) + "ab"},
      {Type::Orientation, words({1, 2, 3, 4})},
      {Type::Vector, words({1, 2, 3})},
      {Type::StrRef, words({4, 9})}};
  for (const auto& [type, payload] : payloads) {
    SCOPED_TRACE(name_of(type));
    EXPECT_EQ(verdict(one_field(type, 1, "?" + payload)), "");
    EXPECT_EQ(verdict(one_field(type, 0xFFFFFFFF, payload)), "gff.payload@76");
    for (std::size_t size = 0; size < payload.size(); ++size) {
      RawFile file = one_field(type, 1, "?" + payload.substr(0, size));
      file.field_indices.resize(100);  // The next section is no place to run on into.
      EXPECT_EQ(verdict(file), "gff.payload@76");
    }
  }
}

TEST(GffPayloads, LengthsDoNotWrapAt32Bits) {
  EXPECT_EQ(verdict(one_field(Type::CExoString, 0, words({0xFFFFFFFF}))), "gff.payload@76");
  EXPECT_EQ(verdict(one_field(Type::CExoLocString, 0, words({8, 0, 1, 0, 0xFFFFFFF8}))), "gff.payload@76");
  EXPECT_EQ(verdict(one_field(Type::CExoLocString, 0, words({8, 0, 0xFFFFFFFF}))), "gff.payload@76");
}

TEST(GffPayloads, AnInlineValueIsNoOffset) {
  for (const Type type :
       {Type::Byte, Type::Char, Type::Word, Type::Short, Type::Dword, Type::Int, Type::Float}) {
    EXPECT_EQ(verdict(one_field(type, 0xDEADBEEF)), "");
  }
}

TEST(GffPayloads, WrongSizes) {
  for (const std::uint32_t size : {0U, 16U, 18U, 0xFFFFFFFFU}) {
    EXPECT_EQ(verdict(one_field(Type::CExoLocString, 1, "?" + words({size, 0, 1, 0, 1}) + "a")),
              "~gff.locstring-size@97");
  }
  for (const std::uint32_t size : {3, 5})
    EXPECT_EQ(verdict(one_field(Type::StrRef, 1, "?" + words({size, 0, 0}))), "gff.strref-size@97");
}

// Unused bytes raise the limits, which lets these tests stand exactly on them.
void expect_smallest_size_accepted(const RawFile& file, std::size_t size) {
  Bytes bytes = file.bytes();
  ASSERT_LT(bytes.size(), size);
  bytes.resize(size);
  EXPECT_TRUE(View::open(bytes));
  bytes.pop_back();
  EXPECT_TRUE(verdict(bytes).starts_with("gff.expansion@"));
}

TEST(GffExpansion, StructsAndFields) {
  RawFile file{{{root, 0, 1}, {0, 0, 200}}, {{Type::List, 0, 0}, {Type::Byte, 0, 0}}, {"A"}};
  file.field_indices.resize(200, 1);
  file.list_indices.resize(101, 1);
  file.list_indices[0] = 100;
  expect_smallest_size_accepted(file, 2 + 100 * 201 - limits::gff_spare_items);
}

TEST(GffExpansion, Substrings) {
  const RawFile file = sharing(100, Type::CExoLocString, words({1608, 0, 200}) + std::string(1600, '\0'));
  expect_smallest_size_accepted(file, 1 + 100 * 201 - limits::gff_spare_items);
}

TEST(GffExpansion, Payloads) {
  const RawFile file = sharing(2048, Type::Void, words({9996}) + std::string(9996, 'x'));
  expect_smallest_size_accepted(file,
                                (std::size_t{2048} * 10000 - limits::gff_spare_bytes) / limits::expansion);
  EXPECT_EQ(verdict(file), "gff.expansion@24660");
}

TEST(GffExpansion, DoublingAtEveryLevelIsRefused) {
  RawFile file = chain(100, Type::List);
  file.list_indices.clear();
  for (std::uint32_t i = 1; i < 100; ++i) {
    file.fields[i - 1].word = (i - 1) * 12;
    file.list_indices.insert(file.list_indices.end(), {2, i, i});
  }
  EXPECT_TRUE(verdict(file).starts_with("gff.expansion@"));
}

TEST(GffLabels, JunkInTheFirstLabel) {
  RawFile file = one_field(Type::Byte, 0);
  file.labels = {"A\0junk"s};
  EXPECT_EQ(verdict(file), "~gff.label-junk@80");
}

TEST(GffPayloads, TheWarningGivesBothSizes) {
  const Bytes bytes = one_field(Type::CExoLocString, 1, "?" + words({16, 0, 1, 0, 1}) + "a").bytes();
  EXPECT_EQ(View::open(bytes)->warnings().at(0).message,
            "a localized string gives its size as 16 but holds 17 bytes, so the game reads it as absent");
}

}  // namespace
}  // namespace plumbline::gff
