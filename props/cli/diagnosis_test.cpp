// Naming the fault, in adapters that were written apart from the seeded ones.
#include <gtest/gtest.h>

#include "props/testing/shell.h"

namespace plumbline::testing {
namespace {

Outcome check(const std::string& op, const std::string& mistake) {
  return Shell(PLUMBLINE_PROGRAM)
      .run("plumbline check --level correct --cases 200 --only '" + op +
           "/*' -- /usr/bin/python3 \"$SOURCE/props/testing/adapters/faulty.py\" " + mistake);
}

TEST(Diagnosis, WithoutAMistakeTheAdapterPasses) {
  const Outcome outcome = check("*", "none");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(Diagnosis, NamesAKnownFault) {
  for (const auto& [op, fault] : {std::pair{"rect.intersects", "touching-rects-intersect"},
                                  {"rect.cells", "iter-ignores-origin"},
                                  {"rect.cells", "iter-drops-last-cell"},
                                  {"point.manhattan", "manhattan-keeps-signs"},
                                  {"line.cells", "line-drops-endpoint"},
                                  {"gff.read", "short-read-unsigned"}}) {
    EXPECT_CONTAINS(check(op, fault).out, std::string("behaves like ") + fault + ": ");
  }
}

TEST(Diagnosis, SaysNothingOfAFaultThatOnlyResemblesAKnownOne) {
  for (const auto& [op, fault] : {std::pair{"rect.intersects", "new-touching-in-x-only"},
                                  {"rect.cells", "new-drops-first-cell"},
                                  {"point.manhattan", "new-longer-axis-only"},
                                  {"line.cells", "new-drops-start"},
                                  {"gff.read", "new-char-read-unsigned"}}) {
    const Outcome outcome = check(op, fault);
    EXPECT_EQ(outcome.status, 1) << fault;
    EXPECT_LACKS(outcome.out, "behaves like");
  }
}

}  // namespace
}  // namespace plumbline::testing
