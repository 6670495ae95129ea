#include "props/checks/verdict.h"

#include <fmt/core.h>

namespace plumbline {

const Value& Answers::operator[](std::size_t call) const {
  if (call >= size()) throw ShapeError("it has too few calls");
  if (refused(call)) throw Refused();
  return replies_[call].value;
}

Verdict fail(std::string message, std::string where) {
  return {.outcome = Verdict::Outcome::failed, .message = std::move(message), .where = std::move(where)};
}

Verdict wrong_answer(std::string message, Value expected, Value actual, std::string where) {
  Verdict verdict = fail(std::move(message), std::move(where));
  verdict.expected = std::move(expected);
  verdict.actual = std::move(actual);
  return verdict;
}

Verdict excluded(std::string why) {
  return {.outcome = Verdict::Outcome::excluded, .message = std::move(why)};
}

Verdict expect_equal(const Value& expected, const Value& actual, std::string_view message) {
  if (expected == actual) return pass();
  const auto inside = [](std::string step, Verdict verdict) {
    if (!verdict.where.empty() && !verdict.where.starts_with('[')) step += '.';
    verdict.where.insert(0, step);
    return verdict;
  };
  if (expected.is(Value::Kind::object) && actual.is(Value::Kind::object)) {
    for (const auto& [key, value] : expected.object()) {
      const Value* other = actual.find(key);
      Verdict verdict = expect_equal(value, other != nullptr ? *other : Value(), message);
      if (verdict.failed()) return inside(key, std::move(verdict));
    }
    return pass();
  }
  if (expected.is(Value::Kind::array) && actual.is(Value::Kind::array) &&
      expected.array().size() == actual.array().size()) {
    for (std::size_t i = 0; i < expected.array().size(); ++i) {
      Verdict verdict = expect_equal(expected[i], actual[i], message);
      if (verdict.failed()) return inside(fmt::format("[{}]", i), std::move(verdict));
    }
    return pass();
  }
  return wrong_answer(std::string(message), expected, actual);
}

}  // namespace plumbline
