#include "props/testing/real_files.h"

#include <lzma.h>

#include <cstdlib>

#include "props/io/files.h"
#include "props/json/text.h"

namespace plumbline::testing {
namespace {

std::string folder() {
  const char* value = std::getenv("PLUMBLINE_REAL_FILES");
  return value == nullptr ? "" : value;
}

Bytes unpack_xz(const Bytes& packed) {
  Bytes unpacked(std::size_t{64} << 20);
  std::uint64_t memory_limit = UINT64_MAX;
  std::size_t consumed = 0;
  std::size_t size = 0;
  if (lzma_stream_buffer_decode(&memory_limit, 0, nullptr, packed.data(), &consumed, packed.size(),
                                unpacked.data(), &size, unpacked.size()) != LZMA_OK) {
    throw std::runtime_error("a real file is not xz, or unpacks to more than 64 MiB");
  }
  unpacked.resize(size);
  unpacked.shrink_to_fit();
  return unpacked;
}

}  // namespace

bool have_real_files() { return !folder().empty(); }

std::string real_path(std::string_view name) { return folder() + "/" + std::string(name); }

Bytes read_real_file(std::string_view name) {
  Bytes contents = read_file(real_path(name));
  return name.ends_with(".xz") ? unpack_xz(contents) : contents;
}

Array read_real_json_lines(std::string_view name) {
  const Bytes contents = read_real_file(name);
  Array lines;
  for (std::string_view rest = text_of(contents); !rest.empty();) {
    const std::size_t end = std::min(rest.find('\n'), rest.size() - 1);
    lines.push_back(parse_json(rest.substr(0, end + 1)));
    rest.remove_prefix(end + 1);
  }
  return lines;
}

}  // namespace plumbline::testing
