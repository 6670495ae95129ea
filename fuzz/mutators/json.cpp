#include "fuzz/mutators/json.h"

#include <functional>

#include "props/json/text.h"

namespace plumbline::fuzz {
namespace {

Value any_value(Tape& tape) {
  return tape.pick<Value>({nullptr, true, false, tape.edgy_integer(INT64_MIN, INT64_MAX), 0.5, 1e300, "",
                           "00", "air", "hidden", "\x1b[2J", Array{}, Object{}});
}

std::string changed_string(Tape& tape, std::string text) {
  if (text.empty()) return "ff";
  const std::size_t at = tape.draw(text.size() - 1);
  if (tape.chance(25)) return text.substr(0, at & ~std::size_t{1});
  text[at] = tape.pick(std::string_view("0123456789abcdef"));  // Most strings are hex.
  return text;
}

Value changed(Tape& tape, const Value& value);

template <typename Parts, typename ValueOf>
Value with_one_changed(Tape& tape, Parts parts, ValueOf value_of) {
  if (parts.empty()) return any_value(tape);
  const auto part = parts.begin() + static_cast<std::ptrdiff_t>(tape.draw(parts.size() - 1));
  switch (tape.weighted({85, 8, 7})) {
    case 0: value_of(*part) = changed(tape, value_of(*part)); break;
    case 1: parts.erase(part); break;
    default: parts.push_back(typename Parts::value_type(*part));
  }
  return parts;
}

Value changed(Tape& tape, const Value& value) {
  if (tape.chance(5)) return any_value(tape);
  switch (value.kind()) {
    case Value::Kind::array: return with_one_changed(tape, value.array(), std::identity());
    case Value::Kind::object: return with_one_changed(tape, value.object(), std::mem_fn(&Member::value));
    case Value::Kind::string: return changed_string(tape, value.string());
    case Value::Kind::boolean: return !value.boolean();
    case Value::Kind::integer:
      return tape.chance(50) ? value.integer() ^ tape.integer(1, 3) : tape.edgy_integer(INT32_MIN, INT32_MAX);
    default: return any_value(tape);
  }
}

}  // namespace

Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

Bytes mutate_json(Tape& tape, ByteView text) {
  try {
    return to_bytes(to_json(changed(tape, parse_json(text_of(text)))));
  } catch (const ShapeError&) {
    return to_bytes(text_of(text));
  }
}

std::vector<std::string> json_dictionary(std::initializer_list<std::string_view> keys) {
  std::vector<std::string> words{"null",    "true",    "false",        "[]",
                                 "{}",      "-0",      "1e400",        "2147483648",
                                 "\\u0000", "\\ud800", "\xef\xbb\xbf", "9223372036854775808"};
  for (const std::string_view key : keys) words.push_back(to_json(key) + ":");
  return words;
}

}  // namespace plumbline::fuzz
