// Showing a GFF's text, which is bytes in some code page, to people.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "props/checks/gff/print.h"

namespace plumbline::inspect {

class GameText {
 public:
  // An encoding, by any name that iconv knows, overrides every language's code page. Throws
  // std::runtime_error if iconv does not know it.
  explicit GameText(std::string encoding = "");

  // V3.3 files are UTF-8 throughout, and number their languages differently.
  void use_version(std::string_view version) { is_witcher_ = version == "V3.3"; }

  // UTF-8, with \xNN for each byte that cannot be decoded. Text without a language is taken for English.
  std::string decode(std::string_view bytes, std::uint32_t substring_id = 0);

  // Decoded and in quotes, on one line, and safe to print.
  std::string quote(std::string_view bytes, std::uint32_t substring_id = 0);

  // Such as: strref 12, French "Retour"
  std::string describe(const gff::LocString& text);

  // For the gate's printer and comparison: describes values as they do, but with text decoded.
  gff::Describe describer();

 private:
  void* converter(const std::string& encoding);

  std::string encoding_;
  bool is_witcher_ = false;
  std::map<std::string, std::shared_ptr<void>> converters_;
};

// A path or label, on one line and safe to print.
std::string one_line(std::string_view text);

std::string indented(std::string_view lines, std::size_t spaces);

}  // namespace plumbline::inspect
