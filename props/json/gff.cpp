#include "props/json/gff.h"

#include <fmt/core.h>

#include <charconv>

#include "props/json/shape.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

using gff::Type;

// Out.

template <std::integral T>
Value json_of(T number) {
  return sizeof(T) == 8 ? Value(std::to_string(number)) : Value(number);
}

template <typename Number, typename Bits>
Value json_of(gff::FloatBits<Number, Bits> number) {
  Bytes bytes;
  append(bytes, number.bits);
  std::ranges::reverse(bytes);
  return to_hex(bytes);
}

Value json_of(const Bytes& bytes) { return bytes; }
Value json_of(const std::string& text) { return Bytes(text.begin(), text.end()); }
Value json_of(const gff::ResRef& resref) { return json_of(resref.name); }
Value json_of(gff::StrRef strref) { return strref.index; }
Value json_of(const gff::Vector& v) { return array({json_of(v.x), json_of(v.y), json_of(v.z)}); }
Value json_of(const gff::Orientation& q) {
  return array({json_of(q.w), json_of(q.x), json_of(q.y), json_of(q.z)});
}

Value json_of(const gff::LocString& text) {
  const auto substring = [](const gff::Substring& one) {
    return object({{"id", one.id}, {"text", json_of(one.text)}});
  };
  return object({{"strref", text.strref}, {"strings", array_of(text.strings, substring)}});
}

Value json_of(const gff::Struct& node) {
  return object({{"id", node.id},
                 {"fields", array_of(node.fields, [](const gff::Field& field) { return to_value(field); })}});
}

Value json_of(const gff::List& list) {
  return array_of(list, [](const gff::Struct& element) { return json_of(element); });
}

Value json_of(const gff::MapNote& note) {
  return object({{"text", json_of(note.text)}, {"enabled", note.enabled}});
}

template <typename T>
Value json_of(const std::optional<T>& value) {
  return value ? json_of(*value) : Value();
}

// In.

[[noreturn]] void reject(std::string_view wanted, const Value& value) {
  throw ShapeError(fmt::format("expected {}, found {}", wanted, brief_json(value)));
}

template <typename T>
T decimal_from(const Value& value) {
  const std::string& digits = value.string();
  T number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size()) reject("64 bits in decimal", value);
  return number;
}

template <typename Number = gff::Float>
Number float_from(const Value& value) {
  if (value.bytes().size() != sizeof(Number)) reject(fmt::format("{} hex digits", 2 * sizeof(Number)), value);
  Number number;
  for (const std::uint8_t byte : value.bytes()) number.bits = number.bits << 8 | byte;
  return number;
}

Value sized(const Value& value, std::size_t size) {
  if (value.array().size() != size) reject(fmt::format("an array of {}", size), value);
  return value;
}

std::string text_from(const Value& value) { return std::string(text_of(value.bytes())); }

gff::Vector vector_from(const Value& v) {
  return {float_from(sized(v, 3)[0]), float_from(v[1]), float_from(v[2])};
}

gff::LocString locstring_from(const Value& value) {
  gff::LocString text{value["strref"].integer<std::uint32_t>(), {}};
  for (const Value& one : value["strings"].array()) {
    text.strings.push_back({one["id"].integer<std::uint32_t>(), text_from(one["text"])});
  }
  return text;
}

class TreeReader {
 public:
  explicit TreeReader(const GffStandIn& stand_in) : stand_in_(stand_in) {}

  gff::Struct struct_from(const Value& value) {
    gff::Struct node{value["id"].integer<std::uint32_t>(), {}};
    node.fields.reserve(value["fields"].array().size());
    for (const Value& field : value["fields"].array()) {
      const std::string label = utf8_to_latin1(field["label"].string());
      if (label.size() > sizeof(gff::Label)) reject("a label of at most 16 bytes", field["label"]);
      const std::size_t parent = path_.size();
      path_.append(parent == 0 ? "" : ".").append(field["label"].string());
      node.fields.push_back({gff::Label(label), value_of(field)});
      path_.resize(parent);
    }
    return node;
  }

  // After an exception, where it was thrown.
  const std::string& path() const { return path_; }

 private:
  gff::Value value_of(const Value& field) {
    try {
      return value_from(field["type"], field["value"]);
    } catch (const ShapeError&) {
      if (!stand_in_ || field["type"] == "struct" || field["type"] == "list") throw;
      return stand_in_(field);
    }
  }

  gff::List list_from(const Value& value) {
    gff::List list;
    const std::size_t parent = path_.size();
    for (const Value& element : value.array()) {
      path_.append("[").append(std::to_string(list.size())).append("]");
      list.push_back(struct_from(element));
      path_.resize(parent);
    }
    return list;
  }

  gff::Value value_from(const Value& type, const Value& v) {
    const std::string_view name = type.is(Value::Kind::string) ? type.string() : std::string_view();
    switch (static_cast<Type>(std::ranges::find(gff::type_names, name) - gff::type_names.begin())) {
      case Type::Byte: return v.integer<std::uint8_t>();
      case Type::Char: return v.integer<std::int8_t>();
      case Type::Word: return v.integer<std::uint16_t>();
      case Type::Short: return v.integer<std::int16_t>();
      case Type::Dword: return v.integer<std::uint32_t>();
      case Type::Int: return v.integer<std::int32_t>();
      case Type::Dword64: return decimal_from<std::uint64_t>(v);
      case Type::Int64: return decimal_from<std::int64_t>(v);
      case Type::Float: return float_from(v);
      case Type::Double: return float_from<gff::Double>(v);
      case Type::CExoString: return text_from(v);
      case Type::ResRef: return gff::ResRef{text_from(v)};
      case Type::CExoLocString: return locstring_from(v);
      case Type::Void: return Bytes(v.bytes().begin(), v.bytes().end());
      case Type::Struct: return struct_from(v);
      case Type::List: return list_from(v);
      case Type::Orientation:
        return gff::Orientation{float_from(sized(v, 4)[0]), float_from(v[1]), float_from(v[2]),
                                float_from(v[3])};
      case Type::Vector: return vector_from(v);
      case Type::StrRef: return gff::StrRef{v.integer<std::uint32_t>()};
    }
    reject("the name of a field type", type);
  }

  const GffStandIn& stand_in_;
  std::string path_;
};

gff::Waypoint waypoint_from(const Value& value) {
  gff::Waypoint waypoint;
  for (const auto& [key, member] : value.object()) {
    if (member.is_null()) continue;
    if (key == "tag") waypoint.tag = text_from(member);
    if (key == "localized_name") waypoint.localized_name = locstring_from(member);
    if (key == "position") waypoint.position = vector_from(member);
    if (key == "map_note") waypoint.map_note = {locstring_from(member["text"]), member["enabled"].boolean()};
    if (key == "object_id") waypoint.object_id = member.integer<std::uint32_t>();
    if (key == "commandable") waypoint.commandable = member.boolean();
    if (key != "orientation") continue;
    waypoint.x_orientation = float_from(sized(member, 3)[0]);
    waypoint.y_orientation = float_from(member[1]);
    if (!member[2].is_null()) waypoint.z_orientation = float_from(member[2]);
  }
  return waypoint;
}

// Shapes.

Value dword_shape() { return shape::integer(0, UINT32_MAX); }
Value float_shape() { return shape::named("Float", shape::bytes(4)); }

Value locstring_shape() {
  const Value substring = shape::object({{"id", dword_shape()}, {"text", shape::bytes()}});
  return shape::named("LocString",
                      shape::object({{"strref", dword_shape()}, {"strings", shape::array(substring)}}));
}

}  // namespace

Value to_value(const gff::Field& field) {
  static const Value names = array_of(gff::type_names, [](std::string_view name) { return name; });
  Object members;
  members.reserve(3);
  members.push_back({"label", latin1_to_utf8(field.label.text())});
  members.push_back({"type", names[field.value.index()]});
  members.push_back({"value", std::visit([](const auto& value) { return json_of(value); }, field.value)});
  return members;
}

Value to_value(const gff::Tree& tree) {
  return object({{"type", latin1_to_utf8(tree.type)}, {"root", json_of(tree.root)}});
}

Value to_value(const std::vector<gff::Waypoint>& waypoints) {
  return array_of(waypoints, [](const gff::Waypoint& one) {
    const Value heading =
        array({json_of(one.x_orientation), json_of(one.y_orientation), json_of(one.z_orientation)});
    return object({{"tag", json_of(one.tag)},
                   {"localized_name", json_of(one.localized_name)},
                   {"position", json_of(one.position)},
                   {"orientation", heading},
                   {"map_note", json_of(one.map_note)},
                   {"object_id", json_of(one.object_id)},
                   {"commandable", json_of(one.commandable)}});
  });
}

gff::Tree tree_from(const Value& value, const GffStandIn& stand_in) {
  TreeReader reader(stand_in);
  try {
    return {utf8_to_latin1(value["type"].string()), reader.struct_from(value["root"])};
  } catch (const ShapeError& error) {
    if (reader.path().empty()) throw;
    throw ShapeError(fmt::format("at {}: {}", printable(reader.path()), error.what()));
  }
}

std::vector<gff::Waypoint> waypoints_from(const Value& value) {
  std::vector<gff::Waypoint> waypoints;
  for (const Value& element : value.array()) waypoints.push_back(waypoint_from(element));
  return waypoints;
}

Value tree_shape() {
  const Value child = shape::reference("Struct");
  const Value names = array_of(gff::type_names, [](std::string_view name) { return name; });
  const Value value =
      shape::any_of({shape::integer(INT32_MIN, UINT32_MAX), shape::bytes(), shape::string(),
                     locstring_shape(), child, shape::array(child), shape::array(float_shape())});
  const Value field =
      shape::object({{"label", shape::string()}, {"type", object({{"enum", names}})}, {"value", value}});
  const Value root =
      shape::named("Struct", shape::object({{"id", dword_shape()}, {"fields", shape::array(field)}}));
  return shape::named("Tree", shape::object({{"type", shape::string()}, {"root", root}}));
}

Value waypoints_shape() {
  const auto or_null = [](const Value& present) { return shape::any_of({present, shape::null()}); };
  const Value note = shape::object({{"text", locstring_shape()}, {"enabled", shape::boolean()}});
  return shape::array(shape::named("Waypoint", shape::object({
                                                   {"tag", shape::bytes()},
                                                   {"localized_name", locstring_shape()},
                                                   {"position", shape::array(float_shape(), 3)},
                                                   {"orientation", shape::array(or_null(float_shape()), 3)},
                                                   {"map_note", or_null(note)},
                                                   {"object_id", or_null(dword_shape())},
                                                   {"commandable", or_null(shape::boolean())},
                                               })));
}

}  // namespace plumbline
