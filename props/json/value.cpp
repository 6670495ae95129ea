#include "props/json/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "props/json/text.h"

namespace plumbline {
namespace {

// JSON text does not say which strings are hex, so a string is decoded when first read as bytes.
struct Text {
  explicit Text(std::string content) : text(std::move(content)) {}

  const std::optional<Bytes>& as_hex() const {
    std::call_once(decoded_once, [&] { decoded = from_hex(text); });
    return decoded;
  }

  std::string text;
  mutable std::once_flag decoded_once;
  mutable std::optional<Bytes> decoded;
};

template <typename T>
const T& held(const std::shared_ptr<const void>& shared) {
  return *static_cast<const T*>(shared.get());
}

[[noreturn]] void reject(std::string_view wanted, const Value& value) {
  throw ShapeError(fmt::format("expected {}, found {}", wanted, brief_json(value)));
}

int hex_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  const int lower = c | 0x20;
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

}  // namespace

Value::Value(std::string text) : kind_(Kind::string), shared_(std::make_shared<Text>(std::move(text))) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(Bytes bytes) : kind_(Kind::bytes), shared_(std::make_shared<Bytes>(std::move(bytes))) {}
Value::Value(Array elements) : kind_(Kind::array), shared_(std::make_shared<Array>(std::move(elements))) {}
Value::Value(Object members) : kind_(Kind::object), shared_(std::make_shared<Object>(std::move(members))) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept
    : kind_(std::exchange(other.kind_, Kind::null)), word_(other.word_), shared_(std::move(other.shared_)) {}
Value::~Value() = default;

// Copies first, because `other` may be a part of this value.
Value& Value::operator=(const Value& other) { return *this = Value(other); }

Value& Value::operator=(Value&& other) noexcept {
  kind_ = std::exchange(other.kind_, Kind::null);
  word_ = other.word_;
  shared_ = std::move(other.shared_);
  return *this;
}

bool Value::boolean() const {
  if (!is(Kind::boolean)) reject("true or false", *this);
  return word_ != 0;
}

double Value::real() const {
  if (is(Kind::integer)) return static_cast<double>(word_);
  if (!is(Kind::real)) reject("a number", *this);
  return std::bit_cast<double>(word_);
}

std::int64_t Value::integer_between(std::int64_t least, std::int64_t most) const {
  const bool whole_real = is(Kind::real) && std::abs(real()) <= 0x1p53 && std::trunc(real()) == real();
  if (!is(Kind::integer) && !whole_real) reject("a whole number", *this);
  const std::int64_t number = whole_real ? static_cast<std::int64_t>(real()) : word_;
  if (number < least || number > most) reject(fmt::format("a number from {} to {}", least, most), *this);
  return number;
}

const std::string& Value::string() const {
  if (!is(Kind::string)) reject("a string", *this);
  return held<Text>(shared_).text;
}

ByteView Value::bytes() const {
  if (is(Kind::bytes)) return held<Bytes>(shared_);
  if (!is(Kind::string) || !held<Text>(shared_).as_hex()) reject("bytes as pairs of hex digits", *this);
  return *held<Text>(shared_).as_hex();
}

const Array& Value::array() const {
  if (!is(Kind::array)) reject("an array", *this);
  return held<Array>(shared_);
}

const Object& Value::object() const {
  if (!is(Kind::object)) reject("an object", *this);
  return held<Object>(shared_);
}

const Value* Value::find(std::string_view key) const {
  if (!is(Kind::object)) return nullptr;
  for (const Member& member : held<Object>(shared_)) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  const Value* found = find(key);
  if (found == nullptr) reject(fmt::format("an object with \"{}\"", key), *this);
  return *found;
}

const Value& Value::operator[](std::size_t index) const {
  if (index >= array().size()) reject(fmt::format("an array of at least {}", index + 1), *this);
  return array()[index];
}

Value Value::with(std::string_view key, Value value) const {
  Object members = object();
  const auto found = std::ranges::find(members, key, &Member::key);
  if (found == members.end()) {
    members.push_back({std::string(key), std::move(value)});
  } else {
    found->value = std::move(value);
  }
  return members;
}

bool operator==(const Value& a, const Value& b) {
  using Kind = Value::Kind;
  if (a.kind_ > b.kind_) return b == a;
  if (a.shared_ && a.shared_ == b.shared_) return true;
  switch (a.kind_) {
    case Kind::null: return b.is_null();
    case Kind::boolean: return b.is(Kind::boolean) && a.word_ == b.word_;
    case Kind::integer:
      if (b.is(Kind::integer)) return a.word_ == b.word_;
      [[fallthrough]];
    case Kind::real: return b.is(Kind::real) && a.real() == b.real();
    case Kind::string:
      if (b.is(Kind::string)) return a.string() == b.string();
      if (!held<Text>(a.shared_).as_hex()) return false;
      [[fallthrough]];
    case Kind::bytes: return b.is(Kind::bytes) && text_of(a.bytes()) == text_of(b.bytes());
    case Kind::array: return b.is(Kind::array) && a.array() == b.array();
    case Kind::object: break;
  }
  return a.object().size() == b.object().size() && std::ranges::all_of(a.object(), [&](const Member& member) {
           const Value* other = b.find(member.key);
           return other != nullptr && *other == member.value;
         });
}

Value object(std::initializer_list<Member> members) { return Object(members); }
Value array(std::initializer_list<Value> elements) { return Array(elements); }

std::string to_hex(ByteView bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex(2 * bytes.size(), '0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    hex[2 * i] = digits[bytes[i] >> 4];
    hex[2 * i + 1] = digits[bytes[i] & 15];
  }
  return hex;
}

std::optional<Bytes> from_hex(std::string_view hex) {
  if (hex.size() % 2 != 0) return std::nullopt;
  Bytes bytes(hex.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const int high = hex_digit(hex[2 * i]);
    const int low = hex_digit(hex[2 * i + 1]);
    if (high < 0 || low < 0) return std::nullopt;
    bytes[i] = static_cast<std::uint8_t>(high << 4 | low);
  }
  return bytes;
}

}  // namespace plumbline
