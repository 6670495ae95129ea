// `inspect`: validates real files and says what is in them. docs/files.md describes it.
#include <charconv>

#include "props/cli/commands.h"
#include "props/cli/terminal.h"
#include "props/inspect/inspect.h"

namespace plumbline::cli {
namespace {

std::optional<Point> column_at(const std::string& text) {
  if (text.empty()) return std::nullopt;
  Point at;
  const char* end = text.data() + text.size();
  const auto x = std::from_chars(text.data(), end, at.x);
  if (x.ec == std::errc() && *x.ptr == ',') {
    const auto y = std::from_chars(x.ptr + 1, end, at.y);
    if (y.ec == std::errc() && y.ptr == end) return at;
  }
  throw std::runtime_error("--column takes X,Y, such as 12,40, not " + text);
}

}  // namespace

int inspect_files(const InspectArguments& arguments) {
  const inspect::Options options = {.as_json = arguments.as_json,
                                    .map = {arguments.depth, arguments.side},
                                    .column = column_at(arguments.column),
                                    .shows_tree = arguments.shows_tree,
                                    .shows_waypoints = arguments.shows_waypoints,
                                    .encoding = arguments.encoding,
                                    .png = arguments.png};
  return inspect::inspect_paths(arguments.paths, options, {print, tell});
}

}  // namespace plumbline::cli
