// The lines of the adapter protocol, in both directions. docs/protocol.md describes them.
#pragma once

#include "props/checks/case.h"
#include "props/checks/claims.h"

namespace plumbline {

inline constexpr int protocol_version = 1;

// Room for the hex of any GFF file that a check would send, several times over.
inline constexpr std::size_t most_line_bytes = std::size_t{256} << 20;

// The adapter broke the protocol, so nothing that it says can be trusted and the run cannot be made.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void append_request(std::string& out, std::int64_t id, const Call& call);
void append_reply(std::string& out, const Value& id, const Reply& reply);

// Throws ProtocolError, naming the cause and the fix, unless the line is a reply to request `id`.
Reply parse_reply(std::string_view line, std::int64_t id);

Value greeting_of(const Claims& claims);
// Throws ProtocolError for a greeting of the wrong shape, or one that names something unknown.
Claims parse_greeting(const Value& greeting);

}  // namespace plumbline
