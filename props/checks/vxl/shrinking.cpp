#include "props/checks/vxl/shrinking.h"

#include "props/checks/vxl/values.h"
#include "props/generate/vxl/columns.h"

namespace plumbline::vxl {
namespace {

using model::Place;
using model::VoxelMap;
using Places = std::set<Place>;

// So few that each can have a try of its own.
constexpr std::size_t few = 24;

// Keeps one half or the other for as long as one of them will do.
template <typename T, typename Accept>
std::vector<T> halve(std::vector<T> items, Accept accept) {
  while (items.size() > 1) {
    const auto middle = items.begin() + std::ssize(items) / 2;
    std::vector<T> half(items.begin(), middle);
    if (!accept(half)) {
      half.assign(middle, items.end());
      if (!accept(half)) break;
    }
    items = std::move(half);
  }
  return items;
}

// Also drops single items, once there are few.
template <typename T, typename Accept>
void thin(std::vector<T> items, std::size_t least, Accept accept) {
  items = halve(std::move(items), accept);
  for (std::size_t i = items.size() <= few ? items.size() : 0; i-- > 0 && items.size() > least;) {
    std::vector<T> rest = items;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
    if (accept(rest)) items = std::move(rest);
  }
}

// Interleaves the bits of x and y, so that halving a sorted list halves an area.
std::uint32_t z_order(Place place) {
  std::uint32_t key = 0;
  for (int bit = 0; bit < 14; ++bit) key |= ((place.x >> bit & 1) | (place.y >> bit & 1) << 1) << 2 * bit;
  return key;
}

// The column that most of the map has, or else the lowest ground.
Bytes plain_column(const VoxelMap& map) {
  ByteView leader;
  int lead = 0;
  model::for_each_place(map.side(), [&](Place place) {
    if (lead == 0) leader = map.stored_bytes(place);
    lead += text_of(leader) == text_of(map.stored_bytes(place)) ? 1 : -1;
  });
  if (2 * lead > map.side() * map.side() && leader.size() == 8) return {leader.begin(), leader.end()};
  Stack ground = model::bare_ground(map.depth() - 1);
  ground[map.depth() - 1] = Voxel::colored(generate::plain_color(mix(0, 0)));
  return model::encode_column(ground, map.depth());
}

// An edit, cell or ray moved with the map, whose corner is now at `corner`.
Value moved(const Value& item, Place corner) {
  if (item.is(Value::Kind::array)) {
    const auto less = [&](const Value& at, int by) {
      return at.is(Value::Kind::real) ? Value(at.real() - by) : Value(at.integer() - by);
    };
    return array({less(item[0], corner.x), less(item[1], corner.y), item[2]});
  }
  Value result = item;
  for (const char* key : {"p", "a", "b", "c", "offset", "from", "to"}) {
    if (const Value* point = item.find(key)) result = result.with(key, moved(*point, corner));
  }
  return result;
}

class MapShrinker {
 public:
  MapShrinker(Call call, VoxelMap map, const StillFails& still_fails)
      : best_(std::move(call)), map_(std::move(map)), plain_(plain_column(map_)), still_fails_(still_fails) {
    model::for_each_place(map_.side(), [&](Place place) {
      if (text_of(map_.stored_bytes(place)) != text_of(plain_)) kept_.insert(kept_.end(), place);
    });
    for (const std::string_view key : {std::string_view("edits"), questions_key(best_.args)}) {
      if (best_.args.find(key) != nullptr) lists_.push_back(key);
    }
  }

  void shrink() {
    const bool is_by_column =
        questions_key(best_.args) == "cells" ? best_.op != "map.mip" : questions_key(best_.args).empty();
    if (is_by_column && map_.side() > 16) narrow_area();
    for (const std::string_view key : lists_) {
      thin(best_.args[key].array(), key == "edits" ? 0 : 1,
           [&](const Array& items) { return accept(best_.args.with(key, items)); });
    }
    thin(in_z_order(kept_), 0, [&](const std::vector<Place>& some) {
      return accept_keeping(best_.args, {some.begin(), some.end()});
    });
    if (best_.op != "map.mip" && !keep_one_column()) crop();
  }

  const Call& best() const { return best_; }

 private:
  static std::vector<Place> in_z_order(const Places& places) {
    std::vector<std::pair<std::uint32_t, Place>> keyed;
    for (const Place place : places) keyed.emplace_back(z_order(place), place);
    std::ranges::sort(keyed);
    std::vector<Place> sorted(keyed.size());
    std::ranges::transform(keyed, sorted.begin(), [](const auto& pair) { return pair.second; });
    return sorted;
  }

  // The column of the map nearest to an edit, a cell or a ray's start.
  Place anchor_of(const Value& item) const {
    const auto inside = [&](double at) {
      return static_cast<int>(std::clamp<double>(at, 0, map_.side() - 1));
    };
    if (item.find("op") != nullptr) return {inside(edit_from(item).at.x), inside(edit_from(item).at.y)};
    const Value& point = item.find("from") != nullptr ? item["from"] : item;
    return {inside(point[0].real()), inside(point[1].real())};
  }

  Places places_in_play() const {
    Places places = kept_;
    for (const std::string_view key : lists_) {
      for (const Value& item : best_.args[key].array()) places.insert(anchor_of(item));
    }
    return places;
  }

  // The columns beside an area are kept too, across the edges as well, so that exposure in it stays the same.
  void narrow_area() {
    map_.wraps = true;
    halve(in_z_order(places_in_play()), [&](const std::vector<Place>& half) {
      const Places area(half.begin(), half.end());
      const Places reach = map_.with_sides(area);
      Value args = best_.args;
      for (const std::string_view key : lists_) {
        Array items = args[key].array();
        std::erase_if(items, [&](const Value& item) {
          return !(key == "edits" ? reach : area).contains(anchor_of(item));
        });
        args = args.with(key, std::move(items));
      }
      Places kept;
      std::ranges::set_intersection(kept_, reach, std::inserter(kept, kept.end()));
      return accept_keeping(args, std::move(kept));
    });
  }

  // Most failures need no neighbors.
  bool keep_one_column() {
    const Places places = places_in_play();
    return map_.side() > 1 && places.size() <= few && std::ranges::any_of(places, [&](Place place) {
             return accept_cropped(kept_.contains(place) ? Places{place} : Places{}, place, 1);
           });
  }

  bool accept_cropped(const Places& kept, Place corner, int side) {
    Value args = best_.args;
    for (const std::string_view key : lists_) {
      args =
          args.with(key, array_of(args[key].array(), [&](const Value& item) { return moved(item, corner); }));
    }
    return accept(with_map(args, kept, corner, side));
  }

  // Tries squares around what is in play, the smallest first.
  void crop() {
    const Places places = places_in_play();
    const Place corner =
        places.empty() ? Place{} : Place{std::ranges::min(places, {}, &Place::x).x, places.begin()->y};
    int needed = 1;
    for (const Place place : places)
      needed = std::max({needed, place.x - corner.x + 1, place.y - corner.y + 1});
    for (const int margin : {0, 1, 2}) {
      const int side = map_.form().has_header ? static_cast<int>(std::bit_ceil<unsigned>(needed + margin))
                                              : needed + margin;
      if (side >= map_.side()) return;
      const Place start{std::clamp(corner.x - margin / 2, 0, map_.side() - side),
                        std::clamp(corner.y - margin / 2, 0, map_.side() - side)};
      if (accept_cropped(kept_, start, side)) return;
    }
  }

  // Voxels that flattening lays bare are given colors, so that the map is no odder than it was.
  Value with_map(const Value& args, const Places& kept, Place corner, int side) const {
    const model::MapForm form{side, map_.depth(), map_.form().has_header};
    Bytes file = model::header_for(form);
    std::vector<bool> is_kept(static_cast<std::size_t>(side) * side);
    for (const Place place : kept) is_kept.at((place.y - corner.y) * side + place.x - corner.x) = true;
    const auto keeps = [&](Place place) { return is_kept[place.y * side + place.x]; };
    model::for_each_place(side, [&](Place place) {
      append_bytes(file, keeps(place) ? map_.stored_bytes({place.x + corner.x, place.y + corner.y}) : plain_);
    });
    VoxelMap smaller = *VoxelMap::decode(file, side, form.depth);
    Places border;
    for (const Place old_place : kept) {
      const Place place{old_place.x - corner.x, old_place.y - corner.y};
      for (const Place beside : smaller.sides_of(place)) {
        const ByteView before = map_.stored_bytes({beside.x + corner.x, beside.y + corner.y});
        if (!keeps(beside) && text_of(before) != text_of(plain_)) border.insert(place);
        if (!keeps(beside)) border.insert(beside);
      }
    }
    model::color_bare_cells(smaller, border, [](Cell cell) { return generate::plain_color(mix(cell.z, 0)); });
    return args.find("map") != nullptr ? args.with("map", map_value(smaller.encode(), form))
                                       : args.with("path", smaller.encode());
  }

  bool accept_keeping(const Value& args, Places kept) {
    if (!accept(with_map(args, kept, {}, map_.side()))) return false;
    kept_ = std::move(kept);
    return true;
  }

  bool accept(Value args) {
    Call candidate{best_.op, std::move(args)};
    if (candidate != best_ && !still_fails_({{candidate}})) return false;
    best_ = std::move(candidate);
    return true;
  }

  Call best_;
  VoxelMap map_;  // As it was at first.
  Bytes plain_;
  Places kept_;  // The columns that are not flattened.
  std::vector<std::string_view> lists_;
  const StillFails& still_fails_;
};

// The column with the cells [from, to) made air, and what that lays bare colored.
Bytes without_cells(Stack stack, int from, int to, int depth) {
  std::fill(stack.begin() + from, stack.begin() + to, Voxel::air());
  if (to < depth && stack[to] == Voxel::hidden())
    stack[to] = Voxel::colored(generate::plain_color(mix(to, 0)));
  return model::encode_column(stack, depth);
}

// In a map of one column, tries the column without each slab but the last.
void drop_slabs(const Call& call, const StillFails& still_fails) {
  if (call.args.find("map") == nullptr || call.args["map"]["width"] != 1) return;
  const VoxelMap map = *model_of(call.args);
  Stack stack = map.column({0, 0});
  const std::vector<model::RawSlab> slabs = model::follow_slabs(map.stored_bytes({0, 0}));
  for (std::size_t i = 0; i + 1 < slabs.size() && slabs[i + 1].z1 < map.depth(); ++i) {
    const Bytes column = without_cells(stack, slabs[i].z1, slabs[i + 1].z0, map.depth());
    const Value file = VoxelMap::filled(map.form(), column).encode();
    if (still_fails({{{call.op, call.args.with("map", map_value(file, map.form()))}}}))
      stack = model::decode_column(column).value();
  }
}

}  // namespace

void keep_one_call(const Case& failing, const StillFails& still_fails) {
  halve(failing.calls, [&](const std::vector<Call>& calls) { return still_fails({calls, failing.given}); });
}

void shrink_map_call(const Case& failing, const StillFails& still_fails) {
  auto map = model_of(failing.calls.front().args);
  if (!map) return;
  MapShrinker shrinker(failing.calls.front(), *std::move(map), still_fails);
  shrinker.shrink();
  drop_slabs(shrinker.best(), still_fails);
}

}  // namespace plumbline::vxl
