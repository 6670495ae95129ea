// Faults planted on purpose, to prove that a campaign finds, minimizes and keeps each kind of them. They come
// in raw targets, and in a subject for the table of checks.
#include "fuzz/harness/check_targets.h"
#include "fuzz/harness/proportion.h"
#include "props/json/geometry.h"

namespace plumbline::fuzz {
namespace {

volatile std::size_t sink = 0;

void overflow_the_heap() {
  const Bytes bytes(4);
  const volatile std::uint8_t* const first = bytes.data();
  sink = first[4];
}

void overflow_an_int() {
  const volatile int most = INT32_MAX;
  sink = most + 1;
}

void hang() {
  while (true) sink = sink + 1;
}

void allocate(std::size_t size) {
  Bytes bytes;
  bytes.reserve(size);
  sink = reinterpret_cast<std::size_t>(bytes.data());
}

// No seed sets off the fault, and the smallest input that does is "!?".
Target planted(std::string name, void (*fault)()) {
  return {
      .name = std::move(name),
      .statement = "Nothing goes wrong, which is not so.",
      .run =
          [fault](ByteView input) {
            if (load<std::uint16_t>(input, 0) == ('?' << 8 | '!')) fault();
          },
      .seed = [](Tape& tape) { return Bytes(12, tape.integer<std::uint8_t>('a', 'z')); },
      .dictionary = {"!"},
      .most_bytes = 12,
  };
}

const Registration registrations[] = {
    Registration([] { return planted("crash", overflow_the_heap); }),
    Registration([] { return planted("same-crash", overflow_the_heap); }),
    Registration([] { return planted("hang", hang); }),
    Registration([] { return planted("wrong", [] { require(false, "the canary answered wrongly"); }); }),
    Registration([] { return planted("memory", [] { allocate(std::size_t{3} << 30); }); }),
    Registration([] {
      return planted("waste", [] { require_in_proportion("the canary", 2, {}, [] { allocate(1 << 20); }); });
    }),
    Registration([] { return planted("sound", [] {}); }),
};

}  // namespace
}  // namespace plumbline::fuzz

plumbline::Adapter make_adapter() {
  using namespace plumbline;
  Adapter adapter("canary");
  adapter.on("rect.contains", [](const Value& args) -> Reply {
    if (rect_from(args["rect"]).w == 77) fuzz::overflow_an_int();
    return rect_from(args["rect"]).contains(point_from(args["point"]));
  });
  adapter.on("rect.center", [](const Value& args) -> Reply {
    if (rect_from(args["rect"]).w == 77) fuzz::hang();
    return to_value(*rect_from(args["rect"]).center());
  });
  adapter.on("rect.intersects", [](const Value& args) -> Reply {
    const Rect a = rect_from(args["a"]);
    return a.intersects(rect_from(args["b"])) != (a.w == 77);
  });
  return adapter;
}
