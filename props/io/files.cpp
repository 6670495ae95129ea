#include "props/io/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "core/limits.h"
#include "props/io/descriptor.h"

namespace plumbline {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const std::string& path, int error = errno) {
  throw std::system_error(error, std::generic_category(), fmt::format("cannot {} {}", action, path));
}

void require_within_limit(const std::string& path, std::size_t size) {
  if (size <= limits::file_bytes) return;
  throw std::runtime_error(
      fmt::format("cannot read {}: it is over the limit of {} MiB", path, limits::file_bytes >> 20));
}

bool write_in_place(const std::string& path, int flags, ByteView contents) {
  Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666));
  return file && write_all(file.number(), contents) && file.close();
}

}  // namespace

Bytes read_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || fstat(file.number(), &status) != 0) fail("read", path);
  const auto stated_size = static_cast<std::size_t>(status.st_size);
  require_within_limit(path, stated_size);
  // Pipes state no size, so they are read until they end.
  Bytes contents(stated_size > 0 ? stated_size : 4096);
  std::size_t size = 0;
  while (stated_size == 0 || size < stated_size) {
    if (size == contents.size()) contents.resize(std::min(2 * size, limits::file_bytes + 1));
    const ssize_t count = read(file.number(), &contents[size], contents.size() - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail("read", path);
    size += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    require_within_limit(path, size);
  }
  contents.resize(size);
  return contents;
}

void write_file(const std::string& path, ByteView contents) {
  std::error_code error;
  // It may be a socket, which cannot be opened by name.
  if (path == "/dev/stdout") {
    if (!write_all(STDOUT_FILENO, contents)) fail("write", path);
    return;
  }
  // A device or pipe must be written to and not replaced.
  if (fs::is_other(path, error) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/")) {
    if (!write_in_place(path, O_APPEND, contents)) fail("write", path);
    return;
  }
  const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) fail("write", path, error.value());
  const std::string partial =
      fmt::format("{}/.plumbline-{}.partial", target.parent_path().string(), gettid());
  if (!write_in_place(partial, O_CREAT | O_EXCL, contents) || rename(partial.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    unlink(partial.c_str());
    fail("write", path, cause);
  }
}

std::vector<std::string> files_under(const std::string& path) {
  std::error_code error;
  const auto status = fs::status(path, error);
  if (error) fail("read", path, error.value());
  if (!fs::is_directory(status)) return {path};
  std::vector<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file(error)) files.push_back(entry.path().string());
  }
  std::ranges::sort(files);
  return files;
}

TemporaryFolder::TemporaryFolder()
    : path_(fs::absolute(fs::temp_directory_path() / "plumbline-XXXXXX").string()) {
  if (mkdtemp(path_.data()) == nullptr) fail("make the folder", path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace plumbline
