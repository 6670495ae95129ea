#include "props/faults/gff/seeding.h"

#include "props/json/gff.h"
#include "props/model/gff/walk.h"
#include "props/model/gff/waypoints.h"

namespace plumbline {
namespace faults {
namespace {

Value answer_about_waypoints(const GffLibrary& library, std::string_view op, const Value& args) {
  std::vector<gff::Waypoint> waypoints;
  gff::List written;
  if (op == "waypoint.write") {
    for (const gff::Waypoint& one : waypoints_from(args["waypoints"]))
      written.push_back(library.write_waypoint(one, nullptr));
  } else {
    const gff::Tree git = library.read(args["bytes"].bytes());
    for (const gff::Struct& element : model::waypoint_elements(git)) {
      if (element.id != 5) continue;
      const gff::Waypoint one = library.read_waypoint(element);
      if (op == "waypoint.rewrite") written.push_back(library.write_waypoint(one, &element));
      waypoints.push_back(op == "waypoint.load" ? model::as_loaded(one, args["saved_game"].boolean()) : one);
    }
  }
  return op.ends_with("write") ? Value(library.write(model::git_holding(std::move(written))))
                               : to_value(waypoints);
}

Value answer(const GffLibrary& library, std::string_view op, const Value& args) {
  if (op == "gff.read") return library.report(library.read(args["bytes"].bytes()));
  if (op == "gff.rewrite") return library.write(library.read(args["bytes"].bytes()));
  if (op != "gff.write") return answer_about_waypoints(library, op, args);
  gff::Tree tree = tree_from(args["tree"]);
  if (tree.type.size() != 4) throw std::runtime_error("a file type has four bytes");
  model::for_each_value<gff::ResRef>(tree.root, [](const gff::ResRef& resref) {
    if (resref.name.size() > 255) throw std::runtime_error("a resref is too long");
  });
  return library.write(std::move(tree));
}

}  // namespace

gff::Tree GffLibrary::read_strictly(ByteView bytes) {
  model::DecodedGff decoded = model::decode_gff(bytes);
  if (decoded.error) throw std::runtime_error(decoded.error->message);
  return std::move(*decoded.tree);
}

Value GffLibrary::report_faithfully(const gff::Tree& tree) { return to_value(tree); }
Bytes GffLibrary::write_packed(const gff::Tree& tree) { return model::encode_gff(tree); }
gff::Waypoint GffLibrary::read_faithfully(const gff::Struct& element) { return model::waypoint_in(element); }
gff::Struct GffLibrary::write_afresh(const gff::Waypoint& waypoint, const gff::Struct* /*original*/) {
  return model::element_for(waypoint);
}

Adapter GffLibrary::adapter(const std::string& name, const std::vector<std::string>& ops) const {
  Adapter made(name);
  made.claims.profiles = profiles;
  made.claims.traits = traits;
  for (const std::string& op : ops) {
    made.on(op, [library = *this, op](const Value& args) -> Reply {
      try {
        return answer(library, op, args);
      } catch (const GffCrash& crash) {
        return Reply::crash(crash.what());
      }
    });
  }
  return made;
}

Fault seeded_gff_fault(const std::string& name, std::string description, const std::vector<std::string>& ops,
                       Value witness, const std::function<void(GffLibrary&)>& mistake,
                       const GffLibrary& mended) {
  GffLibrary faulty = mended;
  mistake(faulty);
  return {name,
          std::move(description),
          mended.adapter(name, ops),
          faulty.adapter(name, ops),
          {ops[0], std::move(witness)}};
}

gff::Tree tree_of(std::vector<gff::Field> fields) {
  return {"GIT ", {gff::root_struct_id, std::move(fields)}};
}

Value as_file(const gff::Tree& tree) { return object({{"bytes", model::encode_gff(tree)}}); }

}  // namespace faults

std::vector<Fault> gff_faults() {
  std::vector<Fault> all = faults::gff_reading_faults();
  std::ranges::move(faults::gff_writing_faults(), std::back_inserter(all));
  std::ranges::move(faults::waypoint_faults(), std::back_inserter(all));
  return all;
}

}  // namespace plumbline
