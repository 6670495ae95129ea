// The GFF core against other people's files, and the answers that other implementations gave for them.
#include <gtest/gtest.h>
#include <lzma.h>

#include <map>

#include "core/gff/container.h"
#include "core/gff/waypoint.h"
#include "props/json/text.h"
#include "props/testing/real_files.h"

namespace plumbline {
namespace {

Bytes read_sample(const Value& name) { return testing::read_real_file("gff/files/" + name.string()); }

// Calls `check(entry, bytes)` for each entry of the manifest that has `key`, and returns how many do.
template <typename Check>
int for_each_entry_with(std::string_view key, Check check) {
  int count = 0;
  for (const Value& entry : testing::read_real_json_lines("gff/files/manifest.jsonl")) {
    if (entry.find(key) == nullptr) continue;
    SCOPED_TRACE(entry["file"].string());
    check(entry, read_sample(entry["file"]));
    ++count;
  }
  return count;
}

void count_types(const gff::Struct& source, std::map<std::string_view, int>& counts) {
  for (const gff::Field& field : source.fields) {
    ++counts[gff::name_of(field.type())];
    if (const auto* child = std::get_if<gff::Struct>(&field.value)) count_types(*child, counts);
    if (const auto* list = std::get_if<gff::List>(&field.value)) {
      for (const gff::Struct& element : *list) count_types(element, counts);
    }
  }
}

TEST(RealGff, CountsAndWarnings) {
  SKIP_WITHOUT_REAL_FILES();
  const int files = for_each_entry_with("structs", [](const Value& entry, const Bytes& bytes) {
    const Result<gff::View> view = gff::View::open(bytes);
    ASSERT_TRUE(view) << view.error().message;
    EXPECT_EQ(std::string(view->type()) + std::string(view->version()), entry["signature"].string());
    EXPECT_EQ(view->struct_count(), entry["structs"].integer());
    EXPECT_EQ(view->field_count(), entry["fields"].integer());
    std::map<std::string_view, int> counts, expected;
    count_types(gff::copy_of(view->root()), counts);
    for (const auto& [type, count] : entry["fields_by_type"].object()) expected[type] = count.integer<int>();
    EXPECT_EQ(counts, expected);
    std::string rules;
    for (const Problem& warning : view->warnings()) rules += warning.rule;
    EXPECT_EQ(rules, entry["file"].string() == "box-mods/ha_miner.uti" ? "gff.locstring-size" : "");
  });
  EXPECT_EQ(files, 183);
}

TEST(RealGff, PackedFilesComeBackByteForByteAndTheRestByMeaning) {
  SKIP_WITHOUT_REAL_FILES();
  int identical = 0;
  for_each_entry_with("layout", [&](const Value& entry, const Bytes& bytes) {
    const gff::Tree tree = *gff::read(bytes);
    const Bytes written = *gff::write(tree);
    EXPECT_EQ(written == bytes, entry["layout"].string() == "packed");
    EXPECT_TRUE(*gff::read(written) == tree);
    EXPECT_TRUE(gff::View::open(written)->warnings().empty());
    identical += written == bytes;
  });
  EXPECT_EQ(identical, 150);
}

// The one note that is not ASCII has only letters on which Latin-1 and Windows-1252 agree.
gff::LocString locstring_of(const Value& text) {
  gff::LocString result{text["strref"].integer<std::uint32_t>(), {}};
  for (const Value& pair : text["strings"].array()) {
    result.strings.push_back(
        {pair.array()[0].integer<std::uint32_t>(), utf8_to_latin1(pair.array()[1].string())});
  }
  return result;
}

// The manifest has fields as stored, so this applies the defaults and the note rule. It has no names.
gff::Waypoint waypoint_of(const Value& stored) {
  const auto number = [&](std::string_view label) {
    return gff::Float{
        stored.find(label) ? static_cast<std::uint32_t>(std::stoul(stored[label].string(), nullptr, 16)) : 0};
  };
  const auto flag = [&](std::string_view label) {
    return stored.find(label) && stored[label].integer() != 0;
  };
  gff::Waypoint waypoint{stored.find("Tag") ? utf8_to_latin1(stored["Tag"].string()) : "",
                         {},
                         {number("XPosition"), number("YPosition"), number("ZPosition")},
                         number("XOrientation"),
                         number("YOrientation")};
  if (flag("HasMapNote") && stored.find("MapNote"))
    waypoint.map_note = {locstring_of(stored["MapNote"]), flag("MapNoteEnabled")};
  if (stored.find("ZOrientation")) waypoint.z_orientation = number("ZOrientation");
  if (stored.find("ObjectId")) waypoint.object_id = stored["ObjectId"].integer<std::uint32_t>();
  if (stored.find("Commandable")) waypoint.commandable = flag("Commandable");
  return waypoint;
}

TEST(RealGff, EveryWaypoint) {
  SKIP_WITHOUT_REAL_FILES();
  std::size_t elements = 0, taken = 0;
  for_each_entry_with("waypoints", [&](const Value& entry, const Bytes& bytes) {
    const gff::View view = *gff::View::open(bytes);
    const gff::ListView list = gff::waypoint_list(view);
    ASSERT_EQ(list.size(), entry["waypoints"].array().size());
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Value& stored = entry["waypoints"][i];
      EXPECT_EQ(list[i].id(), stored["struct_id"].integer());
      if (const Value* text = stored.find("MapNote")) {
        EXPECT_EQ(gff::copy_of(list[i].find<gff::LocStringView>("MapNote").value()), locstring_of(*text));
      }
      gff::Waypoint waypoint = gff::read_waypoint(list[i]);
      // Every real element has all the modeled fields, so writing it back must change nothing.
      gff::Struct element = gff::copy_of(list[i]);
      gff::write_waypoint(waypoint, element);
      EXPECT_TRUE(element == gff::copy_of(list[i])) << stored;
      waypoint.localized_name = {};
      EXPECT_TRUE(waypoint == waypoint_of(stored)) << stored;
    }
    elements += list.size();
    taken += gff::read_waypoints(view).size();
  });
  EXPECT_EQ(elements, 1443);
  EXPECT_EQ(taken, 1441);
}

// A saved game holds what the engine made of the module's static waypoints.
TEST(RealGff, LoadingAStaticWaypointPredictsTheSavedOne) {
  SKIP_WITHOUT_REAL_FILES();
  int pairs = 0;
  const int areas = for_each_entry_with("static_form", [&](const Value& entry, const Bytes& bytes) {
    const std::vector<gff::Waypoint> saved = gff::read_waypoints(*gff::View::open(bytes));
    const Bytes static_bytes = read_sample(entry["static_form"]);
    for (const gff::Waypoint& stored : gff::read_waypoints(*gff::View::open(static_bytes))) {
      const gff::Waypoint loaded = gff::load_waypoint(stored, false);
      SCOPED_TRACE(loaded.tag);
      const auto after = std::ranges::find_if(saved, [&](const gff::Waypoint& other) {
        return other.tag == loaded.tag && other.position.x == loaded.position.x &&
               other.position.y == loaded.position.y;
      });
      ASSERT_NE(after, saved.end());
      EXPECT_NEAR(after->x_orientation.value(), loaded.x_orientation.value(), 5e-7);
      EXPECT_NEAR(after->y_orientation.value(), loaded.y_orientation.value(), 5e-7);
      EXPECT_EQ(after->z_orientation, loaded.z_orientation);
      EXPECT_EQ(after->localized_name, loaded.localized_name);
      EXPECT_EQ(after->commandable, loaded.commandable);
      ASSERT_EQ(after->map_note.has_value(), loaded.map_note.has_value());
      // Scripts switch notes on and off during play, and four saved notes have a substring that the mod's
      // lack.
      if (loaded.map_note) {
        EXPECT_EQ(after->map_note->text.strref, loaded.map_note->text.strref);
      }
      ++pairs;
    }
  });
  EXPECT_EQ(areas, 5);
  EXPECT_EQ(pairs, 261);
}

// Returns the number of GFF files at any depth.
int expect_all_readable(const std::vector<gff::Member>& members) {
  int count = 0;
  for (const gff::Member& member : members) {
    EXPECT_FALSE(member.error) << member.name;
    count += expect_all_readable(member.members);
    if (!gff::is_gff(member.bytes)) continue;
    EXPECT_TRUE(gff::View::open(member.bytes)) << member.name;
    ++count;
  }
  return count;
}

// liblzma, which the tests link anyway, offers SHA-256 only as the check of a compressed block.
std::string sha256_of(ByteView bytes) {
  lzma_block block{};
  block.check = LZMA_CHECK_SHA256;
  Bytes out(lzma_block_buffer_bound(bytes.size()));
  std::size_t end = 0;
  EXPECT_EQ(lzma_block_uncomp_encode(&block, bytes.data(), bytes.size(), out.data(), &end, out.size()),
            LZMA_OK);
  return to_hex(ByteView(block.raw_check).first(32));
}

TEST(RealGff, ContainerMembers) {
  SKIP_WITHOUT_REAL_FILES();
  int gff_files = 0;
  const int containers = for_each_entry_with("members", [&](const Value& entry, const Bytes& bytes) {
    const Result<std::vector<gff::Member>> members = gff::read_container(bytes);
    ASSERT_TRUE(members) << members.error().message;
    const Value found = array_of(*members, [](const gff::Member& member) {
      return object({{"name", member.name},
                     {"type", member.type},
                     {"size", member.bytes.size()},
                     {"sha256", sha256_of(member.bytes)},
                     {"gff", gff::is_gff(member.bytes)}});
    });
    EXPECT_EQ(found, entry["members"]);
    gff_files += expect_all_readable(*members);
  });
  EXPECT_EQ(containers, 14);
  EXPECT_EQ(gff_files, 87);
}

}  // namespace
}  // namespace plumbline
