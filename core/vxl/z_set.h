// A set of the cells 0 to 255 of one column, as 256 bits.
#pragma once

#include <algorithm>
#include <bit>

#include "core/vxl/voxel.h"

namespace plumbline::vxl {

class ZSet {
 public:
  // The cells from z down to 255, for z from 0 to 256.
  static ZSet from(int z) { return tails[z]; }

  // The cells of [from, to) that a column has; none if the range is empty or reversed.
  static ZSet range(std::int64_t from, std::int64_t to) { return tails[clip(from)] - tails[clip(to)]; }

  // These two take z from 0 to 255.
  bool contains(int z) const { return (words_[word_of(z)] & bit_of(z)) != 0; }
  void add(int z) { words_[word_of(z)] |= bit_of(z); }

  // The first member, or the first cell that is not one, from z (0 to 256) on; 256 if there is none.
  int next_in(int z) const { return next(z, 0); }
  int next_out(int z) const { return next(z, ~std::uint64_t{0}); }

  int size() const {
    int members = 0;
    for (const std::uint64_t word : words_) members += std::popcount(word);
    return members;
  }

  // Calls visit(z) for each member, from the top down.
  template <typename Visit>
  void for_each(Visit visit) const {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      for (std::uint64_t rest = words_[i]; rest != 0; rest &= rest - 1)
        visit(64 * i + std::countr_zero(rest));
    }
  }

  // The members that have a non-member, or the sky, just above them.
  ZSet tops() const {
    const auto [a, b, c, d] = words_;
    return *this - ZSet{a << 1, b << 1 | a >> 63, c << 1 | b >> 63, d << 1 | c >> 63};
  }

  // The members that have a non-member just below them, which cell 255 never has.
  ZSet bottoms() const {
    const auto [a, b, c, d] = words_;
    return *this - ZSet{a >> 1 | b << 63, b >> 1 | c << 63, c >> 1 | d << 63, d >> 1 | bit_of(63)};
  }

  friend ZSet operator|(const ZSet& a, const ZSet& b) { return combine(a, b, std::bit_or{}); }
  friend ZSet operator&(const ZSet& a, const ZSet& b) { return combine(a, b, std::bit_and{}); }
  friend ZSet operator-(const ZSet& a, const ZSet& b) {
    return combine(a, b, [](std::uint64_t kept, std::uint64_t removed) { return kept & ~removed; });
  }
  friend bool operator==(const ZSet&, const ZSet&) = default;

  constexpr ZSet() = default;

 private:
  constexpr ZSet(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d) : words_{a, b, c, d} {}

  static constexpr unsigned word_of(unsigned z) { return z / 64; }
  static constexpr std::uint64_t bit_of(unsigned z) { return std::uint64_t{1} << z % 64; }
  static std::size_t clip(std::int64_t z) { return std::clamp<std::int64_t>(z, 0, full_depth); }

  template <typename Operation>
  static ZSet combine(const ZSet& a, const ZSet& b, Operation operation) {
    return {operation(a.words_[0], b.words_[0]), operation(a.words_[1], b.words_[1]),
            operation(a.words_[2], b.words_[2]), operation(a.words_[3], b.words_[3])};
  }

  int next(unsigned z, std::uint64_t flip) const {
    for (; z < full_depth; z = (z | 63) + 1) {
      const std::uint64_t rest = (words_[word_of(z)] ^ flip) >> z % 64;
      if (rest != 0) return static_cast<int>(z) + std::countr_zero(rest);
    }
    return full_depth;
  }

  static const std::array<ZSet, full_depth + 1> tails;

  std::array<std::uint64_t, 4> words_{};
};

inline constexpr std::array<ZSet, full_depth + 1> ZSet::tails = [] {
  std::array<ZSet, full_depth + 1> table{};
  for (int z = full_depth - 1; z >= 0; --z) {
    table[z] = table[z + 1];
    table[z].words_[word_of(z)] |= bit_of(z);
  }
  return table;
}();

}  // namespace plumbline::vxl
