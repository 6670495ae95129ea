// What `inspect` says of waypoints: as they are stored, as the game loads them, and what it will not read.
#include <fmt/core.h>
#include <strings.h>

#include <cmath>
#include <numbers>

#include "props/inspect/pictures.h"
#include "props/inspect/report.h"
#include "props/json/gff.h"
#include "props/json/text.h"

namespace plumbline::inspect {
namespace {

using gff::Type;

// The game is told whether it is loading a save. Here, only the file can say.
gff::Waypoint loaded_form(const gff::Waypoint& stored) {
  return gff::load_waypoint(stored, stored.object_id.has_value());
}

// Why the game will not find this label in the struct, if a field there seems meant for it.
std::optional<std::string> why_missed(const gff::StructView& source, const gff::Label& label, Type type) {
  std::optional<std::string> near_miss;
  for (const gff::FieldView field : source) {
    const gff::Label found = field.label();
    if (found == label) {
      if (field.type() != type)
        return fmt::format("its type is {}, not {}", name_of(field.type()), name_of(type));
      if (type == Type::CExoLocString && !source.find<gff::LocStringView>(label)) return "its size is wrong";
      return std::nullopt;
    }
    if (strncasecmp(found.bytes.data(), label.bytes.data(), 16) == 0) {
      near_miss = found.has_junk() ? "its label has junk after the terminator"
                                   : fmt::format("it is spelled {}", found.text());
    }
  }
  return near_miss;
}

class Listing {
 public:
  Listing(Report& report, ByteView bytes, bool as_json, GameText& text)
      : report_(report), bytes_(bytes), as_json_(as_json), text_(text) {}

  void add_area(const gff::View& view) {
    if (const auto why = why_missed(view.root(), "WaypointList", Type::List)) {
      warn("waypoint.no-list", view.root(), fmt::format("the game finds no WaypointList: {}", *why));
    }
    std::size_t index = 0;
    for (const gff::StructView element : gff::waypoint_list(view)) {
      const std::string name = fmt::format("WaypointList[{}]", index++);
      const bool is_skipped = element.id() != gff::waypoint_struct_id;
      if (is_skipped)
        warn("waypoint.skipped", element,
             fmt::format("the game skips {}: its struct id is {}, not 5", name, element.id()));
      add(name, element, !is_skipped);
    }
  }

  void add(const std::string& name, const gff::StructView& element, bool is_loaded) {
    const gff::Waypoint stored = gff::read_waypoint(element);
    warn_about_fields(name, element, stored);
    if (as_json_) {
      const Value forms = to_value(std::vector{stored, loaded_form(stored)});
      json_.push_back(object({{"struct_id", element.id()},
                              {"stored", forms.array()[0]},
                              {"loaded", is_loaded ? forms.array()[1] : Value()}}));
      return;
    }
    report_.details += fmt::format("  {}\n    stored  {}\n", name, describe_stored(stored, element));
    if (is_loaded) report_.details += fmt::format("    loaded  {}\n", describe_loaded(loaded_form(stored)));
  }

  void finish() { report_.extras.push_back({"waypoints", std::move(json_)}); }

 private:
  void warn_about_fields(const std::string& name, const gff::StructView& element,
                         const gff::Waypoint& stored) {
    // A waypoint with everything has each label that the game looks for, with its type.
    static const gff::Struct complete = gff::make_waypoint_struct(
        {.map_note = gff::MapNote(), .z_orientation = gff::Float(), .object_id = 0, .commandable = true});
    for (const gff::Field& wanted : complete.fields) {
      if (const auto why = why_missed(element, wanted.label, wanted.type())) {
        warn("waypoint.field-missed", element,
             fmt::format("the game finds no {} in {}: {}", wanted.label.text(), name, *why));
      }
    }
    if (element.find<std::uint8_t>("HasMapNote") > 0 && !stored.map_note) {
      warn("waypoint.note-missing", element,
           fmt::format("{} has HasMapNote set but no MapNote, so it has no note", name));
    }
  }

  void warn(std::string_view rule, const gff::StructView& source, std::string message) {
    const std::size_t table =
        load_validated<gff::layout::Header>(bytes_, 0).sections[gff::layout::structs].offset;
    report_.warnings.push_back(
        {rule, table + source.index() * sizeof(gff::layout::StructEntry), std::move(message)});
  }

  std::string show(const std::string& text) { return text_.quote(text); }
  std::string show(const gff::LocString& text) { return text_.describe(text); }
  static std::string show(gff::Float number) { return fmt::format("{}", number.value()); }
  static std::string show(gff::Vector at) {
    return fmt::format("({}, {}, {})", show(at.x), show(at.y), show(at.z));
  }

  std::string describe_note(const gff::Waypoint& waypoint) {
    if (!waypoint.map_note) return "no note";
    return fmt::format("{} note {}", waypoint.map_note->enabled ? "enabled" : "disabled",
                       show(waypoint.map_note->text));
  }

  std::string describe_stored(const gff::Waypoint& waypoint, const gff::StructView& element) {
    std::string out = fmt::format("{} at {}, heading ({}, {}{})", show(waypoint.tag), show(waypoint.position),
                                  show(waypoint.x_orientation), show(waypoint.y_orientation),
                                  waypoint.z_orientation ? ", " + show(*waypoint.z_orientation) : "");
    if (waypoint.localized_name != gff::LocString()) out += "; name " + show(waypoint.localized_name);
    out += "; " + describe_note(waypoint);
    if (const auto unused = element.find<gff::LocStringView>("MapNote"); unused && !waypoint.map_note) {
      const gff::LocString note = gff::copy_of(*unused);
      const bool has_text = note.strref != gff::no_strref ||
                            !std::ranges::all_of(note.strings, &std::string::empty, &gff::Substring::text);
      if (has_text) out += fmt::format(" (HasMapNote hides {})", show(note));
    }
    if (waypoint.object_id) out += fmt::format("; object {}", *waypoint.object_id);
    return out + (waypoint.commandable == false ? "; not commandable" : "");
  }

  std::string describe_loaded(const gff::Waypoint& waypoint) {
    const double radians = std::atan2(waypoint.y_orientation.value(), waypoint.x_orientation.value());
    const double degrees = std::fmod(std::round(radians * 1800 / std::numbers::pi) + 3600, 3600) / 10;
    return fmt::format("{} at ({}, {}, ground), bearing {:.1f} degrees; {}; {}{}", show(waypoint.tag),
                       show(waypoint.position.x), show(waypoint.position.y), degrees, describe_note(waypoint),
                       waypoint.object_id == gff::invalid_object_id
                           ? "no object id"
                           : fmt::format("object {}", *waypoint.object_id),
                       *waypoint.commandable ? "" : "; not commandable");
  }

  Report& report_;
  ByteView bytes_;
  bool as_json_;
  GameText& text_;
  Array json_;
};

std::function<Canvas(const std::string&)> picture_of(const gff::ListView& list, GameText& text) {
  std::vector<MarkedWaypoint> marked;
  for (const gff::StructView element : list) {
    gff::Waypoint waypoint = gff::read_waypoint(element);
    const auto& note = waypoint.map_note;
    const Rgb color = element.id() != gff::waypoint_struct_id ? red
                      : !note                                 ? blue
                      : note->enabled                         ? orange
                                                              : gray;
    marked.push_back({std::move(waypoint), color});
  }
  return [marked, &text](const std::string& title) {
    Canvas canvas = draw_waypoints(marked, text);
    canvas.caption(title, {{blue, "waypoint"},
                           {orange, "with a map note"},
                           {gray, "with a disabled note"},
                           {red, "skipped by the game"}});
    return canvas;
  };
}

}  // namespace

void add_waypoints(Report& report, const gff::View& view, ByteView bytes, const Options& options,
                   GameText& text) {
  const bool is_area = view.type() == "GIT ";
  report.has_waypoints = is_area || view.type() == "UTW ";
  if (options.shows_waypoints && report.has_waypoints) {
    Listing listing(report, bytes, options.as_json, text);
    is_area ? listing.add_area(view) : listing.add("blueprint", view.root(), false);
    listing.finish();
  }
  if (!is_area) return;
  const std::vector<gff::Waypoint> waypoints = gff::read_waypoints(view);
  const std::size_t notes =
      std::ranges::count_if(waypoints, [](const gff::Waypoint& one) { return one.map_note.has_value(); });
  report.facts.insert(report.facts.end(), {{"waypoints", waypoints.size()}, {"map_notes", notes}});
  report.summary +=
      fmt::format(", {}, {}", counted(waypoints.size(), "waypoint"), counted(notes, "map note"));
  if (!options.png.empty()) report.draw = picture_of(gff::waypoint_list(view), text);
}

}  // namespace plumbline::inspect
