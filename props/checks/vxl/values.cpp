#include "props/checks/vxl/values.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.h"
#include "props/json/text.h"

namespace plumbline::vxl {
namespace {

using model::MapEdit;

const Array& elements(const Value& value, std::size_t count) {
  if (value.array().size() == count) return value.array();
  throw ShapeError(fmt::format("expected an array of {}, found {}", count, brief_json(value)));
}

template <typename Enum>
Enum named(std::span<const std::string_view> names, const Value& name) {
  const auto found = std::ranges::find(names, name.string());
  if (found == names.end()) throw ShapeError(fmt::format("no edit is called {}", brief_json(name)));
  return static_cast<Enum>(found - names.begin());
}

// The name of MapEdit::at, for each operation.
const char* position_key(MapEdit::Op op) { return std::array{"p", "a", "offset", "c"}[static_cast<int>(op)]; }

}  // namespace

Value color_value(Color color) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(color);
  return Bytes(bytes.begin(), bytes.end());
}

Value voxel_value(Voxel voxel) {
  thread_local const Value air = "air";
  thread_local const Value hidden = "hidden";
  return voxel.has_color() ? color_value(voxel.color) : voxel.is_solid() ? hidden : air;
}

Value cell_value(Cell cell) { return array({cell.x, cell.y, cell.z}); }
Value triple_value(const model::Triple& triple) { return Array(triple.begin(), triple.end()); }
Value runs_value(std::span<const int> runs) { return Array(runs.begin(), runs.end()); }

Value stack_value(const Stack& stack) {
  Array voxels(stack.size());
  std::ranges::transform(stack, voxels.begin(), voxel_value);
  return voxels;
}

Value edit_value(const MapEdit& edit) {
  Object members{{"op", edit_op_names[static_cast<int>(edit.op)]},
                 {"mode", edit_mode_names[static_cast<int>(edit.mode)]},
                 {"tag", edit.tag},
                 {position_key(edit.op), cell_value(edit.at)}};
  if (edit.mode == MapEdit::Mode::paint) members.push_back({"color", color_value(edit.color)});
  if (edit.op == MapEdit::Op::setrect) members.push_back({"b", cell_value(edit.opposite)});
  if (edit.op == MapEdit::Op::setsphere)
    members.insert(members.end(), {{"r", edit.radius}, {"power", edit.power}});
  if (edit.op == MapEdit::Op::setspans) {
    members.push_back(
        {"spans", array_of(edit.spans, [](const auto& span) { return Array(span.begin(), span.end()); })});
  }
  return members;
}

Value map_value(Value contents, const model::MapForm& form) {
  return object(
      {{"path", std::move(contents)}, {"width", form.side}, {"height", form.side}, {"depth", form.depth}});
}

Color color_from(const Value& value) {
  if (value.bytes().size() == sizeof(Color)) return load<Color>(value.bytes(), 0).value();
  throw ShapeError(fmt::format("expected four color bytes, found {}", brief_json(value)));
}

Voxel voxel_from(const Value& value) {
  if (value.is(Value::Kind::string)) {
    const std::string_view text = value.string();
    if (text == "air") return Voxel::air();
    if (text == "hidden") return Voxel::hidden();
  }
  return Voxel::colored(color_from(value));
}

Cell cell_from(const Value& value) {
  const Array& parts = elements(value, 3);
  return {parts[0].integer<int>(), parts[1].integer<int>(), parts[2].integer<int>()};
}

model::Triple triple_from(const Value& value) {
  const Array& parts = elements(value, 3);
  return {parts[0].real(), parts[1].real(), parts[2].real()};
}

std::vector<int> runs_from(const Value& value) {
  std::vector<int> runs(value.array().size());
  std::ranges::transform(value.array(), runs.begin(), &Value::integer<int>);
  return runs;
}

Stack stack_from(const Value& value) {
  Stack stack;
  std::ranges::transform(elements(value, stack.size()), stack.begin(), voxel_from);
  return stack;
}

MapEdit edit_from(const Value& value) {
  MapEdit edit{.op = named<MapEdit::Op>(edit_op_names, value["op"]),
               .mode = named<MapEdit::Mode>(edit_mode_names, value["mode"]),
               .tag = value["tag"].integer<std::uint8_t>()};
  edit.at = cell_from(value[position_key(edit.op)]);
  if (edit.mode == MapEdit::Mode::paint) {
    if (edit.op != MapEdit::Op::setcube) throw ShapeError("only setcube paints");
    edit.color = color_from(value["color"]);
  }
  if (edit.op == MapEdit::Op::setrect) edit.opposite = cell_from(value["b"]);
  if (edit.op == MapEdit::Op::setsphere) {
    edit.radius = static_cast<int>(value["r"].integer_between(INT32_MIN, limits::sphere_radius));
    edit.power = static_cast<int>(value["power"].integer_between(1, 3));
  }
  if (edit.op != MapEdit::Op::setspans) return edit;
  for (const Value& span : value["spans"].array()) {
    std::ranges::transform(elements(span, 4), edit.spans.emplace_back().begin(),
                           &Value::integer<std::uint8_t>);
  }
  return edit;
}

model::MapForm form_from(const Value& map) {
  if (map["width"] != map["height"]) throw ShapeError("a map's width and height must be equal");
  return {static_cast<int>(map["width"].integer_between(1, limits::map_side)),
          static_cast<int>(map["depth"].integer_between(1, full_depth)),
          model::starts_with_header(map["path"].bytes())};
}

std::vector<MapEdit> edits_in(const Value& args) {
  std::vector<MapEdit> edits;
  if (const Value* list = args.find("edits"))
    std::ranges::transform(list->array(), std::back_inserter(edits), edit_from);
  return edits;
}

std::string_view questions_key(const Value& args) {
  for (const char* key : {"cells", "rays", "pairs"}) {
    if (args.find(key) != nullptr) return key;
  }
  return {};
}

ByteView file_in(const Value& args) {
  return (args.find("map") != nullptr ? args["map"] : args)["path"].bytes();
}

Result<model::VoxelMap> model_of(const Value& args) {
  if (args.find("map") == nullptr) return model::VoxelMap::decode(file_in(args));
  const model::MapForm form = form_from(args["map"]);
  return model::VoxelMap::decode(file_in(args), form.side, form.depth);
}

std::string cell_text(Cell cell) { return fmt::format("cell ({}, {}, {})", cell.x, cell.y, cell.z); }

}  // namespace plumbline::vxl
