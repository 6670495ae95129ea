// A subject in this process. The same adapter can be served over the protocol, checked inside a test
// program, or fuzzed.
#pragma once

#include <map>

#include "props/checks/case.h"
#include "props/checks/claims.h"

namespace plumbline {

class Adapter {
 public:
  // Gets the arguments as a Call holds them. Throwing a std::exception counts as refusing the input.
  using Handler = std::function<Reply(const Value& args)>;

  explicit Adapter(std::string name) { claims.name = std::move(name); }

  // Offers an operation, or replaces its handler.
  Adapter& on(const std::string& op, Handler handler);
  Adapter& declare(std::string_view trait, Value value = true);

  Reply answer(const Call& call) const;

  Claims claims;

 private:
  std::map<std::string, Handler> handlers_;
};

// The core, offering every operation and declaring `exact`.
Adapter core_adapter();

}  // namespace plumbline
