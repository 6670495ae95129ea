// Cells, voxels, maps and edits as they cross the protocol. Each reader throws ShapeError.
#pragma once

#include "props/json/value.h"
#include "props/model/vxl/edits.h"
#include "props/model/vxl/rays.h"

namespace plumbline::vxl {

// The protocol's bound on an answer.
inline constexpr std::size_t most_cells = 65536;

Value color_value(Color color);
Value voxel_value(Voxel voxel);
Value cell_value(Cell cell);
Value triple_value(const model::Triple& triple);
Value runs_value(std::span<const int> runs);
Value stack_value(const Stack& stack);
Value edit_value(const model::MapEdit& edit);
Value map_value(Value contents, const model::MapForm& form);

Color color_from(const Value& value);
Voxel voxel_from(const Value& value);
Cell cell_from(const Value& value);
model::Triple triple_from(const Value& value);
std::vector<int> runs_from(const Value& value);
Stack stack_from(const Value& value);
model::MapEdit edit_from(const Value& value);
model::MapForm form_from(const Value& map);

// The `edits` among some arguments; none if there is no such argument.
std::vector<model::MapEdit> edits_in(const Value& args);
// The list that a call asks about: "cells", "rays" or "pairs". Empty if it has none.
std::string_view questions_key(const Value& args);
// The contents of a call's file: `path`, at the top or inside `map`.
ByteView file_in(const Value& args);
// The naive reading of that file.
Result<model::VoxelMap> model_of(const Value& args);

// In the order of MapEdit's enumerations.
inline constexpr std::array<std::string_view, 4> edit_op_names{"setcube", "setrect", "setspans", "setsphere"};
inline constexpr std::array<std::string_view, 3> edit_mode_names{"remove", "paint", "insert"};

std::string cell_text(Cell cell);  // "cell (1, 2, 3)"

}  // namespace plumbline::vxl
