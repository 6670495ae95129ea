// The table of checks as fuzz targets: one for each operation. An input's first byte picks one of the
// operation's checks, and the rest is that check's tape.
#pragma once

#include "fuzz/harness/target.h"
#include "props/checks/adapter.h"
#include "props/checks/check.h"

// The subject. Each fuzzing program defines this once.
plumbline::Adapter make_adapter();

namespace plumbline::fuzz {

const Adapter& subject();

std::vector<Target> check_targets();

// The checks that apply to the subject and can make a case from a tape.
std::vector<const Check*> tape_checks();
Case case_from(const Check& check, Tape& tape);

// Throws Finding if the subject fails the case.
void require_passes(const Check& check, const Case& test_case);

}  // namespace plumbline::fuzz
