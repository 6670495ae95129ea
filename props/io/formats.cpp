#include "props/io/formats.h"

#include <fmt/core.h>
#include <strings.h>

#include "core/gff/container.h"
#include "core/gff/view.h"
#include "core/vxl/map.h"

namespace plumbline {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> signatures[] = {
    {"Voxel Animation", "a Westwood voxel model, which shares only the extension .vxl"},
    {"Kvxl", "a Voxlap KV6 model, not a map"},
    {"VOX ", "a MagicaVoxel model"},
    {"\x1F\x8B", "compressed with gzip; unpack it first"},
    {"\xFD\x37zXZ\0"sv, "compressed with xz; unpack it first"},
    {"BZh", "compressed with bzip2; unpack it first"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"},
    {"\x78\x01", "compressed with zlib; unpack it first"},
    {"\x78\x5E", "compressed with zlib; unpack it first"},
    {"\x78\x9C", "compressed with zlib; unpack it first"},
    {"\x78\xDA", "compressed with zlib; unpack it first"},
    {"PK\3\4", "a zip archive; unpack it first"},
    {"7z\xBC\xAF", "a 7-Zip archive; unpack it first"},
    {"\x89PNG", "a PNG image"},
    {"E\0R\0F\0 \0V\0"sv, "a Dragon Age container, which is not supported"},
    {"version https://git-lfs", "a Git LFS pointer, not the file that it stands for"},
    {"##gff-version", "a genome annotation, which shares only the name GFF"}};

bool is_printable(char c) { return c >= ' ' && c <= '~'; }

std::optional<std::string> recognize_other(std::string_view text) {
  if (text.empty()) return "empty";
  for (const auto& [signature, description] : signatures) {
    if (text.starts_with(signature)) return std::string(description);
  }
  // BioWare's formats all begin with a type and a version.
  const std::string_view head = text.substr(0, 8);
  if (head.size() == 8 && head[4] == 'V' && head[6] == '.' && std::ranges::all_of(head, is_printable)) {
    if (head.starts_with("GFF ") || head[5] == '4')
      return fmt::format("GFF {}, a different format from V3.2", head.substr(4));
    return fmt::format("a BioWare file marked \"{}\", not a V3.2 GFF or a container", head);
  }
  if (std::ranges::all_of(text.substr(0, 512),
                          [](std::uint8_t c) { return c >= ' ' || std::isspace(c) != 0; }))
    return "text";
  return std::nullopt;
}

// Whether the first columns are good, as they are in a map that is damaged further on.
bool starts_like_map(ByteView bytes) {
  constexpr int convincing = 256;
  constexpr int convincing_if_cut_short = 16;
  std::size_t offset = 0;
  for (int columns = 0; columns < convincing; ++columns) {
    const vxl::ColumnWalk walk = vxl::walk_column(bytes, offset, vxl::full_depth);
    if (walk.fault) return walk.fault == vxl::SlabFault::truncated && columns >= convincing_if_cut_short;
    if (load_validated<vxl::SlabHeader>(bytes, offset).z0 != 0) return false;
    offset = walk.offset;
  }
  return true;
}

bool is_named_as_map(std::string_view name) {
  return name.size() >= 4 && strncasecmp(&name[name.size() - 4], ".vxl", 4) == 0;
}

}  // namespace

std::string_view name_of(Format format) {
  constexpr std::array<std::string_view, 4> names = {"vxl", "gff", "container", "other"};
  return names.at(static_cast<std::size_t>(format));
}

Format format_of(ByteView bytes, std::string_view name) {
  if (gff::is_gff(bytes)) return Format::gff;
  if (gff::is_container(bytes)) return Format::container;
  if (vxl::has_voxlap_header(bytes)) return Format::vxl;
  // Zeros make good columns, but files of every kind have them.
  const bool is_blank = text_of(bytes).substr(0, 2048).find_first_not_of('\0') == std::string_view::npos;
  if (!is_blank && (starts_like_map(bytes) || vxl::Map::borrow(bytes))) return Format::vxl;
  return is_named_as_map(name) && !recognize_other(text_of(bytes)) ? Format::vxl : Format::other;
}

std::string describe_other(ByteView bytes) {
  return recognize_other(text_of(bytes)).value_or("of no known format");
}

}  // namespace plumbline
