// Visiting the parts of a tree. Each of these takes a constant tree or one to be changed.
#pragma once

#include <span>

#include "core/gff/tree.h"

namespace plumbline::model {

// The structs directly under a field: one, the elements of a list, or none.
template <typename Field>
auto children_of(Field& field) {
  auto* const one = std::get_if<gff::Struct>(&field.value);
  auto* const list = std::get_if<gff::List>(&field.value);
  return list != nullptr ? std::span(list->data(), list->size()) : std::span(one, one != nullptr ? 1 : 0);
}

// Depth first, each struct before those under it.
template <typename Struct, typename Visit>
void for_each_struct(Struct& node, const Visit& visit) {
  visit(node);
  for (auto& field : node.fields) {
    for (auto& child : children_of(field)) for_each_struct(child, visit);
  }
}

// Every value of type T.
template <typename T, typename Struct, typename Visit>
void for_each_value(Struct& root, const Visit& visit) {
  for_each_struct(root, [&](auto& node) {
    for (auto& field : node.fields) {
      if (auto* const value = std::get_if<T>(&field.value)) visit(*value);
    }
  });
}

// Every string and substring. Resrefs are names, not text.
template <typename Struct, typename Visit>
void for_each_text(Struct& root, const Visit& visit) {
  for_each_value<std::string>(root, visit);
  for_each_value<gff::LocString>(root, [&](auto& localized) {
    for (auto& substring : localized.strings) visit(substring.text);
  });
}

// Every Float and Double, those in orientations and vectors too.
template <typename Struct, typename Visit>
void for_each_float(Struct& root, const Visit& visit) {
  for_each_value<gff::Float>(root, visit);
  for_each_value<gff::Double>(root, visit);
  for_each_value<gff::Vector>(root, [&](auto& v) { visit(v.x), visit(v.y), visit(v.z); });
  for_each_value<gff::Orientation>(root, [&](auto& q) { visit(q.w), visit(q.x), visit(q.y), visit(q.z); });
}

}  // namespace plumbline::model
