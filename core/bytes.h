// The one bounded reader, and the writer, under every format. All numbers are little-endian.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace plumbline {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they are stored");

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <typename T>
concept Storable = std::is_trivially_copyable_v<T>;

// The `size` bytes at `offset`, if they all lie inside. Every other read is built on this check.
constexpr std::optional<ByteView> slice(ByteView bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) return std::nullopt;
  return bytes.subspan(offset, size);
}

// The value at `offset`, for bytes whose bounds a validator has already established.
template <Storable T>
T load_validated(ByteView bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, bytes.subspan(offset, sizeof(T)).data(), sizeof(T));
  return value;
}

// The value at `offset`, if it lies inside.
template <Storable T>
std::optional<T> load(ByteView bytes, std::uint64_t offset) {
  if (!slice(bytes, offset, sizeof(T))) return std::nullopt;
  return load_validated<T>(bytes, offset);
}

// Consumes bytes front to back. A read that does not fit gives nothing and consumes nothing.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes, std::size_t offset = 0) : bytes_(bytes), offset_(offset) {}

  std::size_t offset() const { return offset_; }
  std::size_t remaining() const { return offset_ < bytes_.size() ? bytes_.size() - offset_ : 0; }

  std::optional<ByteView> take(std::uint64_t size) {
    const auto taken = slice(bytes_, offset_, size);
    if (taken) offset_ += size;
    return taken;
  }

  template <Storable T>
  std::optional<T> read() {
    const auto taken = take(sizeof(T));
    if (!taken) return std::nullopt;
    return load_validated<T>(*taken, 0);
  }

 private:
  ByteView bytes_;
  std::size_t offset_;
};

inline void append_bytes(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

// Overwrites bytes that `out` already has.
template <Storable T>
void store(std::span<std::uint8_t> out, std::size_t offset, const T& value) {
  std::memcpy(out.subspan(offset, sizeof(T)).data(), &value, sizeof(T));
}

template <Storable T>
void append(Bytes& out, const T& value) {
  out.resize(out.size() + sizeof(T));
  store(out, out.size() - sizeof(T), value);
}

}  // namespace plumbline
