// A small voxel library built on the naive codec. Its three steps can be replaced, to seed a mistake or to
// make it differ from the core in a legal way.
#pragma once

#include "props/checks/adapter.h"
#include "props/checks/vxl/values.h"

namespace plumbline::vxl {

// What most libraries give a voxel that has no color.
inline constexpr Color dirt = 0xff674028;

struct NaiveLibrary {
  using Load = std::function<model::VoxelMap(ByteView file, const model::MapForm& form)>;
  using Edit = std::function<void(model::VoxelMap& map, const model::MapEdit& edit)>;
  using Save = std::function<Bytes(model::VoxelMap& map)>;

  static model::VoxelMap plain_load(ByteView file, const model::MapForm& form);  // Throws for a damaged file.
  static Edit edit_with(model::Bottom bottom);
  static Bytes plain_save(model::VoxelMap& map);

  Load load = plain_load;
  Edit edit = edit_with(model::Bottom::fixed);
  Save save = plain_save;
  std::vector<std::string> ops{"map.voxels", "map.rewrite"};  // It can also offer map.exposed.
  std::vector<std::string> profiles;
  Value traits = Object{};

  Adapter adapter(std::string name) const;
};

// Replaces each voxel by what `change` makes of it.
model::VoxelMap with_voxels(model::VoxelMap map, const std::function<Voxel(Voxel)>& change);

// The columns that edits changed or may have exposed.
inline std::set<model::Place> edited_area(const model::VoxelMap& map) {
  return map.with_sides(map.changed_places());
}

}  // namespace plumbline::vxl
