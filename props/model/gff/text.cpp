#include "props/model/gff/text.h"

#include <simdjson.h>

#include <algorithm>

namespace plumbline::model {

bool is_valid_text(std::string_view text, std::string_view code_page) {
  if (code_page == "utf-8") return simdjson::validate_utf8(text.data(), text.size());
  if (code_page == "ascii") return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  const std::string_view unassigned = code_page == "windows-1250"   ? "\x81\x83\x88\x90\x98"
                                      : code_page == "windows-1251" ? "\x98"
                                      : code_page == "windows-1252" ? "\x81\x8d\x8f\x90\x9d"
                                                                    : "";
  return text.find_first_of(unassigned) == std::string_view::npos;
}

std::string ascii_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if ('A' <= letter && letter <= 'Z') letter = static_cast<char>(letter | 0x20);
  }
  return lower;
}

}  // namespace plumbline::model
