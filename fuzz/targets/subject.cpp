// The subject of this project's own targets.
#include "fuzz/harness/check_targets.h"

plumbline::Adapter make_adapter() { return plumbline::core_adapter(); }
