#include "props/generate/vxl/edits.h"

#include <algorithm>

namespace plumbline::generate {
namespace {

using model::MapEdit;
using model::VoxelMap;
using vxl::Cell;
using Op = MapEdit::Op;
using Mode = MapEdit::Mode;

// Draws the parts of one edit.
class Aim {
 public:
  Aim(Tape& tape, const VoxelMap& map, const EditLimits& limits, Mode mode)
      : tape_(tape), map_(map), limits_(limits), digs_(mode == Mode::remove) {}

  Cell cell(Cell site) {
    Cell cell = cell_near(tape_, map_, site);
    if (digs_ && limits_.digs_bottom && tape_.chance(40)) cell.z = map_.depth() - 1;
    return fitted(cell);
  }

  // The other end of a stretch, which often fills a gap or takes a run exactly.
  int other_end(Cell from) {
    if (digs_ && limits_.digs_bottom && tape_.chance(40)) return map_.depth() - 1;
    const Cell inside = clamped(from);
    std::vector<int> marks = model::runs_in(map_.column({inside.x, inside.y}));
    marks.back() = inside.z;
    std::ranges::rotate(marks, marks.end() - 1);
    return fitted({from.x, from.y, height_near(tape_, marks, map_.depth())}).z;
  }

  Cell opposite_corner(Cell corner) {
    return fitted(
        {corner.x + tape_.small_integer(-4, 4), corner.y + tape_.small_integer(-4, 4), other_end(corner)});
  }

  void add_spans(MapEdit& edit) {
    const Cell first = edit.at;
    edit.at.z = limits_.reaches_outside ? tape_.small_integer(-200, 200) : tape_.small_integer(0, first.z);
    const auto byte = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
    tape_.repeat({1, 3, 8}, [&] {
      Cell start = fitted({first.x + tape_.integer(0, 2), first.y + tape_.integer(0, 2), first.z});
      if (tape_.chance(50)) start.z = other_end(start);
      const int end = other_end(start);
      edit.spans.push_back({byte(start.x - first.x), byte(start.y - first.y),
                            byte(std::min(start.z, end) - edit.at.z),
                            byte(std::max(start.z, end) - edit.at.z)});
    });
    std::ranges::sort(edit.spans, {},
                      [](const auto& span) { return std::tuple(span[1], span[0], span[2], span[3]); });
  }

  void add_radius(MapEdit& edit) {
    edit.power = limits_.round_spheres_only ? 2 : tape_.pick({2, 2, 1, 3});
    edit.radius = tape_.integer(1, 5);
    if (limits_.reaches_outside) {
      if (map_.side() <= 16 && tape_.chance(15)) edit.radius = tape_.edgy_integer(0, 254);
      return;
    }
    // The center gives way, since a sphere that fits where it was aimed is seldom more than a cell.
    const int floor = map_.depth() - (digs_ && !limits_.digs_bottom ? 1 : 0);
    const int reach = std::min(edit.radius - 1, std::max(std::min(map_.side(), floor) - 1, 0) / 2);
    const auto within = [&](int value, int end) { return std::max(std::min(value, end - 1 - reach), reach); };
    edit.at = {within(edit.at.x, map_.side()), within(edit.at.y, map_.side()), within(edit.at.z, floor)};
    edit.radius = reach + 1;
  }

 private:
  Cell clamped(Cell cell) const {
    const int lowest = map_.depth() - (digs_ && !limits_.digs_bottom ? 2 : 1);
    return {std::clamp(cell.x, 0, map_.side() - 1), std::clamp(cell.y, 0, map_.side() - 1),
            std::clamp(cell.z, 0, std::max(lowest, 0))};
  }

  // Inside the map, or if the limits allow, at times just past one of its faces.
  Cell fitted(Cell cell) {
    if (!limits_.reaches_outside) return clamped(cell);
    const auto stray = [&](int value, int end) {
      const std::size_t where = tape_.weighted({80, 10, 10});
      if (where == 0) return value;
      const int beyond = tape_.small_integer(0, 300);
      return where == 1 ? -1 - beyond : end + beyond;
    };
    return {stray(cell.x, map_.side()), stray(cell.y, map_.side()), stray(cell.z, map_.depth())};
  }

  Tape& tape_;
  const VoxelMap& map_;
  const EditLimits& limits_;
  bool digs_;
};

}  // namespace

std::vector<std::pair<Op, Mode>> EditLimits::kinds() const {
  std::vector<std::pair<Op, Mode>> all;
  for (const Op op : ops) {
    for (const Mode mode : modes) {
      if (mode != Mode::paint || op == Op::setcube) all.emplace_back(op, mode);
    }
  }
  return all;
}

std::optional<MapEdit> map_edit(Tape& tape, const VoxelMap& map, Cell site, const EditLimits& limits,
                                const Oddities& oddities) {
  const auto kinds = limits.kinds();
  if (kinds.empty()) return std::nullopt;
  const auto [op, mode] = tape.pick(kinds);
  Aim aim(tape, map, limits, mode);
  MapEdit edit{.op = op, .mode = mode, .tag = tape.integer<std::uint8_t>(0, 254), .at = aim.cell(site)};
  if (mode == Mode::paint) edit.color = oddities.colors ? marker_color(tape) : plain_color(mix(edit.tag, 1));
  if (op == Op::setrect) edit.opposite = aim.opposite_corner(edit.at);
  if (op == Op::setspans) aim.add_spans(edit);
  if (op == Op::setsphere) aim.add_radius(edit);

  // A 256-deep file cannot say that its bottom is open.
  const bool may_dig_bottom =
      limits.digs_bottom && (limits.bottom == model::Bottom::fixed || !map.form().has_header);
  if (!may_dig_bottom && model::removes_from_bottom(edit, map.form())) return std::nullopt;
  if (!limits.reaches_outside && model::reaches_outside(edit, map.form())) return std::nullopt;
  return edit;
}

EditSequence map_edits(Tape& tape, const Terrain& terrain, Tape::Count count, const EditLimits& limits,
                       const Oddities& oddities) {
  EditSequence sequence{{}, terrain.map};
  for (Cell site : terrain.sites) {
    tape.repeat(count, [&] {
      const auto edit = map_edit(tape, sequence.after, site, limits, oddities);
      if (!edit) return;
      model::apply(sequence.after, *edit, limits.bottom);
      sequence.edits.push_back(*edit);
      if (edit->op != Op::setspans && sequence.after.contains(edit->at)) site.z = edit->at.z;
    });
  }
  return sequence;
}

}  // namespace plumbline::generate
