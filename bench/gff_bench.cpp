// Every GFF, waypoint and container operation, on real files, generated ones and the worst legal shapes.
// An item is a field, or for containers a member.
#include <benchmark/benchmark.h>

#include <functional>

#include "bench/gff_visit.h"
#include "core/gff/container.h"
#include "core/gff/waypoint.h"
#include "core/limits.h"
#include "props/testing/real_files.h"

namespace plumbline::bench {
namespace {

gff::Tree area(int count) {
  std::vector<gff::Waypoint> waypoints(count);
  for (int i = 0; i < count; ++i) {
    gff::Waypoint& waypoint = waypoints[i];
    waypoint.tag = "WP_Patrol_Route_" + std::to_string(i);
    waypoint.position.x = waypoint.x_orientation = gff::Float::of(static_cast<float>(i));
    if (i % 10 == 0) waypoint.map_note = {{gff::no_strref, {{0, "The road to the north gate"}}}, true};
  }
  return gff::make_git(waypoints);
}

gff::Tree one_wide_struct(int fields, int labels) {
  gff::Tree tree;
  for (int i = 0; i < fields; ++i)
    tree.root.fields.push_back({gff::Label("Label" + std::to_string(i % labels)), i});
  return tree;
}

gff::Tree list_of(int count, const gff::Struct& element) {
  gff::Tree tree;
  tree.root.set("List", gff::List(count, element));
  return tree;
}

gff::Struct deepest_chain() {
  gff::Struct chain;
  for (int depth = 2; depth < limits::gff_depth; ++depth) chain = {0, {{"Next", chain}}};
  return chain;
}

// A RIM whose members are all the same small file.
Bytes container(std::uint32_t members) {
  const Bytes member = *gff::write(area(1));
  const std::uint32_t size = member.size();
  Bytes out;
  append_bytes(out, bytes_of("RIM V1.0"));
  append(out, std::array<std::uint32_t, 3>{0, members, 20});
  for (std::uint32_t i = 0; i < members; ++i) {
    append(out, gff::Label("member" + std::to_string(i)));
    append(out, std::array<std::uint32_t, 4>{2023, i, 20 + 32 * members + size * i, size});
  }
  for (std::uint32_t i = 0; i < members; ++i) append_bytes(out, member);
  return out;
}

// Made only when a benchmark that needs it runs.
struct Input {
  std::string name;
  std::function<Bytes()> make;
};

template <typename MakeTree>
Input generated(const char* name, MakeTree make) {
  return {name, [make] { return *gff::write(make()); }};
}

std::vector<Input> with_real(std::vector<Input> inputs, std::initializer_list<std::string> names) {
  if (!testing::have_real_files()) return inputs;
  for (const std::string& name : names) {
    inputs.push_back(
        {name.substr(name.find('/') + 1), [name] { return testing::read_real_file("gff/files/" + name); }});
  }
  return inputs;
}

// `prepare(bytes)` does what should not be timed, and returns the work.
template <typename Prepare>
void add(const std::string& operation, const std::vector<Input>& inputs, Prepare prepare) {
  for (const Input& input : inputs) {
    benchmark::RegisterBenchmark((operation + "/" + input.name).c_str(), [=](benchmark::State& state) {
      const Bytes bytes = input.make();
      const auto work = prepare(ByteView(bytes));
      for (auto _ : state) benchmark::DoNotOptimize(work());
      const std::size_t items =
          gff::is_gff(bytes) ? gff::View::open(bytes)->field_count() : gff::read_container(bytes)->size();
      state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
      state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
    });
  }
}

void add_gff() {
  const std::vector<Input> inputs =
      with_real({generated("1_waypoint", [] { return area(1); }),
                 generated("4000_waypoints", [] { return area(4000); }),
                 generated("40000_waypoints", [] { return area(40000); }),
                 generated("10000_labels", [] { return one_wide_struct(10000, 10000); }),
                 generated("100000_labels", [] { return one_wide_struct(100000, 100000); }),
                 generated("100000_fields_one_label", [] { return one_wide_struct(100000, 1); }),
                 generated("100000_tiny_structs", [] { return list_of(100000, {0, {{"A", 1}}}); }),
                 generated("100_deepest_chains", [] { return list_of(100, deepest_chain()); })},
                {"rollnw/wp_behexit001.utw", "rollnw/test_area.git", "reinos/dmfi_universal.dlg",
                 "k1-saves/m42aa.git"});
  add("gff.validate", inputs, [](ByteView bytes) { return [=] { return gff::View::open(bytes); }; });
  add("gff.visit", inputs, [](ByteView bytes) {
    return [=] {
      const Result<gff::View> view = gff::View::open(bytes);
      return sum_values<true>(view->root());
    };
  });
  add("gff.read", inputs, [](ByteView bytes) { return [=] { return gff::read(bytes); }; });
  add("gff.write", inputs,
      [](ByteView bytes) { return [tree = *gff::read(bytes)] { return gff::write(tree); }; });
  add("gff.rewrite", inputs, [](ByteView bytes) { return [=] { return gff::write(*gff::read(bytes)); }; });
}

void add_waypoints() {
  const std::vector<Input> inputs = with_real(
      {generated("1_waypoint", [] { return area(1); }), generated("100_waypoints", [] { return area(100); }),
       generated("1000_waypoints", [] { return area(1000); })},
      {"kotor-mods/m13aa.git", "k1-saves/m42aa.git"});
  const auto read = [](ByteView bytes) { return gff::read_waypoints(*gff::View::open(bytes)); };
  add("waypoint.read", inputs, [=](ByteView bytes) { return [=] { return read(bytes); }; });
  add("waypoint.write", inputs, [=](ByteView bytes) {
    return [waypoints = read(bytes)] { return gff::write(gff::make_git(waypoints)); };
  });
  add("waypoint.load", inputs, [=](ByteView bytes) {
    return [=] {
      std::vector<gff::Waypoint> waypoints = read(bytes);
      for (gff::Waypoint& waypoint : waypoints) waypoint = gff::load_waypoint(std::move(waypoint), false);
      return waypoints;
    };
  });
}

void add_containers() {
  const std::vector<Input> inputs = with_real({{"3_members", [] { return container(3); }},
                                               {"1000_members", [] { return container(1000); }},
                                               {"10000_members", [] { return container(10000); }}},
                                              {"k2-saves/savegame.sav"});
  add("container.read", inputs, [](ByteView bytes) { return [=] { return gff::read_container(bytes); }; });
}

[[maybe_unused]] const bool registered = (add_gff(), add_waypoints(), add_containers(), true);

}  // namespace
}  // namespace plumbline::bench
