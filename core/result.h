// How the core reports trouble: as values that name the rule broken and where.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace plumbline {

// A broken rule. It is an error when a function returns it in place of a value, and a warning when it
// comes beside one.
struct Problem {
  std::string_view rule;   // A fixed id that the manual lists, such as "slab.truncated".
  std::size_t offset = 0;  // Where in the input; at most the input's size.
  std::string message;

  friend bool operator==(const Problem&, const Problem&) = default;
};

// A value, or the problem that prevented it. Asking for the one that is absent throws.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T&& value) : state_(std::move(value)) {}
  Result(const T& value) : state_(value) {}
  Result(Problem problem) : state_(std::move(problem)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return std::get<0>(state_); }
  const T& operator*() const& { return std::get<0>(state_); }
  T operator*() && { return std::get<0>(std::move(state_)); }
  T* operator->() { return &std::get<0>(state_); }
  const T* operator->() const { return &std::get<0>(state_); }
  const Problem& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, Problem> state_;
};

}  // namespace plumbline
