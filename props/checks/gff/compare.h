// Comparing two trees by meaning, whatever the layouts of the files they came from.
#pragma once

#include "props/checks/gff/print.h"

namespace plumbline::gff {

struct Difference {
  std::string path;    // Such as WaypointList[0].HasMapNote. The second field of one label is Label#2.
  std::string first;   // What each tree has there, such as "byte 1", or "nothing".
  std::string second;  // All three are printable ASCII.
};

// In the order of the first tree, and no more than `most`.
std::vector<Difference> differences(const Tree& first, const Tree& second, std::size_t most = SIZE_MAX,
                                    const Describe& show = {});

// What a comparison is to overlook.
struct Overlooked {
  bool field_order = false;
  bool substring_order = false;
  bool resref_case = false;
  bool nan_bits = false;
};

// Trees that differ only in those ways have the same normal form.
Tree normal_form(Tree tree, const Overlooked& overlooked);

// Whether `part` could be had from `whole` by leaving out fields, elements, substrings and the ends of texts.
bool is_part_of(const Struct& part, const Struct& whole);
bool is_part_of(const LocString& part, const LocString& whole);

// Whether each of `part` fits an element of `whole`, in order.
template <typename Range, typename Fits>
bool is_subsequence(const Range& part, const Range& whole, Fits fits) {
  auto next = part.begin();
  for (const auto& element : whole) {
    if (next != part.end() && fits(*next, element)) ++next;
  }
  return next == part.end();
}

}  // namespace plumbline::gff
