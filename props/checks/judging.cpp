#include "props/checks/judging.h"

#include <fmt/core.h>

#include "props/checks/table.h"

namespace plumbline {
namespace {

// An edited case may hold damaged input, which a subject is right to refuse. That takes two opinions: the
// core refuses it too, and the judge, given no answer, rules the case out.
std::optional<Verdict> ruling_on_damage(const Check& check, const Case& test_case, std::size_t refused_call,
                                        std::span<const Reply> replies, const Claims& claims) {
  const Call& call = test_case.calls[refused_call];
  std::vector<Reply> blanked(replies.begin(), replies.end());
  blanked[refused_call] = {};
  try {
    if (operation_named(call.op).reference(call.args).kind != Reply::Kind::error) return std::nullopt;
    Verdict verdict = check.judge(test_case, Answers(blanked), claims);
    if (verdict.outcome == Verdict::Outcome::excluded) return verdict;
  } catch (const Answers::Refused&) {
    return std::nullopt;
  } catch (const ShapeError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Exclusion exclusion(const Check& check, const Claims& claims) {
  for (const std::string& op : check.ops) {
    if (!claims.offers(op)) return fmt::format("{} is not offered", op);
  }
  if (check.level == Level::exact && !claims.exact) return "exact is not declared";
  return check.excludes ? check.excludes(claims) : std::nullopt;
}

Exclusion exclusion(const Case& test_case, const Claims& claims) {
  for (const Call& call : test_case.calls) {
    const Operation& operation = operation_named(call.op);
    if (!operation.excludes) continue;
    if (Exclusion why = operation.excludes(call.args, claims)) return why;
  }
  return std::nullopt;
}

Verdict judge(const Check& check, const Case& test_case, std::span<const Reply> replies,
              const Claims& claims) {
  const auto position = [&](auto reply) { return static_cast<std::size_t>(reply - replies.begin()); };
  if (const auto fatal = std::ranges::find_if(replies, &Reply::is_fatal); fatal != replies.end()) {
    return {.outcome = Verdict::Outcome::failed, .message = fatal->value.string(), .call = position(fatal)};
  }
  if (const auto skip = std::ranges::find(replies, Reply::Kind::skip, &Reply::kind); skip != replies.end()) {
    return {.outcome = Verdict::Outcome::skipped, .message = skip->value.string(), .call = position(skip)};
  }
  const Answers answers(replies);
  Verdict verdict;
  try {
    verdict = check.judge(test_case, answers, claims);
  } catch (const Answers::Refused&) {
    const std::size_t call = answers.last_read();
    verdict = ruling_on_damage(check, test_case, call, replies, claims)
                  .value_or(fail("the input was refused: " + replies[call].value.string()));
  } catch (const ShapeError& error) {
    verdict = fail(fmt::format("the answer has the wrong shape: {}", error.what()));
  }
  if (!verdict.call) verdict.call = answers.last_read();
  return verdict;
}

Verdict run_case(const Check& check, const Case& test_case, const Adapter& adapter) {
  if (Exclusion why = exclusion(test_case, adapter.claims)) return excluded(std::move(*why));
  std::vector<Reply> replies;
  replies.reserve(test_case.calls.size());
  for (const Call& call : test_case.calls) replies.push_back(adapter.answer(call));
  return judge(check, test_case, replies, adapter.claims);
}

// The core's answers have the right shape, so whatever the judge then trips over is the case's.
std::optional<std::string> misfit(const Check& check, const Case& test_case) {
  static const Adapter core = core_adapter();
  std::vector<Reply> replies;
  for (const Call& call : test_case.calls) {
    if (replies.emplace_back(core.answer(call)).is_fatal()) return std::nullopt;
  }
  try {
    check.judge(test_case, Answers(replies), core.claims);
  } catch (const Answers::Refused&) {
    return std::nullopt;  // The core's own failures have to be replayable too.
  } catch (const std::exception& error) {
    return fmt::format("the case does not fit {}: {}", check.id, error.what());
  }
  return std::nullopt;
}

Object explaining_traits(const Check& check, const Case& failing, std::span<const Reply> replies,
                         const Claims& claims) {
  Object found;
  for (const Trait& trait : domain_of(check).traits) {
    Array guesses;
    try {
      guesses = trait.guesses(failing, replies);
    } catch (const ShapeError&) {
      continue;  // No trait excuses an answer of the wrong shape.
    }
    for (const Value& guess : guesses) {
      Claims declared = claims;
      declared.traits = claims.traits.with(trait.name, guess);
      // A trait that only switches the whole check off says nothing about this case.
      if (exclusion(failing, declared) || !judge(check, failing, replies, declared).failed()) {
        found.push_back({trait.name, guess});
        break;
      }
    }
  }
  return found;
}

}  // namespace plumbline
