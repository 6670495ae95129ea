#include "bench/rivals/round_trips.h"

#include <set>

#include "bench/rivals/answers.h"
#include "core/vxl/map.h"
#include "props/checks/vxl/values.h"
#include "props/io/game_files.h"
#include "props/testing/real_files.h"

namespace plumbline::rivals {
namespace {

// What can go wrong on a trip, as bits.
constexpr unsigned no_answer = 1, other_contents = 2, other_bytes = 4;

// Each distinct file of this format, with those inside containers.
std::vector<Bytes> real_files(Format format) {
  std::set<Bytes> distinct;
  const std::string folder = testing::real_path("");
  const auto found = [&](const GameFile& file) {
    if (file.format == format) distinct.emplace(file.bytes.begin(), file.bytes.end());
    if (format == Format::vxl && file.path.ends_with(".vxl.xz"))
      distinct.insert(testing::read_real_file(file.path.substr(folder.size())));
  };
  const auto unreadable = [](const std::string& /*path*/, const std::string& message) {
    throw std::runtime_error(message);
  };
  visit_game_files(folder, {found, unreadable});
  std::vector<Bytes> files(distinct.begin(), distinct.end());
  std::ranges::sort(files, {}, &Bytes::size);
  return files;
}

// The core stands in for a half that the subject does not offer.
Reply ask(const Adapter& subject, const Call& call) {
  return (subject.claims.offers(call.op) ? subject : core()).answer(call);
}

unsigned trip_of_gff(const Adapter& subject, const std::string& kind, const Value& file) {
  const Reply first = ask(subject, call_on(kind + ".read", file));
  if (first.kind != Reply::Kind::ok) return no_answer;
  const Reply written =
      subject.claims.offers(kind + ".rewrite")
          ? subject.answer(call_on(kind + ".rewrite", file))
          : ask(subject, {kind + ".write", object({{kind == "gff" ? "tree" : "waypoints", first.value}})});
  if (written.kind != Reply::Kind::ok) return no_answer;
  const bool is_same =
      ask(subject, call_on(kind + ".read", written.value)) == first &&
      kept_fields(written.value.bytes(), subject.claims) == kept_fields(file.bytes(), subject.claims);
  return (is_same ? 0U : other_contents) | (written.value == file ? 0U : other_bytes);
}

// A map is too large to hand to another writer. So one that is only read counts as changed when it differs
// from the core's reading, as it would if the core had written it.
unsigned trip_of_map(const Adapter& subject, const Value& file) {
  if (!subject.claims.offers("map.rewrite")) {
    const Call whole = call_on("map.voxels", file);
    const Reply read = subject.answer(whole);
    if (read.kind != Reply::Kind::ok) return no_answer;
    const Array& cells = whole.args["cells"].array();
    const vxl::Map map = *vxl::Map::borrow(file.bytes());
    const auto in_the_core = [&](const Value& cell) {
      return vxl::voxel_value(map.voxel(vxl::cell_from(cell)));
    };
    return std::ranges::equal(read.value.array(), cells, {}, {}, in_the_core) ? 0U : other_bytes;
  }
  const Call call = call_on("map.rewrite", file);
  const Reply written = subject.answer(call);
  if (written.kind != Reply::Kind::ok) return no_answer;
  if (written.value == file) return 0;
  return other_bytes | (agrees(call, subject.claims, written, file) ? 0U : other_contents);
}

}  // namespace

std::optional<double> seconds_of_round_trips(const Fault& fault) {
  const std::string kind = fault.witness.op.substr(0, fault.witness.op.find('.'));
  if (kind != "map" && kind != "gff" && kind != "waypoint") return std::nullopt;
  const auto trip = [&](const Adapter& subject, const Value& file) {
    return kind == "map" ? trip_of_map(subject, file) : trip_of_gff(subject, kind, file);
  };
  core();
  double seconds = 0;
  for (Bytes& contents : real_files(kind == "map" ? Format::vxl : Format::gff)) {
    if (kind == "waypoint" && !text_of(contents).starts_with("GIT ")) continue;
    if (kind == "map" && vxl::has_voxlap_header(contents) && !fault.faulty.claims.has_profile("voxlap"))
      continue;
    const Value file = std::move(contents);
    const double start = cpu_seconds();
    const unsigned mishaps = trip(fault.faulty, file);
    seconds += cpu_seconds() - start;
    if (mishaps != 0 && (mishaps & ~trip(fault.mended, file)) != 0) return seconds;
  }
  return std::nullopt;
}

}  // namespace plumbline::rivals
