// What both rivals need: asking a subject about a whole file, and comparing its answer with the core's.
#pragma once

#include <ctime>

#include "props/faults/fault.h"

namespace plumbline::rivals {

inline double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

const Adapter& core();

// `op` on the bytes, whatever they are. A map is asked for every cell that has a color or ends a stretch.
Call call_on(const std::string& op, const Value& file);

// By meaning: any refusal equals any other, and a file that was written stands for what the core reads in it.
bool agrees(const Call& call, const Claims& claims, const Reply& reply, const Reply& of_the_core);

// Those fields of a GIT's waypoints that the subject promises to keep, beyond what a Waypoint holds.
Value kept_fields(ByteView git, const Claims& claims);

}  // namespace plumbline::rivals
