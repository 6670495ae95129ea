#include "props/gate/protocol.h"

#include <fmt/core.h>

#include "props/checks/table.h"
#include "props/json/shape.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

[[noreturn]] void reject(std::string_view line, std::string_view cause, std::string_view fix) {
  throw ProtocolError(
      fmt::format("the adapter {}: {}\n{}", cause, brief_json(line.substr(0, 400), 300), fix));
}

Value parse_line(std::string_view line) {
  constexpr std::string_view about_logs =
      "Standard output is for replies alone; send logs to standard error.";
  const std::size_t start = line.find_first_not_of(" \t\r");
  if (start == std::string_view::npos || line[start] != '{')
    reject(line, "printed a line that is not a reply", about_logs);
  Value message;
  try {
    message = parse_json(line);
  } catch (const ShapeError& error) {
    reject(line, fmt::format("wrote a line that is {}", error.what()),
           "Write each reply as one JSON object in UTF-8 on one line, without NaN or Infinity.");
  }
  if (message.find("id") == nullptr) {
    reject(line, "wrote a line without \"id\"",
           fmt::format("A reply repeats its request's id. {}", about_logs));
  }
  return message;
}

std::string text_of_reason(const Value& reason) {
  return reason.is(Value::Kind::string) ? reason.string() : to_json(reason);
}

std::vector<std::string> strings_in(const Value* list) {
  std::vector<std::string> strings;
  if (list == nullptr) return strings;
  for (const Value& element : list->array()) strings.push_back(element.string());
  return strings;
}

}  // namespace

void append_request(std::string& out, std::int64_t id, const Call& call) {
  out += "{\"id\":";
  out += std::to_string(id);
  out += R"(,"op":")";
  out += call.op;
  out += R"(","args":)";
  append_json(out, call.args);
  out += "}\n";
}

void append_reply(std::string& out, const Value& id, const Reply& reply) {
  out += "{\"id\":";
  append_json(out, id);
  out += reply.kind == Reply::Kind::ok     ? ",\"ok\":"
         : reply.kind == Reply::Kind::skip ? ",\"skip\":"
                                           : ",\"error\":";
  append_json(out, reply.value);
  out += "}\n";
}

Reply parse_reply(std::string_view line, std::int64_t id) {
  const Value message = parse_line(line);
  if (message["id"] != id) {
    reject(line, fmt::format("answered with the wrong id, where {} was due", id),
           "Write exactly one reply for each request, in order, with that request's id.");
  }
  // Serializers often write the unused members of a struct as null, so only `ok` may mean null.
  const auto stated = [&](std::string_view key) {
    const Value* value = message.find(key);
    return value != nullptr && !value->is_null();
  };
  const int count = int{stated("ok")} + int{stated("error")} + int{stated("skip")};
  if (count > 1 || (count == 0 && message.find("ok") == nullptr)) {
    reject(line, "wrote a reply of the wrong form",
           R"(A reply has exactly one of "ok", "error" and "skip".)");
  }
  if (stated("error")) return Reply::error(text_of_reason(message["error"]));
  if (stated("skip")) return Reply::skip(text_of_reason(message["skip"]));
  return message["ok"];
}

Value greeting_of(const Claims& claims) {
  const auto same = [](const std::string& text) { return text; };
  return object({{"name", claims.name},
                 {"ops", array_of(claims.ops, same)},
                 {"profiles", array_of(claims.profiles, same)},
                 {"exact", claims.exact},
                 {"traits", claims.traits}});
}

Claims parse_greeting(const Value& greeting) {
  try {
    Object members = greeting.object();
    std::erase_if(members, [](const Member& member) { return member.value.is_null(); });
    const Value stated = members;
    const Value names = shape::array(shape::string());
    shape::require(shape::object({{"name", shape::string()},
                                  {"ops", names},
                                  {"profiles?", names},
                                  {"exact?", shape::boolean()},
                                  {"traits?", shape::object({})}}),
                   stated);
    // Other members are the adapter's own business, unless they are a slip for one of ours.
    for (const Member& member : members) {
      for (const char* key : {"profiles", "exact", "traits"}) {
        if (is_near_miss(member.key, key)) require_among("member", member.key, {key});
      }
    }
    Claims claims{stated["name"].string(), strings_in(stated.find("ops")),
                  strings_in(stated.find("profiles"))};
    std::erase(claims.ops, "hello");
    if (const Value* exact = stated.find("exact")) claims.exact = exact->boolean();
    if (const Value* traits = stated.find("traits")) claims.traits = *traits;
    require_known(claims);
    return claims;
  } catch (const std::runtime_error& error) {
    throw ProtocolError(fmt::format("in the adapter's reply to hello: {}", error.what()));
  }
}

}  // namespace plumbline
