// The core against real maps and the answers that other programs gave for them.
#include <gtest/gtest.h>

#include "core/vxl/compile.h"
#include "core/vxl/edit.h"
#include "core/vxl/rays.h"
#include "props/generate/tape.h"
#include "props/json/text.h"
#include "props/testing/real_files.h"

namespace plumbline::vxl {
namespace {

using testing::read_real_file;

int number(const Value& value) { return value.integer<int>(); }
std::uint64_t count(const Value& value) { return value.integer<std::uint64_t>(); }
Cell cell_of(const Value& list) { return {number(list[0]), number(list[1]), number(list[2])}; }
Vector vector_of(const Value& list) { return {list[0].real(), list[1].real(), list[2].real()}; }
Color word_of(const Value& hex) { return std::stoul(hex.string(), nullptr, 16); }

std::optional<Color> recorded_color(const Value& line) {
  const Value* stored = line.find("colour");
  return stored == nullptr ? std::nullopt : load<Color>(stored->bytes(), 0);
}

void expect_manifest(const Map& map, const Value& entry) {
  EXPECT_EQ(map.side(), number(entry["width"]));
  EXPECT_EQ(map.side(), number(entry["height"]));
  EXPECT_EQ(map.depth(), number(entry["depth"]));
  EXPECT_EQ(map.depth_basis() == DepthBasis::pinned,
            entry["depth_basis"].string() == "end marker in the file");
  EXPECT_EQ(map.file_offset(0, 0), count(entry["header_bytes"]));
  EXPECT_TRUE(map.warnings().empty());
  const MapFacts facts = map.facts();
  EXPECT_EQ(facts.slabs, count(entry["slabs"]));
  EXPECT_EQ(facts.seams, count(entry["irregularities"]["zero_height_gap"]));
  EXPECT_EQ(facts.solid_voxels, count(entry["solid_voxels"]));
  EXPECT_EQ(facts.colored_voxels, count(entry["coloured_voxels"]));
  EXPECT_EQ(entry["samples"].array().size(), 200U);
  for (const Value& sample : entry["samples"].array()) {
    const Voxel uncolored =
        sample[3] == Value(0) || sample[3] == Value(false) ? Voxel::air() : Voxel::hidden();
    EXPECT_EQ(map.voxel(cell_of(sample)),
              sample[4].is_null() ? uncolored : Voxel::colored(word_of(sample[4])));
  }
}

// Digs a shaft to the bottom, and checks the saved map around it.
void expect_editable(Map map) {
  const Map before = map;
  const int middle = map.side() / 2;
  const Brush brush{EditMode::remove, [](Cell) { return 1; },
                    map.depth() < full_depth ? Floor::open : Floor::fixed};
  ASSERT_FALSE(edit_box(map, {middle - 4, middle - 4, 0}, {middle + 4, middle + 4, 255}, brush));
  const Map saved = *Map::load(map.save(), {.depth = map.depth()});
  EXPECT_EQ(saved.floor({middle, middle, 0}), std::min(map.depth(), 255));
  for (int x = middle - 5; x <= middle + 5; ++x) {
    for (int z = 0; z < map.depth(); ++z) {
      const Cell cell = {x, middle, z};
      if (!saved.exposed(cell)) continue;
      EXPECT_EQ(saved.voxel(cell), before.voxel(cell).has_color() ? before.voxel(cell) : Voxel::colored(1));
    }
  }
}

TEST(RealMaps, EachMatchesItsManifestAndSavesByteForByte) {
  SKIP_WITHOUT_REAL_FILES();
  const Array manifest = testing::read_real_json_lines("aos/maps/manifest.jsonl");
  ASSERT_FALSE(manifest.empty());
  for (const Value& entry : manifest) {
    SCOPED_TRACE(entry["file"].string());
    const Bytes file = read_real_file("aos/maps/" + entry["file"].string());
    const Map map = *Map::borrow(file);
    expect_manifest(map, entry);
    EXPECT_TRUE(map.save() == file);
    const IndexRequest request{file, *map.file_offset(0, 0), file.size()};
    EXPECT_TRUE(*index_columns(request) == *index_columns_plain(request));
    expect_editable(map);
  }
}

class Untitled : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_REAL_FILES(); }

  static const Map& map() {
    static const Map map = *Map::load(read_real_file("voxlap/maps/untitled.vxl.xz"));
    return map;
  }
  static const Value& recorded() {
    static const Value facts = parse_json(text_of(read_real_file("voxlap/maps/untitled.facts.json")));
    return facts;
  }
};

TEST_F(Untitled, HasTheRecordedTotals) {
  const auto total = [](const char* name) { return count(recorded()[name]); };
  EXPECT_EQ(map().facts(),
            (MapFacts{total("slabs"), total("seams"), total("solid_voxels"), total("coloured_voxels"),
                      total("max_slabs_in_column"), total("max_column_bytes"), total("max_next")}));
  EXPECT_EQ(map().side(), number(recorded()["size"]));
  for (std::size_t i = 0; i < Camera().size(); ++i)
    EXPECT_EQ(map().camera()->at(i), recorded()["camera"][i].real());
  const Bytes file = map().save();
  EXPECT_EQ(file.size(), total("bytes"));
  EXPECT_EQ(fnv1a(ByteView(file).subspan(voxlap_header_bytes)),
            std::stoull(recorded()["body_fnv"].string(), nullptr, 16));
}

TEST_F(Untitled, RecompilesToItselfAsOftenAsInTheOriginal) {
  const ColorFunction color_of = [](Cell) { return 0; };
  // Filling the floor changes no cell, but recompiles every column.
  Map by_runs = map();
  ASSERT_FALSE(edit_box(by_runs, {0, 0, 255}, {1023, 1023, 255}, {EditMode::insert, color_of}));
  const auto runs_in_row = [](int y) {
    std::vector<RunList> row;
    for (int x = -1; x <= 1024; ++x) row.push_back(map().runs(x, y));
    return row;
  };
  std::array rows = {runs_in_row(-1), runs_in_row(-1), runs_in_row(0)};
  Sides sides;
  int same_by_runs = 0, same_by_stack = 0;
  for (int y = 0; y < 1024; ++y) {
    rows = {std::move(rows[1]), std::move(rows[2]), runs_in_row(y + 1)};
    for (int x = 0; x < 1024; ++x) {
      const Column column = *map().column(x, y);
      const auto same = [&](ByteView bytes) { return text_of(bytes) == text_of(column.bytes()) ? 1 : 0; };
      sides[0] = rows[1][x];
      sides[1] = rows[1][x + 2];
      sides[2] = rows[0][x + 1];
      sides[3] = rows[2][x + 1];
      same_by_runs += same(by_runs.column(x, y)->bytes());
      same_by_stack += same(*compile_stack(column.stack(), sides, x, y, color_of));
    }
  }
  EXPECT_EQ(same_by_runs, number(recorded()["columns_equal_to_compilerle"]));
  EXPECT_EQ(same_by_stack, number(recorded()["columns_equal_to_compilestack"]));
}

TEST_F(Untitled, AnswersTheRecordedQueries) {
  EXPECT_EQ(recorded()["queries"].array().size(), 2000U);
  for (const Value& query : recorded()["queries"].array()) {
    const Cell cell = {number(query["x"]), number(query["y"]), number(query["z"])};
    const int from = number(query["range"][0]), to = number(query["range"][1]);
    const auto column = map().column(cell.x, cell.y);
    EXPECT_EQ(map().is_solid(cell), number(query["solid"]) == 1);
    EXPECT_EQ(map().floor(cell), number(query["floor"]));
    EXPECT_EQ(map().any_solid(cell.x, cell.y, from, to), number(query["anysolid"]) == 1);
    EXPECT_EQ(map().any_air(cell.x, cell.y, from, to), number(query["anyempty"]) == 1);
    const Voxel uncolored = number(query["cube"]) == 0 ? Voxel::air() : Voxel::hidden();
    const auto color = recorded_color(query);
    EXPECT_EQ(map().voxel(cell), color ? Voxel::colored(*color) : uncolored);
    if (!column) continue;
    EXPECT_EQ(column->color_offset(cell.z), color ? std::optional(count(query["cube"])) : std::nullopt);
    const auto gap = map().air_gap(cell);
    EXPECT_TRUE(query["gap"] == (gap ? array({gap->z0, gap->z1, gap->offset}) : Value()));
    EXPECT_EQ(camera_column_air_gap(column->bytes(), cell.z), gap);
  }
}

TEST_F(Untitled, CastsTheRecordedRays) {
  EXPECT_EQ(recorded()["hitscans"].array().size(), 500U);
  for (const Value& ray : recorded()["hitscans"].array()) {
    const auto offset = ray["off"].is_null() ? std::nullopt : std::optional(number(ray["off"]));
    EXPECT_EQ(*cast_ray(map(), vector_of(ray["p"]), vector_of(ray["d"])),
              (RayHit{cell_of(ray["h"]), number(ray["face"]), offset, recorded_color(ray)}));
  }
}

}  // namespace
}  // namespace plumbline::vxl
