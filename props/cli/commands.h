// The subcommands, apart from the parsing of their options. Each returns the exit status, or throws
// std::runtime_error when it cannot do its job.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace plumbline {
struct RunOptions;
}

namespace plumbline::cli {

using Words = std::vector<std::string>;

// Which cases, for `check` and `vectors`.
struct Selection {
  Words only;
  Words levels;
  std::optional<std::int64_t> seed;
  std::optional<std::size_t> cases;
};

RunOptions options_for(const Selection& selection);

// What `check` and `replay` share.
struct Gating {
  std::string program;
  Words adapter;
  std::optional<double> timeout_seconds;
  std::optional<std::size_t> in_flight;
  std::string json, junit, html;
  bool is_verbose = false;
};

struct CheckArguments {
  Selection selection;
  std::optional<double> time_seconds;
  bool is_exhaustive = false;
  Words files;
  std::optional<std::size_t> jobs;
  std::string shard = "1/1";
  std::string baseline;
  bool updates_baseline = false;
  std::string out = "plumbline-failures";
};

struct ScoreArguments {
  Words only;
  std::size_t seeds = 10;
  std::size_t jobs = 1;
  std::string json;
};

struct InspectArguments {
  Words paths;
  bool as_json = false, shows_tree = false, shows_waypoints = false;
  std::optional<int> depth, side;
  std::string column, encoding, png;
  std::size_t most = 50;  // Differences for `diff` to list.
};

int check(const CheckArguments& arguments, const Gating& gating);
int replay(const Words& paths, const Gating& gating);
int serve(const std::string& fault);
int inspect_files(const InspectArguments& arguments);
int diff_files(const InspectArguments& arguments);
int vectors(const std::string& folder, const Selection& selection);
int score(const ScoreArguments& arguments);
int list(const Words& wanted, bool as_markdown);
int init(const std::string& language, const std::string& folder);

}  // namespace plumbline::cli
