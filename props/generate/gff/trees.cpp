#include "props/generate/gff/trees.h"

#include "props/generate/gff/values.h"

namespace plumbline::generate {
namespace {

using gff::Type;

class TreeGrower {
 public:
  TreeGrower(Tape& tape, const GffPalette& palette) : tape_(tape), palette_(palette) {}

  std::vector<gff::Field> fields(int depth) {
    std::vector<gff::Field> fields;
    tape_.repeat({0, depth == 1 ? 5U : 2U, fields_left_ > 0 ? 20U : 0U}, [&] {
      --fields_left_;
      const gff::Label label = gff_label(tape_, palette_, fields);
      fields.push_back({label, value(depth)});
    });
    return fields;
  }

 private:
  gff::Value value(int depth) {
    const Type type = gff_type(tape_, palette_);
    const bool has_room = depth < model::deepest_real_gff;
    if (type == Type::Struct) return has_room ? gff::Value(child(depth + 1)) : std::uint8_t{0};
    if (type != Type::List) return gff_value(tape_, palette_, type);
    gff::List list;
    tape_.repeat({0, 2, has_room && fields_left_ > 0 ? 8U : 0U}, [&] { list.push_back(child(depth + 1)); });
    return list;
  }

  gff::Struct child(int depth) {
    const std::uint32_t most = palette_.has(model::GffOddity::high_struct_ids) ? UINT32_MAX
                               : palette_.is_tame                              ? 9
                                                                               : INT32_MAX;
    const std::uint32_t id = tape_.edgy_integer<std::uint32_t>(0, most);
    return {id, fields(depth)};
  }

  Tape& tape_;
  const GffPalette& palette_;
  int fields_left_ = 24;
};

// Moves the root's fields down a chain of structs and lists.
void bury(Tape& tape, gff::Struct& root) {
  const int levels = tape.edgy_integer(0, model::deepest_well_formed_gff - model::depth_of(root));
  const std::uint64_t list_levels = tape.draw(UINT64_MAX);
  for (int level = 0; level < levels; ++level) {
    gff::Struct inner{0, std::exchange(root.fields, std::vector<gff::Field>(1, {"A", gff::List(1)}))};
    if ((list_levels >> level & 1) == 1) {
      std::get<gff::List>(root.fields[0].value)[0] = std::move(inner);
    } else {
      root.fields[0].value = std::move(inner);
    }
  }
}

}  // namespace

// The choice is the type's own number, so it means the same when the shrinker changes the palette.
Type gff_type(Tape& tape, const GffPalette& palette) {
  const auto weight = [&](int number) {
    const auto type = static_cast<Type>(number);
    return !palette.types.has(type) ? 0 : type == Type::Struct || type == Type::List ? 2 : 1;
  };
  return [&]<int... Numbers>(std::integer_sequence<int, Numbers...>) {
    return static_cast<Type>(tape.weighted({weight(Numbers)...}));
  }(std::make_integer_sequence<int, gff::type_names.size()>());
}

gff::Tree gff_tree(Tape& tape, const GffPalette& palette) {
  gff::Tree tree{gff_file_type(tape, palette)};
  tree.root.fields = TreeGrower(tape, palette).fields(1);
  if (palette.has(model::GffOddity::deep_nesting)) bury(tape, tree.root);
  return tree;
}

gff::Tree large_gff_tree(Tape& tape, const GffPalette& palette) {
  gff::Tree tree{gff_file_type(tape, palette)};
  // Each shrinks to nothing, but seldom starts there.
  const auto size = [&](std::uint32_t large) {
    return std::min(tape.integer<std::uint32_t>(0, 8 * large), large);
  };
  gff::List list(size(300));
  for (std::uint32_t i = 0; i < list.size(); ++i) list[i] = {i % 7, {{"Number", i}}};
  tree.root.fields.push_back({"List", std::move(list)});
  tree.root.fields.push_back({"Long", std::string(size(66'000), 'a')});
  for (std::uint32_t i = 0, labels = size(300); i < labels; ++i) {
    tree.root.fields.push_back({gff::Label(std::to_string(i).append("th")), std::to_string(i)});
  }
  return tree;
}

model::GffLayout gff_layout(Tape& tape, GffLiberties liberties) {
  using enum GffLiberty;
  using Order = model::GffLayout::Order;
  const Tape::Scope scope(tape);
  const GffLiberties taken = liberties.filtered([&](GffLiberty) { return tape.chance(85); });
  model::GffLayout layout{.scattered_sections = taken.has(section_order),
                          .shared_payloads = taken.has(shared_payloads),
                          .zero_extended = taken.has(extension)};
  if (taken.has(table_order)) layout.order = tape.pick({Order::breadth_first, Order::shuffled});
  if (taken.has(unused_bytes)) (tape.chance(50) ? layout.unused_bytes : layout.appended) = true;
  if (taken.has(empty_struct_word))
    layout.empty_struct_word = tape.edgy_integer<std::uint32_t>(0, UINT32_MAX);
  if (!taken.empty()) layout.seed = tape.integer<std::uint32_t>(0, 0xFFFF);
  return layout;
}

}  // namespace plumbline::generate
