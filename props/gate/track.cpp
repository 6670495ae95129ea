#include "props/gate/track.h"

#include <fmt/core.h>

#include "props/checks/judging.h"
#include "props/gate/investigate.h"

namespace plumbline {

Track::Track(const Check& check, const Claims& claims, const RunOptions& options)
    : claims_(claims), options_(options), result_{.check = &check} {
  if (Exclusion why = exclusion(check, claims)) give_up(std::move(*why));
}

// The stored counterexample alone decides, so that no seed or shard can make a known failure flake.
bool Track::try_known_failure(Subject& subject) {
  const KnownFailure* known = find_known(options_.baseline, check().id);
  if (known == nullptr) return false;
  Trial trial = try_case(check(), known->counterexample, subject);
  // It was confirmed on a fresh subject, and what other checks have sent since must not make it pass.
  if (trial.verdict.outcome == Verdict::Outcome::passed) {
    subject.restart();
    trial = try_case(check(), known->counterexample, subject);
  }
  ++result_.tally.judged;
  if (trial.verdict.failed() || trial.verdict.outcome == Verdict::Outcome::skipped) {
    result_.status = Status::expected;
    result_.reason = known->comment;
    result_.failure = {std::move(trial)};
    return true;
  }
  result_.is_unexpected_pass = true;
  if (options_.updates_baseline) return false;
  result_.status = Status::failed;
  result_.reason = fmt::format(
      "unexpected pass: the baseline's counterexample {}; run with --update-baseline",
      trial.verdict.outcome == Verdict::Outcome::excluded ? "is now ruled out by " + trial.verdict.message
                                                          : "no longer fails");
  return true;
}

void Track::open(Subject& subject) {
  if (is_settled_) return;
  plan_.emplace(check(), claims_, options_);
  result_.planned = plan_->default_size();
  is_settled_ = try_known_failure(subject);
  for (const StoredCase& stored : options_.stored) {
    if (is_settled_ || stored.saved.check != check().id) continue;
    Trial trial = try_case(check(), stored.saved, subject);
    if (trial.verdict.failed() || trial.verdict.outcome == Verdict::Outcome::passed) ++result_.tally.judged;
    if (!trial.verdict.failed()) {
      if (passed_over_.empty()) passed_over_ = trial.verdict.message;
      continue;
    }
    result_.status = Status::failed;
    result_.failure = {.trial = std::move(trial), .was_stored = true};
    if (!stored.path.empty()) result_.failure->files = {stored.path};
    is_settled_ = has_finding_ = true;
    if (!options_.updates_baseline) continue;
    subject.restart();
    result_.failure->repeats = try_case(check(), stored.saved, subject).verdict.failed();
  }
}

bool Track::has_turns_left() const {
  return !is_settled_ && !has_finding_ && plan_ && next_index_ < plan_->size();
}

// Turns start small, so that the first failure comes early, and grow, so that the pipeline stays full.
Turn Track::next_turn() {
  const std::size_t size = std::min({turn_size_, plan_->turn_size(), plan_->size() - next_index_});
  turn_size_ = 4 * size;
  next_index_ += size;
  return {.begin = next_index_ - size, .end = next_index_};
}

void Track::record(Turn turn) {
  has_finding_ = has_finding_ || turn.finding;
  turns_.emplace(turn.begin, std::move(turn));
  // A long run has millions of turns, so those that follow on from the first are folded into it.
  Turn& first = turns_.begin()->second;
  while (!first.finding && turns_.size() > 1 && std::next(turns_.begin())->first == first.end) {
    first.absorb(std::move(turns_.extract(std::next(turns_.begin())).mapped()));
  }
}

bool Track::give_up(std::string why) {
  if (is_settled_ || has_finding_) return false;
  result_.reason = std::move(why);
  is_settled_ = true;
  return true;
}

void Track::explain_failure(Subject* subject) {
  Failure& failure = *result_.failure;
  const Trial& trial = failure.trial;
  if (!failure.repeats || !trial.saved.earlier.empty()) return;
  failure.explaining_traits = explaining_traits(check(), trial.saved.test_case, trial.replies, claims_);
  if (subject != nullptr && trial.verdict.failed())
    failure.diagnosis = diagnose(check(), trial, options_.suspects, *subject);
}

void Track::conclude_with_finding(Turn all, Subject* subject) {
  auto& [trial, item, history] = *all.finding;
  result_.status = Status::failed;
  result_.failure = {trial};
  if (subject == nullptr) return;
  const auto tape = item.source == Plan::Source::generator ? std::optional(plan_->tape(item)) : std::nullopt;
  result_.failure = investigate(check(), std::move(trial), tape, std::move(history), *subject);
}

void Track::conclude_without_finding(Turn all) {
  const Tally& tally = result_.tally;
  if (tally.skipped > tally.judged) {
    result_.status = Status::failed;
    result_.reason = fmt::format("the adapter skipped {} of {} cases, and no trait explains it",
                                 tally.skipped, tally.skipped + tally.judged);
    result_.failure = {std::move(*all.first_skipped)};
  } else if (tally.judged > 0) {
    result_.status = Status::passed;
    result_.is_listing_complete = tally.skipped == 0 && plan_->covers_listing(all.end);
  } else {
    result_.reason = asks_itself(check(), options_) ? "the core is not its own judge" : "no case was run";
    if (tally.excluded > 0 || !passed_over_.empty())
      result_.reason = tally.excluded > 0 ? all.first_exclusion : passed_over_;
  }
}

void Track::conclude(Subject* subject) {
  // Turns after the first finding are ignored, so that the result is the same for any number of jobs.
  Turn all;
  for (auto& [begin, turn] : std::exchange(turns_, {})) {
    if (!all.finding) all.absorb(std::move(turn));
  }
  result_.tally += all.tally;
  if (all.finding) {
    conclude_with_finding(std::move(all), subject);
  } else if (!is_settled_ && result_.status == Status::skipped) {
    conclude_without_finding(std::move(all));
  }
  if (result_.status == Status::failed && result_.failure) explain_failure(subject);
}

}  // namespace plumbline
