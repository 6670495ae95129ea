#include "props/gate/user_files.h"

#include <fmt/core.h>

#include <unordered_set>

#include "core/gff/view.h"
#include "core/vxl/map.h"
#include "props/io/game_files.h"

namespace plumbline {
namespace {

class Collector {
 public:
  std::size_t found() const { return found_; }
  UserFiles& files() { return files_; }

  void add(const GameFile& file) {
    if (file.error) reject(file.path, *file.error);
    if (file.format == Format::gff) keep_if_read(file, gff::View::open(file.bytes));
    if (file.format == Format::vxl) keep_if_read(file, vxl::Map::borrow(file.bytes));
  }

 private:
  template <typename T>
  void keep_if_read(const GameFile& file, const Result<T>& result) {
    result ? keep(file.path, file.bytes) : reject(file.path, result.error());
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
    visit_game_files(
        path, {[&](const GameFile& file) { collector.add(file); },
               [](const std::string&, const std::string& message) { throw std::runtime_error(message); }});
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
