#include "fuzz/mutators/containers.h"

#include <algorithm>
#include <array>

namespace plumbline::fuzz {
namespace {

constexpr std::array<std::string_view, 9> signatures{"ERF V1.0", "ERF V1.1", "MOD V1.0",
                                                     "MOD V1.1", "HAK V1.0", "HAK V1.1",
                                                     "SAV V1.0", "SAV V1.1", "RIM V1.0"};

// A RIM entry is a name, a type, an id and a location. An ERF key is a name, an id and a type, and the
// locations have a table of their own.
struct Form {
  bool is_rim;
  std::size_t name_bytes;

  explicit Form(std::string_view signature)
      : is_rim(signature.starts_with("RIM")), name_bytes(signature.ends_with("1.1") ? 32 : 16) {}
  std::size_t header_bytes() const { return is_rim ? 20 : 160; }
  std::size_t key_bytes() const { return name_bytes + (is_rim ? 16 : 8); }
};

Bytes container_of(Tape& tape, int depth) {
  std::vector<PlainMember> members;
  tape.repeat({0, 2, 4}, [&] {
    members.push_back(
        {std::string(tape.pick({0, 1, 15, 16}), 'a'), tape.pick({0U, 2023U, 2057U, 9999U}),
         depth > 0 && tape.chance(30) ? container_of(tape, depth - 1) : Bytes(tape.draw(9), 7)});
  });
  return encode_container(tape.pick(signatures), members);
}

}  // namespace

std::optional<std::vector<PlainMember>> decode_container(ByteView file) {
  const std::string_view signature = text_of(file).substr(0, 8);
  const Form form(signature);
  if (std::ranges::count(signatures, signature) == 0 || file.size() < form.header_bytes())
    return std::nullopt;
  const auto word = [](ByteView bytes, std::size_t at) { return *load<std::uint32_t>(bytes, at); };
  ByteReader keys(file, word(file, form.is_rim ? 16 : 24));
  ByteReader locations(file, form.is_rim ? 0 : word(file, 28));
  std::vector<PlainMember> members;
  while (members.size() < word(file, form.is_rim ? 12 : 16)) {
    const auto key = keys.take(form.key_bytes());
    if (!key) return std::nullopt;
    const auto location = form.is_rim ? key->last(8) : locations.take(8);
    if (!location) return std::nullopt;
    const std::uint32_t size = word(*location, 4);
    const auto contents = slice(file, size == 0 ? 0 : word(*location, 0), size);
    if (!contents) return std::nullopt;
    const ByteView name = key->first(form.name_bytes);
    members.push_back({std::string(name.begin(), std::ranges::find(name, 0)),
                       form.is_rim ? word(*key, 16) : word(*key, form.name_bytes + 4) & 0xffff,
                       Bytes(contents->begin(), contents->end())});
  }
  return members;
}

Bytes encode_container(std::string_view signature, const std::vector<PlainMember>& members) {
  const Form form(signature);
  const std::size_t locations = form.header_bytes() + members.size() * form.key_bytes();
  Bytes file(signature.begin(), signature.end());
  file.resize(locations + (form.is_rim ? 0 : 8 * members.size()));
  const auto put = [&](std::size_t at, std::size_t word) {
    store(file, at, static_cast<std::uint32_t>(word));
  };
  put(form.is_rim ? 12 : 16, members.size());
  put(form.is_rim ? 16 : 24, form.header_bytes());
  if (!form.is_rim) put(28, locations);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::size_t key = form.header_bytes() + i * form.key_bytes();
    const std::size_t location = form.is_rim ? key + 24 : locations + 8 * i;
    std::ranges::copy(members[i].name.substr(0, form.name_bytes), &file[key]);
    put(key + form.name_bytes + (form.is_rim ? 0 : 4), members[i].type);
    put(location, file.size());
    put(location + 4, members[i].bytes.size());
    append_bytes(file, members[i].bytes);
  }
  return file;
}

Bytes any_container(Tape& tape) { return container_of(tape, 2); }

Bytes mutate_container(Tape& tape, ByteView file) {
  Bytes bytes(file.begin(), file.end());
  if (bytes.size() < 4 || tape.chance(15))
    return encode_container(tape.pick(signatures), {{"outer", 2057, bytes}});
  if (auto members = decode_container(file); members && !members->empty() && tape.chance(40)) {
    PlainMember& member = (*members)[tape.draw(members->size() - 1)];
    member.bytes = tape.chance(30) ? any_container(tape) : mutate_container(tape, member.bytes);
    return encode_container(tape.pick(signatures), *members);
  }
  // Offset 0 with the file's own size makes a container hold itself.
  const auto size = static_cast<std::uint32_t>(bytes.size());
  const std::size_t at = 4 * tape.draw(size / 4 - 1);
  store(bytes, at,
        tape.pick({0U, size, tape.integer(0U, size), tape.edgy_integer(0U, UINT32_MAX),
                   *load<std::uint32_t>(file, at) + tape.integer(-1, 1)}));
  return bytes;
}

std::vector<std::string> container_dictionary() {
  std::vector<std::string> words(signatures.begin(), signatures.end());
  words.insert(words.end(), {"RIM V1.1", "ERF E1.0", "ERF V3.2", "\xff\xff\xff\xff"});
  return words;
}

}  // namespace plumbline::fuzz
