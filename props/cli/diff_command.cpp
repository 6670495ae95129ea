// `diff`: compares two files by meaning. docs/files.md describes it.
#include <fmt/core.h>

#include "props/cli/commands.h"
#include "props/cli/terminal.h"
#include "props/inspect/diff.h"
#include "props/io/files.h"
#include "props/json/text.h"

namespace plumbline::cli {
namespace {

std::string as_json(const inspect::Comparison& comparison) {
  const Value differences = array_of(comparison.listed, [](const inspect::Difference& one) {
    return object({{"where", one.where}, {"a", one.a}, {"b", one.b}});
  });
  return to_json(object({{"same", comparison.count == 0},
                         {"count", comparison.count},
                         {"buried_colors", comparison.buried_colors},
                         {"differences", differences}})) +
         "\n";
}

std::string as_text(const inspect::Comparison& comparison, const Words& paths) {
  std::string out = inspect::one_line(fmt::format("{} and {} ", paths[0], paths[1]));
  out += comparison.count == 0 ? "mean the same\n"
                               : fmt::format("differ in {}\n", counted(comparison.count, "place"));
  for (const auto& [where, a, b] : comparison.listed)
    out += fmt::format("  {}\n    < {}\n    > {}\n", where, a, b);
  if (const std::size_t rest = comparison.count - comparison.listed.size(); rest > 0)
    out += fmt::format("  and {} more; see --most\n", with_commas(rest));
  if (comparison.buried_colors > 0)
    out += fmt::format("Not counted: the color of {}\n", counted(comparison.buried_colors, "buried voxel"));
  return out;
}

}  // namespace

int diff_files(const InspectArguments& arguments) {
  const inspect::Options options = {
      .map = {arguments.depth, arguments.side}, .encoding = arguments.encoding, .png = arguments.png};
  const inspect::Comparison comparison =
      inspect::compare_files(arguments.paths[0], arguments.paths[1], options, arguments.most);
  print(arguments.as_json ? as_json(comparison) : as_text(comparison, arguments.paths));
  if (!arguments.png.empty()) {
    if (!comparison.picture)
      throw std::runtime_error("--png draws two maps or two GITs; name a member as in a.mod/area.git");
    write_file(arguments.png, comparison.picture->png());
  }
  return comparison.count == 0 ? 0 : 1;
}

}  // namespace plumbline::cli
