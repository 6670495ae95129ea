#include "props/gate/turn.h"

#include <deque>

#include "props/checks/judging.h"

namespace plumbline {
namespace {

// A slow subject may have minutes of calls in flight when the time is up. A quick one finishes them.
constexpr Seconds longest_drain{1};

class Pipeline {
 public:
  Pipeline(Turn& turn, const Check& check, const Plan& plan, Subject& subject)
      : turn_(turn), check_(check), plan_(plan), subject_(subject) {}

  void run(const std::function<bool()>& is_over) {
    for (std::size_t index = turn_.begin; index < turn_.end && !turn_.finding; ++index) {
      if (is_over()) {
        turn_.end = index;
      } else if (plan_.is_in_shard(index)) {
        const Plan::Item item = plan_.item(index);
        for (Case& test_case : plan_.cases(item)) begin(std::move(test_case), item);
      }
    }
    for (const auto start = Clock::now(); !in_flight_.empty(); finish_oldest()) {
      if (!is_over() || Clock::now() - start < longest_drain) continue;
      turn_.end = turn_.begin;
      return subject_.restart();
    }
  }

 private:
  struct Begun {
    Case test_case;
    Plan::Item item;
    Exclusion exclusion;
  };

  // Excluded cases wait in line too, so that the tally up to a failure does not depend on the pipeline's
  // depth.
  void begin(Case test_case, Plan::Item item) {
    while (!in_flight_.empty() && !subject_.has_room()) finish_oldest();
    if (turn_.finding) return;
    Exclusion why = exclusion(test_case, subject_.claims());
    if (!why) {
      for (const Call& call : test_case.calls) subject_.send(call);
    }
    in_flight_.push_back({std::move(test_case), item, std::move(why)});
  }

  void finish_oldest() {
    Begun begun = std::move(in_flight_.front());
    in_flight_.pop_front();
    replies_.clear();
    while (!begun.exclusion && replies_.size() < begun.test_case.calls.size()) {
      if (replies_.emplace_back(subject_.receive()).is_fatal()) break;
    }
    Verdict verdict = begun.exclusion ? excluded(*begun.exclusion)
                                      : judge(check_, begun.test_case, replies_, subject_.claims());
    const auto trial = [&] {
      return Trial{{check_.id, std::move(begun.test_case), {}, plan_.origin(begun.item)},
                   replies_,
                   verdict,
                   subject_.take_log()};
    };
    if (verdict.outcome == Verdict::Outcome::excluded) {
      if (turn_.tally.excluded++ == 0) turn_.first_exclusion = verdict.message;
    } else if (verdict.outcome == Verdict::Outcome::skipped) {
      if (turn_.tally.skipped++ == 0) turn_.first_skipped = trial();
    } else {
      ++turn_.tally.judged;
      if (begun.item.source == Plan::Source::listing) ++turn_.tally.listed;
      if (begun.item.source == Plan::Source::file) ++turn_.tally.from_files;
    }
    if (!verdict.failed()) return;
    turn_.finding = {trial(), begun.item, subject_.history()};
    in_flight_.clear();
    subject_.restart();
  }

  Turn& turn_;
  const Check& check_;
  const Plan& plan_;
  Subject& subject_;
  std::deque<Begun> in_flight_;
  std::vector<Reply> replies_;
};

}  // namespace

void Turn::absorb(Turn later) {
  if (later.begin == end) end = later.end;
  tally += later.tally;
  finding = std::move(later.finding);
  if (!first_skipped) first_skipped = std::move(later.first_skipped);
  if (first_exclusion.empty()) first_exclusion = std::move(later.first_exclusion);
}

void take_turn(Turn& turn, const Check& check, const Plan& plan, Subject& subject,
               const std::function<bool()>& is_over) {
  Pipeline(turn, check, plan, subject).run(is_over);
}

}  // namespace plumbline
