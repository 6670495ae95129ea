#include "props/checks/vxl/domain.h"

#include <fmt/core.h>

#include "props/checks/table.h"
#include "props/checks/vxl/quirks.h"
#include "props/checks/vxl/recorded.h"
#include "props/checks/vxl/traits.h"

namespace plumbline {

Domain vxl_domain() {
  Domain domain{.name = "vxl",
                .operations = vxl::operations(),
                .traits = vxl::traits(),
                .profiles = {{"voxlap", "Maps with Voxlap's header, 256 deep, and all of Voxlap's edits."},
                             {"aos", "Maps without a header, at most 255 deep, as in Ace of Spades."}},
                .quirks = vxl::quirk_terms()};
  for (const auto group : {vxl::column_checks, vxl::run_checks, vxl::compile_checks, vxl::map_checks,
                           vxl::ray_checks, vxl::mip_checks, vxl::robust_checks, vxl::recorded_checks}) {
    std::ranges::move(group(), std::back_inserter(domain.checks));
  }
  return domain;
}

namespace vxl {

Judge each_call(CallJudge judge) {
  return [judge = std::move(judge)](const Case& test_case, const Answers& answers, const Claims& claims) {
    for (std::size_t i = 0; i < test_case.calls.size(); ++i) {
      Verdict verdict = judge(test_case.calls[i], answers[i], claims);
      if (verdict.outcome != Verdict::Outcome::passed) return verdict;
    }
    return pass();
  };
}

Verdict same_as_core(const Call& call, const Value& answer, const Claims& /*claims*/) {
  const Reply reply = operation_named(call.op).reference(call.args);
  if (reply.kind != Reply::Kind::ok) return excluded("the input is not well-formed: " + reply.value.string());
  if (reply.value.is(Value::Kind::bytes)) return expect_bytes(reply.value.bytes(), answer.bytes());
  return expect_equal(reply.value, answer, "not the original's answer");
}

Verdict expect_bytes(ByteView expected, ByteView actual) {
  if (text_of(expected) == text_of(actual)) return pass();
  const auto offset =
      static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
  const auto shown = [start = offset / 4 * 4](ByteView bytes) {
    return to_hex(bytes.subspan(start, std::min<std::size_t>(bytes.size() - start, 32)));
  };
  return wrong_answer("not the original's bytes", shown(expected), shown(actual),
                      fmt::format("from byte {}", offset / 4 * 4));
}

}  // namespace vxl
}  // namespace plumbline
