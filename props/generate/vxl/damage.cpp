#include "props/generate/vxl/damage.h"

#include <algorithm>

#include "props/model/vxl/voxel_map.h"

namespace plumbline::generate {
namespace {

using Duty = SlabDamage::Duty;
using model::RawSlab;

// Where the columns lie when only the lengths of slabs are believed.
struct Outline {
  explicit Outline(ByteView file, bool may_have_header = true)
      : has_header(may_have_header && model::starts_with_header(file) && file.size() >= model::header_bytes) {
    std::vector<RawSlab> slabs;
    for (std::size_t at = has_header ? model::header_bytes : 0;; at = slabs.back().end_offset()) {
      model::follow_slabs(file, at, slabs);
      if (!model::is_whole(slabs, file)) return;
      has_negative_length |= slabs.back().floor_colors() < 0;
      if (slabs.size() > 1) linked.push_back(starts.size());
      starts.push_back(at);
    }
  }

  bool has_header;
  bool has_negative_length = false;  // Readers differ on where such a column ends.
  std::vector<std::size_t> starts;
  std::vector<std::size_t> linked;  // The columns with more than one slab.
};

Bytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

// Counts back from the end, where a reader is likeliest to run off.
std::size_t position_in(Tape& tape, std::size_t size) {
  const auto last = static_cast<std::int64_t>(size) - 1;
  return last -
         (tape.chance(40) ? tape.integer<std::int64_t>(0, last) : tape.small_integer<std::int64_t>(0, last));
}

void change_byte(Tape& tape, std::uint8_t& byte) {
  const auto other = static_cast<std::uint8_t>(tape.chance(50) ? tape.edgy_integer(0, 255)
                                                               : byte + tape.small_integer(-9, 9));
  byte = other != byte ? other : byte + 1;
}

SlabDamage truncated(Tape& tape, ByteView file) {
  return {copy_of(file.first(position_in(tape, file.size()))), "truncated", Duty::must_refuse};
}

SlabDamage with_trailing_bytes(Tape& tape, ByteView file) {
  SlabDamage damage{copy_of(file), "trailing-bytes"};
  tape.repeat({1, 4, 16}, [&] { damage.bytes.push_back(tape.edgy_integer<std::uint8_t>(0, 255)); });
  return damage;
}

SlabDamage with_any_byte(Tape& tape, ByteView file, std::size_t within, std::string_view kind) {
  SlabDamage damage{copy_of(file), kind};
  change_byte(tape, damage.bytes[position_in(tape, within)]);
  return damage;
}

// One field of one slab's header.
SlabDamage with_broken_slab(Tape& tape, ByteView file, const Outline& outline) {
  const bool aims_at_links = !outline.linked.empty() && tape.chance(70);
  const std::size_t column = aims_at_links ? outline.linked[position_in(tape, outline.linked.size())]
                                           : position_in(tape, outline.starts.size());
  const RawSlab slab = tape.pick(model::follow_slabs(file, outline.starts[column]));
  const std::size_t field = slab.next == 0 ? tape.draw(3) : tape.pick({0, 2, 3});
  SlabDamage damage{copy_of(file)};
  change_byte(tape, damage.bytes[slab.offset + field]);

  if (field == 3 || (field == 2 && slab.next != 0)) {
    damage.kind = field == 2 ? "floor-range" : slab.offset == outline.starts[column] ? "first-z0" : "gap";
    damage.duty = Duty::refuse_or_omit;
    damage.column = column;
    return damage;
  }
  damage.kind = field == 0 ? "link" : "last-count";
  const Outline after(damage.bytes, outline.has_header);
  if (after.starts.size() < outline.starts.size() && !after.has_negative_length)
    damage.duty = Duty::must_refuse;
  return damage;
}

}  // namespace

std::string_view name_of(Duty duty) {
  return duty == Duty::must_refuse ? "must refuse" : duty == Duty::refuse_or_omit ? "refuse or omit" : "free";
}

SlabDamage shorten_map(Tape& tape, ByteView file) {
  if (file.empty()) return with_trailing_bytes(tape, file);
  const Outline outline(file);
  switch (tape.weighted({outline.starts.empty() ? 0 : 3, 5, outline.has_header ? 2 : 0})) {
    case 0: {
      const std::size_t end = outline.starts[position_in(tape, outline.starts.size())];
      return {copy_of(file.first(end)), "columns-missing", Duty::must_refuse};
    }
    case 1: return truncated(tape, file);
    default: break;
  }
  const std::uint32_t side = std::max(load<std::uint32_t>(file, 4).value(), 1U);
  const std::uint32_t larger = tape.pick({2 * side, side + 1, side << 16, 1U << 31, UINT32_MAX});
  SlabDamage damage{copy_of(file), "side-too-large", Duty::must_refuse};
  store(damage.bytes, 4, std::array{larger, larger});
  return damage;
}

SlabDamage damage_map(Tape& tape, ByteView file) {
  if (file.empty()) return with_trailing_bytes(tape, file);
  const Outline outline(file);
  switch (tape.weighted({outline.starts.empty() ? 0 : 65, 10, 10, outline.has_header ? 10 : 0, 15})) {
    case 0: return with_broken_slab(tape, file, outline);
    case 1: return shorten_map(tape, file);
    case 2: return with_trailing_bytes(tape, file);
    case 3: return with_any_byte(tape, file, 12, "header");
    default: return with_any_byte(tape, file, file.size(), "any-byte");
  }
}

SlabDamage damage_column(Tape& tape, ByteView column) {
  if (column.empty()) return with_trailing_bytes(tape, column);
  const Outline outline(column, false);
  SlabDamage damage;
  switch (tape.weighted({35, outline.starts.empty() ? 0 : 50, 5, 10})) {
    case 0: damage = truncated(tape, column); break;
    case 1: damage = with_broken_slab(tape, column, outline); break;
    case 2: damage = with_trailing_bytes(tape, column); break;
    default: damage = with_any_byte(tape, column, column.size(), "any-byte");
  }
  // A read of one cell may stop before the damage, so none must refuse. And a changed header can make another
  // valid column.
  const bool keeps_meaning = damage.kind == "truncated" || damage.kind == "first-z0";
  return {std::move(damage.bytes), damage.kind, keeps_meaning ? Duty::refuse_or_omit : Duty::free};
}

}  // namespace plumbline::generate
