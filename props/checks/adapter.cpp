#include "props/checks/adapter.h"

#include "props/checks/table.h"

namespace plumbline {

Adapter& Adapter::on(const std::string& op, Handler handler) {
  if (!claims.offers(op)) claims.ops.push_back(op);
  handlers_[op] = std::move(handler);
  return *this;
}

Adapter& Adapter::declare(std::string_view trait, Value value) {
  claims.traits = claims.traits.with(trait, std::move(value));
  return *this;
}

Reply Adapter::answer(const Call& call) const {
  const auto found = handlers_.find(call.op);
  if (found == handlers_.end()) return Reply::skip(call.op + " is not offered");
  try {
    return found->second(call.args);
  } catch (const std::exception& error) {
    return Reply::error(error.what());
  }
}

Adapter core_adapter() {
  Adapter adapter("plumbline core");
  adapter.claims.exact = true;
  for (const Domain& domain : domains()) {
    for (const Operation& operation : domain.operations) {
      adapter.on(operation.name, [&operation](const Value& args) {
        // The core refuses with values, so any other exception is a bug and must not pass for a refusal.
        try {
          return operation.reference(args);
        } catch (const ShapeError& error) {
          return Reply::error(error.what());
        } catch (const std::exception& error) {
          return Reply::crash(std::string("the core threw: ") + error.what());
        }
      });
    }
  }
  return adapter;
}

}  // namespace plumbline
