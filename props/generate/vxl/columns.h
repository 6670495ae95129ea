// Heights, colors, run lists and single columns, aimed at the places where slab code goes wrong.
#pragma once

#include "props/generate/tape.h"
#include "props/model/vxl/slabs.h"

namespace plumbline::generate {

// What is legal but unusual. Each kind has checks of its own, so that a library that trips over one is still
// held to all the rest. With none, just the exposed voxels have colors, and slabs are cut in the usual way.
struct Oddities {
  bool cuts = false;         // Any legal cutting into slabs.
  bool coloring = false;     // Buried voxels with a color, and exposed ones without.
  bool colors = false;       // Black, a shade of 0, and others that a library may take for markers.
  bool open_bottom = false;  // Air in the bottom layer of a headerless map.
  bool sizes = false;        // Any depth, and longer sides.
};

// A z in [0, depth): mostly at the bottom, at the top, or where a power of two ends.
int height(Tape& tape, int depth);
// Mostly on or beside one of the marks, which may lie anywhere.
int height_near(Tape& tape, std::span<const int> marks, int depth);
// How many cells something spans: mostly a few, at times most of a column.
int thickness(Tape& tape);

// A color that is not black, and whose shade is neither 0 nor 255.
vxl::Color plain_color(std::uint64_t bits);
// One that a library may mistake for something else. The two that Voxlap does mistake are left out.
vxl::Color marker_color(Tape& tape);
// A different color for nearly every cell, so that one that ends up in the wrong place shows.
vxl::ColorFunction palette(Tape& tape, const Oddities& oddities);

// It reads the tape for as long as it is used.
model::Cutting cutting(Tape& tape, const Oddities& oddities);

std::vector<int> run_list(Tape& tape);
std::vector<int> run_list_near(Tape& tape, std::span<const int> other);  // The same but for a few changes.

// A column with these runs, colored as if it stood among some others.
vxl::Stack colored_stack(Tape& tape, std::span<const int> runs, const Oddities& oddities = {});
Bytes slab_column(Tape& tape, const Oddities& oddities = {});

}  // namespace plumbline::generate
