// The data that crosses the protocol: JSON, plus byte strings, which are written as hex.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace plumbline {

// Thrown when a value is read as something that it is not, or when text is not JSON.
class ShapeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Value;
struct Member;
using Array = std::vector<Value>;
using Object = std::vector<Member>;  // In the order written.

// Values are immutable and share their parts, so a copy is cheap even when it holds a whole map.
class Value {
 public:
  enum class Kind : std::uint8_t { null, boolean, integer, real, string, bytes, array, object };

  Value() = default;
  Value(std::nullptr_t /*null*/) {}
  template <std::integral T>
  Value(T number)
      : kind_(std::same_as<T, bool> ? Kind::boolean : Kind::integer),
        word_(static_cast<std::int64_t>(+number)) {}
  Value(double real) : kind_(Kind::real), word_(std::bit_cast<std::int64_t>(real)) {}
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(Bytes bytes);
  Value(Array elements);
  Value(Object members);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  bool is_null() const { return kind_ == Kind::null; }

  // Each of these throws ShapeError for a value of another kind.
  bool boolean() const;
  double real() const;  // Takes integers too.
  const std::string& string() const;
  const Array& array() const;
  const Object& object() const;
  const Value& operator[](std::string_view key) const;
  const Value& operator[](std::size_t index) const;

  // Takes whole reals too, since some languages have no other numbers. Throws if T cannot hold it.
  template <std::integral T = std::int64_t>
  T integer() const {
    constexpr auto most = std::min<std::uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
    return static_cast<T>(integer_between(std::numeric_limits<T>::min(), most));
  }
  std::int64_t integer_between(std::int64_t least, std::int64_t most) const;

  // A byte string, or a string of hex digits, which is how one arrives from JSON text. The view lasts as
  // long as any copy of this value.
  ByteView bytes() const;

  // The member with this key, or null if there is none or this is not an object.
  const Value* find(std::string_view key) const;

  // A copy of this object with one member replaced or added.
  Value with(std::string_view key, Value value) const;

  // By meaning: member order is ignored, 2 equals 2.0, and bytes equal their hex.
  friend bool operator==(const Value& a, const Value& b);

 private:
  Kind kind_ = Kind::null;
  std::int64_t word_ = 0;
  std::shared_ptr<const void> shared_;
};

struct Member {
  std::string key;
  Value value;
};

Value object(std::initializer_list<Member> members);
Value array(std::initializer_list<Value> elements);

// An array of `convert(element)` for each element of a range.
template <typename Range, typename Convert>
Value array_of(const Range& range, Convert convert) {
  Array elements;
  for (const auto& element : range) elements.emplace_back(convert(element));
  return elements;
}

std::string to_hex(ByteView bytes);
std::optional<Bytes> from_hex(std::string_view hex);

}  // namespace plumbline
