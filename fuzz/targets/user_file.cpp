// Any bytes as a file given to `check --files`. The core is correct, so a failure is a fault or a false
// alarm.
#include "core/gff/view.h"
#include "fuzz/harness/check_targets.h"
#include "fuzz/mutators/gff.h"
#include "fuzz/mutators/slabs.h"
#include "props/checks/judging.h"
#include "props/checks/table.h"

namespace plumbline::fuzz {
namespace {

void run(ByteView input) {
  const Value contents = Bytes(input.begin(), input.end());
  for (const Check* check : all_checks()) {
    if (!check->from_file || exclusion(*check, subject().claims)) continue;
    for (const Case& test_case : check->from_file(contents, subject().claims))
      require_passes(*check, test_case);
  }
}

const Registration registration([] {
  std::vector<std::string> dictionary = gff_dictionary();
  std::ranges::move(slab_dictionary(), std::back_inserter(dictionary));
  return Target{
      .name = "user-file",
      .statement = "The core passes every case that a check makes from a user's file.",
      .run = run,
      .seed = [](Tape& tape) { return tape.pick({any_map, any_gff, any_git})(tape); },
      .dictionary = dictionary,
      .mutate =
          [](Tape& tape, ByteView file) {
            return gff::is_gff(file) ? mutate_gff(tape, file) : mutate_map(tape, file);
          },
      .most_bytes = 2048,
  };
});

}  // namespace
}  // namespace plumbline::fuzz
