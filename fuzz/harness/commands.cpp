#include "fuzz/harness/commands.h"

#include <fmt/core.h>

#include "fuzz/harness/replay.h"
#include "props/io/files.h"
#include "props/json/text.h"

namespace plumbline::fuzz {
namespace {

constexpr unsigned default_timeout_seconds = 120;

void list_targets() {
  const Value targets = array_of(all_targets(), [](const Target& target) {
    return object({{"name", target.name},
                   {"statement", target.statement},
                   {"most_bytes", target.most_bytes},
                   {"runs_here", target.runs_here},
                   {"saves_cases", bool(target.save_case)}});
  });
  fmt::print("{}\n", pretty_json(targets));
}

std::string dictionary_text(const Target& target) {
  std::string text;
  for (const std::string& word : target.dictionary) {
    text += '"';
    for (const std::uint8_t byte : bytes_of(word)) text += fmt::format("\\x{:02x}", byte);
    text += "\"\n";
  }
  return text;
}

void export_target(const Target& target, const std::string& folder) {
  const std::string stem = folder + "/" + target.name;
  write_file(stem + ".dict", dictionary_text(target));
  write_file(stem + ".options",
             fmt::format("[libfuzzer]\nmax_len = {}\nuse_value_profile = 1\n", target.most_bytes));
  for (const Bytes& seed : seeds_of(target)) write_file(fmt::format("{}/{:016x}", stem, fnv1a(seed)), seed);
}

void save_case(const CommandLine& line, const std::string& path) {
  const Target& target = line.target();
  if (!target.save_case) throw std::runtime_error(target.name + " takes its input as it is, not as a tape");
  if (line.paths().size() != 1) throw std::runtime_error("--save-case takes one input");
  target.save_case(read_file(line.paths().front()), path, line.option("note").value_or(""));
}

int replay(const CommandLine& line) {
  const auto timeout = line.option("timeout");
  Replayer replayer(timeout ? parse_json(*timeout).integer<unsigned>() : default_timeout_seconds);
  if (const auto folder = line.option("corpus")) replayer.corpus(*folder);
  for (const std::string& path : line.paths()) {
    if (line.option("target")) {
      replayer.inputs(line.target(), path);
    } else {
      replayer.cases(path);
    }
  }
  if (replayer.count() == 0) throw std::runtime_error("there is nothing to replay");
  fmt::print(stderr, "replayed {}, of which {} failed\n", replayer.count(), replayer.failures());
  return replayer.failures() == 0 ? 0 : 1;
}

}  // namespace

const std::string_view usage = R"(  --list                                 the targets, as JSON
  --target=NAME [OPTION...] [FOLDER...]  fuzz one target, with libFuzzer's own options
  --replay --target=NAME PATH...         run inputs
  --replay PATH...                       run saved cases
  --replay --corpus=FOLDER               run every target's seeds, and all that a corpus keeps
  --timeout=SECONDS                      with --replay, the longest that one input may take
  --export=FOLDER [--target=NAME]        write out seeds, dictionaries and ClusterFuzz options
  --save-case=FILE --target=NAME INPUT   turn a tape into a concrete case, with any --note=TEXT
)";

std::optional<std::string> CommandLine::option(std::string_view name) const {
  const std::string bare = fmt::format("--{}", name);
  for (const std::string& word : words_) {
    if (word == bare) return "";
    if (word.starts_with(bare + "=")) return word.substr(bare.size() + 1);
  }
  return std::nullopt;
}

std::vector<std::string> CommandLine::paths() const {
  std::vector<std::string> paths(words_.begin() + 1, words_.end());
  std::erase_if(paths, [](const std::string& word) { return word.starts_with('-'); });
  return paths;
}

const Target& CommandLine::target() const {
  if (const auto name = option("target")) return target_named(*name);
  const std::string name = words_.front().substr(words_.front().rfind('/') + 1);
  if (std::ranges::count(all_targets(), name, &Target::name) > 0) return target_named(name);
  throw std::runtime_error(fmt::format("name a target or a command:\n{}", usage));
}

std::optional<int> run_command(const CommandLine& line) {
  if (line.option("replay")) return replay(line);
  if (line.option("list")) {
    list_targets();
  } else if (const auto folder = line.option("export")) {
    if (folder->empty()) throw std::runtime_error("--export needs a folder, as in --export=seeds");
    for (const Target& target : all_targets()) {
      if (!line.option("target") || &target == &line.target()) export_target(target, *folder);
    }
  } else if (const auto path = line.option("save-case")) {
    save_case(line, *path);
  } else {
    return std::nullopt;
  }
  return 0;
}

bool holds(const std::function<void()>& property) {
  Finding finding;
  try {
    property();
    return true;
  } catch (const Finding& thrown) {
    finding = thrown;
  } catch (const std::exception& error) {
    finding = {"an exception escaped", error.what()};
  }
  // libFuzzer's minimizer keeps to inputs that print the same token.
  fmt::print(stderr, "FINDING: {0}\n{1}\nDEDUP_TOKEN: {0}\n", printable(finding.cause),
             printable(finding.detail));
  return false;
}

}  // namespace plumbline::fuzz
