// Generators of labels, and of the values that hold no structs.
#pragma once

#include "props/generate/gff/palette.h"

namespace plumbline::generate {

std::string gff_file_type(Tape& tape, const GffPalette& palette);

// A label for a field that is to follow these. It differs from theirs unless the palette says otherwise.
gff::Label gff_label(Tape& tape, const GffPalette& palette, std::span<const gff::Field> earlier);

gff::Float gff_float(Tape& tape, const GffPalette& palette);
std::string gff_text(Tape& tape, const GffPalette& palette);
gff::LocString gff_locstring(Tape& tape, const GffPalette& palette);

// For the types Struct and List, an empty one.
gff::Value gff_value(Tape& tape, const GffPalette& palette, gff::Type type);

}  // namespace plumbline::generate
