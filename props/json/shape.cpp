#include "props/json/shape.h"

#include <fmt/core.h>

#include <algorithm>

#include "props/json/text.h"

namespace plumbline::shape {
namespace {

constexpr std::string_view definitions_path = "#/$defs/";

Value typed(const char* type) { return plumbline::object({{"type", type}}); }

std::string referenced_name(const Value& reference) {
  return reference.string().substr(definitions_path.size());
}

template <typename Range, typename Describe>
std::string joined(const Range& range, std::string_view separator, Describe describe_one) {
  std::string out;
  for (const auto& element : range)
    out += (out.empty() ? "" : std::string(separator)) + describe_one(element);
  return out;
}

bool is_required(const Value& shape, const std::string& key) {
  return std::ranges::count(shape["required"].array(), Value(key)) > 0;
}

class Validator {
 public:
  void require(const Value& shape, const Value& value) {
    if (const Value* name = shape.find("title")) named_ = named_.with(name->string(), shape);
    if (const Value* reference = shape.find("$ref"))
      return require(Value(named_[referenced_name(*reference)]), value);
    if (const Value* values = shape.find("enum"))
      return expect(std::ranges::count(values->array(), value) > 0, shape, value);
    if (const Value* shapes = shape.find("anyOf")) {
      return expect(std::ranges::any_of(shapes->array(), [&](const Value& one) { return fits(one, value); }),
                    shape, value);
    }
    const std::string& type = shape["type"].string();
    if (type == "null") expect(value.is_null(), shape, value);
    if (type == "boolean") value.boolean();
    if (type == "number") value.real();
    if (type == "integer") value.integer_between(shape["minimum"].integer(), shape["maximum"].integer());
    if (type == "string") require_string(shape, value);
    if (type == "array") require_array(shape, value);
    if (type == "object") require_object(shape, value);
  }

  const std::string& path() const { return path_; }

 private:
  static void expect(bool holds, const Value& shape, const Value& value) {
    if (!holds) throw ShapeError(fmt::format("expected {}, found {}", describe(shape), brief_json(value)));
  }

  bool fits(const Value& shape, const Value& value) const {
    try {
      Validator(*this).require(shape, value);
      return true;
    } catch (const ShapeError&) {
      return false;
    }
  }

  static void require_string(const Value& shape, const Value& value) {
    if (shape.find("description") == nullptr) {
      value.string();
      return;
    }
    const std::size_t digits = 2 * value.bytes().size();
    expect(shape.find("minLength") == nullptr || shape["minLength"] == digits, shape, value);
  }

  void require_array(const Value& shape, const Value& value) {
    expect(shape.find("minItems") == nullptr || shape["minItems"] == value.array().size(), shape, value);
    for (std::size_t i = 0; i < value.array().size(); ++i)
      descend(fmt::format("[{}]", i), shape["items"], value[i]);
  }

  void require_object(const Value& shape, const Value& value) {
    expect(value.is(Value::Kind::object), shape, value);
    for (const auto& [key, member_shape] : shape["properties"].object()) {
      if (is_required(shape, key) || value.find(key) != nullptr) descend("." + key, member_shape, value[key]);
    }
  }

  // The path is left in place when a part does not fit, for the message.
  void descend(const std::string& step, const Value& shape, const Value& value) {
    path_ += step;
    require(shape, value);
    path_.resize(path_.size() - step.size());
  }

  Value named_ = Object{};
  std::string path_;
};

}  // namespace

Value null() { return typed("null"); }
Value boolean() { return typed("boolean"); }
Value real() { return typed("number"); }
Value string() { return typed("string"); }
Value file() { return string().with("description", "path"); }
Value bytes() { return string().with("description", "bytes").with("pattern", "^([0-9a-f]{2})*$"); }

Value bytes(std::size_t size) {
  return bytes()
      .with("description", fmt::format("{} bytes", size))
      .with("minLength", 2 * size)
      .with("maxLength", 2 * size);
}

Value integer(std::int64_t least, std::int64_t most) {
  return typed("integer").with("minimum", least).with("maximum", most);
}

Value one_of_values(std::initializer_list<Value> values) {
  return plumbline::object({{"enum", Array(values)}});
}
Value any_of(std::initializer_list<Value> shapes) { return plumbline::object({{"anyOf", Array(shapes)}}); }
Value array(const Value& element) { return typed("array").with("items", element); }
Value array(const Value& element, std::size_t size) {
  return array(element).with("minItems", size).with("maxItems", size);
}

Value object(std::initializer_list<Member> members) {
  Object properties;
  Array required;
  for (const auto& [key, value] : members) {
    properties.push_back({key.substr(0, key.find('?')), value});
    if (!key.ends_with('?')) required.emplace_back(key);
  }
  return typed("object").with("properties", properties).with("required", required);
}

Value named(std::string_view name, const Value& shape) { return shape.with("title", name); }

Value reference(std::string_view name) {
  return plumbline::object({{"$ref", fmt::format("{}{}", definitions_path, name)}});
}

void require(const Value& shape, const Value& value) {
  Validator validator;
  try {
    validator.require(shape, value);
  } catch (const ShapeError& error) {
    const std::string& path = validator.path();
    if (path.empty()) throw;
    throw ShapeError(fmt::format("at {}: {}", path.substr(path.starts_with('.') ? 1 : 0), error.what()));
  }
}

std::string describe(const Value& shape) {
  if (const Value* name = shape.find("title")) return name->string();
  if (const Value* reference = shape.find("$ref")) return referenced_name(*reference);
  if (const Value* description = shape.find("description")) return description->string();
  if (const Value* values = shape.find("enum")) return joined(values->array(), " or ", to_json);
  if (const Value* shapes = shape.find("anyOf")) return joined(shapes->array(), " or ", describe);
  if (const Value* element = shape.find("items")) {
    const Value* size = shape.find("minItems");
    return size != nullptr ? fmt::format("[{} x {}]", size->integer(), describe(*element))
                           : fmt::format("[{}, ...]", describe(*element));
  }
  if (const Value* properties = shape.find("properties")) {
    return "{" +
           joined(properties->object(), ", ",
                  [&](const Member& member) {
                    return fmt::format("{}{}: {}", member.key, is_required(shape, member.key) ? "" : "?",
                                       describe(member.value));
                  }) +
           "}";
  }
  return shape["type"].string();
}

Value hoist_definitions(const Value& shape, Object& definitions) {
  const auto hoist = [&](const Value& part) { return hoist_definitions(part, definitions); };
  Value result = shape;
  if (const Value* element = shape.find("items")) result = shape.with("items", hoist(*element));
  if (const Value* shapes = shape.find("anyOf"))
    result = shape.with("anyOf", array_of(shapes->array(), hoist));
  if (const Value* properties = shape.find("properties")) {
    Object members = properties->object();
    for (Member& member : members) member.value = hoist(member.value);
    result = shape.with("properties", members);
  }
  const Value* name = shape.find("title");
  if (name == nullptr) return result;
  if (std::ranges::count(definitions, name->string(), &Member::key) == 0)
    definitions.push_back({name->string(), result});
  return reference(name->string());
}

}  // namespace plumbline::shape
