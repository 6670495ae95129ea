// What all the checks on whole maps share: how their cases are made, counted and shrunk.
#pragma once

#include "props/checks/vxl/judges.h"
#include "props/generate/vxl/maps.h"

namespace plumbline::vxl {

// Makes a call on a terrain. `file` gives the `map` argument, and is to be called after all else is drawn.
using MakeCall = std::function<Call(Tape& tape, const generate::Terrain& terrain, const Claims& claims,
                                    const std::function<Value()>& file)>;

struct MapSource {
  MakeCall call;
  generate::Oddities oddities;
  // Narrows what the subject takes to what the check is about.
  std::function<void(generate::MapLimits& limits, const Claims& claims)> narrow;
  std::size_t cases = 200;
  bool takes_files = false;  // The user's own maps stand in for terrains.
};

// Fills in the check's sources of cases, its shrinking and its exclusions.
Check on_maps(Check check, const MapSource& source);

void only_voxlap(generate::MapLimits& limits, const Claims& claims);

// Why a subject can be sent no map at all within these limits.
Exclusion lacks_maps(const generate::MapLimits& limits);
// A few, if the subject's maps are large.
std::size_t affordable_cases(const Claims& claims, std::size_t wanted);

// The cells at which the columns in play change from one voxel to another, in either map.
std::vector<Cell> telling_cells(const generate::Terrain& terrain, const model::VoxelMap& after);

}  // namespace plumbline::vxl
