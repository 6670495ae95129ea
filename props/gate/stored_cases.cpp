#include "props/gate/stored_cases.h"

#include <fmt/core.h>
#include <unistd.h>

#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/io/files.h"
#include "props/io/resources.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

constexpr std::string_view saved_ending = ".case.json";

bool holds_cases(std::string_view path) { return path.ends_with(".json") || path.ends_with(".jsonl"); }

void append_cases(std::vector<StoredCase>& stored, const std::string& path) {
  for (SavedCase& saved : read_cases(path)) {
    if (const auto why = misfit(check_named(saved.check), saved.test_case))
      throw std::runtime_error(fmt::format("{}: {}", path, *why));
    stored.push_back({std::move(saved), path});
  }
}

std::optional<Value> input_of(const Call& call) {
  if (const Value* bytes = call.args.find("bytes")) return *bytes;
  std::optional<Value> contents;
  convert_paths(call.args, [&](const Value& path) { return *(contents = path); });
  return contents;
}

// The name holds a hash of the calls, so that a new failure of the same check replaces nothing.
void save(Failure& failure, const std::string& folder) {
  const Value saved = to_value(failure.trial.saved);
  std::string name = failure.trial.saved.check;
  std::ranges::replace(name, '/', '.');
  const std::string stem =
      fmt::format("{}/{}.{:08x}", folder, name, fnv1a(bytes_of(to_json(saved["calls"]))) >> 32);
  const auto write = [&](std::string_view ending, ByteView contents) {
    write_file(stem + std::string(ending), contents);
    failure.files.push_back(stem + std::string(ending));
  };
  write(saved_ending, bytes_of(pretty_json(saved) + "\n"));
  const Call& call = failure.trial.offending_call();
  const std::string& extension = operation_named(call.op).input_extension;
  if (const auto input = input_of(call); input && !extension.empty()) write(extension, input->bytes());
}

}  // namespace

std::vector<StoredCase> stored_cases_at(const std::string& path) {
  std::vector<StoredCase> stored;
  for (const std::string& file : files_under(path)) {
    if (file == path || holds_cases(file)) append_cases(stored, file);
  }
  if (stored.empty()) throw std::runtime_error(path + " holds no case");
  return stored;
}

std::vector<StoredCase> saved_failures_in(const std::string& folder) {
  std::vector<StoredCase> stored;
  if (access(folder.c_str(), F_OK) != 0) return stored;
  for (const std::string& file : files_under(folder)) {
    try {
      if (file.ends_with(saved_ending)) append_cases(stored, file);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(error.what() +
                               std::string("\nSaved failures run first, so mend or delete this one."));
    }
  }
  return stored;
}

std::vector<StoredCase> regression_cases() {
  std::vector<StoredCase> stored;
  for (const Resource& file : resources_under("corpus/regressions")) {
    if (!holds_cases(file.name)) continue;
    for (SavedCase& saved : built_in_cases(file.name)) stored.push_back({std::move(saved), ""});
  }
  return stored;
}

void save_failures(RunResult& run, const std::string& folder) {
  for (CheckResult& result : run.checks) {
    if (result.status == Status::failed && result.failure && result.failure->files.empty())
      save(*result.failure, folder);
  }
}

}  // namespace plumbline
