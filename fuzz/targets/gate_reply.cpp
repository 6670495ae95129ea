// Any line from an adapter, as a reply and as a greeting.
#include "fuzz/harness/check_targets.h"
#include "fuzz/harness/proportion.h"
#include "fuzz/mutators/json.h"
#include "props/checks/table.h"
#include "props/gate/protocol.h"
#include "props/json/text.h"

namespace plumbline::fuzz {
namespace {

constexpr std::int64_t id = 1;
// The parser keeps its buffers, so the first long line pays for them.
constexpr Allowance for_parsing{.for_each_byte = 256, .spare = 1 << 20};

template <typename Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const ProtocolError& error) {
    require(std::string_view(error.what()).find("adapter") != std::string_view::npos,
            "a refusal names no culprit");
    return std::nullopt;
  }
}

std::string line_for(const Reply& reply) {
  std::string line;
  append_reply(line, id, reply);
  require(line.find('\n') == line.size() - 1, "a reply is not written as one line");
  line.pop_back();
  return line;
}

void run(ByteView input) {
  const std::string shown = printable(text_of(input));
  require(std::ranges::none_of(bytes_of(shown),
                               [](int byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }),
          "printable lets a control character through");
  require(printable(shown) == shown, "printable text is not left alone");
  const auto reply = in_proportion("reading a reply", input, for_parsing, [&] {
    return unless_refused([&] { return parse_reply(text_of(input), id); });
  });
  if (!reply) return;
  require(!reply->is_fatal(), "a line passes for a crash or a hang");
  const std::string written = line_for(*reply);
  require(parse_reply(written, id) == *reply, "a reply does not read the same once written");
  require(parse_json(pretty_json(reply->value)) == reply->value,
          "a value does not read the same once laid out");

  const auto claims = unless_refused([&] { return parse_greeting(reply->value); });
  require(!claims || greeting_of(parse_greeting(greeting_of(*claims))) == greeting_of(*claims),
          "a greeting does not read the same once written");
}

Bytes seed(Tape& tape) {
  const Case test_case = case_from(*tape.pick(tape_checks()), tape);
  return to_bytes(line_for(tape.pick<Reply>({greeting_of(subject().claims), Reply::error("no"),
                                             Reply::skip("no"), subject().answer(test_case.calls.front())})));
}

std::vector<std::string> dictionary() {
  auto words = json_dictionary({"id", "ok", "error", "skip", "name", "ops", "profiles", "exact", "traits"});
  for (const Domain& domain : domains()) {
    for (const Trait& trait : domain.traits) words.push_back(to_json(trait.name) + ":true");
    for (const Term& profile : domain.profiles) words.push_back(to_json(profile.name));
  }
  return words;
}

const Registration registration([] {
  return Target{
      .name = "gate-reply",
      .statement =
          "An adapter's line is refused as a breach of the protocol, or reads the same once written.",
      .run = run,
      .seed = seed,
      .dictionary = dictionary(),
      .mutate = mutate_json,
  };
});

}  // namespace
}  // namespace plumbline::fuzz
