// Any bytes as a GIT file, through the typed waypoints and back.
#include "props/model/gff/waypoints.h"

#include <cmath>

#include "fuzz/harness/target.h"
#include "fuzz/mutators/gff.h"

namespace plumbline::fuzz {
namespace {

using gff::Waypoint;

std::vector<gff::Field> unmodeled_fields(gff::Struct element) {
  std::erase_if(element.fields,
                [](const gff::Field& field) { return model::is_waypoint_label(field.label); });
  return element.fields;
}

void require_written_into(const gff::Struct& element, const Waypoint& waypoint) {
  gff::Struct written = element;
  gff::write_waypoint(waypoint, written);
  require(model::waypoint_in(written) == waypoint, "a struct does not read as the waypoint written into it");
  require(written.id == element.id && unmodeled_fields(written) == unmodeled_fields(element),
          "writing a waypoint loses another field");
}

void require_loaded(const Waypoint& stored, bool saved_game) {
  const Waypoint actual = gff::load_waypoint(stored, saved_game);
  Waypoint expected = model::as_loaded(stored, saved_game);
  // Outside these lengths the engine's own rounding decides, which the model does not copy.
  const double length = model::heading_length(stored);
  const bool is_ordinary = length > 1e-3 && length < 1e9;
  const auto settle = [&](gff::Float& wanted, gff::Float got) {
    require(!is_ordinary || std::abs(wanted.value() - got.value()) < 1e-5,
            "a loaded heading differs from the model");
    wanted = got;
  };
  settle(expected.x_orientation, actual.x_orientation);
  settle(expected.y_orientation, actual.y_orientation);
  if (expected.z_orientation && actual.z_orientation) settle(*expected.z_orientation, *actual.z_orientation);
  require(actual == expected, "a loaded waypoint differs from the model");
}

void run(ByteView input) {
  const Result<gff::View> view = gff::View::open(input);
  if (!view) return require_located(view.error(), input);
  const std::vector<Waypoint> waypoints = gff::read_waypoints(*view);
  const gff::Tree tree = gff::copy_of(*view);
  // The engine takes a string of the wrong size for absent, and a tree does not record sizes.
  const bool is_sized_right = std::ranges::count(view->warnings(), "gff.locstring-size", &Problem::rule) == 0;
  require(!is_sized_right || waypoints == model::waypoints_in(tree), "the waypoints differ from the model");

  const Result<Bytes> written = gff::write(gff::make_git(waypoints));
  require(bool(written), "waypoints that were read cannot be written");
  const Result<gff::View> again = gff::View::open(*written);
  require(again && again->warnings().empty(), "a written GIT has a problem");
  require(gff::read_waypoints(*again) == waypoints, "written waypoints do not read the same");

  // Each goes into another's struct, so that fields are added, replaced and removed.
  const std::span<const gff::Struct> elements = model::waypoint_elements(tree);
  for (std::size_t i = 0; i < waypoints.size(); ++i) {
    require_written_into(elements[(i + 1) % elements.size()], waypoints[i]);
    for (const bool saved_game : {false, true}) require_loaded(waypoints[i], saved_game);
  }
}

const Registration registration([] {
  return Target{
      .name = "waypoints",
      .statement = "A GIT's waypoints are read, loaded and written back as the model does it.",
      .run = run,
      .seed = any_git,
      .dictionary = gff_dictionary(),
      .mutate = mutate_gff,
  };
});

}  // namespace
}  // namespace plumbline::fuzz
