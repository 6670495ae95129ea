#include "props/json/text.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

namespace plumbline {
namespace {

using Kind = Value::Kind;

// The length of the UTF-8 character that `text` starts with, or 0 if it starts with none.
std::size_t character_size(std::string_view text) {
  const auto size = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(text[0])));
  if (size == 0) return 1;
  return size <= text.size() && simdjson::validate_utf8(text.substr(0, size)) ? size : 0;
}

void append_string(std::string& out, std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  const auto plain_size = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
  out += '"';
  out += text.substr(0, plain_size);
  for (text.remove_prefix(plain_size); !text.empty();) {
    const std::size_t size = character_size(text);
    const char c = text[0];
    if (size != 1) {
      out += size == 0 ? "\\ufffd" : text.substr(0, size);
    } else if (c == '"' || c == '\\' || c == '\n') {
      out += {'\\', c == '\n' ? 'n' : c};
    } else if (!is_plain(c)) {
      out += fmt::format("\\u{:04x}", int{c});
    } else {
      out += c;
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  out += '"';
}

template <typename Number>
void append_number(std::string& out, Number number) {
  std::array<char, 32> buffer{};
  const std::string_view digits(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number).ptr);
  out += digits;
  // Without a point, -0.0 would be read back as the integer 0.
  if (std::floating_point<Number> && digits.find_first_of(".e") == std::string_view::npos) out += ".0";
}

// Stops early, leaving the text unfinished, once `out` is longer than `most_bytes`.
void append_up_to(std::string& out, const Value& value, std::size_t most_bytes) {
  switch (value.kind()) {
    case Kind::null: out += "null"; return;
    case Kind::boolean: out += value.boolean() ? "true" : "false"; return;
    case Kind::integer: append_number(out, value.integer()); return;
    case Kind::real:
      if (std::isfinite(value.real())) return append_number(out, value.real());
      out += "null";
      return;
    case Kind::string: append_string(out, std::string_view(value.string()).substr(0, most_bytes)); return;
    case Kind::bytes:
      out += '"';
      out += to_hex(value.bytes().first(std::min(value.bytes().size(), most_bytes)));
      out += '"';
      return;
    case Kind::array:
      out += '[';
      for (const Value& element : value.array()) {
        if (out.size() > most_bytes) return;
        if (&element != value.array().data()) out += ',';
        append_up_to(out, element, most_bytes);
      }
      out += ']';
      return;
    case Kind::object:
      out += '{';
      for (const Member& member : value.object()) {
        if (out.size() > most_bytes) return;
        if (&member != value.object().data()) out += ',';
        append_string(out, member.key);
        out += ':';
        append_up_to(out, member.value, most_bytes);
      }
      out += '}';
      return;
  }
}

void append_pretty(std::string& out, const Value& value, std::size_t indent, std::size_t width) {
  const bool is_array = value.is(Kind::array);
  const std::size_t size = is_array                 ? value.array().size()
                           : value.is(Kind::object) ? value.object().size()
                                                    : 0;
  std::string line;
  append_up_to(line, value, size == 0 ? std::string::npos : width);
  if (size == 0 || indent + line.size() <= width) {
    out += line;
    return;
  }
  out += is_array ? '[' : '{';
  for (std::size_t i = 0; i < size; ++i) {
    out += i == 0 ? "\n" : ",\n";
    out.append(indent + 2, ' ');
    if (!is_array) {
      append_string(out, value.object()[i].key);
      out += ": ";
    }
    append_pretty(out, is_array ? value[i] : value.object()[i].value, indent + 2, width);
  }
  out += '\n';
  out.append(indent, ' ');
  out += is_array ? ']' : '}';
}

}  // namespace

void append_json(std::string& out, const Value& value) { append_up_to(out, value, std::string::npos); }

std::string to_json(const Value& value) {
  std::string out;
  append_json(out, value);
  return out;
}

std::string pretty_json(const Value& value, std::size_t width) {
  std::string out;
  append_pretty(out, value, 0, width);
  return out;
}

std::string brief_json(const Value& value, std::size_t most_bytes) {
  std::string out;
  append_up_to(out, value, most_bytes);
  if (out.size() <= most_bytes) return out;
  while (most_bytes > 0 && (out[most_bytes] & 0xc0) == 0x80) --most_bytes;
  return out.substr(0, most_bytes) + "...";
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
  return out << printable(brief_json(value, 4000));
}

std::string latin1_to_utf8(std::string_view bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes_of(bytes)) {
    if (byte >= 0x80) text += static_cast<char>(0xc0 | byte >> 6);
    text += static_cast<char>(byte >= 0x80 ? byte & 0xbf : byte);
  }
  return text;
}

std::string utf8_to_latin1(std::string_view text) {
  std::string bytes;
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(character_size(rest))) {
    const ByteView character = bytes_of(rest).first(character_size(rest));
    if (character.empty() || character[0] > 0xc3) {
      throw ShapeError(fmt::format("expected one code point for each byte, found {}", brief_json(text)));
    }
    bytes +=
        static_cast<char>(character.size() == 1 ? character[0] : character[0] << 6 | (character[1] & 0x3f));
  }
  return bytes;
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(size, 1));
    const bool is_control = (character < " " && character != "\n") || character == "\x7f" ||
                            (character >= "\u0080" && character < "\u00a0");
    // XML has no way to spell these two.
    const bool is_noncharacter = character == "\xef\xbf\xbe" || character == "\xef\xbf\xbf";
    if (size == 0 || is_control || is_noncharacter) {
      for (const std::uint8_t byte : bytes_of(character)) out += fmt::format("\\x{:02x}", byte);
    } else {
      out += character;
    }
    text.remove_prefix(character.size());
  }
  return out;
}

std::string with_commas(std::size_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

}  // namespace plumbline
