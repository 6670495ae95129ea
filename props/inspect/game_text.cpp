#include "props/inspect/game_text.h"

#include <fmt/core.h>
#include <iconv.h>

#include "props/json/text.h"

namespace plumbline::inspect {
namespace {

struct Language {
  std::uint32_t number;
  const char* name;
  const char* code_page;
};

constexpr Language languages[] = {{0, "English", "CP1252"},
                                  {1, "French", "CP1252"},
                                  {2, "German", "CP1252"},
                                  {3, "Italian", "CP1252"},
                                  {4, "Spanish", "CP1252"},
                                  {5, "Polish", "CP1250"},
                                  {6, "Czech", "CP1250"},
                                  {7, "Hungarian", "CP1250"},
                                  {128, "Korean", "CP949"},
                                  {129, "traditional Chinese", "CP950"},
                                  {130, "simplified Chinese", "CP936"},
                                  {131, "Japanese", "CP932"},
                                  {132, "Russian", "CP1251"}};

const Language* language_of(std::uint32_t substring_id) {
  const Language* found = std::ranges::find(languages, substring_id / 2, &Language::number);
  return found == std::end(languages) ? nullptr : found;
}

}  // namespace

GameText::GameText(std::string encoding) : encoding_(std::move(encoding)) {
  if (!encoding_.empty()) converter(encoding_);
}

void* GameText::converter(const std::string& encoding) {
  std::shared_ptr<void>& known = converters_[encoding];
  if (!known) {
    iconv_t opened = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
      throw std::runtime_error(
          fmt::format("unknown encoding {}; `iconv --list` names the known ones", encoding));
    }
    known = {opened, iconv_close};
  }
  return known.get();
}

std::string GameText::decode(std::string_view bytes, std::uint32_t substring_id) {
  const Language* language = language_of(substring_id);
  const char* code_page = is_witcher_ ? "UTF-8" : language != nullptr ? language->code_page : "CP1252";
  iconv_t handle = converter(encoding_.empty() ? code_page : encoding_);
  std::string text;
  // iconv takes its input as char**, but does not write to it.
  char* in = const_cast<char*>(bytes.data());
  std::size_t in_left = bytes.size();
  for (bool is_flushed = false; !is_flushed;) {
    std::array<char, 256> buffer;
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    // Some code pages hold a letter back in case an accent follows. A last call without input releases it.
    is_flushed = in_left == 0;
    const bool is_stuck =
        iconv(handle, is_flushed ? nullptr : &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
    text.append(buffer.data(), out);
    if (is_stuck && in_left > 0) {
      text += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(*in++));
      --in_left;
    }
  }
  return text;
}

std::string GameText::quote(std::string_view bytes, std::uint32_t substring_id) {
  std::string text = "\"";
  for (const char c : decode(bytes, substring_id)) {
    if (c == '"') text += '\\';
    text += c;
  }
  return one_line(text + '"');
}

std::string GameText::describe(const gff::LocString& text) {
  std::string out = text.strref == gff::no_strref ? "" : fmt::format("strref {}", text.strref);
  for (const auto& [id, bytes] : text.strings) {
    const Language* language = is_witcher_ ? nullptr : language_of(id);
    if (!out.empty()) out += ", ";
    out += language != nullptr ? fmt::format("{}{} ", language->name, id % 2 == 0 ? "" : " feminine")
                               : fmt::format("id {} ", id);
    out += quote(bytes, id);
  }
  return out.empty() ? "(empty)" : out;
}

gff::Describe GameText::describer() {
  return [this](const gff::Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return "cexostring " + quote(*text);
    if (const auto* text = std::get_if<gff::LocString>(&value)) return "cexolocstring " + describe(*text);
    return gff::describe(value);
  };
}

std::string indented(std::string_view lines, std::size_t spaces) {
  std::string out;
  for (const char c : lines) {
    if (out.empty() || out.back() == '\n') out.append(spaces, ' ');
    out += c;
  }
  return out;
}

std::string one_line(std::string_view text) {
  std::string line;
  for (const char c : printable(text)) {
    if (c == '\n') {
      line += "\\n";
    } else {
      line += c;
    }
  }
  return line;
}

}  // namespace plumbline::inspect
