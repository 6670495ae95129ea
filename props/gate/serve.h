// The adapter's side of the protocol.
#pragma once

#include "props/checks/adapter.h"

namespace plumbline {

// Answers requests from standard input until it ends, and returns the exit status. Whatever else the
// program prints goes to standard error meanwhile. A reply of kind crash or hang is acted out.
int serve(const Adapter& adapter);

// Appends the reply to one request line, whatever the line holds.
void answer_line(const Adapter& adapter, std::string_view line, std::string& replies);

}  // namespace plumbline
