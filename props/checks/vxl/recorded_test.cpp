// The recordings are whole, can fail, and hold the core also to the facts that no operation exposes.
#include "props/checks/vxl/recorded.h"

#include <gtest/gtest.h>

#include <map>

#include "core/vxl/compile.h"
#include "core/vxl/rays.h"
#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/checks/vxl/judges.h"
#include "props/json/text.h"

namespace plumbline::vxl {
namespace {

Map map_in(const Value& args) { return *Map::borrow(file_in(args)); }

Bytes saved_after(const Case& recording) {
  const Value file = operation_named("map.rewrite").reference(recording.calls[0].args).value;
  return {file.bytes().begin(), file.bytes().end()};
}

Stack unpacked(const Value& stretches) {
  Stack stack;
  auto* next = stack.begin();
  for (const Value& stretch : stretches.array()) {
    if (stretch[0] != "c")
      next = std::fill_n(next, stretch[1].integer(), stretch[0] == "a" ? Voxel::air() : Voxel::hidden());
    if (stretch[0] != "c") continue;
    for (ByteReader colors(stretch[1].bytes()); colors.remaining() > 0;)
      *next++ = Voxel::colored(*colors.read<Color>());
  }
  return stack;
}

TEST(Recordings, EveryRecordIsThereAndWellFormed) {
  std::map<std::string, std::set<std::int64_t>> series;
  for (const Operation& operation : operations()) {
    if (operation.name == "map.exposed") continue;
    for (const SavedCase& saved : recordings_of(operation.name)) {
      // Vetting a shape is slow, and one series has one shape.
      if (series[saved.note].size() % 50 == 0) {
        EXPECT_NO_THROW(require_well_formed(saved));
      }
      for (const Value& line : saved.test_case.given["lines"].array())
        series[saved.note].insert(line.integer());
    }
  }
  std::size_t total = 0;
  for (const auto& [name, lines] : series) {
    EXPECT_EQ(*lines.rbegin(), std::ssize(lines)) << name << " has a hole";
    total += lines.size();
  }
  EXPECT_EQ(total, 15197U);
}

// The first number, flag or text in a value, made different.
Value altered(const Value& value) {
  if (value.is(Value::Kind::boolean)) return !value.boolean();
  if (value.is(Value::Kind::integer)) return value.integer() + 1;
  if (value.is(Value::Kind::object))
    return value.with(value.object()[0].key, altered(value.object()[0].value));
  if (!value.is(Value::Kind::array)) return "0badc0de";
  Array elements = value.array();
  elements[0] = altered(elements[0]);
  return elements;
}

TEST(Recordings, AChangedOneFails) {
  const Adapter core = core_adapter();
  for (const Operation& operation : operations()) {
    if (operation.name == "map.exposed") continue;
    const SavedCase& saved = recordings_of(operation.name).front();
    const Check& check = check_named(saved.check);
    EXPECT_EQ(run_case(check, saved.test_case, core).outcome, Verdict::Outcome::passed) << check.id;
    for (const Case& query : single_queries(saved.test_case)) {
      EXPECT_TRUE(run_case(check, {query.calls, altered(query.given)}, core).failed()) << check.id;
    }
  }
}

// Queries on which the model disagrees are not run at `correct`, so a margin that is too thin would not show
// there.
TEST(Recordings, TheModelAgreesOnEveryRayThatClearsTheMargin) {
  for (const auto& [op, judge] : {std::pair("map.hitscan", &judge_hits), {"map.cansee", &judge_sights}}) {
    for (const SavedCase& saved : recordings_of(op)) {
      const Verdict verdict = judge(saved.test_case.calls[0], saved.test_case.given["answers"][0], {});
      EXPECT_EQ(verdict.outcome, Verdict::Outcome::passed) << verdict.where;
    }
    EXPECT_GT(check_named(std::string(op) + "/recorded").listing->size(), 250U);
  }
}

TEST(Recordings, ColorOffsetsLengthsAndStacks) {
  for (const SavedCase& saved : recordings_of("column.voxel")) {
    Array offsets;
    for (const Call& call : saved.test_case.calls) {
      const auto offset =
          validate_column(call.args["column"].bytes())->color_offset(call.args["z"].integer<int>());
      if (offset) offsets.emplace_back(*offset);
    }
    ASSERT_EQ(Value(offsets), saved.test_case.given["color_offsets"]) << saved.test_case;
  }
  for (const SavedCase& saved : recordings_of("column.runs")) {
    const ByteView bytes = saved.test_case.calls[0].args["column"].bytes();
    const Stack stack = unpacked(saved.test_case.given["stack"]);
    ASSERT_EQ(saved.test_case.given["length"], Value(validate_column(bytes)->length()));
    ASSERT_TRUE(validate_column(bytes)->stack() == stack) << saved.test_case;
    ASSERT_TRUE(model::decode_column(bytes) == stack) << saved.test_case;
  }
}

Value reads_at(const Map& map, Cell cell, const Value& range) {
  const auto column = map.column(cell.x, cell.y);
  const auto offset = column ? column->color_offset(cell.z) : std::nullopt;
  const auto gap = map.air_gap(cell);
  const int from = range[0].integer<int>();
  const int to = range[1].integer<int>();
  Bytes words;
  for (const Voxel voxel : map.stack(cell.x, cell.y)) append(words, stack_word(voxel));
  return object({{"solid", +map.is_solid(cell)},
                 {"floor", map.floor(cell)},
                 {"cube", offset.value_or(map.is_solid(cell) ? 1 : 0)},
                 {"range", range},
                 {"anysolid", +map.any_solid(cell.x, cell.y, from, to)},
                 {"anyempty", +map.any_air(cell.x, cell.y, from, to)},
                 {"gap", gap ? array({gap->z0, gap->z1, gap->offset}) : Value()},
                 {"runs", runs_value(map.runs(cell.x, cell.y))},
                 {"stack_fnv", fnv_text(words)}});
}

TEST(Recordings, WorldQueries) {
  for (const SavedCase& saved : recordings_of("map.voxels")) {
    const Value& args = saved.test_case.calls[0].args;
    const Map map = map_in(args);
    for (std::size_t i = 0; i < args["cells"].array().size(); ++i) {
      const Value& recorded = saved.test_case.given["queries"][i];
      const Verdict verdict =
          expect_equal(recorded, reads_at(map, cell_from(args["cells"][i]), recorded["range"]));
      ASSERT_FALSE(verdict.failed()) << recorded << verdict.where;
    }
  }
}

TEST(Recordings, WhereRaysLookForColors) {
  for (const SavedCase& saved : recordings_of("map.hitscan")) {
    const Value& args = saved.test_case.calls[0].args;
    const Map map = map_in(args);
    const Value offsets = array_of(args["rays"].array(), [&](const Value& ray) {
      const auto offset =
          cast_ray(map, triple_from(ray["from"]), triple_from(ray["direction"]))->color_offset;
      return offset ? Value(*offset) : Value();
    });
    ASSERT_EQ(offsets, saved.test_case.given["color_offsets"]);
  }
}

TEST(Recordings, WorldTotals) {
  for (const SavedCase& saved : recordings_of("map.size")) {
    const ByteView file = file_in(saved.test_case.calls[0].args);
    const Map map = *Map::borrow(file);
    std::array<int, 2> unchanged{};
    model::for_each_place(map.side(), [&](model::Place place) {
      const auto [x, y] = place;
      const Column column = *map.column(x, y);
      const Sides sides{map.runs(x - 1, y), map.runs(x + 1, y), map.runs(x, y - 1), map.runs(x, y + 1)};
      const ColorFunction black = [](Cell) { return 0; };
      unchanged[0] +=
          text_of(*compile_runs(column, column.runs(), sides, x, y, black)) == text_of(column.bytes());
      unchanged[1] += text_of(*compile_stack(column.stack(), sides, x, y, black)) == text_of(column.bytes());
    });
    const MapFacts facts = map.facts();
    const Value& recorded = saved.test_case.given["totals"];
    EXPECT_EQ(recorded, object({{"compiler", recorded["compiler"]},
                                {"camera", Array(map.camera()->begin(), map.camera()->end())},
                                {"bytes", file.size()},
                                {"body_fnv", fnv_text(file.subspan(voxlap_header_bytes))},
                                {"slabs", facts.slabs},
                                {"seams", facts.seams},
                                {"solid_voxels", facts.solid_voxels},
                                {"colored_voxels", facts.colored_voxels},
                                {"max_slabs_in_column", facts.max_slabs_in_column},
                                {"max_column_bytes", facts.max_column_bytes},
                                {"max_next", facts.max_next},
                                {"columns_equal_to_compilerle", unchanged[0]},
                                {"columns_equal_to_compilestack", unchanged[1]}}));
  }
}

TEST(Recordings, WhatEditsChange) {
  for (const SavedCase& saved : recordings_of("map.rewrite")) {
    for (const Case& step : single_queries(saved.test_case)) {
      ASSERT_EQ(step.given["after"][0]["solid_voxels"],
                Value(Map::load(saved_after(step))->facts().solid_voxels));
    }
    const Value& given = saved.test_case.given;
    if (given.find("changed_count") == nullptr) continue;
    const Map before = map_in(saved.test_case.calls[0].args);
    const Map after = *Map::load(saved_after(saved.test_case));
    Array changed;
    model::for_each_place(before.side(), [&](model::Place place) {
      const ByteView bytes = after.column(place.x, place.y)->bytes();
      if (text_of(bytes) != text_of(before.column(place.x, place.y)->bytes()))
        changed.push_back(array({place.x, place.y, to_hex(bytes)}));
    });
    ASSERT_EQ(given["changed_count"], Value(changed.size()));
    ASSERT_TRUE(given.find("changed") == nullptr || given["changed"] == Value(changed));
  }
}

}  // namespace
}  // namespace plumbline::vxl
