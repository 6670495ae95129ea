#include "fuzz/harness/check_targets.h"

#include <fmt/core.h>

#include <map>

#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/gate/investigate.h"
#include "props/io/files.h"
#include "props/json/text.h"

namespace plumbline::fuzz {
namespace {

using Checks = std::vector<const Check*>;

constexpr std::size_t seeds_for_each_check = 6;

std::pair<const Check&, Tape> decode(const Checks& checks, ByteView input) {
  if (input.empty()) return {*checks.front(), Tape::from_bytes(input)};
  return {*checks[input.front() % checks.size()], Tape::from_bytes(input.subspan(1))};
}

// The case is written before the subject sees it, since the subject may crash or hang. A wrong answer is
// then shrunk by the gate, which gets much further than deleting bytes does.
void save_case(const Checks& checks, ByteView input, const std::string& path, const std::string& note) {
  const auto write = [&](const SavedCase& saved) { write_file(path, pretty_json(to_value(saved)) + "\n"); };
  auto [check, tape] = decode(checks, input);
  std::optional<Tape> unread;
  if (check.generate) unread = tape;
  const SavedCase saved{check.id, case_from(check, tape), {}, note};
  write(saved);
  const auto running = in_process(subject())();
  Trial first = try_case(check, saved, *running);
  if (!first.verdict.failed()) return;
  write(investigate(check, std::move(first), std::move(unread), {}, *running).trial.saved);
}

Bytes random_tape(Tape& tape) {
  Bytes bytes(std::size_t{32} << tape.draw(5));
  for (std::uint8_t& byte : bytes) byte = tape.integer<std::uint8_t>(0, 255);
  return bytes;
}

Target target_for(const std::string& op, const Checks& checks) {
  using namespace std::string_literals;
  std::string name = "check-" + op;
  std::ranges::replace(name, '.', '-');
  std::string statement = "These checks pass:";
  for (const Check* check : checks) statement += " " + check->id;
  return {
      .name = name,
      .statement = statement,
      .run =
          [checks](ByteView input) {
            auto [check, tape] = decode(checks, input);
            require_passes(check, case_from(check, tape));
          },
      .seed = random_tape,
      // Runs of the simplest choice, of the choice that continues a list, and the edges of 32 bits.
      .dictionary = {"\0\0\0\0"s, "\1\1\1\1", "\xff\xff\xff\xff", "\xff\xff\xff\x7f", "\0\0\0\x80"s},
      .seed_count = seeds_for_each_check * checks.size(),
      .save_case = std::bind_front(save_case, checks),
  };
}

}  // namespace

const Adapter& subject() {
  static const Adapter adapter = [] {
    Adapter made = make_adapter();
    require_known(made.claims);
    return made;
  }();
  return adapter;
}

std::vector<const Check*> tape_checks() {
  Checks checks = all_checks();
  std::erase_if(checks, [](const Check* check) {
    return !(check->generate || check->listing) || exclusion(*check, subject().claims);
  });
  return checks;
}

Case case_from(const Check& check, Tape& tape) {
  if (check.generate) return check.generate(tape, subject().claims);
  return check.listing->at(tape.draw(check.listing->size() - 1));
}

void require_passes(const Check& check, const Case& test_case) {
  const Verdict verdict = run_case(check, test_case, subject());
  if (!verdict.failed()) return;
  std::string detail = verdict.message + (verdict.where.empty() ? "" : " at " + verdict.where);
  if (verdict.expected) detail += "; expected " + brief_json(*verdict.expected, 400);
  if (verdict.actual) detail += "; got " + brief_json(*verdict.actual, 400);
  const Call& call = test_case.calls.at(verdict.call.value_or(0));
  throw Finding{check.id + " fails", fmt::format("{}\n{} {}", detail, call.op, brief_json(call.args, 1000))};
}

std::vector<Target> check_targets() {
  std::map<std::string, Checks> by_operation;
  for (const Check* check : tape_checks()) by_operation[check->ops.front()].push_back(check);
  std::vector<Target> targets;
  targets.reserve(by_operation.size());
  for (const auto& [op, checks] : by_operation) targets.push_back(target_for(op, checks));
  return targets;
}

}  // namespace plumbline::fuzz
