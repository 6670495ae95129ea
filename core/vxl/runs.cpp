#include "core/vxl/runs.h"

namespace plumbline::vxl {

RunList runs_of(const ZSet& solid) {
  RunList runs;
  solid.tops().for_each([&](int top) { runs.insert(runs.end(), {top, solid.next_out(top)}); });
  return runs;
}

Result<ZSet> cells_of(const RunList& runs) {
  if (runs.empty() || runs.size() % 2 != 0 || runs.back() != full_depth) {
    return Problem{"runs.shape", 0, "a run list holds pairs of numbers and ends with 256"};
  }
  int previous = -1;
  for (std::size_t i = 0; i < runs.size(); previous = runs[i++]) {
    if (runs[i] <= previous) return Problem{"runs.order", i, "a run list rises strictly, from 0 or more"};
  }
  ZSet solid;
  for (std::size_t i = 0; i < runs.size(); i += 2) solid = solid | ZSet::range(runs[i], runs[i + 1]);
  return solid;
}

Result<RunList> insert_run(const RunList& runs, int from, int to) {
  const auto solid = cells_of(runs);
  if (!solid) return solid.error();
  return runs_of(*solid | ZSet::range(from, to));
}

Result<RunList> remove_run(const RunList& runs, int from, int to) {
  const auto solid = cells_of(runs);
  if (!solid) return solid.error();
  return runs_of(*solid - ZSet::range(from, std::min(to, full_depth - 1)));
}

}  // namespace plumbline::vxl
