// A naive codec of containers, with seeds and mutations built on it.
#pragma once

#include <string>

#include "props/generate/tape.h"

namespace plumbline::fuzz {

struct PlainMember {
  std::string name;
  std::uint32_t type = 0;
  Bytes bytes;

  friend bool operator==(const PlainMember&, const PlainMember&) = default;
};

// One level only, and with no limit on how members overlap.
std::optional<std::vector<PlainMember>> decode_container(ByteView file);
// `signature` is the first eight bytes, which choose the layout.
Bytes encode_container(std::string_view signature, const std::vector<PlainMember>& members);

Bytes any_container(Tape& tape);
Bytes mutate_container(Tape& tape, ByteView file);  // Takes any bytes.
std::vector<std::string> container_dictionary();

}  // namespace plumbline::fuzz
