// Trees and files as text for people. Whatever a file holds, the result is lines of printable ASCII.
#pragma once

#include <functional>

#include "core/gff/tree.h"

namespace plumbline::gff {

std::string in_quotes(std::string_view bytes);
std::string label_text(const Label& label);

// On one line, without what lies under it: `short -1`, `list of 3`.
std::string describe(const Value& value);
std::string describe(const Struct& node);

// Stands in for `describe`, for a caller who knows the code page of the text. Empty means `describe`.
using Describe = std::function<std::string(const Value&)>;

// A line for each field and list element.
std::string print_tree(const Tree& tree, const Describe& show = {});

// The bytes in file order, with what each stretch means and where the file breaks a rule. A longer listing
// than `most_lines` is cut down to the lines around `focus`, or else around the first problem.
std::string annotate_bytes(ByteView bytes, std::size_t most_lines = SIZE_MAX,
                           std::optional<std::size_t> focus = std::nullopt);

}  // namespace plumbline::gff
