#include "fuzz/harness/replay.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "fuzz/harness/check_targets.h"
#include "fuzz/harness/commands.h"
#include "props/checks/case_file.h"
#include "props/checks/table.h"
#include "props/io/descriptor.h"
#include "props/io/files.h"
#include "props/json/text.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the sanitizers chose the name.
extern "C" [[gnu::weak]] void __sanitizer_set_death_callback(void (*)());

namespace plumbline::fuzz {
namespace {

constexpr int mutations_of_each_seed = 3;

// Made ready beforehand, since a signal handler may not format it.
std::string failure_line;

void name_the_input() { write_all(STDERR_FILENO, bytes_of(failure_line)); }

void on_fatal_signal(int number) {
  if (number == SIGALRM) write_all(STDERR_FILENO, bytes_of("FINDING: timeout\n"));
  name_the_input();
  _exit(1);
}

}  // namespace

Replayer::Replayer(unsigned timeout_seconds) : timeout_seconds_(timeout_seconds) {
  for (const int number : {SIGALRM, SIGABRT, SIGILL}) std::signal(number, on_fatal_signal);
  if (__sanitizer_set_death_callback != nullptr) {
    __sanitizer_set_death_callback(name_the_input);
  } else {
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE}) std::signal(number, on_fatal_signal);
  }
}

void Replayer::attempt(const std::string& name, const std::function<void()>& property) {
  failure_line = fmt::format("FAILED: {}\n", printable(name));
  ++count_;
  alarm(timeout_seconds_);
  if (!holds(property)) {
    ++failures_;
    name_the_input();
  }
  alarm(0);
  failure_line.clear();
}

void Replayer::attempt(const std::string& name, const Target& target, ByteView input) {
  // With no spare capacity, so that ASan sees a read just past the end.
  const Bytes exact(input.begin(), input.end());
  attempt(name, [&] { target.run(exact); });
}

void Replayer::inputs(const Target& target, const std::string& path) {
  for (const std::string& file : files_under(path)) {
    if (file == path || !file.ends_with(".txt")) attempt(file, target, read_file(file));
  }
}

void Replayer::cases(const std::string& path) {
  for (const std::string& file : files_under(path)) {
    if (file != path && !file.ends_with(".json")) continue;
    for (const SavedCase& saved : read_cases(file)) {
      attempt(file, [&] { require_passes(check_named(saved.check), saved.test_case); });
    }
  }
}

void Replayer::seeds(const Target& target) {
  const std::vector<Bytes> all = seeds_of(target);
  attempt(target.name,
          [&] { require(!all.empty() && !target.dictionary.empty(), "no seeds or dictionary"); });
  for (Bytes input : all) {
    const std::string name = fmt::format("{}, seed {:016x}", target.name, fnv1a(input));
    attempt(name, target, input);
    Tape tape = Tape::from_seed(fnv1a(input));
    for (int i = 1; target.mutate && i <= mutations_of_each_seed; ++i) {
      input = target.mutate(tape, input);
      if (input.size() > target.most_bytes) break;
      attempt(fmt::format("{} after {} mutations", name, i), target, input);
    }
  }
}

void Replayer::corpus(const std::string& folder) {
  namespace fs = std::filesystem;
  if (!fs::is_directory(folder)) throw std::runtime_error(folder + " is not a folder");
  for (const Target& target : all_targets()) seeds(target);
  for (const char* kind : {"/seeds", "/findings"}) {
    if (!fs::exists(folder + kind)) continue;
    // Going by the folders, so that inputs cannot be orphaned unnoticed when a target is renamed.
    for (const fs::directory_entry& entry : fs::directory_iterator(folder + kind)) {
      if (entry.is_directory()) inputs(target_named(entry.path().filename().string()), entry.path());
    }
  }
  if (fs::exists(folder + "/regressions")) cases(folder + "/regressions");
}

}  // namespace plumbline::fuzz
