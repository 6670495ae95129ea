// A square map of slab columns: loading, querying and saving.
#pragma once

#include "core/limits.h"
#include "core/vxl/store.h"

namespace plumbline::vxl {

enum class Dialect : std::uint8_t { voxlap, headerless };

// How a map's depth is known: from Voxlap's format, from the caller, from an end marker in the file, or
// only as the first of 64, 240 and 256 that fits.
enum class DepthBasis : std::uint8_t { format, stated, pinned, guessed };

std::string_view name_of(Dialect dialect);
std::string_view name_of(DepthBasis basis);

// A position, then the right, down and forward vectors; each x, y, z.
using Camera = std::array<double, 12>;

inline constexpr std::size_t voxlap_header_bytes = 108;
bool has_voxlap_header(ByteView file);

struct LoadOptions {
  // What a headerless file does not store. A Voxlap file states both, so they are ignored for one.
  std::optional<int> depth;
  std::optional<int> side;
  // A lower limit than limits::file_bytes on the file and its edits together.
  std::size_t most_bytes = limits::file_bytes;
};

struct MapFacts {
  std::uint64_t slabs = 0;  // Seams included.
  std::uint64_t seams = 0;
  std::uint64_t solid_voxels = 0;  // Down to the map's depth.
  std::uint64_t colored_voxels = 0;
  std::uint64_t max_slabs_in_column = 0;
  std::uint64_t max_column_bytes = 0;
  std::uint64_t max_next = 0;

  friend bool operator==(const MapFacts&, const MapFacts&) = default;
};

// Until it is edited, a map costs its file and four bytes a column. Copies share the file and are edited
// separately. Every query takes any coordinates; below its depth, a map is hidden solid.
class Map {
 public:
  // loadvxl, for either dialect. `load` takes the bytes; `borrow` needs them to outlive the map and its
  // copies, and never writes to them.
  static Result<Map> load(Bytes file, const LoadOptions& options = {});
  static Result<Map> borrow(ByteView file, const LoadOptions& options = {});

  // savevxl, in the dialect that was loaded. Whatever no edit rewrote is kept byte for byte.
  Bytes save() const { return columns_.save(); }

  Dialect dialect() const { return camera_ ? Dialect::voxlap : Dialect::headerless; }
  int side() const { return side_; }  // Both its width and its height.
  int depth() const { return depth_; }
  DepthBasis depth_basis() const { return depth_basis_; }
  const std::optional<Camera>& camera() const { return camera_; }
  const std::vector<Problem>& warnings() const { return warnings_; }  // About the file as it was loaded.
  MapFacts facts() const;
  std::size_t memory_bytes() const { return columns_.memory_bytes(); }  // Besides the file.

  bool contains(int x, int y) const {
    return std::max(static_cast<unsigned>(x), static_cast<unsigned>(y)) < static_cast<unsigned>(side_);
  }

  // Nothing outside the map. The view lasts until the next edit.
  std::optional<Column> column(int x, int y) const {
    if (!contains(x, y)) return std::nullopt;
    return columns_[number_of(x, y)];
  }

  // Where a column starts in the loaded file; nothing outside the map, or once an edit has rewritten it.
  std::optional<std::size_t> file_offset(int x, int y) const;

  // The reads of Column, at any x and y.
  // Quirk outside-is-air-or-solid: outside the map is air to these queries, but solid to runs and stack.
  bool is_solid(Cell cell) const { return contains(cell.x, cell.y) && inside(cell).is_solid(cell.z); }
  Voxel voxel(Cell cell) const {
    return contains(cell.x, cell.y) ? inside(cell).voxel(cell.z) : Voxel::air();
  }
  std::optional<AirGap> air_gap(Cell cell) const {
    return contains(cell.x, cell.y) ? inside(cell).air_gap(cell.z) : std::nullopt;
  }
  int floor(Cell cell) const;
  bool any_solid(int x, int y, int from, int to) const;
  bool any_air(int x, int y, int from, int to) const;
  ZSet solid_cells(int x, int y) const {
    return contains(x, y) ? columns_[number_of(x, y)].solid_cells() : ZSet::from(0);
  }
  RunList runs(int x, int y) const { return runs_of(solid_cells(x, y)); }
  Stack stack(int x, int y) const;

  // Whether a cell of the map is solid with air on one of its six sides. Above the map is air; beside and
  // below it is solid.
  bool exposed(Cell cell) const;

  // A hint, for any cells, that one's column will be read later and the other's soon.
  [[gnu::always_inline]] void prefetch(Cell later, Cell soon) const {
    columns_.prefetch(number_of(later.x, later.y), number_of(soon.x, soon.y));
  }

  // Calls query(cell) for each cell in order, while fetching the columns of those to come. Scattered queries
  // wait on memory, so this makes any of them about twice as fast.
  template <typename Query>
  [[gnu::flatten]] void query_each(std::span<const Cell> cells, Query query) const {
    constexpr std::size_t lead = 32;
    std::size_t i = 0;
    for (; i + 2 * lead < cells.size(); ++i) {
      prefetch(cells[i + 2 * lead], cells[i + lead]);
      query(cells[i]);
    }
    for (; i < cells.size(); ++i) query(cells[i]);
  }

 private:
  friend class MapChange;

  explicit Map(ColumnStore columns) : columns_(std::move(columns)) {}

  std::size_t number_of(unsigned x, unsigned y) const { return y * side_ + x; }
  Column inside(Cell cell) const { return columns_[number_of(cell.x, cell.y)]; }

  ColumnStore columns_;
  int side_ = 0;
  int depth_ = full_depth;
  DepthBasis depth_basis_ = DepthBasis::format;
  std::optional<Camera> camera_;
  std::vector<Problem> warnings_;
  std::shared_ptr<const Bytes> owned_file_;
};

}  // namespace plumbline::vxl
