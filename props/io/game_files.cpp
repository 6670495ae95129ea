#include "props/io/game_files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "props/io/descriptor.h"
#include "props/io/files.h"

namespace plumbline {
namespace {

namespace fs = std::filesystem;

class Walker {
 public:
  explicit Walker(const GameFileVisitor& visitor) : visitor_(visitor) {}

  void visit_named(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) return visit_folder(path);
    if (const auto bytes = try_read(path)) visit_bytes(path, *bytes, format_of(*bytes, path), true);
  }

 private:
  void visit_folder(const std::string& path) {
    std::vector<std::pair<std::string, bool>> entries;
    std::error_code error;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      std::error_code ignored;  // What is neither a file nor a folder is passed over, broken links too.
      const bool is_folder = !entry->is_symlink(ignored) && entry->is_directory(ignored);
      if (is_folder || entry->is_regular_file(ignored))
        entries.emplace_back(entry->path().native(), is_folder);
    }
    if (error) visitor_.unreadable(path, fmt::format("cannot read {}: {}", path, error.message()));
    std::ranges::sort(entries);
    for (const auto& [name, is_folder] : entries) is_folder ? visit_folder(name) : visit_found(name);
  }

  // One read takes in a small file, and tells whether a large one, such as a movie, is worth the rest.
  void visit_found(const std::string& path) {
    start_.resize(std::size_t{1} << 19);
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status{};
    const ssize_t size =
        file && fstat(file.number(), &status) == 0 ? read(file.number(), start_.data(), start_.size()) : -1;
    const ByteView start = ByteView(start_).first(std::max<ssize_t>(size, 0));
    const Format format = format_of(start, path);
    if (size == status.st_size || (start.size() == start_.size() && format == Format::other)) {
      return visit_bytes(path, start, format, false);
    }
    if (const auto bytes = try_read(path)) visit_bytes(path, *bytes, format_of(*bytes, path), false);
  }

  std::optional<Bytes> try_read(const std::string& path) {
    try {
      return read_file_or_member(path);
    } catch (const std::runtime_error& error) {
      visitor_.unreadable(path, error.what());
    } catch (const std::bad_alloc&) {
      visitor_.unreadable(path, fmt::format("cannot read {}: out of memory", path));
    }
    return std::nullopt;
  }

  void visit_bytes(const std::string& path, ByteView bytes, Format format, bool is_named) {
    if (format != Format::container) return visitor_.found({path, bytes, format, is_named});
    const auto members = gff::read_container(bytes);
    if (!members) return visitor_.found({path, bytes, format, is_named, 0, members.error()});
    visitor_.found({path, bytes, format, is_named, members->size()});
    visit_members(path, *members);
  }

  void visit_members(const std::string& container, const std::vector<gff::Member>& members) {
    for (const gff::Member& member : members) {
      const std::string path = container + "/" + member.file_name();
      // The games that have containers have no voxel maps.
      const Format format = format_of(member.bytes.first(std::min<std::size_t>(member.bytes.size(), 8)));
      visitor_.found({path, member.bytes, format == Format::vxl ? Format::other : format, false,
                      member.members.size(), member.error});
      visit_members(path, member.members);
    }
  }

  const GameFileVisitor& visitor_;
  Bytes start_;
};

std::optional<ByteView> find_member(const std::vector<gff::Member>& members, const std::string& rest) {
  for (const gff::Member& member : members) {
    const std::string name = member.file_name();
    if (strncasecmp(rest.c_str(), name.c_str(), name.size()) != 0) continue;
    if (rest.size() == name.size()) return member.bytes;
    if (rest[name.size()] == '/') return find_member(member.members, rest.substr(name.size() + 1));
  }
  return std::nullopt;
}

}  // namespace

void visit_game_files(const std::string& path, const GameFileVisitor& visitor) {
  Walker(visitor).visit_named(path);
}

Bytes read_file_or_member(const std::string& path) {
  try {
    return read_file(path);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::not_a_directory) throw;
  }
  std::size_t end = path.find('/', 1);
  while (end != std::string::npos && fs::is_directory(path.substr(0, end))) end = path.find('/', end + 1);
  const std::string outer = path.substr(0, end);
  const Bytes container = read_file(outer);
  const auto members = gff::read_container(container);
  if (!members)
    throw std::runtime_error(fmt::format("cannot look inside {}: {}", outer, members.error().message));
  const std::string rest = path.substr(end + 1);
  const auto member = find_member(*members, rest);
  if (!member) throw std::runtime_error(fmt::format("{} has no member {}", outer, rest));
  return {member->begin(), member->end()};
}

}  // namespace plumbline
