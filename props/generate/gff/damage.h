// Ways to break one thing in a GFF file. The robust checks and the fuzzer's mutator share them.
#pragma once

#include "core/gff/tree.h"
#include "props/generate/tape.h"

namespace plumbline::generate {

struct GffDamage {
  // What a reader must do, beyond neither crashing nor hanging.
  enum class Demand {
    must_refuse,
    refuse_or_omit,  // An answer may lack the damaged part, but holds nothing that the whole file did not.
    free,
  };

  std::string_view name;
  Demand demand;
  std::string_view description;  // Completes "a file with ...".

  // Safe on any bytes. Gives nothing if they have no part to which this damage can be done. The demand
  // holds if they were a valid file in the packed layout.
  std::optional<Bytes> (*apply)(ByteView bytes, Tape& tape);
};

std::span<const GffDamage> gff_damages();

struct DamagedGff {
  Bytes whole;
  Bytes damaged;
};

// Writes the tree and damages it. If it has no part for this damage, a field or two is added that does.
DamagedGff damaged_gff(Tape& tape, gff::Tree tree, const GffDamage& damage);

}  // namespace plumbline::generate
