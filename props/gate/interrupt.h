// Ctrl-C and its kin end a run in good order: children stopped, temporary files removed, reports written.
#pragma once

#include <exception>

namespace plumbline {

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

// From here on SIGINT, SIGTERM and SIGHUP only set a flag, which the two functions below read.
void catch_interrupts();
bool is_interrupted();
void throw_if_interrupted();

}  // namespace plumbline
