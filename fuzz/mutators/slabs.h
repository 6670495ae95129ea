// Seeds and mutations for slab chains. A mutation either breaks one thing, as the robust checks do, or makes
// a change after which every link still leads to a header.
#pragma once

#include <string>

#include "props/generate/tape.h"

namespace plumbline::fuzz {

Bytes any_column(Tape& tape);
Bytes any_map(Tape& tape);

// These take any bytes.
Bytes mutate_column(Tape& tape, ByteView column);
Bytes mutate_map(Tape& tape, ByteView file);

std::vector<std::string> slab_dictionary();

}  // namespace plumbline::fuzz
