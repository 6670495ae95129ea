// Counts, to show that the generators reach what they aim at and stay inside their palettes.
#include <gtest/gtest.h>

#include <cmath>

#include "props/generate/gff/damage.h"
#include "props/generate/gff/trees.h"
#include "props/generate/gff/waypoints.h"
#include "props/model/gff/walk.h"
#include "props/model/gff/waypoints.h"

namespace plumbline::generate {
namespace {

using gff::Type;
using model::for_each_value;

// Each thing that is looked for must turn up at least three times.
class Tally {
 public:
  void operator()(const std::string& thing, bool is_there) { counts_[thing] += is_there ? 1 : 0; }

  void expect_all(std::size_t things) const {
    EXPECT_EQ(counts_.size(), things);
    for (const auto& [thing, count] : counts_) EXPECT_GE(count, 3) << thing;
  }

 private:
  std::map<std::string, int> counts_;
};

template <typename... Integers>
void tally_limits(const gff::Struct& root, Tally& tally) {
  const auto note = [&]<typename T>(T number) {
    tally(std::string("least ") + typeid(T).name(), number == std::numeric_limits<T>::min());
    tally(std::string("greatest ") + typeid(T).name(), number == std::numeric_limits<T>::max());
  };
  (for_each_value<Integers>(root, note), ...);
}

TEST(GffTrees, OrdinaryOnesReachEveryTypeAndLimit) {
  Tally tally;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Tape tape = Tape::from_seed(seed);
    const gff::Tree tree = gff_tree(tape, thinned(tape, {}));
    ASSERT_TRUE(model::is_well_formed(tree) && model::oddities_of(tree).empty()) << "seed " << seed;
    model::for_each_struct(tree.root, [&](const gff::Struct& node) {
      tally("empty struct", node.fields.empty());
      tally("greatest signed struct id", node.id == INT32_MAX);
      for (const gff::Field& field : node.fields) {
        tally(std::string(name_of(field.type())), true);
        tally("label of 16 bytes", field.label.text().size() == 16);
        tally("empty list", field.value == gff::Value(gff::List{}));
        tally("empty string", field.value == gff::Value(std::string()));
      }
    });
    tally_limits<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t, std::int32_t,
                 std::uint64_t, std::int64_t>(tree.root, tally);
    model::for_each_float(tree.root, [&](auto number) {
      tally("negative zero", number.value() == 0 && std::signbit(number.value()));
      tally("subnormal", std::fpclassify(number.value()) == FP_SUBNORMAL);
    });
    model::for_each_text(tree.root,
                         [&](const std::string& text) { tally("text over 1,024", text.size() > 1024); });
    for_each_value<gff::ResRef>(tree.root,
                                [&](const gff::ResRef& one) { tally("full resref", one.name.size() == 16); });
    tally("five deep", model::depth_of(tree.root) >= 5);
  }
  tally.expect_all(18 + 16 + 10);
}

TEST(GffTrees, EachOddityIsReachedAlone) {
  for (model::GffOddities left = model::all_gff_oddities; !left.empty(); left.set(left.first(), false)) {
    const model::GffOddity wanted = left.first();
    int reached = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      Tape tape = Tape::from_seed(seed);
      const gff::Tree tree = gff_tree(tape, {.oddities = {wanted}});
      model::GffOddities found = model::oddities_of(tree);
      reached += found.has(wanted) ? 1 : 0;
      found.set(wanted, false);
      if (wanted == model::GffOddity::raw_text) found.set(model::GffOddity::non_ascii_text, false);
      ASSERT_TRUE(found.empty() && model::is_well_formed(tree))
          << static_cast<int>(wanted) << ", seed " << seed;
    }
    EXPECT_GE(reached, 8) << static_cast<int>(wanted);
  }
}

TEST(GffLayouts, EachLibertyChangesTheBytes) {
  Tally tally;
  for (GffLiberties left = all_gff_liberties; !left.empty(); left.set(left.first(), false)) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      Tape tape = Tape::from_seed(seed);
      const gff::Tree tree = gff_tree(tape, {.types = {Type::Char, Type::CExoString, Type::List}});
      tally(std::to_string(static_cast<int>(left.first())),
            model::encode_gff(tree, gff_layout(tape, {left.first()})) != model::encode_gff(tree));
    }
  }
  tally.expect_all(6);
}

TEST(Waypoints, ReachBothFormsAndEveryTwist) {
  Tally tally;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Tape tape = Tape::from_seed(seed);
    const WaypointTwists twists = well_formed_twists.filtered([&](WaypointTwist) { return tape.chance(30); });
    const gff::Tree tree = git(tape, {}, WaypointForm::either, twists);
    ASSERT_TRUE(model::is_well_formed(tree)) << "seed " << seed;
    tally("no list", model::first_value(tree.root, "WaypointList") == nullptr);
    for (const gff::Struct& element : model::waypoint_elements(tree)) {
      const gff::Waypoint read = model::waypoint_in(element);
      const gff::Value* tag = model::first_value(element, "Tag");
      const auto* note = std::get_if<gff::LocString>(model::first_value(element, "MapNote"));
      const auto* child = std::get_if<gff::Struct>(model::first_value(element, "Extra"));
      tally("static", model::first_value(element, "TemplateResRef") != nullptr);
      tally("saved", read.object_id.has_value());
      tally("note", read.map_note.has_value());
      tally("text behind a cleared flag", !read.map_note && note != nullptr && !note->strings.empty());
      tally("missing", tag == nullptr);
      tally("mistyped", tag != nullptr && !std::holds_alternative<std::string>(*tag));
      tally("duplicate", std::ranges::count(element.fields, gff::Label("Tag"), &gff::Field::label) > 1);
      tally("other case", model::first_value(element, "tag") != nullptr);
      tally("nested", child != nullptr && model::first_value(*child, "Tag") != nullptr);
      tally("other id", element.id != 5);
      tally("long heading", model::heading_length(read) > 1.5);
    }
  }
  tally.expect_all(12);
}

TEST(GffDamages, EachBreaksItsOwnRule) {
  const std::map<std::string_view, std::string_view> rules{{"truncated", "gff.truncated"},
                                                           {"oversized-section", "gff.truncated"},
                                                           {"cycle", "gff.cycle"},
                                                           {"bad-struct-index", "gff.struct-index"},
                                                           {"bad-field-index", "gff.field-index"},
                                                           {"bad-label-index", "gff.label-index"},
                                                           {"bad-field-run", "gff.field-run"},
                                                           {"bad-field-count", "gff.field-run"},
                                                           {"bad-list-offset", "gff.list-run"},
                                                           {"bad-list-count", "gff.list-run"},
                                                           {"bad-payload-offset", "gff.payload"},
                                                           {"bad-payload-length", "gff.payload"},
                                                           {"unknown-field-type", "gff.field-type"}};
  for (const GffDamage& damage : gff_damages()) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
      Tape tape = seed == 0 ? Tape::from_choices({}) : Tape::from_seed(seed);
      const DamagedGff file = damaged_gff(tape, gff_tree(tape, {}), damage);
      tape.pick(gff_damages()).apply(file.damaged, tape);  // A mutator piles one on another.
      if (damage.demand == GffDamage::Demand::free) continue;
      ASSERT_EQ(model::decode_gff(file.damaged).error.value().rule, rules.at(damage.name)) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace plumbline::generate
