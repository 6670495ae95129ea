#include "props/inspect/inspect.h"

#include <fmt/core.h>

#include "props/io/files.h"
#include "props/io/game_files.h"
#include "props/json/text.h"

namespace plumbline::inspect {
namespace {

constexpr std::size_t batch_bytes = std::size_t{1} << 16;

// The row that holds `offset` and those on each side, with a mark under that byte.
std::string bytes_around(ByteView bytes, std::size_t offset) {
  constexpr std::size_t width = 16;
  const std::size_t marked = offset / width * width;
  std::string out;
  for (std::size_t row = marked - std::min(marked, width); row <= marked + width && row <= bytes.size();
       row += width) {
    std::string hex, letters;
    for (const std::uint8_t byte : bytes.subspan(row, std::min(width, bytes.size() - row))) {
      hex += fmt::format("{:02x} ", byte);
      letters += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
    }
    if (!hex.empty()) out += fmt::format("    {:08x}  {:48} |{}|\n", row, hex, letters);
    if (row == marked)
      out += fmt::format("{:{}}^^{}\n", "", 14 + 3 * (offset - row),
                         offset == bytes.size() ? " end of file" : "");
  }
  return out;
}

class Inspector {
 public:
  Inspector(const Options& options, const Output& output)
      : options_(options), output_(output), text_(options.encoding) {}

  void add(const GameFile& file) {
    if (file.format == Format::other && !file.is_named) {
      ++passed_over_;
      return;
    }
    const Report report = report_on(file);
    ++counts_[static_cast<std::size_t>(file.format)];
    invalid_ += report.error ? 1 : 0;
    warned_ += report.warnings.empty() ? 0 : 1;
    has_column_ |= report.has_column;
    has_tree_ |= file.format == Format::gff && !report.error;
    has_waypoints_ |= report.has_waypoints;
    if (report.draw && drawable_++ == 0) picture_ = report.draw(one_line(file.path));
    options_.as_json ? add_json(file.path, file.format, report) : add_text(file, report);
    // Small files go by too fast to be worth a write each.
    if (pending_.size() + file.bytes.size() / 16 >= batch_bytes) flush();
  }

  void add_unreadable(const std::string& path, const std::string& message) {
    if (options_.as_json) add_json(path, Format::other, {Problem{"file.unreadable", 0, message}});
    complain(message);
  }

  int finish() {
    std::size_t files = 0;
    for (const std::size_t count : counts_) files += count;
    if (!options_.as_json && files + passed_over_ > 1) add_total();
    flush();
    if (files == 0 && !has_complained_) complain("found no map, GFF file or container");
    if (drawable_ == 1) write_file(options_.png, picture_->png());
    if (drawable_ > 1)
      complain(fmt::format("--png draws one map or GIT, but there are {}; name one by its path", drawable_));
    // A file that is invalid explains well enough why an option found nothing.
    if (files > 0 && invalid_ == 0) complain_of_idle_options();
    return has_complained_ ? 2 : invalid_ > 0 ? 1 : 0;
  }

 private:
  Report report_on(const GameFile& file) {
    if (file.format == Format::vxl) return report_on_map(file.bytes, options_);
    if (file.format == Format::gff) return report_on_gff(file.bytes, options_, text_);
    if (file.format == Format::other)
      return {Problem{"file.format", 0, "the file is " + describe_other(file.bytes)}};
    if (file.error) return {file.error};
    const std::string_view signature = text_of(file.bytes.first(8));
    return {.facts = {{"members", file.members}, {"signature", signature}},
            .summary = fmt::format("container \"{}\", {}", signature, counted(file.members, "member"))};
  }

  void add_json(const std::string& path, Format format, const Report& report) {
    Array problems;
    const auto add_problem = [&](const char* severity, const Problem& problem) {
      problems.push_back(object({{"severity", severity},
                                 {"rule", problem.rule},
                                 {"offset", problem.offset},
                                 {"message", problem.message}}));
    };
    if (report.error) add_problem("error", *report.error);
    for (const Problem& warning : report.warnings) add_problem("warning", warning);
    Object line = {{"path", path},
                   {"format", name_of(format)},
                   {"valid", !report.error},
                   {"problems", std::move(problems)},
                   {"facts", report.facts}};
    line.insert(line.end(), report.extras.begin(), report.extras.end());
    append_json(pending_, std::move(line));
    pending_ += '\n';
  }

  void add_text(const GameFile& file, const Report& report) {
    constexpr std::array<std::string_view, 3> invalid = {"invalid map", "invalid GFF", "invalid container"};
    pending_ += one_line(file.path) + ": ";
    if (file.format == Format::other) {
      pending_ += fmt::format("not a map, GFF file or container: {}\n", report.error->message);
      return;
    }
    pending_ += report.error ? invalid.at(static_cast<std::size_t>(file.format)) : report.summary;
    pending_ += '\n';
    const auto add_problem = [&](const char* severity, const Problem& problem) {
      pending_ += fmt::format("  {0} {1} at byte {2} (0x{2:x}): {3}\n", severity, problem.rule,
                              problem.offset, one_line(problem.message));
      pending_ += bytes_around(file.bytes, problem.offset);
    };
    if (report.error) add_problem("error", *report.error);
    for (const Problem& warning : report.warnings) add_problem("warning", warning);
    pending_ += report.details;
  }

  void add_total() {
    const auto [maps, gffs, containers, others] = counts_;
    pending_ += fmt::format("Total: {}, {}, {}; {} invalid, {} with warnings", counted(maps, "map"),
                            counted(gffs, "GFF file"), counted(containers, "container"),
                            with_commas(invalid_), with_commas(warned_));
    if (passed_over_ > 0)
      pending_ += fmt::format("; passed over {} of other formats", counted(passed_over_, "file"));
    pending_ += '\n';
  }

  void complain_of_idle_options() {
    if (options_.column && !has_column_)
      complain(
          fmt::format("--column: found no map with a column {},{}", options_.column->x, options_.column->y));
    if (options_.shows_tree && !has_tree_) complain("--tree: found no GFF file");
    if (options_.shows_waypoints && !has_waypoints_) complain("--waypoints: found no GIT or UTW");
    if (!options_.png.empty() && drawable_ == 0) complain("--png: found no map or GIT to draw");
  }

  void complain(const std::string& message) {
    flush();
    output_.tell(message);
    has_complained_ = true;
  }

  void flush() {
    output_.print(pending_);
    pending_.clear();
  }

  const Options& options_;
  const Output& output_;
  GameText text_;
  std::string pending_;
  std::optional<Canvas> picture_;
  std::array<std::size_t, 4> counts_{};  // For each Format.
  std::size_t invalid_ = 0, warned_ = 0, passed_over_ = 0, drawable_ = 0;
  bool has_column_ = false, has_tree_ = false, has_waypoints_ = false, has_complained_ = false;
};

}  // namespace

int inspect_paths(const std::vector<std::string>& paths, const Options& options, const Output& output) {
  Inspector inspector(options, output);
  const GameFileVisitor visitor = {
      [&](const GameFile& file) { inspector.add(file); },
      [&](const std::string& path, const std::string& message) { inspector.add_unreadable(path, message); }};
  for (const std::string& path : paths) visit_game_files(path, visitor);
  return inspector.finish();
}

}  // namespace plumbline::inspect
