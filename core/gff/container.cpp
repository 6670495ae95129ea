// Reading the tables of a container.
#include "core/gff/container.h"

#include <algorithm>
#include <array>

#include "core/limits.h"

namespace plumbline::gff {
namespace {

constexpr std::pair<std::uint32_t, std::string_view> extensions[] = {
    {0, "res"},    {2011, "mod"}, {2012, "are"}, {2014, "ifo"}, {2015, "bic"}, {2023, "git"}, {2024, "bti"},
    {2025, "uti"}, {2026, "btc"}, {2027, "utc"}, {2029, "dlg"}, {2030, "itp"}, {2031, "btt"}, {2032, "utt"},
    {2034, "bts"}, {2035, "uts"}, {2037, "gff"}, {2038, "fac"}, {2039, "bte"}, {2040, "ute"}, {2041, "btd"},
    {2042, "utd"}, {2043, "btp"}, {2044, "utp"}, {2046, "gic"}, {2047, "gui"}, {2050, "btm"}, {2051, "utm"},
    {2054, "btg"}, {2055, "utg"}, {2056, "jrl"}, {2057, "sav"}, {2058, "utw"}, {2061, "hak"}, {2065, "ptm"},
    {2066, "ptt"}, {3002, "rim"}, {3003, "pth"}, {9997, "erf"}};

// Where a container keeps its keys (name and type) and its locations (offset and size).
struct Tables {
  std::uint64_t count;
  std::size_t name_bytes, type_at, type_bytes;
  std::uint64_t keys, key_stride, locations, location_stride;
};

Result<Tables> find_tables(ByteView bytes) {
  const std::string_view signature = text_of(bytes).substr(0, 8);
  const bool is_rim = signature.starts_with("RIM ");
  if (bytes.size() < (is_rim ? 20 : 160))
    return Problem{"container.truncated", bytes.size(), "the file ends inside its header"};
  const auto word = [&](std::size_t offset) -> std::uint64_t {
    return load_validated<std::uint32_t>(bytes, offset);
  };
  // RIM has one table, with the location at the end of each key.
  if (signature == "RIM V1.0") return Tables{word(12), 16, 16, 4, word(16), 32, word(16) + 24, 32};
  if (signature.ends_with("V1.0")) return Tables{word(16), 16, 20, 2, word(24), 24, word(28), 8};
  if (signature.ends_with("V1.1") && !is_rim) return Tables{word(16), 32, 36, 2, word(24), 40, word(28), 8};
  return Problem{"container.version", 4,
                 is_rim ? "the version is not V1.0" : "the version is not V1.0 or V1.1"};
}

Result<Member> read_member(ByteView bytes, const Tables& tables, std::size_t index) {
  const std::size_t key_at = tables.keys + index * tables.key_stride;
  const std::size_t location_at = tables.locations + index * tables.location_stride;
  const auto key = slice(bytes, key_at, tables.key_stride);
  const auto location = load<std::array<std::uint32_t, 2>>(bytes, location_at);
  if (!key || !location)
    return Problem{"container.truncated", bytes.size(), "the file ends inside its tables"};

  const auto [offset, size] = *location;
  const auto contents = size == 0 ? ByteView() : slice(bytes, offset, size);
  if (!contents) {
    return Problem{"container.member", location_at,
                   "member " + std::to_string(index) + " runs past the end of the file"};
  }
  const std::string_view name = text_of(key->first(tables.name_bytes));
  const auto type = load_validated<std::uint32_t>(*key, tables.type_at);
  return Member{name.substr(0, name.find('\0')), tables.type_bytes == 2 ? type & 0xFFFF : type, offset,
                *contents};
}

// Members may overlap, so all levels together draw on one budget of bytes. That also bounds the work of a
// caller who goes on to read every member.
Result<std::vector<Member>> read_members(ByteView bytes, int depth, std::int64_t& budget) {
  if (depth > limits::container_depth) {
    return Problem{"container.too-deep", 0,
                   "containers nest more than " + std::to_string(limits::container_depth) + " deep"};
  }
  const Result<Tables> tables = find_tables(bytes);
  if (!tables) return tables.error();
  std::vector<Member> members;
  for (std::size_t i = 0; i < tables->count; ++i) {
    Result<Member> member = read_member(bytes, *tables, i);
    if (!member) return member.error();
    budget -= std::ssize(member->bytes);
    if (budget >= 0 && is_container(member->bytes)) {
      Result<std::vector<Member>> nested = read_members(member->bytes, depth + 1, budget);
      if (nested) {
        member->members = *std::move(nested);
      } else {
        member->error = nested.error();
      }
    }
    if (budget < 0) {
      return Problem{"container.expansion", tables->locations + i * tables->location_stride,
                     "overlapping members add up to many times the size of the file"};
    }
    members.push_back(*std::move(member));
  }
  return members;
}

}  // namespace

std::string Member::file_name() const {
  const auto* known = std::ranges::find(extensions, type, [](const auto& entry) { return entry.first; });
  return std::string(name) + '.' +
         (known == std::end(extensions) ? std::to_string(type) : std::string(known->second));
}

bool is_container(ByteView bytes) {
  constexpr std::array<std::string_view, 5> types = {"ERF ", "MOD ", "HAK ", "SAV ", "RIM "};
  // A version is V1.0, E1.0 or the like. This tells a container from a text, or a GFF, with the same type.
  const std::string_view text = text_of(bytes);
  return text.size() >= 8 && std::ranges::count(types, text.substr(0, 4)) > 0 && text[5] != '3' &&
         text[6] == '.';
}

Result<std::vector<Member>> read_container(ByteView bytes) {
  if (!is_container(bytes))
    return Problem{"container.signature", 0, "the file is not an ERF, MOD, HAK, SAV or RIM"};
  auto budget = static_cast<std::int64_t>(bytes.size() * limits::expansion + limits::container_spare_bytes);
  return read_members(bytes, 1, budget);
}

}  // namespace plumbline::gff
