#include "core/vxl/compile.h"

namespace plumbline::vxl {
namespace {

class SlabWriter {
 public:
  SlabWriter(const ColumnCells& cells, ColumnSpace buffer) : cells_(cells), buffer_(buffer) {}

  // Ends the slab that is open, if any, and starts one with floor colors for [z1, floor_end).
  void open(int z0, int z1, int floor_end) {
    buffer_[slab_] = static_cast<std::uint8_t>((size_ - slab_) / word_bytes);
    slab_ = size_;
    store(buffer_, slab_, z1 << 8 | (floor_end - 1) << 16 | z0 << 24);  // A SlabHeader, in one store.
    size_ += word_bytes;
    add_colors(z1, floor_end);
  }

  void add_colors(int from, int to) {
    for (int z = from; z < to; z += color_stride) {
      std::memcpy(&buffer_[size_ + word_bytes * (z - from)], &cells_.colors[z], sizeof(ColorStride));
    }
    size_ += word_bytes * (to - from);
  }

  ByteView bytes() const { return buffer_.first(size_); }

 private:
  const ColumnCells& cells_;
  ColumnSpace buffer_;
  std::size_t slab_ = 0;
  std::size_t size_ = 0;
};

// Leaves a color on exactly the cells that air touches.
void recolor(ColumnCells& cells, const ColumnSite& site, const ColorFunction& color_of) {
  const ZSet touched = cells.solid.tops() | cells.solid.bottoms() | (cells.solid - site.covered);
  const ZSet needed = touched - ZSet::from(site.depth);
  (needed - cells.colored).for_each([&](int z) { cells.colors[z] = color_of({site.x, site.y, z}); });
  cells.colored = needed;
}

// compilerle's cutting. A run's first group of colors is a floor. Each later group is a ceiling, with a
// seam below it unless it ends the run.
ByteView cut_by_groups(const ColumnCells& cells, const ZSet& covered, ColumnSpace buffer) {
  SlabWriter out(cells, buffer);
  for (int z0 = 0, end = 0; end < full_depth; z0 = end) {
    const int top = cells.solid.next_in(z0);
    end = cells.solid.next_out(top);
    // Quirk lowest-cell-stands-alone: in a run that is neither first nor last, a lowest cell that is not
    // side-exposed joins no group above it.
    const bool alone = z0 > 0 && end < full_depth && top < end - 1 && covered.contains(end - 1);
    const int joinable_end = alone ? end - 1 : end;
    const auto group_end = [&](int from) {
      return from < joinable_end ? std::min(cells.colored.next_out(from), joinable_end) : end;
    };
    int z = group_end(top);
    out.open(z0, top, z);
    for (int from = cells.colored.next_in(z); from < end; from = cells.colored.next_in(z)) {
      z = group_end(from);
      out.add_colors(from, z);
      if (z < end) out.open(z, z, z);
    }
  }
  return out.bytes();
}

// compilestack's cutting. A seam starts below each stretch of side-exposed cells that touches neither end
// of its run.
ByteView cut_by_exposure(const ColumnCells& cells, const ZSet& covered, ColumnSpace buffer) {
  const ZSet exposed = cells.solid - covered;
  ZSet starts = cells.solid.tops();
  (exposed.tops() - starts).for_each([&](int from) {
    const int below = exposed.next_out(from);
    if (cells.solid.contains(below)) starts.add(below);
  });
  // Quirk slab-size-overflows: a seam under 255 colors would need a size of 256 words, which no byte holds.
  // Here the seam is left out, which changes no cell.
  if (cells.colored == ZSet::range(0, full_depth - 1)) starts = cells.solid.tops();
  SlabWriter out(cells, buffer);
  int z0 = 0;
  starts.for_each([&](int z1) {
    const int end = std::min(cells.solid.next_out(z1), starts.next_in(z1 + 1));
    const int floor_end = std::min(cells.colored.next_out(z1), end);
    out.open(z0, z1, floor_end);
    out.add_colors(std::min(cells.colored.next_in(floor_end), end), end);
    z0 = end;
  });
  return out.bytes();
}

Result<ColumnSite> site_among(const Sides& sides, int x, int y) {
  ColumnSite site{x, y, full_depth, ZSet::from(0)};
  for (const RunList& side : sides) {
    const auto solid = cells_of(side);
    if (!solid) return solid.error();
    site.covered = site.covered & *solid;
  }
  return site;
}

Bytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

}  // namespace

[[gnu::flatten]] ByteView compile_cells(const Column& old, const ZSet& solid, const ColumnSite& site,
                                        const ColorFunction& color_of, ColumnSpace buffer) {
  ColumnCells cells;
  old.read_colors(cells);
  cells.solid = solid;
  recolor(cells, site, color_of);
  return cut_by_groups(cells, site.covered, buffer);
}

Result<Bytes> compile_runs(const Column& old, const RunList& runs, const Sides& sides, int x, int y,
                           const ColorFunction& color_of) {
  const auto solid = cells_of(runs);
  if (!solid) return solid.error();
  const auto site = site_among(sides, x, y);
  if (!site) return site.error();
  std::array<std::uint8_t, ColumnSpace::extent> buffer;
  return copy_of(compile_cells(old, *solid, *site, color_of, buffer));
}

Result<Bytes> compile_stack(const Stack& stack, const Sides& sides, int x, int y,
                            const ColorFunction& color_of) {
  if (!stack.back().is_solid()) return Problem{"stack.floor", full_depth - 1, "cell 255 must be solid"};
  const auto site = site_among(sides, x, y);
  if (!site) return site.error();
  ColumnCells cells;
  for (int z = 0; z < full_depth; ++z) {
    if (stack[z].is_solid()) cells.solid.add(z);
    if (stack[z].has_color()) cells.colored.add(z);
    cells.colors[z] = stack[z].color;
  }
  recolor(cells, *site, color_of);
  std::array<std::uint8_t, ColumnSpace::extent> buffer;
  return copy_of(cut_by_exposure(cells, site->covered, buffer));
}

}  // namespace plumbline::vxl
