// What `inspect` says of a GFF file.
#include <fmt/core.h>

#include "props/checks/gff/print.h"
#include "props/inspect/report.h"
#include "props/json/gff.h"
#include "props/json/text.h"

namespace plumbline::inspect {

Report report_on_gff(ByteView bytes, const Options& options, GameText& text) {
  const Result<gff::View> view = gff::View::open(bytes);
  if (!view) return {view.error()};
  Report report{{}, view->warnings()};
  text.use_version(view->version());
  if (options.as_json) {
    report.facts = {{"type", latin1_to_utf8(view->type())},
                    {"structs", view->struct_count()},
                    {"fields", view->field_count()}};
    if (options.shows_tree) report.extras.push_back({"tree", to_value(gff::copy_of(*view))});
  } else {
    report.summary =
        fmt::format("GFF \"{}\", {}, {}", one_line(view->type()), counted(view->struct_count(), "struct"),
                    counted(view->field_count(), "field"));
    if (options.shows_tree)
      report.details = indented(gff::print_tree(gff::copy_of(*view), text.describer()), 2);
  }
  add_waypoints(report, *view, bytes, options, text);
  return report;
}

}  // namespace plumbline::inspect
