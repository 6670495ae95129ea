// Generators of well-formed GFF trees, and of the layouts in which a file may hold one.
#pragma once

#include "props/generate/gff/palette.h"
#include "props/model/gff/encode.h"

namespace plumbline::generate {

// One of the palette's types, of which it must have some.
gff::Type gff_type(Tape& tape, const GffPalette& palette);

// A tree of up to a few dozen fields.
gff::Tree gff_tree(Tape& tape, const GffPalette& palette);

// A tree with one thing too large for 8 or 16 bits to count: a list, a struct, the labels, or the field data.
gff::Tree large_gff_tree(Tape& tape, const GffPalette& palette);

// The ways in which a legal layout may differ from the packed one.
enum class GffLiberty {
  table_order,
  unused_bytes,
  section_order,
  shared_payloads,
  extension,
  empty_struct_word
};
using GffLiberties = model::FlagSet<GffLiberty>;
inline constexpr GffLiberties all_gff_liberties = GffLiberties::up_to(GffLiberty::empty_struct_word);

// Takes some of the liberties. It shrinks to the packed layout.
model::GffLayout gff_layout(Tape& tape, GffLiberties liberties);

}  // namespace plumbline::generate
