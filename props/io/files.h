// Reading and writing whole files. Each function throws std::runtime_error with the path and the cause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace plumbline {

// Refuses a file past limits::file_bytes without reading it.
Bytes read_file(const std::string& path);

// Writes the file whole or not at all, making its folder if need be.
void write_file(const std::string& path, ByteView contents);
inline void write_file(const std::string& path, std::string_view text) { write_file(path, bytes_of(text)); }

// `path` itself, or if it is a folder, the files below it in order of name.
std::vector<std::string> files_under(const std::string& path);

// A new private folder, removed with its contents when this object goes.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }

 private:
  std::string path_;
};

}  // namespace plumbline
