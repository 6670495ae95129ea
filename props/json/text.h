// Values to and from JSON text.
#pragma once

#include <iosfwd>

#include "props/json/value.h"

namespace plumbline {

// Throws ShapeError for anything but one JSON value, nested at most 1,024 deep, with no key repeated.
Value parse_json(std::string_view text);

// On one line. Bytes that are not UTF-8 are written as U+FFFD, and reals that are not finite as null.
void append_json(std::string& out, const Value& value);
std::string to_json(const Value& value);

// For people: whatever does not fit a line of `width` is spread over indented lines.
std::string pretty_json(const Value& value, std::size_t width = 100);

// For messages: on one line, and cut short if it is long.
std::string brief_json(const Value& value, std::size_t most_bytes = 120);

std::ostream& operator<<(std::ostream& out, const Value& value);

// Labels and file types travel as strings with one code point for each byte.
std::string latin1_to_utf8(std::string_view bytes);
std::string utf8_to_latin1(std::string_view text);  // Throws ShapeError for a code point above 255.

// Text from a user, file or subject, made safe to show: control characters other than newline, and bytes
// that are not UTF-8, are spelled as \xNN.
std::string printable(std::string_view text);

std::string with_commas(std::size_t number);

// Such as "1 cell" or "1,024 cells".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace plumbline
