#include "props/inspect/diff.h"

#include <fmt/core.h>

#include "props/checks/gff/compare.h"
#include "props/checks/vxl/picture.h"
#include "props/inspect/pictures.h"
#include "props/io/game_files.h"
#include "props/json/text.h"
#include "props/model/gff/text.h"
#include "props/model/vxl/differences.h"

namespace plumbline::inspect {
namespace {

using Waypoints = std::vector<gff::Waypoint>;

struct Side {
  std::string path;
  ByteView bytes;

  template <typename T>
  T valid(Result<T> result) const {
    if (result) return *std::move(result);
    const auto& [rule, offset, message] = result.error();
    throw std::runtime_error(fmt::format("{} is invalid: {} ({} at byte {})", path, message, rule, offset));
  }
};

std::string describe(const vxl::Camera& camera) {
  std::string text;
  for (const double number : camera) text += fmt::format("{}{}", text.empty() ? "" : " ", number);
  return text;
}

// Takes out of both sides the waypoints whose keys pair up, and marks the second of each pair.
template <typename Key>
void mark_pairs(Waypoints& a, Waypoints& b, Key key, Rgb color, std::vector<MarkedWaypoint>& marked) {
  std::map<decltype(key(a.front())), std::ptrdiff_t> spare;
  for (const gff::Waypoint& waypoint : a) ++spare[key(waypoint)];
  auto paired = spare;
  std::erase_if(b, [&](const gff::Waypoint& waypoint) {
    auto& left = spare[key(waypoint)];
    if (left == 0) return false;
    --left;
    marked.push_back({waypoint, color});
    return true;
  });
  std::erase_if(
      a, [&](const gff::Waypoint& waypoint) { return paired[key(waypoint)]-- > spare[key(waypoint)]; });
}

// The unchanged come first, so that the rest are drawn on top.
std::vector<MarkedWaypoint> mark_changes(Waypoints a, Waypoints b) {
  const auto contents = [](const gff::Waypoint& one) {
    return std::string(text_of(*gff::write(gff::make_git({&one, 1}))));
  };
  const auto place = [](const gff::Waypoint& one) {
    return std::pair(one.position.x.bits, one.position.y.bits);
  };
  std::vector<MarkedWaypoint> marked;
  mark_pairs(a, b, contents, gray, marked);
  mark_pairs(a, b, place, orange, marked);
  for (const gff::Waypoint& waypoint : a) marked.push_back({waypoint, red});
  for (const gff::Waypoint& waypoint : b) marked.push_back({waypoint, blue});
  return marked;
}

class Comparer {
 public:
  Comparer(const Options& options, std::size_t most_listed)
      : options_(options), most_listed_(most_listed), text_(options.encoding) {}

  Comparison compare(const Side& a, const Side& b) {
    const Format format = format_of(a.bytes, a.path);
    for (const Side* side : {&a, &b}) {
      if (format_of(side->bytes, side->path) != Format::other) continue;
      throw std::runtime_error(fmt::format("{} is not a map, GFF file or container: it is {}", side->path,
                                           describe_other(side->bytes)));
    }
    if (const Format other = format_of(b.bytes, b.path); other != format) {
      throw std::runtime_error(fmt::format("cannot compare {} ({}) with {} ({})", a.path, name_of(format),
                                           b.path, name_of(other)));
    }
    if (format == Format::vxl) compare_maps(a, b);
    if (format == Format::gff) compare_gffs(a, b, "");
    if (format == Format::container)
      compare_members(a, b, a.valid(gff::read_container(a.bytes)), b.valid(gff::read_container(b.bytes)), "");
    return std::move(result_);
  }

 private:
  // Counts a difference, and says whether there is room to list it.
  bool count() { return result_.count++ < most_listed_; }

  void compare_property(const std::string& where, std::string_view a, std::string_view b) {
    if (a != b && count()) result_.listed.push_back({one_line(where), one_line(a), one_line(b)});
  }

  void compare_maps(const Side& a, const Side& b) {
    const vxl::Map map_a = a.valid(vxl::Map::borrow(a.bytes, options_.map));
    const vxl::Map map_b = b.valid(vxl::Map::borrow(b.bytes, options_.map));
    compare_property("dialect", name_of(map_a.dialect()), name_of(map_b.dialect()));
    compare_property("side", std::to_string(map_a.side()), std::to_string(map_b.side()));
    compare_property("depth", std::to_string(map_a.depth()), std::to_string(map_b.depth()));
    if (map_a.camera() && map_b.camera())
      compare_property("camera", describe(*map_a.camera()), describe(*map_b.camera()));

    const model::VoxelMap voxels_a = a.valid(model::VoxelMap::decode(a.bytes, map_a.side(), map_a.depth()));
    const model::VoxelMap voxels_b = b.valid(model::VoxelMap::decode(b.bytes, map_b.side(), map_b.depth()));
    std::vector<MarkedColumn> marks;
    model::for_each_difference(voxels_a, voxels_b, [&](const model::VoxelDifference& difference) {
      if (!model::is_visible(difference, voxels_a, voxels_b)) {
        ++result_.buried_colors;
        return true;
      }
      const auto [x, y, z] = difference.cell;
      if (count())
        result_.listed.push_back({fmt::format("cell {},{},{}", x, y, z), vxl::describe_voxel(difference.a),
                                  vxl::describe_voxel(difference.b)});
      if (marks.empty() || marks.back().x != x || marks.back().y != y) marks.push_back({x, y, orange});
      if (difference.a.is_solid() != difference.b.is_solid()) marks.back().color = red;
      return true;
    });
    if (options_.png.empty()) return;
    result_.picture = draw_map(map_a, marks);
    result_.picture->caption(title(a, b), {{red, "shape differs"}, {orange, "only color differs"}});
  }

  void compare_gffs(const Side& a, const Side& b, const std::string& prefix) {
    const gff::View view_a = a.valid(gff::View::open(a.bytes));
    const gff::View view_b = b.valid(gff::View::open(b.bytes));
    text_.use_version(view_a.version());
    const auto found =
        gff::differences(gff::copy_of(view_a), gff::copy_of(view_b), SIZE_MAX, text_.describer());
    for (const auto& [path, first, second] : found) {
      if (count()) result_.listed.push_back({one_line(prefix) + path, first, second});
    }
    if (options_.png.empty() || !prefix.empty() || view_a.type() != "GIT ") return;
    result_.picture =
        draw_waypoints(mark_changes(gff::read_waypoints(view_a), gff::read_waypoints(view_b)), text_);
    result_.picture->caption(title(a, b), {{gray, "the same"},
                                           {orange, "changed in place"},
                                           {red, "only in the first"},
                                           {blue, "only in the second"}});
  }

  // Members are matched by name and type, without case and in any order.
  void compare_members(const Side& a, const Side& b, const std::vector<gff::Member>& in_a,
                       const std::vector<gff::Member>& in_b, const std::string& prefix) {
    std::map<std::string, std::array<std::vector<const gff::Member*>, 2>> by_name;
    for (const gff::Member& member : in_a)
      by_name[model::ascii_lower_case(member.file_name())][0].push_back(&member);
    for (const gff::Member& member : in_b)
      by_name[model::ascii_lower_case(member.file_name())][1].push_back(&member);
    const auto presence = [](std::size_t count) {
      return count == 0 ? "absent" : count == 1 ? "present" : fmt::format("present {} times", count);
    };
    for (const auto& [name, found] : by_name) {
      compare_property(prefix + name, presence(found[0].size()), presence(found[1].size()));
      for (std::size_t i = 0; i < std::min(found[0].size(), found[1].size()); ++i)
        compare_member(a, b, *found[0][i], *found[1][i], prefix + name);
    }
  }

  // One that is damaged or of another format can be compared only by its bytes.
  void compare_member(const Side& a, const Side& b, const gff::Member& in_a, const gff::Member& in_b,
                      const std::string& name) {
    if (text_of(in_a.bytes) == text_of(in_b.bytes)) return;
    if (gff::View::open(in_a.bytes) && gff::View::open(in_b.bytes))
      return compare_gffs({a.path, in_a.bytes}, {b.path, in_b.bytes}, name + ": ");
    if (gff::is_container(in_a.bytes) && gff::is_container(in_b.bytes) && !in_a.error && !in_b.error) {
      return compare_members(a, b, in_a.members, in_b.members, name + "/");
    }
    const std::size_t at = std::ranges::mismatch(in_a.bytes, in_b.bytes).in1 - in_a.bytes.begin();
    const auto rest = [at](ByteView bytes) {
      return at == bytes.size() ? "the end"
                                : to_hex(bytes.subspan(at, std::min<std::size_t>(8, bytes.size() - at)));
    };
    compare_property(fmt::format("{}: byte {}", name, at), rest(in_a.bytes), rest(in_b.bytes));
  }

  static std::string title(const Side& a, const Side& b) {
    return one_line(fmt::format("{} against {}", a.path, b.path));
  }

  const Options& options_;
  std::size_t most_listed_;
  GameText text_;
  Comparison result_;
};

}  // namespace

Comparison compare_files(const std::string& a, const std::string& b, const Options& options,
                         std::size_t most_listed) {
  const Bytes bytes_a = read_file_or_member(a);
  const Bytes bytes_b = read_file_or_member(b);
  return Comparer(options, most_listed).compare({a, bytes_a}, {b, bytes_b});
}

}  // namespace plumbline::inspect
