// What the harness needs to know about text, which a file holds as bytes in a code page that it does not
// name.
#pragma once

#include <string>
#include <string_view>

namespace plumbline::model {

inline constexpr std::string_view any_code_page;

// `code_page` is "ascii", "utf-8", "windows-1250", "windows-1251", "windows-1252", or any_code_page.
bool is_valid_text(std::string_view text, std::string_view code_page);

std::string ascii_lower_case(std::string_view text);

}  // namespace plumbline::model
