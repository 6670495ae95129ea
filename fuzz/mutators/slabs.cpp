#include "fuzz/mutators/slabs.h"

#include "props/generate/vxl/damage.h"
#include "props/generate/vxl/maps.h"

namespace plumbline::fuzz {
namespace {

using model::RawSlab;

generate::Oddities any_oddities(Tape& tape) {
  return {tape.chance(50), tape.chance(50), tape.chance(30), tape.chance(30), tape.chance(50)};
}

std::vector<std::vector<RawSlab>> whole_columns(ByteView bytes, std::size_t start) {
  std::vector<std::vector<RawSlab>> columns;
  while (start < bytes.size()) {
    std::vector<RawSlab> slabs = model::follow_slabs(bytes, start);
    if (!model::is_whole(slabs, bytes)) break;
    start = slabs.back().end_offset();
    columns.push_back(std::move(slabs));
  }
  return columns;
}

Bytes spliced(ByteView bytes, std::size_t begin, std::size_t end, ByteView replacement) {
  Bytes result;
  for (const ByteView piece : {bytes.first(begin), replacement, bytes.subspan(end)})
    append_bytes(result, piece);
  return result;
}

// Moves one height onto or just past another, where a rule turns, and resizes the slab to match.
Bytes nudged(Tape& tape, RawSlab slab, const RawSlab& other) {
  const int mark = tape.pick({other.z1, other.z1c, other.z0, other.z1 + other.colors(), 0, 64, 255});
  const int height = (mark + tape.integer(-1, 1)) & 0xff;
  switch (tape.draw(4)) {
    case 0: slab.z1 = height; break;
    case 1: slab.z1c = height; break;
    case 2: slab.z0 = height; break;
    case 3: slab.z1c = ((slab.z1 = height) - 1) & 0xff; break;
    default: slab.next = slab.next == 0 ? 0 : std::clamp(slab.next + tape.integer(-2, 2), 1, 255);
  }
  Bytes bytes;
  for (const int byte : {slab.next, slab.z1, slab.z1c, slab.z0})
    bytes.push_back(static_cast<std::uint8_t>(byte));
  bytes.resize(slab.end_offset() - slab.offset, tape.integer<std::uint8_t>(0, 255));
  return bytes;
}

Bytes reshaped(Tape& tape, ByteView bytes, std::size_t start) {
  const auto columns = whole_columns(bytes, start);
  if (columns.empty()) return spliced(bytes, std::min(start, bytes.size()), bytes.size(), any_column(tape));
  const auto stored = [&](const RawSlab& first, const RawSlab& last) {
    return bytes.subspan(first.offset, last.end_offset() - first.offset);
  };
  const std::vector<RawSlab> column = tape.pick(columns);
  const std::vector<RawSlab> other = tape.pick(columns);
  const RawSlab slab = tape.pick(column);
  const auto for_column = [&](ByteView with) {
    return spliced(bytes, column.front().offset, column.back().end_offset(), with);
  };
  const auto for_slab = [&](ByteView with) { return spliced(bytes, slab.offset, slab.end_offset(), with); };
  switch (tape.weighted({50, 15, 15, 10, 10})) {
    case 0: return for_slab(nudged(tape, slab, tape.pick(column)));
    case 1: return for_column(any_column(tape));
    case 2: return for_column(stored(other.front(), other.back()));
    case 3: return for_slab({});
    default: return spliced(bytes, slab.offset, slab.offset, stored(other.front(), other.front()));
  }
}

}  // namespace

Bytes any_column(Tape& tape) { return generate::slab_column(tape, any_oddities(tape)); }

Bytes any_map(Tape& tape) {
  const generate::Oddities oddities = any_oddities(tape);
  return generate::map_file(tape, generate::terrain(tape, {}, oddities).map, oddities);
}

Bytes mutate_column(Tape& tape, ByteView column) {
  return tape.chance(40) ? generate::damage_column(tape, column).bytes : reshaped(tape, column, 0);
}

Bytes mutate_map(Tape& tape, ByteView file) {
  if (tape.chance(2)) return any_map(tape);
  if (tape.chance(40)) return generate::damage_map(tape, file).bytes;
  return reshaped(tape, file, model::starts_with_header(file) ? model::header_bytes : 0);
}

std::vector<std::string> slab_dictionary() {
  using namespace std::string_literals;
  return {
      "\0\x20\x07\x09"s,   // Voxlap's signature
      "Voxel Animation",   // Westwood's
      "\0\x3f\x3f\0"s,     // the floor of a map 64 deep
      "\0\x40\x3f\0"s,     // its end marker
      "\0\xf0\xef\0"s,     // that of a map 240 deep
      "\0\xff\xff\0"s,     // the lowest floor
      "\0\0\xff\0"s,       // the most colors
      "\x01\x01\0\0"s,     // a slab with no colors
      "\xff\0\xfd\0"s,     // the longest link
      "\xff\xff\xff\xff",  // the colors that the original takes for air
      "\xfe\xff\xff\xff",  // and for hidden
  };
}

}  // namespace plumbline::fuzz
