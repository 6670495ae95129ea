#include "core/vxl/index.h"

namespace plumbline::vxl {

bool has_wide_indexer() { return false; }
std::optional<ColumnIndex> index_columns_wide(const IndexRequest& /*request*/) { return std::nullopt; }

}  // namespace plumbline::vxl
