// Sequences of edits, each aimed at the runs and gaps that the ones before it left.
#pragma once

#include "props/generate/vxl/maps.h"
#include "props/model/vxl/edits.h"

namespace plumbline::generate {

// Which edits to make.
struct EditLimits {
  using Op = model::MapEdit::Op;
  using Mode = model::MapEdit::Mode;

  std::vector<Op> ops{Op::setcube, Op::setrect, Op::setspans, Op::setsphere};
  std::vector<Mode> modes{Mode::remove, Mode::paint, Mode::insert};
  bool round_spheres_only = false;
  bool reaches_outside = false;  // Otherwise every edit lies inside the map.
  bool digs_bottom = false;      // Then many removals reach the bottom layer; otherwise none does.
  model::Bottom bottom = model::Bottom::fixed;

  // The pairs of an operation and a mode that exist and are allowed.
  std::vector<std::pair<Op, Mode>> kinds() const;
};

// One edit near a site, or nothing if what was drawn does not fit the limits.
std::optional<model::MapEdit> map_edit(Tape& tape, const model::VoxelMap& map, vxl::Cell site,
                                       const EditLimits& limits = {}, const Oddities& oddities = {});

struct EditSequence {
  std::vector<model::MapEdit> edits;
  model::VoxelMap after;
};

// `count` is for each site.
EditSequence map_edits(Tape& tape, const Terrain& terrain, Tape::Count count, const EditLimits& limits = {},
                       const Oddities& oddities = {});

}  // namespace plumbline::generate
