// Maps: flat ground, changed around a few sites. A small map has one site. A large one has hundreds, along
// its edges too, so that a library that is slow to load still meets many shapes.
#pragma once

#include "props/generate/vxl/columns.h"
#include "props/model/vxl/voxel_map.h"

namespace plumbline::generate {

// Which maps a subject takes.
struct MapLimits {
  bool with_header = true;
  bool headerless = true;
  std::optional<int> side;
  std::optional<int> depth;
  int greatest_depth = vxl::full_depth;
  int least_side = 1;
  bool power_of_two_sides = false;
  bool wraps = false;
  bool solid_bottom = false;

  bool allows_header() const;
  bool allows_headerless() const;
  // Whether the side is fixed at more than one site can fill.
  bool is_large() const { return side > 16; }
};

struct Terrain {
  model::VoxelMap map;
  std::vector<vxl::Cell> sites;  // Never empty.
};

// The limits must allow one of the two dialects. `most_sites` bounds the sites of a large map.
Terrain terrain(Tape& tape, const MapLimits& limits = {}, const Oddities& oddities = {},
                int most_sites = 300);

// Call it after all else is drawn, since how much of the tape it reads varies with the terrain.
Bytes map_file(Tape& tape, const model::VoxelMap& map, const Oddities& oddities = {});

// A cell of the map close to a site, mostly where a run of its column, or of one beside it, begins or ends.
vxl::Cell cell_near(Tape& tape, const model::VoxelMap& map, vxl::Cell site);

}  // namespace plumbline::generate
