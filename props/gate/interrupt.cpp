#include "props/gate/interrupt.h"

#include <atomic>
#include <csignal>

namespace plumbline {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup a hangup is already ignored, and should stay so.
    const auto before = std::signal(number, [](int) { interrupted = true; });
    if (number == SIGHUP && before == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

bool is_interrupted() { return interrupted; }

void throw_if_interrupted() {
  if (interrupted) throw Interrupted();
}

}  // namespace plumbline
