#include "props/faults/vxl/naive_library.h"

namespace plumbline::vxl {

using model::VoxelMap;

VoxelMap NaiveLibrary::plain_load(ByteView file, const model::MapForm& form) {
  auto map = VoxelMap::decode(file, form.side, form.depth);
  if (!map) throw std::runtime_error(map.error().message);
  return *std::move(map);
}

NaiveLibrary::Edit NaiveLibrary::edit_with(model::Bottom bottom) {
  return [bottom](VoxelMap& map, const model::MapEdit& one) { model::apply(map, one, bottom); };
}

Bytes NaiveLibrary::plain_save(VoxelMap& map) {
  model::color_bare_cells(map, edited_area(map), [](Cell) { return dirt; });
  return map.encode();
}

Adapter NaiveLibrary::adapter(std::string name) const {
  Adapter made(std::move(name));
  made.claims.profiles = profiles;
  made.claims.traits = traits;
  for (const std::string& op : ops) {
    made.on(
        op,
        [op, library = *this, wraps = made.claims.declares("wrapping_edges")](const Value& args) -> Reply {
          VoxelMap map = library.load(file_in(args), form_from(args["map"]));
          map.wraps = wraps;
          for (const model::MapEdit& one : edits_in(args)) library.edit(map, one);
          if (op == "map.rewrite") return library.save(map);
          return array_of(args["cells"].array(), [&](const Value& question) {
            const Cell cell = cell_from(question);
            if (op == "map.exposed") return Value(map.contains(cell) && map.is_exposed(cell));
            return voxel_value(map.contains(cell) ? map.at(cell) : Voxel::air());
          });
        });
  }
  return made;
}

VoxelMap with_voxels(VoxelMap map, const std::function<Voxel(Voxel)>& change) {
  model::for_each_place(map.side(), [&](model::Place place) {
    Stack stack = map.column(place);
    std::transform(stack.begin(), stack.begin() + map.depth(), stack.begin(), change);
    if (stack != map.column(place)) map.change(place) = stack;
  });
  return map;
}

}  // namespace plumbline::vxl
