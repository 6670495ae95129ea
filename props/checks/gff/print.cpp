#include "props/checks/gff/print.h"

#include <fmt/core.h>

#include <cmath>

#include "props/json/value.h"
#include "props/model/gff/walk.h"

namespace plumbline::gff {
namespace {

std::string escaped(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    if (byte == '"' || byte == '\\') text += '\\';
    text += ' ' <= byte && byte <= '~' ? std::string(1, byte)
                                       : fmt::format("\\x{:02x}", static_cast<std::uint8_t>(byte));
  }
  return text;
}

std::string shown(std::integral auto number) { return std::to_string(number); }
std::string shown(const std::string& text) { return in_quotes(text); }
std::string shown(const ResRef& resref) { return in_quotes(resref.name); }
std::string shown(const Bytes& blob) { return blob.empty() ? "of no bytes" : to_hex(blob); }
std::string shown(StrRef strref) { return shown(strref.index); }
std::string shown(const Struct& node) { return fmt::format("with id {}", node.id); }
std::string shown(const List& list) { return fmt::format("of {}", list.size()); }

template <typename Number, typename Bits>
std::string shown(FloatBits<Number, Bits> number) {
  return std::isnan(number.value()) ? fmt::format("nan ({:x})", number.bits)
                                    : fmt::format("{}", number.value());
}

std::string shown(const Vector& v) {
  return fmt::format("x {}, y {}, z {}", shown(v.x), shown(v.y), shown(v.z));
}
std::string shown(const Orientation& q) {
  return fmt::format("w {}, {}", shown(q.w), shown(Vector{q.x, q.y, q.z}));
}

std::string shown(const LocString& text) {
  std::string line = text.strref == no_strref ? "with no strref" : fmt::format("with strref {}", text.strref);
  for (const Substring& one : text.strings) line += fmt::format(", {}: {}", one.id, in_quotes(one.text));
  return line;
}

void print_fields(const Struct& node, const std::string& indent, const Describe& show, std::string& out) {
  for (const Field& field : node.fields) {
    out += fmt::format("{}{}: {}\n", indent, label_text(field.label),
                       show ? show(field.value) : describe(field.value));
    const bool is_list = field.type() == Type::List;
    std::size_t index = 0;
    for (const Struct& child : model::children_of(field)) {
      if (is_list) out += fmt::format("{}  [{}] {}\n", indent, index++, describe(child));
      print_fields(child, indent + (is_list ? "    " : "  "), show, out);
    }
  }
}

}  // namespace

std::string in_quotes(std::string_view bytes) { return fmt::format("\"{}\"", escaped(bytes)); }

// Junk after the terminator is shown, since it makes another label.
std::string label_text(const Label& label) {
  const std::string_view padded(label.bytes.data(), label.bytes.size());
  return escaped(padded.substr(0, padded.find_last_not_of('\0') + 1));
}

std::string describe(const Value& value) {
  return fmt::format("{} {}", type_names[value.index()],
                     std::visit([](const auto& one) { return shown(one); }, value));
}

std::string describe(const Struct& node) { return "struct " + shown(node); }

std::string print_tree(const Tree& tree, const Describe& show) {
  std::string out = fmt::format("{} {}", in_quotes(tree.type), escaped(tree.version));
  out += tree.root.id == root_struct_id ? "\n" : fmt::format(", root {}\n", shown(tree.root));
  print_fields(tree.root, "  ", show, out);
  return out;
}

}  // namespace plumbline::gff
