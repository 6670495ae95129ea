// How most libraries are tested: read each real file, write it, and read it again.
#pragma once

#include "props/faults/fault.h"

namespace plumbline::rivals {

// The CPU seconds that the faulty subject spends on the files under PLUMBLINE_REAL_FILES, smallest first,
// until a trip goes wrong in a way that its mended twin's does not. Nothing if none does.
std::optional<double> seconds_of_round_trips(const Fault& fault);

}  // namespace plumbline::rivals
