// The archives that hold GFF files: ERF, MOD, HAK and SAV (V1.0 and V1.1), and RIM.
#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/result.h"

namespace plumbline::gff {

// Borrows the container's bytes.
struct Member {
  std::string_view name;  // Any bytes, in any case: never use it as a path.
  std::uint32_t type = 0;
  std::size_t offset = 0;  // From the start of the container that holds it.
  ByteView bytes;

  // If the member is itself a container: its members, or why they cannot be read.
  std::vector<Member> members;
  std::optional<Problem> error;

  // The name with its type's extension, or with the type's number if that is not a GFF or a container.
  std::string file_name() const;
};

// Whether the bytes begin with a container's signature. Go by this and by is_gff, not by a member's type.
bool is_container(ByteView bytes);

// The members in table order, with those of nested containers under them. docs/gff.md lists the rules.
Result<std::vector<Member>> read_container(ByteView bytes);

}  // namespace plumbline::gff
