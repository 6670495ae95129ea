// The GFF and waypoint operations, answered by the core.
#include <fmt/core.h>

#include "props/checks/gff/domain.h"
#include "props/checks/gff/print.h"
#include "props/json/gff.h"
#include "props/json/shape.h"
#include "props/model/gff/walk.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::gff::checks {
namespace {

Reply refusal(const Problem& problem) {
  return Reply::error(fmt::format("{} at byte {}: {}", problem.rule, problem.offset, problem.message));
}

Reply written(const Tree& tree) {
  Result<Bytes> bytes = write(tree);
  return bytes ? Reply(std::move(*bytes)) : refusal(bytes.error());
}

Reply write_tree(const Value& args) {
  const Tree tree = tree_from(args["tree"]);
  return tree.type.size() == 4 ? written(tree) : Reply::error("a file type has four bytes");
}

template <typename Answer>
std::function<Reply(const Value&)> on_file(Answer answer) {
  return [answer](const Value& args) {
    const Result<View> view = View::open(args["bytes"].bytes());
    return view ? Reply(answer(*view, args)) : refusal(view.error());
  };
}

Reply rewrite_waypoints(const View& git, const Value& /*args*/) {
  Tree tree = copy_of(git);
  const ListView stored = waypoint_list(git);
  for (std::size_t i = 0; i < stored.size(); ++i) {
    if (stored[i].id() != waypoint_struct_id) continue;
    write_waypoint(read_waypoint(stored[i]), (*tree.root.find<List>("WaypointList"))[i]);
  }
  return written(tree);
}

Reply load_waypoints(const View& git, const Value& args) {
  const bool saved_game = args["saved_game"].boolean();
  std::vector<Waypoint> waypoints = read_waypoints(git);
  for (Waypoint& waypoint : waypoints) waypoint = load_waypoint(std::move(waypoint), saved_game);
  return to_value(waypoints);
}

// Structs below the root, fields and substrings. A damaged file has those that its header counts. Waypoints
// have those of the smallest file that holds them, which leaves out what is empty or zero.
std::uint64_t size_of(const Value& args) {
  std::uint64_t size = 0;
  const Struct blank = args.find("waypoints") != nullptr ? model::element_for({}) : Struct();
  const auto is_needed = [&](const Field& field) { return std::ranges::count(blank.fields, field) == 0; };
  if (const std::optional<Tree> tree = tree_in(args)) {
    model::for_each_struct(
        tree->root, [&](const Struct& node) { size += 1 + std::ranges::count_if(node.fields, is_needed); });
    model::for_each_value<LocString>(tree->root, [&](const LocString& text) { size += text.strings.size(); });
  } else if (const Value* file = args.find("bytes")) {
    for (const auto table : {model::GffSection::structs, model::GffSection::fields}) {
      const std::size_t count = load<std::uint32_t>(file->bytes(), model::header_slot(table) + 4).value_or(0);
      size += std::min(count, file->bytes().size() / 12);
    }
  }
  return size - std::min<std::uint64_t>(size, 1);
}

std::vector<std::string> quirks_of(const Value& args) {
  const Value* file = args.find("bytes");
  const std::optional<Tree> tree = tree_in(args);
  if (file == nullptr || !tree) return {};
  bool has_stray_bits = false;
  bool has_junk = false;
  Type type = Type::Dword;
  for (const model::GffPart& part : model::gff_parts(file->bytes())) {
    has_junk |= part.label != Label(part.label.text());
    if (part.role == model::GffPart::Role::field_type) type = static_cast<Type>(part.word);
    if (part.role != model::GffPart::Role::inline_value || type > Type::Short) continue;
    const int bits = type <= Type::Char ? 8 : 16;
    const bool is_sign_extended =
        (type == Type::Char || type == Type::Short) && ~part.word >> (bits - 1) == 0;
    has_stray_bits |= part.word >> bits != 0 && !is_sign_extended;
  }
  const auto vanishes = [](const Waypoint& waypoint) { return model::heading_length(waypoint) < 0.0001; };
  std::vector<std::string> quirks;
  if (has_stray_bits) quirks.emplace_back("stray-bits-ignored");
  if (has_junk) quirks.emplace_back("junk-hides-label");
  if (args.find("saved_game") != nullptr && std::ranges::any_of(model::waypoints_in(*tree), vanishes)) {
    quirks.emplace_back("vanishing-heading");
  }
  return quirks;
}

constexpr std::size_t picture_lines = 30;

std::string cropped(std::string_view text) {
  constexpr std::size_t width = 100;
  std::string out;
  for (std::size_t lines = 0; !text.empty() && lines < picture_lines; ++lines) {
    const std::string_view line = text.substr(0, text.find('\n'));
    out.append(line.substr(0, width)).append(line.size() > width ? "...\n" : "\n");
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return text.empty() ? out : out + "  ...\n";
}

// The bytes are shown only where the tree does not tell all.
std::string draw(const Value& args, const Verdict& verdict) {
  const std::optional<Tree> tree = tree_in(args);
  std::string picture = tree ? cropped(print_tree(*tree)) : "";
  const Value* file = args.find("bytes");
  if (file != nullptr && !(tree && *file == Value(model::encode_gff(*tree)))) {
    picture += annotate_bytes(file->bytes(), picture_lines);
  }
  if (verdict.actual && verdict.message.starts_with("the file written")) {
    picture += "written as\n" + annotate_bytes(verdict.actual->bytes(), picture_lines);
  }
  return picture;
}

}  // namespace

std::vector<Operation> operations() {
  const Value file = shape::object({{"bytes", shape::bytes()}});
  std::vector<Operation> all{
      {"gff.read", "The tree that a file holds.", "docs/gff.md#layout", file, tree_shape(),
       on_file([](const View& view, const Value&) { return to_value(copy_of(view)); })},
      {"gff.write", "A file that holds the tree, in any legal layout.", "docs/gff.md#writing",
       shape::object({{"tree", tree_shape()}}), shape::bytes(), write_tree},
      {"gff.rewrite", "The file, read by the library and then written by it.", "docs/gff.md#writing", file,
       shape::bytes(), on_file([](const View& view, const Value&) { return written(copy_of(view)); })},
      {"waypoint.read", "The waypoints of a GIT, as they are stored.", "docs/waypoints.md#reading", file,
       waypoints_shape(),
       on_file([](const View& git, const Value&) { return to_value(read_waypoints(git)); })},
      {"waypoint.write", "A GIT that holds the waypoints. It may hold more fields.",
       "docs/waypoints.md#writing", shape::object({{"waypoints", waypoints_shape()}}), shape::bytes(),
       [](const Value& args) { return written(make_git(waypoints_from(args["waypoints"]))); }},
      {"waypoint.rewrite", "The GIT, after a trip through the library's waypoint type.",
       "docs/waypoints.md#writing", file, shape::bytes(), on_file(rewrite_waypoints)},
      {"waypoint.load", "The waypoints of a GIT, as the running game holds them. The height is not compared.",
       "docs/waypoints.md#loading",
       shape::object({{"bytes", shape::bytes()}, {"saved_game", shape::boolean()}}), waypoints_shape(),
       on_file(load_waypoints)},
  };
  for (Operation& operation : all) {
    operation.excludes = excludes;
    operation.draw = draw;
    operation.quirks = quirks_of;
    operation.size = size_of;
    if (takes_bytes(operation.name)) operation.input_extension = ".gff";
  }
  return all;
}

}  // namespace plumbline::gff::checks
