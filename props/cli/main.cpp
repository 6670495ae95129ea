// The command line. This is the only file that includes the option parser, which is slow to compile.
#include <CLI/CLI.hpp>

#include <csignal>
#include <functional>

#include "core/limits.h"
#include "core/vxl/voxel.h"
#include "props/cli/commands.h"
#include "props/cli/terminal.h"

namespace plumbline::cli {
namespace {

constexpr int cannot_run = 2;

CLI::Option* add_duration(CLI::App& command, const std::string& name, std::optional<double>& seconds,
                          const std::string& help) {
  const std::map<std::string, double> units{{"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
  return command.add_option(name, seconds, help)
      ->check(CLI::Range(0.001, 1e8).description(""))
      ->transform(CLI::AsNumberWithUnit(units).description(""))
      ->type_name("DURATION");
}

template <typename Count>
CLI::Option* add_count(CLI::App& command, const std::string& name, Count& count, std::int64_t least,
                       std::int64_t most, const std::string& help) {
  return command.add_option(name, count, help)
      ->check(CLI::Range(least, most).description(""))
      ->type_name("N");
}

// Takes one value each time, so that it cannot swallow the arguments after it.
CLI::Option* add_repeatable(CLI::App& command, const std::string& name, Words& words, const std::string& type,
                            const std::string& help) {
  return command.add_option(name, words, help + " (repeatable)")->allow_extra_args(false)->type_name(type);
}

void add_selection(CLI::App& command, Selection& selection) {
  add_repeatable(command, "--only", selection.only, "GLOB", "Only the checks whose ids match");
  add_repeatable(command, "--level", selection.levels, "NAME", "Only this level: correct, robust or exact")
      ->check(CLI::IsMember({"correct", "robust", "exact"}).description(""));
  add_count(command, "--seed", selection.seed, 0, INT64_MAX,
            "Which cases are generated (default 1; random with --time)");
  add_count(command, "--cases", selection.cases, 0, INT64_MAX / 4,
            "Cases for each check, generated and listed alike");
}

void add_gating(CLI::App& command, Gating& gating) {
  add_duration(command, "--timeout", gating.timeout_seconds, "How long one call may take (default 10s)");
  add_count(command, "--in-flight", gating.in_flight, 1, 1 << 16,
            "Requests sent ahead of their replies (default 1024)");
  command.add_option("--json", gating.json, "Write a JSON report")->type_name("FILE");
  command.add_option("--junit", gating.junit, "Write a JUnit report")->type_name("FILE");
  command.add_option("--html", gating.html, "Write a report as one HTML page")->type_name("FILE");
  command.add_flag("-v,--verbose", gating.is_verbose, "List every check");
}

void add_viewing(CLI::App& command, InspectArguments& arguments) {
  command.add_flag("--json", arguments.as_json, "Print JSON, one object to a line");
  add_count(command, "--depth", arguments.depth, 1, vxl::full_depth,
            "The depth of headerless maps (default: inferred)");
  add_count(command, "--side", arguments.side, 1, limits::map_side,
            "Their columns to a side (default: inferred)");
  command.add_option("--encoding", arguments.encoding, "Of all text (default: its language's code page)")
      ->type_name("NAME");
  command.add_option("--png", arguments.png, "Draw the map, or the GIT's waypoints, from above")
      ->type_name("FILE");
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "plumbline " PLUMBLINE_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer(
        "Exit status: 0 all is well; 1 a check failed or a file is invalid; 2 the run could not be made.\n"
        "Each command has its own --help, with an example.");
    add_check();
    add_replay();
    add_serve();
    add_init();
    add_inspect();
    add_diff();
    add_vectors();
    add_score();
    add_list();
  }

  int run(const Words& words) {
    // Everything after -- is the adapter's, however much it looks like one of our options.
    const auto dashes = std::ranges::find(words, "--");
    const bool takes_adapter = words.size() > 1 && (words[1] == "check" || words[1] == "replay");
    const auto end = takes_adapter ? dashes : words.end();
    if (end != words.end()) gating_.adapter.assign(end + 1, words.end());
    if (end != words.end() && gating_.adapter.empty()) throw std::runtime_error("no adapter follows --");
    gating_.program = words[0];
    try {
      app_.parse(Words(std::make_reverse_iterator(end), words.rend() - 1));
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text);
      print(text.str());
      return 0;
    } catch (const CLI::ParseError& error) {
      const bool may_be_adapter = takes_adapter && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
      throw std::runtime_error(error.what() +
                               std::string(may_be_adapter ? "\nAn adapter's command goes after --." : "") +
                               "\nSee --help.");
    }
    if (!action_) throw std::runtime_error("name a command, such as `plumbline check`; see --help");
    return action_();
  }

 private:
  CLI::App& add(const std::string& name, const std::string& summary, const std::string& example,
                const std::function<int()>& action) {
    return *app_.add_subcommand(name, summary)
                ->footer("Example: plumbline " + example)
                ->callback([this, action] { action_ = action; });
  }

  void add_check() {
    CLI::App& command =
        add("check", "Hold the adapter after --, or the built-in core, to every check that applies",
            "check --level correct --junit report.xml -- python3 adapter.py",
            [this] { return check(check_, gating_); });
    add_selection(command, check_.selection);
    add_duration(command, "--time", check_.time_seconds,
                 "Keep generating cases this long, such as 90s, 10m or 8h");
    command.add_flag("--exhaustive", check_.is_exhaustive,
                     "Give an adapter every enumerated case, not a sample");
    add_repeatable(command, "--files", check_.files, "PATH",
                   "Make cases of your own maps, GFF files and containers");
    add_count(command, "--jobs", check_.jobs, 1, 256, "Copies of the subject to run at once");
    command.add_option("--shard", check_.shard, "Run only part I of N, counting from 1")->type_name("I/N");
    CLI::Option* baseline =
        command.add_option("--baseline", check_.baseline, "Known failures")->type_name("FILE");
    command
        .add_flag("--update-baseline", check_.updates_baseline,
                  "Record this run's failures as the known ones")
        ->needs(baseline);
    command
        .add_option("--out", check_.out,
                    "Where failures are saved, and run from first (default plumbline-failures)")
        ->type_name("DIR");
    add_gating(command, gating_);
  }

  void add_replay() {
    CLI::App& command =
        add("replay", "Run saved cases against the adapter after --, or the built-in core",
            "replay plumbline-failures -- python3 adapter.py", [this] { return replay(words_, gating_); });
    command.add_option("CASE", words_, "Case files, or folders of them")->required()->type_name("");
    add_gating(command, gating_);
  }

  void add_serve() {
    add("serve", "Be an adapter for the core, on standard input and output",
        "check -- plumbline serve --fault touching-rects-intersect", [this] { return serve(name_); })
        .add_option("--fault", name_, "Serve a seeded fault instead; see `list faults`")
        ->type_name("NAME");
  }

  void add_init() {
    CLI::App& command = add("init", "Write a working adapter to start from", "init python my-adapter",
                            [this] { return init(name_, folder_); });
    command.add_option("LANGUAGE", name_, "python, rust, javascript or cpp")->required()->type_name("");
    command.add_option("DIR", folder_, "Where to write it (default plumbline-adapter)")->type_name("");
  }

  void add_inspect() {
    CLI::App& command = add("inspect", "Validate maps, GFF files and containers, and say what is in them",
                            "inspect --waypoints savegame.sav", [this] { return inspect_files(inspect_); });
    command.add_option("PATH", inspect_.paths, "Files, folders, or members such as a.mod/area.git")
        ->required()
        ->type_name("");
    command.add_option("--column", inspect_.column, "Draw a map's column with its slabs and gaps")
        ->type_name("X,Y");
    command.add_flag("--tree", inspect_.shows_tree, "Print every field of a GFF");
    command.add_flag("--waypoints", inspect_.shows_waypoints,
                     "List waypoints as stored and as the game loads them");
    add_viewing(command, inspect_);
  }

  void add_diff() {
    CLI::App& command =
        add("diff", "Compare two maps, GFF files or containers by meaning",
            "diff before.vxl after.vxl --png changes.png", [this] { return diff_files(inspect_); });
    command.add_option("FILE", inspect_.paths, "The two files")->required()->expected(2)->type_name("");
    add_count(command, "--most", inspect_.most, 0, INT64_MAX, "Differences to list (default 50)");
    add_viewing(command, inspect_);
  }

  void add_vectors() {
    CLI::App& command =
        add("vectors", "Write cases with their answers as plain files", "vectors vectors --only 'column.*'",
            [this] { return vectors(folder_, check_.selection); });
    command.add_option("DIR", folder_, "Where to write them")->required()->type_name("");
    add_selection(command, check_.selection);
  }

  void add_score() {
    CLI::App& command = add("score", "Run the gate against each seeded fault, and against correct subjects",
                            "score --seeds 1 --only 'line-*'", [this] { return score(score_); });
    add_repeatable(command, "--only", score_.only, "GLOB",
                   "Only the faults and correct variants whose names match");
    add_count(command, "--seeds", score_.seeds, 1, 1000, "Run seeds 1 to N (default 10)");
    add_count(command, "--jobs", score_.jobs, 1, 256, "Runs to make at once (default 1)");
    command.add_option("--json", score_.json, "Write every measurement")->type_name("FILE");
  }

  void add_list() {
    CLI::App& command = add("list", "Show the operations, traits, checks, quirks and faults", "list traits",
                            [this] { return list(words_, as_markdown_); });
    command.add_option("TOPIC", words_, "operations, shapes, profiles, traits, checks, quirks or faults")
        ->type_name("");
    command.add_flag("--markdown", as_markdown_, "As a Markdown page");
  }

  CLI::App app_{"Checks code for Voxlap maps, BioWare GFF and grid geometry against the originals.",
                "plumbline"};
  std::function<int()> action_;
  CheckArguments check_;
  Gating gating_;
  ScoreArguments score_;
  InspectArguments inspect_;
  Words words_;
  std::string name_;
  std::string folder_ = "plumbline-adapter";
  bool as_markdown_ = false;
};

}  // namespace
}  // namespace plumbline::cli

int main(int argc, char** argv) {
  // Failed writes are then errors that can be reported, not signals that end the program silently.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return plumbline::cli::CommandLine().run({argv, argv + argc});
  } catch (const std::bad_alloc&) {
    plumbline::cli::tell("out of memory");
  } catch (const std::exception& error) {
    plumbline::cli::tell(error.what());
  }
  return plumbline::cli::cannot_run;
}
