// What `inspect` finds in one file.
#pragma once

#include <functional>

#include "core/geometry/point.h"
#include "core/vxl/map.h"
#include "props/inspect/canvas.h"
#include "props/inspect/game_text.h"
#include "props/json/value.h"

namespace plumbline::inspect {

struct Options {
  bool as_json = false;
  vxl::LoadOptions map;
  std::optional<Point> column;
  bool shows_tree = false;
  bool shows_waypoints = false;
  std::string encoding;
  std::string png;
};

// Only the parts for the form asked for, JSON or text, need be filled in.
struct Report {
  std::optional<Problem> error;
  std::vector<Problem> warnings;

  Object facts;
  Object extras;  // What --column, --tree and --waypoints add.

  std::string summary;
  std::string details;  // Whole lines, likewise.

  bool has_column = false;
  bool has_waypoints = false;

  // Set if --png was given and there is something to draw. It needs the file's bytes.
  std::function<Canvas(const std::string& title)> draw;
};

Report report_on_map(ByteView bytes, const Options& options);
Report report_on_gff(ByteView bytes, const Options& options, GameText& text);

// Adds the waypoints of a GIT or a UTW to its report.
void add_waypoints(Report& report, const gff::View& view, ByteView bytes, const Options& options,
                   GameText& text);

}  // namespace plumbline::inspect
