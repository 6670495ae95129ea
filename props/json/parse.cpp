#include <simdjson.h>

#include <algorithm>

#include "props/json/text.h"

namespace plumbline {
namespace {

// Libraries differ on which of two such members counts, and comparing values assumes that there is one.
void require_distinct_keys(const Object& members) {
  const auto refuse = [](std::string_view key) {
    throw ShapeError("ambiguous JSON: an object has " + brief_json(key) + " twice");
  };
  // Most objects have so few members that comparing every pair is quicker than sorting.
  if (members.size() <= 16) {
    for (auto member = members.begin(); member != members.end(); ++member) {
      if (std::ranges::find(members.begin(), member, member->key, &Member::key) != member)
        refuse(member->key);
    }
    return;
  }
  std::vector<std::string_view> keys(members.size());
  std::ranges::transform(members, keys.begin(), &Member::key);
  std::ranges::sort(keys);
  if (const auto repeated = std::ranges::adjacent_find(keys); repeated != keys.end()) refuse(*repeated);
}

Value to_value(simdjson::dom::element element) {
  using Type = simdjson::dom::element_type;
  switch (element.type()) {
    case Type::NULL_VALUE: return nullptr;
    case Type::BOOL: return element.get_bool().value_unsafe();
    case Type::INT64: return element.get_int64().value_unsafe();
    case Type::STRING: return element.get_string().value_unsafe();
    case Type::ARRAY: {
      const simdjson::dom::array source = element.get_array().value_unsafe();
      Array elements;
      elements.reserve(source.size());
      for (const auto child : source) elements.push_back(to_value(child));
      return elements;
    }
    case Type::OBJECT: {
      const simdjson::dom::object source = element.get_object().value_unsafe();
      Object members;
      members.reserve(source.size());
      for (const auto member : source) members.push_back({std::string(member.key), to_value(member.value)});
      require_distinct_keys(members);
      return members;
    }
    default: return element.get_double().value_unsafe();
  }
}

}  // namespace

Value parse_json(std::string_view text) {
  if (text.empty()) throw ShapeError("not JSON: the text is empty");
  thread_local simdjson::dom::parser parser;
  simdjson::dom::element root;
  if (const auto error = parser.parse(text.data(), text.size()).get(root)) {
    throw ShapeError(std::string("not JSON: ") + simdjson::error_message(error));
  }
  return to_value(root);
}

}  // namespace plumbline
