#include "props/gate/serve.h"

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <cstring>

#include "props/gate/protocol.h"
#include "props/io/descriptor.h"
#include "props/io/files.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

Reply answer_request(const Adapter& adapter, const Value& request) {
  const std::string& op = request["op"].string();
  if (op == "hello") return greeting_of(adapter.claims);
  if (!adapter.claims.offers(op)) return Reply::error(fmt::format("{} is not offered", brief_json(op)));
  const Value args =
      convert_paths(request["args"], [](const Value& path) { return read_file(path.string()); });
  Reply reply = adapter.answer({op, args});
  const Value* out = args.find("out");
  if (out == nullptr || reply.kind != Reply::Kind::ok) return reply;
  write_file(out->string(), reply.value.bytes());
  return nullptr;
}

void act_out(const Reply& fatal) {
  fmt::print(stderr, "{}\n", fatal.value.string());
  if (fatal.kind == Reply::Kind::crash) std::abort();
  while (true) pause();
}

}  // namespace

void answer_line(const Adapter& adapter, std::string_view line, std::string& replies) {
  if (line.find_first_not_of(" \t\r") == std::string_view::npos) return;
  Value id;
  Reply reply;
  try {
    const Value request = parse_json(line);
    id = request["id"];
    reply = answer_request(adapter, request);
  } catch (const std::runtime_error& error) {
    reply = Reply::error(error.what());
  }
  if (reply.is_fatal()) act_out(reply);
  append_reply(replies, id, reply);
}

int serve(const Adapter& adapter) {
  const Descriptor out(dup(STDOUT_FILENO));
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const auto give_up = [](std::string_view why) {
    fmt::print(stderr, "plumbline: cannot serve: {}\n", why);
    return 2;
  };
  std::string requests;
  std::string replies;
  std::array<char, 1 << 16> buffer;
  for (ssize_t count = 1; count != 0;) {
    count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return give_up(std::strerror(errno));
    std::size_t end = requests.size();
    // The end of the input also ends a line.
    requests += count > 0 ? std::string_view(buffer.data(), static_cast<std::size_t>(count)) : "\n";
    std::size_t start = 0;
    for (; (end = requests.find('\n', end)) != std::string::npos; start = ++end) {
      answer_line(adapter, std::string_view(requests).substr(start, end - start), replies);
    }
    requests.erase(0, start);
    if (requests.size() > most_line_bytes)
      return give_up(fmt::format("a request is over {} MiB", most_line_bytes >> 20));
    if (!write_all(out.number(), bytes_of(replies))) return give_up(std::strerror(errno));
    replies.clear();
  }
  return 0;
}

}  // namespace plumbline
