// Any bytes as an ERF, MOD, HAK, SAV or RIM, with whatever is nested in it.
#include "core/gff/container.h"

#include "core/limits.h"
#include "fuzz/harness/proportion.h"
#include "fuzz/mutators/containers.h"

namespace plumbline::fuzz {
namespace {

using Members = std::vector<gff::Member>;

// Each key takes at least 24 of the bytes that the limits allow, and a growing vector is allocated four
// times over. A member that fails has a message as well.
constexpr std::size_t for_each_key_byte = (4 * sizeof(gff::Member) + 256) / 24;
constexpr Allowance for_reading{for_each_key_byte * (limits::expansion + 1),
                                for_each_key_byte* limits::container_spare_bytes};

void require_rightly_refused(const Problem& error, ByteView file, int depth) {
  require_located(error, file);
  if (error.rule == "container.too-deep")
    return require(depth > limits::container_depth, "too deep too soon");
  require(error.rule == "container.expansion" || !decode_container(file), "a valid container is refused");
}

std::vector<PlainMember> plain(const Members& members) {
  std::vector<PlainMember> all;
  for (const gff::Member& member : members) {
    all.push_back({std::string(member.name), member.type, Bytes(member.bytes.begin(), member.bytes.end())});
  }
  return all;
}

// Gives the bytes in the members at every level.
std::uint64_t require_same_members(const Members& members, ByteView file, int depth) {
  require(decode_container(file) == plain(members), "a container's members differ from the model");
  std::uint64_t total = 0;
  for (const gff::Member& member : members) {
    total += member.bytes.size();
    require(member.bytes.empty() || member.bytes.data() == &file[member.offset],
            "a member is not at its offset");
    require(member.file_name().starts_with(std::string(member.name) + "."),
            "a member's file name is not its name");
    if (!gff::is_container(member.bytes)) {
      require(member.members.empty() && !member.error, "a plain member is read as a container");
    } else if (member.error) {
      require_rightly_refused(*member.error, member.bytes, depth + 1);
    } else {
      total += require_same_members(member.members, member.bytes, depth + 1);
    }
  }
  return total;
}

void run(ByteView input) {
  const auto members =
      in_proportion("reading a container", input, for_reading, [&] { return gff::read_container(input); });
  if (!members) return require_rightly_refused(members.error(), input, 1);
  require(require_same_members(*members, input, 1) <=
              input.size() * limits::expansion + limits::container_spare_bytes,
          "a container's members pass the limit");
  const Bytes written = encode_container(text_of(input.first(8)), plain(*members));
  const auto again = gff::read_container(written);
  // With its members moved apart, a container that held itself is one level deeper, and may pass the limit.
  require(again ? plain(*again) == plain(*members) : again.error().rule == "container.expansion",
          "a container does not read the same once written");
}

const Registration registration([] {
  return Target{
      .name = "container",
      .statement = "A container is refused, or has the model's members at every level, within the limits.",
      .run = run,
      .seed = any_container,
      .dictionary = container_dictionary(),
      .mutate = mutate_container,
  };
});

}  // namespace
}  // namespace plumbline::fuzz
