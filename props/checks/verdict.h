// What a judge is given, and what it says.
#pragma once

#include <span>

#include "props/checks/case.h"

namespace plumbline {

// A case's replies, in the order of its calls. Crashes, hangs and skips never get as far as a judge.
class Answers {
 public:
  explicit Answers(std::span<const Reply> replies) : replies_(replies) {}

  // Asking for an answer that was refused fails the case, and so does reading one as the wrong shape.
  const Value& operator[](std::size_t call) const;
  bool refused(std::size_t call) const { return replies_[last_read_ = call].kind == Reply::Kind::error; }
  std::size_t size() const { return replies_.size(); }

  // The call that a failure is laid to, unless the judge says otherwise.
  std::size_t last_read() const { return last_read_; }

  struct Refused : std::exception {};

 private:
  std::span<const Reply> replies_;
  mutable std::size_t last_read_ = 0;
};

struct Verdict {
  enum class Outcome {
    passed,
    failed,
    skipped,   // By the adapter.
    excluded,  // By a trait or a profile, which `message` names.
  };

  Outcome outcome = Outcome::passed;
  std::string message;
  std::string where;  // The first difference: a path such as WaypointList[0].HasMapNote, or a cell.
  std::optional<Value> expected;
  std::optional<Value> actual;
  std::optional<std::size_t> call;

  bool failed() const { return outcome == Outcome::failed; }
};

inline Verdict pass() { return {}; }
Verdict fail(std::string message, std::string where = {});
Verdict wrong_answer(std::string message, Value expected, Value actual, std::string where = {});
Verdict excluded(std::string why);

// Passes if the two are equal. Otherwise shows the first part in which they differ, and the path to it.
// Members of `actual` that `expected` lacks are ignored, and an absent member equals null.
Verdict expect_equal(const Value& expected, const Value& actual, std::string_view message = "wrong answer");

}  // namespace plumbline
