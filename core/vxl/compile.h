// Writing one column. The original's two compilers color the same cells but cut slabs differently.
#pragma once

#include "core/vxl/column.h"

namespace plumbline::vxl {

// The run lists of the columns at x - 1, x + 1, y - 1 and y + 1.
using Sides = std::array<RunList, 4>;

// compilerle: column (x, y) with these runs. A cell that needs a color keeps the one it has in `old`, or
// else gets one from `color_of`.
Result<Bytes> compile_runs(const Column& old, const RunList& runs, const Sides& sides, int x, int y,
                           const ColorFunction& color_of);

// compilestack: column (x, y) with these cells, of which the lowest must be solid.
Result<Bytes> compile_stack(const Stack& stack, const Sides& sides, int x, int y,
                            const ColorFunction& color_of);

// Where a column stands. The cells from `depth` down must be solid, and are never colored.
struct ColumnSite {
  int x = 0;
  int y = 0;
  int depth = full_depth;
  ZSet covered;  // The cells at which all four sides are solid.
};

// compile_runs for callers that hold sets already, as edits do. Cell 255 must be solid.
ByteView compile_cells(const Column& old, const ZSet& solid, const ColumnSite& site,
                       const ColorFunction& color_of, ColumnSpace buffer);

}  // namespace plumbline::vxl
