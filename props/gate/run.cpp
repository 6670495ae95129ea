#include "props/gate/run.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "props/checks/table.h"
#include "props/gate/interrupt.h"
#include "props/gate/track.h"

namespace plumbline {
namespace {

// Each hang costs several timeouts, so these bound the run of a subject that hangs often.
constexpr int most_hangs_of_an_operation = 2;
constexpr int most_hangs = 6;

// Reading a check's recordings takes as long as the first rounds of all the others, so those go ahead.
int rounds_to_sit_out(const Check& check) {
  return check.listing && check.listing->origin == Listing::Origin::recorded ? 4 : 0;
}

bool matches(const std::string& glob, const Check* check) {
  return fnmatch(glob.c_str(), check->id.c_str(), 0) == 0;
}

// Gives the checks their turns in rotation, on as many subjects as there are jobs.
class Scheduler {
 public:
  Scheduler(const std::vector<const Check*>& checks, const Claims& claims, const RunOptions& options)
      : options_(options) {
    for (const Check* check : checks)
      lanes_.push_back({Track(*check, claims, options), rounds_to_sit_out(*check)});
    lanes_left_ = lanes_.size();
  }

  void work(const MakeSubject& make_subject) {
    try {
      const std::unique_ptr<Subject> subject = make_subject();
      std::unique_lock lock(mutex_);
      while (Lane* lane = next_lane(lock)) advance(*lane, *subject, lock);
    } catch (const std::exception& error) {
      const std::scoped_lock lock(mutex_);
      stop(error.what());
    }
    changed_.notify_all();
  }

  void report(RunResult& run) {
    for (Lane& lane : lanes_) {
      // Its worker never came back, so the check did not pass, however many of its cases had.
      if (lane.workers > 0 && !is_interrupted()) lane.track.give_up("the run ended during this check");
      if (!lane.is_concluded) lane.track.conclude(nullptr);
      CheckResult& result = run.checks.emplace_back(lane.track.result());
      if (result.failure)
        std::tie(result.failure->after_cases, result.failure->after_seconds) = lane.first_seen;
    }
    run.has_given_up = error_.empty() && !left_out_.empty();
    run.error = run.has_given_up ? left_out_ : error_;
  }

 private:
  struct Lane {
    Track track;
    int idle_rounds = 0;
    int workers = 0;
    bool is_open = false;
    bool is_concluded = false;
    std::pair<std::size_t, double> first_seen;
  };
  using Lock = std::unique_lock<std::mutex>;

  Seconds elapsed() const { return Clock::now() - start_; }
  bool is_over() const {
    return is_stopping_ || is_interrupted() || (options_.time && elapsed() >= *options_.time);
  }
  bool wants_turn(const Lane& lane) const {
    return lane.is_open && lane.track.has_turns_left() && !is_over();
  }

  void stop(std::string why) {
    if (error_.empty()) error_ = std::move(why);
    is_stopping_ = true;
  }

  Lane* next_lane(Lock& lock) {
    while (true) {
      if (is_interrupted()) stop("interrupted");
      if (lanes_left_ == 0 || !error_.empty() || hung_ops_.size() >= most_hangs) return nullptr;
      for (std::size_t looked = 0; looked < lanes_.size(); ++looked) {
        Lane& lane = lanes_[next_++ % lanes_.size()];
        if (!lane.is_concluded && (lane.workers == 0 || wants_turn(lane))) return &lane;
      }
      changed_.wait(lock);
    }
  }

  template <typename Work>
  void unlocked(Lane& lane, Lock& lock, Work work) {
    ++lane.workers;
    lock.unlock();
    work();
    lock.lock();
    --lane.workers;
    changed_.notify_all();
  }

  void advance(Lane& lane, Subject& subject, Lock& lock) {
    if (lane.idle_rounds > 0) {
      --lane.idle_rounds;
      return;
    }
    Track& track = lane.track;
    if (lane.workers == 0) spare_from_hangs(track);
    if (!lane.is_open) {
      if (!is_stopping_) unlocked(lane, lock, [&] { track.open(subject); });
      lane.is_open = true;
    } else if (wants_turn(lane)) {
      Turn turn = track.next_turn();
      unlocked(lane, lock,
               [&] { take_turn(turn, track.check(), track.plan(), subject, [&] { return is_over(); }); });
      cases_ += turn.tally.judged;
      track.record(std::move(turn));
    }
    if (track.has_finding() && lane.first_seen.second == 0) {
      lane.first_seen = {cases_, elapsed().count()};
      ++failures_;
      if (options_.stops_at_first_failure) is_stopping_ = true;
      tell_progress();  // Now, since shrinking may take a while.
    }
    if (lane.workers == 0 && !wants_turn(lane)) conclude(lane, subject, lock);
    tell_progress();
  }

  void tell_progress() const {
    if (options_.on_progress) options_.on_progress(cases_, lanes_left_, failures_);
  }

  void conclude(Lane& lane, Subject& subject, Lock& lock) {
    lane.is_concluded = true;
    unlocked(lane, lock, [&] { lane.track.conclude(&subject); });
    --lanes_left_;
    const CheckResult& result = lane.track.result();
    if (result.status != Status::failed || !result.failure || !result.failure->trial.has_hung()) return;
    hung_ops_.push_back(result.failure->trial.offending_call().op);
    if (hung_ops_.size() < most_hangs) return;
    left_out_ = fmt::format("gave up, after the subject hung in {} checks", most_hangs);
    is_stopping_ = true;
  }

  void spare_from_hangs(Track& track) {
    for (const std::string& op : track.check().ops) {
      if (std::ranges::count(hung_ops_, op) < most_hangs_of_an_operation) continue;
      if (track.give_up(op + " keeps hanging") && left_out_.empty())
        left_out_ = fmt::format("gave up on {}, after it hung in {} checks", op, most_hangs_of_an_operation);
    }
  }

  const RunOptions& options_;
  const Clock::time_point start_ = Clock::now();
  std::atomic<bool> is_stopping_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Lane> lanes_;
  std::size_t next_ = 0, lanes_left_ = 0, cases_ = 0, failures_ = 0;
  std::vector<std::string> hung_ops_;
  std::string error_, left_out_;
};

template <typename Body>
RunResult with_subject(const MakeSubject& make_subject, const RunOptions& options, Body body) {
  const auto start = Clock::now();
  RunResult run{.seed = options.seed};
  try {
    std::unique_ptr<Subject> subject = make_subject();
    run.claims = subject->claims();
    body(run, std::move(subject));
  } catch (const std::exception& error) {
    run.error = error.what();
  }
  if (run.error.empty() && run.tally().judged == 0 && run.count(Status::failed) == 0) {
    const auto offered = std::ranges::find_if(
        run.checks, [&](const auto& one) { return run.claims.offers(one.check->ops.front()); });
    run.error =
        "nothing was checked: " + (offered != run.checks.end()
                                       ? offered->reason
                                       : "no selected check is of an operation that the subject offers");
  }
  run.seconds = Seconds(Clock::now() - start).count();
  return run;
}

}  // namespace

std::vector<const Check*> selected_checks(const RunOptions& options) {
  std::vector<const Check*> checks = all_checks();
  for (const std::string& glob : options.only) {
    if (std::ranges::any_of(checks, std::bind_front(matches, glob))) continue;
    if (glob.find_first_of("*?[") == std::string::npos && glob.find('/') != std::string::npos)
      check_named(glob);
    throw std::runtime_error(
        fmt::format("no check matches {}; ids look like rect.contains/half-open, so try 'rect.*', or see "
                    "`plumbline list checks`",
                    glob));
  }
  std::erase_if(checks, [&](const Check* check) {
    const auto selects = [&](const std::string& glob) { return matches(glob, check); };
    return (!options.levels.empty() && std::ranges::count(options.levels, check->level) == 0) ||
           (!options.only.empty() && std::ranges::none_of(options.only, selects));
  });
  return checks;
}

RunResult run_checks(const MakeSubject& make_subject, const RunOptions& options) {
  const std::vector<const Check*> checks = selected_checks(options);
  return with_subject(make_subject, options, [&](RunResult& run, std::unique_ptr<Subject> first) {
    Scheduler scheduler(checks, run.claims, options);
    std::vector<std::jthread> others;
    for (std::size_t job = 1; job < options.jobs; ++job)
      others.emplace_back([&] { scheduler.work(make_subject); });
    scheduler.work([&] { return std::move(first); });
    others.clear();
    scheduler.report(run);
  });
}

RunResult replay_cases(const MakeSubject& make_subject, const RunOptions& options) {
  return with_subject(make_subject, options, [&](RunResult& run, std::unique_ptr<Subject> subject) {
    for (const StoredCase& stored : options.stored) {
      throw_if_interrupted();
      const RunOptions just_this{.cases = 0, .stored = {stored}, .suspects = options.suspects};
      Track track(check_named(stored.saved.check), run.claims, just_this);
      track.open(*subject);
      track.conclude(subject.get());
      run.checks.push_back(track.result());
    }
  });
}

}  // namespace plumbline
