#include "props/gate/user_files.h"

#include <fmt/core.h>

#include <unordered_set>

#include "core/gff/container.h"
#include "core/gff/view.h"
#include "core/vxl/map.h"
#include "props/io/files.h"

namespace plumbline {
namespace {

class Collector {
 public:
  std::size_t found() const { return found_; }
  UserFiles& files() { return files_; }

  void add_file(const std::string& path, ByteView bytes) {
    if (gff::is_container(bytes)) {
      const auto members = gff::read_container(bytes);
      return members ? add_members(path, *members) : reject(path, members.error());
    }
    if (gff::is_gff(bytes)) return add_gff(path, bytes);
    const auto map = vxl::Map::borrow(bytes);
    if (map) return keep(path, bytes);
    // A headerless map has no signature, so only its name can say that a broken one was meant as a map.
    if (path.ends_with(".vxl") || path.ends_with(".VXL")) reject(path, map.error());
  }

 private:
  void add_members(const std::string& path, const std::vector<gff::Member>& members) {
    for (const gff::Member& member : members) {
      const std::string name = path + "/" + member.file_name();
      if (member.error) reject(name, *member.error);
      if (gff::is_gff(member.bytes)) add_gff(name, member.bytes);
      add_members(name, member.members);
    }
  }

  void add_gff(const std::string& path, ByteView bytes) {
    const auto view = gff::View::open(bytes);
    view ? keep(path, bytes) : reject(path, view.error());
  }

  void keep(const std::string& path, ByteView bytes) {
    ++found_;
    if (seen_.contains(text_of(bytes))) return;
    files_.usable.push_back({path, Bytes(bytes.begin(), bytes.end())});
    seen_.insert(text_of(files_.usable.back().contents.bytes()));
  }

  void reject(const std::string& path, const Problem& problem) {
    files_.unreadable.push_back(
        fmt::format("{}: {} ({} at byte {})", path, problem.message, problem.rule, problem.offset));
  }

  UserFiles files_;
  std::unordered_set<std::string_view> seen_;
  std::size_t found_ = 0;
};

}  // namespace

UserFiles user_files_at(const std::vector<std::string>& paths) {
  Collector collector;
  for (const std::string& path : paths) {
    const std::size_t found = collector.found();
    const std::size_t rejected = collector.files().unreadable.size();
    for (const std::string& file : files_under(path)) collector.add_file(file, read_file(file));
    if (collector.found() > found) continue;
    const auto& unreadable = collector.files().unreadable;
    throw std::runtime_error(unreadable.size() > rejected
                                 ? unreadable.back()
                                 : path +
                                       " holds no map or GFF file; `plumbline inspect` says what a file is");
  }
  return std::move(collector.files());
}

}  // namespace plumbline
