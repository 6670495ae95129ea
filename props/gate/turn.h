// One turn of one check: a stretch of its plan, pipelined through a subject until a case fails.
#pragma once

#include "props/gate/plan.h"

namespace plumbline {

struct Turn {
  struct Finding {
    Trial trial;
    Plan::Item item;
    std::vector<Call> history;
  };

  std::size_t begin = 0;  // Indices into the plan. `end` is lowered if the turn is cut short.
  std::size_t end = 0;
  Tally tally;
  std::optional<Finding> finding;
  std::optional<Trial> first_skipped;
  std::string first_exclusion;

  // Adds a later turn to one that found nothing. After a gap, `end` stays where the gap begins.
  void absorb(Turn later);
};

// Fills in the turn. No new case is begun once `is_over` says so.
void take_turn(Turn& turn, const Check& check, const Plan& plan, Subject& subject,
               const std::function<bool()>& is_over);

}  // namespace plumbline
