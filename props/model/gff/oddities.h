// What a well-formed tree may hold that ordinary ones do not, and that real libraries stumble over.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "core/gff/tree.h"

namespace plumbline::model {

// Those most likely to be the cause of a failure come first.
enum class GffOddity {
  file_type,         // Not among common_file_types.
  duplicate_labels,  // In one struct.
  odd_labels,        // Reserved, with punctuation or an outer space, or like a neighbor but for case.
  deep_nesting,      // Deeper than any real file.
  high_struct_ids,   // With the top bit set, below the root.
  non_finite_floats,
  raw_text,     // With control bytes, or bytes that Windows-1252 leaves unassigned.
  odd_resrefs,  // With anything but small letters, digits and underscores.
  long_resrefs,
  substring_ids,  // Beyond the five western languages.
  non_ascii_text,
  substring_order,  // Not by ascending id.
  empty_substrings,
};

// A set of values of a small enumeration.
template <typename Flag>
class FlagSet {
 public:
  constexpr FlagSet() = default;
  constexpr FlagSet(std::initializer_list<Flag> flags) {
    for (const Flag flag : flags) set(flag, true);
  }

  static constexpr FlagSet up_to(Flag last) { return FlagSet(2 * bit(last) - 1, nullptr); }

  constexpr bool has(Flag flag) const { return (bits_ & bit(flag)) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr Flag first() const { return static_cast<Flag>(std::countr_zero(bits_)); }
  constexpr void set(Flag flag, bool is_in) { bits_ = is_in ? bits_ | bit(flag) : bits_ & ~bit(flag); }
  constexpr FlagSet operator&(FlagSet other) const { return FlagSet(bits_ & other.bits_, nullptr); }

  // Keeps each member for which `keep` says so.
  template <typename Keep>
  constexpr FlagSet filtered(Keep keep) const {
    FlagSet kept;
    for (FlagSet left = *this; !left.empty(); left.set(left.first(), false)) {
      kept.set(left.first(), keep(left.first()));
    }
    return kept;
  }

 private:
  constexpr FlagSet(std::uint32_t bits, std::nullptr_t /*tag*/) : bits_(bits) {}
  static constexpr std::uint32_t bit(Flag flag) { return std::uint32_t{1} << static_cast<int>(flag); }

  std::uint32_t bits_ = 0;
};

using GffOddities = FlagSet<GffOddity>;
inline constexpr GffOddities all_gff_oddities = GffOddities::up_to(GffOddity::empty_substrings);

// The types that the games of both profiles have.
inline constexpr std::array<std::string_view, 15> common_file_types{"GIT ", "UTW ", "UTC ", "UTD ", "UTE ",
                                                                    "UTI ", "UTM ", "UTP ", "UTS ", "UTT ",
                                                                    "ARE ", "DLG ", "IFO ", "JRL ", "FAC "};

// Names with a meaning of their own where a struct becomes an object, or keyword arguments.
inline constexpr std::array<std::string_view, 5> reserved_labels{"self", "struct_id", "constructor",
                                                                 "__proto__", "__struct_id"};

inline constexpr int deepest_real_gff = 8;
inline constexpr int deepest_well_formed_gff = 64;
inline constexpr std::size_t longest_ordinary_resref = 16;
inline constexpr std::size_t longest_well_formed_resref = 32;
inline constexpr std::uint32_t last_western_substring_id = 9;

GffOddities oddities_of(const gff::Tree& tree);

// Whether the protocol promises that a subject can be asked about this tree at the level `correct`.
bool is_well_formed(const gff::Tree& tree);

// Counting the struct itself.
int depth_of(const gff::Struct& node);

}  // namespace plumbline::model
