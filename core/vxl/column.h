// Reading one column.
#pragma once

#include "core/vxl/runs.h"
#include "core/vxl/slab.h"

namespace plumbline::vxl {

// The air [z0, z1) above the slab whose header is at `offset` in its column.
struct AirGap {
  int z0 = 0;
  int z1 = 0;
  std::size_t offset = 0;

  friend bool operator==(const AirGap&, const AirGap&) = default;
};

// The walk at the start of opticast, under the name that roxlap gave it: the gap that holds z. It reads
// headers only and is safe on any bytes. It gives nothing both for a solid cell and for a chain that it
// cannot follow; validate_column tells those apart.
// Quirk sky-gap-starts-at-zero: the first gap holds every negative z, yet its z0 is reported as 0.
inline std::optional<AirGap> camera_column_air_gap(ByteView column, int z) {
  std::size_t offset = 0;
  while (const auto slab = load<SlabHeader>(column, offset)) {
    if (z < slab->z1) {
      if (offset == 0) return AirGap{0, slab->z1, 0};
      if (z < slab->z0) break;
      return AirGap{slab->z0, slab->z1, offset};
    }
    if (slab->is_last()) break;
    offset += slab->bytes();
  }
  return std::nullopt;
}

// A slab of a valid column, solid over [z1, end). The last one goes on forever.
struct Slab : SlabHeader {
  std::size_t offset;  // Of its header, in the column.
  int end;             // The next slab's z0; 256 in the last slab.

  bool is_first() const { return offset == 0; }
  bool is_seam() const { return !is_first() && z0 == z1; }
  bool has_cells() const { return z1 < end; }  // The rules allow a slab with none.
  int ceiling_top() const { return end - (colors() - floor_colors()); }

  // Where in the column cell z's color lies, if it is a floor color and if it is a ceiling color.
  int floor_color_offset(int z) const { return static_cast<int>(offset + word_bytes * (1 + z - z1)); }
  int ceiling_color_offset(int z) const {
    return static_cast<int>(offset + bytes() - word_bytes * (end - z));
  }

  // Where the color of a cell in this slab or its gap lies, if it has one.
  std::optional<std::size_t> color_offset(int z) const {
    if (static_cast<unsigned>(z) - z1 < static_cast<unsigned>(floor_colors())) return floor_color_offset(z);
    if (!is_last() && z >= ceiling_top()) return ceiling_color_offset(z);
    return std::nullopt;
  }
};

// Colors are copied this many at a time, past the last one wanted, since nearly every stretch is shorter and
// a loop of unforeseeable length costs more than the copy.
inline constexpr int color_stride = 8;
using ColorStride = std::array<Color, color_stride>;

// Room for any column that a compiler writes: at most a header and a color for each cell.
using ColumnSpace = std::span<std::uint8_t, 2 * word_bytes * full_depth + sizeof(ColorStride)>;

// A column's cells, laid out to be worked on.
struct ColumnCells {
  ZSet solid;
  ZSet colored;
  std::array<Color, full_depth + color_stride> colors;  // Meaningful only for the colored cells.
};

// A view of a column known to be valid. Every read takes any integers.
class Column {
 public:
  Slab first_slab() const { return slab_at(0); }
  Slab slab_after(const Slab& slab) const { return slab_at(slab.offset + word_bytes * slab.next); }

  template <typename Visit>
  void for_each_slab(Visit visit) const {
    for (Slab slab = first_slab();; slab = slab_after(slab)) {
      visit(slab);
      if (slab.is_last()) return;
    }
  }

  // The slab that holds z, or whose gap does.
  Slab slab_around(int z) const {
    std::size_t offset = 0;
    while (true) {
      // One test in place of two, since whether a scattered cell is air cannot be predicted.
      const auto header = header_at(offset);
      const std::size_t step = word_bytes * header.next * (z >= header.z1);
      if (step == 0 || z < header_at(offset + step).z0) return slab_at(offset);
      offset += step;
    }
  }

  // slng: the length in bytes.
  std::size_t length() const {
    const Slab last = slab_around(full_depth);
    return last.offset + last.bytes();
  }
  ByteView bytes() const { return bytes_.first(length()); }

  // isvoxelsolid: everything above the column is air, and everything below it solid.
  bool is_solid(int z) const { return z >= slab_around(z).z1; }

  // getcube, which gives the color's address where this gives the color.
  Voxel voxel(int z) const {
    const Slab slab = slab_around(z);
    if (const auto offset = slab.color_offset(z))
      return Voxel::colored(load_validated<Color>(bytes_, *offset));
    return z >= slab.z1 ? Voxel::hidden() : Voxel::air();
  }

  // Where cell z's color lies in the column, if it has one.
  std::optional<std::size_t> color_offset(int z) const { return slab_around(z).color_offset(z); }

  // The same answer as camera_column_air_gap.
  std::optional<AirGap> air_gap(int z) const {
    const Slab slab = slab_around(z);
    std::optional gap = AirGap{slab.is_first() ? 0 : slab.z0, slab.z1, slab.offset};
    if (z >= slab.z1) gap.reset();
    return gap;
  }

  // getfloorz: the first solid cell from z down.
  int floor(int z) const;

  // anyvoxelsolid and anyvoxelempty, over [from, to).
  bool any_solid(int from, int to) const;
  bool any_air(int from, int to) const;

  ZSet solid_cells() const {
    ZSet solid;
    for_each_slab([&](const Slab& slab) { solid = solid | (ZSet::from(slab.z1) - ZSet::from(slab.end)); });
    return solid;
  }
  ColumnCells cells() const;

  // Adds this column's colors to `cells`, and leaves its solid set alone.
  void read_colors(ColumnCells& cells) const {
    for_each_slab([&](const Slab& slab) {
      read_colors(cells, slab.z1, slab.z1c + 1, slab.floor_color_offset(slab.z1));
      if (slab.is_last()) return;
      read_colors(cells, slab.ceiling_top(), slab.end, slab.ceiling_color_offset(slab.ceiling_top()));
    });
  }

  RunList runs() const { return runs_of(solid_cells()); }  // expandrle
  Stack stack() const;                                     // expandstack

 private:
  friend class ColumnStore;
  friend Result<Column> validate_column(ByteView bytes, int depth);

  explicit Column(ByteView bytes) : bytes_(bytes) {}

  SlabHeader header_at(std::size_t offset) const { return load_validated<SlabHeader>(bytes_, offset); }

  Slab slab_at(std::size_t offset) const {
    const auto header = header_at(offset);
    return {header, offset, header.is_last() ? full_depth : header_at(offset + header.bytes()).z0};
  }

  void read_colors(ColumnCells& cells, int from, int to, std::size_t offset) const {
    cells.colored = cells.colored | (ZSet::from(from) - ZSet::from(to));
    for (int z = from; z < to; z += color_stride, offset += sizeof(ColorStride)) {
      if (const auto whole = slice(bytes_, offset, sizeof(ColorStride))) {
        std::memcpy(&cells.colors[z], whole->data(), sizeof(ColorStride));
      } else {
        std::memcpy(&cells.colors[z], &bytes_[offset], bytes_.size() - offset);
      }
    }
  }

  ByteView bytes_;  // From the column's start. They may go on past its end.
};

// The column that `bytes` start with, or the first rule that its slabs break. Bytes after it are ignored.
Result<Column> validate_column(ByteView bytes, int depth = full_depth);

}  // namespace plumbline::vxl
