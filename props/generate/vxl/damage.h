// Breaking one thing in a valid column or map, for the robust checks and for the fuzzers' mutators.
#pragma once

#include <string_view>

#include "props/generate/tape.h"

namespace plumbline::generate {

struct SlabDamage {
  // What a reader owes, beyond not crashing or hanging.
  enum class Duty {
    must_refuse,
    refuse_or_omit,  // If it answers, the parts that were not damaged are as they were.
    free,
  };

  Bytes bytes;
  std::string_view kind;
  Duty duty = Duty::free;
  std::optional<std::size_t> column;  // For refuse_or_omit in a map, the one damaged, counted in file order.
};

std::string_view name_of(SlabDamage::Duty duty);

// These take any bytes, and damage what they can follow. The duty holds only if the bytes were valid.
//
//   truncated        cut anywhere                         must refuse (a column alone: refuse or omit)
//   columns-missing  cut between columns                  must refuse
//   side-too-large   a header's size beyond the file      must refuse
//   link             a slab's `next`                      must refuse if the slabs then run past the end of
//   the last-count       a last slab's z1 or z1c                file; otherwise free floor-range      z1c of
//   another slab                  refuse or omit (a column alone: free) gap              z0 of a later slab
//   refuse or omit (a column alone: free) first-z0         byte 3 of a first slab               refuse or
//   omit trailing-bytes   bytes after the last column          free header           another signature, width
//   or height   free any-byte         one byte, anywhere                   free
SlabDamage damage_map(Tape& tape, ByteView file);
SlabDamage damage_column(Tape& tape, ByteView column);

// Only the kinds that cut a file short or overstate its size.
SlabDamage shorten_map(Tape& tape, ByteView file);

}  // namespace plumbline::generate
