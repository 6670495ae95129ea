// Mutating JSON so that it stays JSON.
#pragma once

#include <string>

#include "props/generate/tape.h"

namespace plumbline::fuzz {

// Changes, drops or repeats one value. Text that is not JSON comes back as it was.
Bytes mutate_json(Tape& tape, ByteView text);

// JSON's own words and edge values, and each of `keys` as the start of a member.
std::vector<std::string> json_dictionary(std::initializer_list<std::string_view> keys);

Bytes to_bytes(std::string_view text);

}  // namespace plumbline::fuzz
