// Seeds and mutations for GFF files. A mutation breaks one thing, as the robust checks do; or rewires one
// word; or edits the tree and writes it out again in some legal layout.
#pragma once

#include <string>

#include "props/generate/tape.h"

namespace plumbline::fuzz {

Bytes any_gff(Tape& tape);
Bytes any_git(Tape& tape);

// Takes any bytes.
Bytes mutate_gff(Tape& tape, ByteView file);

std::vector<std::string> gff_dictionary();

}  // namespace plumbline::fuzz
