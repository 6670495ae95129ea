// What is asked of a subject, and what comes back.
#pragma once

#include <functional>
#include <iosfwd>

#include "props/json/value.h"

namespace plumbline {

// The arguments are those of the protocol, but for files. `path`, at the top or inside `map`, holds the
// file's contents, and `out` is left out: the saved file is the answer. Only a transport makes real files.
struct Call {
  std::string op;
  Value args;

  friend bool operator==(const Call&, const Call&) = default;
};

// The arguments with each `path` replaced by what `convert` makes of it.
Value convert_paths(const Value& args, const std::function<Value(const Value& path)>& convert);

// A case lists all its calls up front, so that they can be pipelined, and is complete, so that it can be
// saved.
struct Case {
  std::vector<Call> calls;
  Value
      given;  // What the judge must know beyond the calls, such as a recorded answer or the undamaged input.

  friend bool operator==(const Case&, const Case&) = default;
};

std::ostream& operator<<(std::ostream& out, const Case& test_case);

struct Reply {
  enum class Kind { ok, error, skip, crash, hang };

  Kind kind = Kind::ok;
  Value value;  // The answer; for the other kinds, a string that says why there is none.

  Reply() = default;
  template <std::convertible_to<Value> T>
  Reply(T answer) : value(std::move(answer)) {}
  Reply(Kind why, std::string text) : kind(why), value(std::move(text)) {}

  static Reply error(std::string text) { return {Kind::error, std::move(text)}; }  // The library refused.
  static Reply skip(std::string text) { return {Kind::skip, std::move(text)}; }  // The adapter cannot say it.
  static Reply crash(std::string text) { return {Kind::crash, std::move(text)}; }
  static Reply hang(std::string text) { return {Kind::hang, std::move(text)}; }

  bool is_fatal() const { return kind == Kind::crash || kind == Kind::hang; }

  friend bool operator==(const Reply&, const Reply&) = default;
};

}  // namespace plumbline
