// The code under test, wherever it runs.
#pragma once

#include <memory>

#include "props/checks/adapter.h"
#include "props/gate/process.h"

namespace plumbline {

class Subject {
 public:
  virtual ~Subject() = default;

  virtual const Claims& claims() const = 0;

  // Calls are pipelined: replies come back in the order sent. After a crash or a hang, restart() is due.
  virtual bool has_room() const = 0;
  virtual void send(const Call& call) = 0;
  virtual Reply receive() = 0;

  // Drops the calls in flight, and as far as it can, whatever the subject remembers.
  virtual void restart() = 0;

  // The most recent calls since the last restart, for a failure that depends on them.
  virtual std::vector<Call> history() const { return {}; }
  virtual std::string take_log() { return {}; }
  // Scales the timeout, so that shrinking a hang need not wait it out every time.
  virtual void set_patience(double /*fraction*/) {}

  // A reply for each call, or up to the first crash or hang, after which the subject is restarted.
  std::vector<Reply> ask(std::span<const Call> calls);
};

using MakeSubject = std::function<std::unique_ptr<Subject>()>;

MakeSubject in_process(Adapter adapter);

struct Transport {
  Seconds timeout{10};           // For one call.
  std::size_t in_flight = 1024;  // Calls sent before their replies are due.
};

// The subjects throw ProtocolError when the adapter breaks the protocol.
MakeSubject child_process(std::vector<std::string> command, Transport transport = {});

}  // namespace plumbline
