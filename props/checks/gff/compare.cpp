#include "props/checks/gff/compare.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "props/checks/gff/print.h"
#include "props/json/gff.h"
#include "props/json/text.h"
#include "props/model/gff/text.h"
#include "props/model/gff/walk.h"

namespace plumbline::gff {
namespace {

// Each field's step in a path, which tells it from the others of its struct.
std::vector<std::string> steps_of(const Struct& node) {
  std::map<std::string, int> uses;
  std::vector<std::string> steps;
  for (const Field& field : node.fields) {
    const std::string label = label_text(field.label);
    const int use = ++uses[label];
    steps.push_back(use == 1 ? label : fmt::format("{}#{}", label, use));
  }
  return steps;
}

class Comparison {
 public:
  Comparison(std::size_t most, const Describe& show) : most_(most), show_(show) {}

  void note(std::string path, std::string first, std::string second) {
    if (found.size() < most_) found.push_back({std::move(path), std::move(first), std::move(second)});
  }

  void structs(const std::string& path, const Struct& first, const Struct& second) {
    if (found.size() >= most_ || first == second) return;
    const std::string own_path = path.empty() ? "(root)" : path;
    const std::string prefix = path.empty() ? "" : path + ".";
    if (first.id != second.id)
      note(own_path, fmt::format("id {}", first.id), fmt::format("id {}", second.id));
    const std::vector<std::string> first_steps = steps_of(first);
    const std::vector<std::string> second_steps = steps_of(second);
    std::multimap<std::string_view, std::size_t> unmatched;
    for (std::size_t i = 0; i < second_steps.size(); ++i) unmatched.emplace(second_steps[i], i);

    std::vector<std::size_t> matched;
    for (std::size_t i = 0; i < first_steps.size(); ++i) {
      const Field& field = first.fields[i];
      if (const auto match = unmatched.extract(first_steps[i])) {
        matched.push_back(match.mapped());
        values(prefix + first_steps[i], field.value, second.fields[match.mapped()].value);
      } else {
        note(prefix + first_steps[i], shown(field.value), "nothing");
      }
    }
    for (const auto& [step, i] : unmatched)
      note(prefix + second_steps[i], "nothing", shown(second.fields[i].value));
    if (const auto late = std::ranges::is_sorted_until(matched); late != matched.end()) {
      const auto order = [&](std::size_t a, std::size_t b) {
        return second_steps[a] + " before " + second_steps[b];
      };
      note(own_path, order(late[-1], late[0]), order(late[0], late[-1]));
    }
  }

  std::vector<Difference> found;

 private:
  std::string shown(const Value& value) const { return show_ ? show_(value) : describe(value); }

  void values(const std::string& path, const Value& first, const Value& second) {
    if (std::holds_alternative<Struct>(first) && std::holds_alternative<Struct>(second)) {
      structs(path, std::get<Struct>(first), std::get<Struct>(second));
    } else if (std::holds_alternative<List>(first) && std::holds_alternative<List>(second)) {
      lists(path, std::get<List>(first), std::get<List>(second));
    } else if (first != second) {
      note(path, shown(first), shown(second));
    }
  }

  void lists(const std::string& path, const List& first, const List& second) {
    for (std::size_t i = 0; i < std::max(first.size(), second.size()); ++i) {
      const std::string element = fmt::format("{}[{}]", path, i);
      const auto side = [&](const List& list) { return i < list.size() ? describe(list[i]) : "nothing"; };
      if (i < first.size() && i < second.size()) {
        structs(element, first[i], second[i]);
      } else {
        note(element, side(first), side(second));
      }
    }
  }

  std::size_t most_;
  const Describe& show_;
};

// Children first, since their contents order the fields that share a label.
void sort_fields(Struct& node) {
  for (Field& field : node.fields) {
    for (Struct& child : model::children_of(field)) sort_fields(child);
  }
  std::ranges::sort(node.fields, [](const Field& a, const Field& b) {
    return a.label != b.label ? a.label.bytes < b.label.bytes : to_json(to_value(a)) < to_json(to_value(b));
  });
}

bool is_part_of(const List& part, const List& whole) {
  return is_subsequence(part, whole, [](const Struct& a, const Struct& b) { return gff::is_part_of(a, b); });
}

bool is_part_of(const Field& part, const Field& whole) {
  if (part.label != whole.label || part.type() != whole.type()) return false;
  const auto fits = [&]<typename T>(const T& value) {
    const T& other = std::get<T>(whole.value);
    if constexpr (std::same_as<T, Struct> || std::same_as<T, LocString>) {
      return gff::is_part_of(value, other);
    } else if constexpr (std::same_as<T, List>) {
      return is_part_of(value, other);
    } else if constexpr (std::same_as<T, ResRef>) {
      return other.name.starts_with(value.name);
    } else if constexpr (std::ranges::range<T>) {
      return std::ranges::mismatch(value, other).in1 == value.end();
    } else {
      return value == other;
    }
  };
  return std::visit(fits, part.value);
}

}  // namespace

std::vector<Difference> differences(const Tree& first, const Tree& second, std::size_t most,
                                    const Describe& show) {
  Comparison comparison(most, show);
  if (first.type != second.type)
    comparison.note("(file type)", in_quotes(first.type), in_quotes(second.type));
  if (first.version != second.version)
    comparison.note("(version)", in_quotes(first.version), in_quotes(second.version));
  comparison.structs("", first.root, second.root);
  return std::move(comparison.found);
}

Tree normal_form(Tree tree, const Overlooked& overlooked) {
  model::for_each_float(tree.root, [&](auto& number) {
    if (overlooked.nan_bits && std::isnan(number.value())) number = number.of(NAN);
  });
  model::for_each_value<ResRef>(tree.root, [&](ResRef& resref) {
    if (overlooked.resref_case) resref.name = model::ascii_lower_case(resref.name);
  });
  model::for_each_value<LocString>(tree.root, [&](LocString& text) {
    if (overlooked.substring_order) std::ranges::sort(text.strings, {}, &Substring::id);
  });
  if (overlooked.field_order) sort_fields(tree.root);
  return tree;
}

// A struct with no fields holds nothing, so it may stand in for any other.
bool is_part_of(const Struct& part, const Struct& whole) {
  return (part.id == whole.id || part.fields.empty()) &&
         is_subsequence(part.fields, whole.fields,
                        [](const Field& a, const Field& b) { return is_part_of(a, b); });
}

bool is_part_of(const LocString& part, const LocString& whole) {
  return (part.strref == whole.strref || part.strref == no_strref) &&
         is_subsequence(part.strings, whole.strings, [](const Substring& a, const Substring& b) {
           return a.id == b.id && b.text.starts_with(a.text);
         });
}

}  // namespace plumbline::gff
