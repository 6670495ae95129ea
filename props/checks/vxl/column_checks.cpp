// Reading a column that is sent alone.
#include <fmt/core.h>

#include "props/checks/vxl/judges.h"
#include "props/checks/vxl/quirks.h"
#include "props/checks/vxl/shrinking.h"
#include "props/checks/vxl/windows.h"
#include "props/generate/vxl/columns.h"

namespace plumbline::vxl {
namespace {

using model::RawSlab;

bool takes_range(std::string_view op) { return op.starts_with("column.any_"); }

Call read_call(const std::string& op, const Value& column, int z, int to) {
  Object args;
  args.reserve(3);
  args.push_back({"column", column});
  if (op != "column.runs") args.push_back({takes_range(op) ? "from" : "z", z});
  if (takes_range(op)) args.push_back({"to", to});
  return {op, std::move(args)};
}

// A column read cell by cell. Above it is air, and below it solid.
class DenseColumn {
 public:
  DenseColumn(ByteView bytes, const Stack& stack)
      : bytes_(bytes), slabs_(model::follow_slabs(bytes)), stack_(stack) {}

  Voxel at(int z) const { return z < 0 ? Voxel::air() : z >= full_depth ? Voxel::hidden() : stack_[z]; }

  Value meaning(const Call& call) const {
    if (call.op == "column.runs") return runs_value(model::runs_in(stack_));
    if (takes_range(call.op)) return has(call.op == "column.any_solid", call.args);
    const int z = call.args["z"].integer<int>();
    return call.op == "column.voxel" ? voxel_value(at(z)) : call.op == "column.floor" ? floor(z) : gap(z);
  }

  // The original asks each slab, and not each cell.
  Value original(const Call& call) const {
    if (!takes_range(call.op)) return meaning(call);
    const int from = call.args["from"].integer<int>();
    const int to = call.args["to"].integer<int>();
    for (std::size_t i = 0; i < slabs_.size(); ++i) {
      const RawSlab& slab = slabs_[i];
      const bool hits = call.op == "column.any_solid"
                            ? to > slab.z1 && (slab.next == 0 || from < slabs_[i + 1].z0)
                            : from < slab.z1 && (i == 0 || to > slab.z0);
      if (hits) return true;
    }
    return false;
  }

  ByteView bytes() const { return bytes_; }

 private:
  int floor(int z) const {
    z = std::max(z, 0);
    while (!at(z).is_solid()) ++z;
    return z;
  }

  Value gap(int z) const {
    if (at(z).is_solid()) return {};
    const int z1 = floor(z);
    int z0 = z1;
    while (z0 > 0 && !at(z0 - 1).is_solid()) --z0;
    return array({z0, z1, std::ranges::find(slabs_, z1, &RawSlab::z1)->offset});
  }

  bool has(bool solid, const Value& range) const {
    const int to = std::min(range["to"].integer<int>(), full_depth + 1);
    for (int z = std::max(range["from"].integer<int>(), -1); z < to; ++z) {
      if (at(z).is_solid() == solid) return true;
    }
    return false;
  }

  ByteView bytes_;
  std::vector<RawSlab> slabs_;
  const Stack& stack_;
};

// Calls that share a column, as those of one case do, have it decoded once.
template <typename JudgeRead>
Verdict judge_reads(const Case& test_case, const Answers& answers, JudgeRead judge) {
  std::optional<Stack> stack;
  std::optional<DenseColumn> column;
  for (std::size_t i = 0; i < test_case.calls.size(); ++i) {
    const ByteView bytes = test_case.calls[i].args["column"].bytes();
    if (!column || column->bytes().data() != bytes.data()) {
      stack = model::decode_column(bytes);
      if (!stack) return excluded("the column is not well-formed");
      column.emplace(bytes, *stack);
    }
    Verdict verdict = judge(*column, test_case.calls[i], answers[i]);
    if (verdict.failed()) return verdict;
  }
  return pass();
}

Verdict judge_as_original(const Case& test_case, const Answers& answers, const Claims& /*claims*/) {
  return judge_reads(test_case, answers,
                     [](const DenseColumn& column, const Call& call, const Value& answer) {
                       return expect_equal(column.original(call), answer, "not the original's answer");
                     });
}

// The last slab's colors are put back, as zeros, for the model's sake.
Verdict judge_without_colors(const Case& test_case, const Answers& answers, const Claims& claims) {
  Case whole = test_case;
  for (Call& call : whole.calls) {
    Bytes column(call.args["column"].bytes().begin(), call.args["column"].bytes().end());
    const std::vector<RawSlab> slabs = model::follow_slabs(column);
    if (!slabs.empty()) column.resize(slabs.back().end_offset());
    call.args = call.args.with("column", column);
  }
  return judge_column_reads(whole, answers, claims);
}

// A few reads at the edges of slabs and of their colors. Unless `anywhere`, they are of cells in the column.
Case reads_of(Tape& tape, const std::string& op, const Bytes& bytes, bool anywhere) {
  std::vector<int> marks;
  for (const RawSlab& slab : model::follow_slabs(bytes))
    marks.insert(marks.end(), {slab.z1, slab.z1c + 1, slab.z0});
  const auto height = [&] {
    const int z = generate::height_near(tape, marks, full_depth);
    return anywhere && tape.chance(25) ? z + tape.pick({-z - 1, full_depth - z, -256, 256, -65536, 65536})
                                       : z;
  };
  const Value column = bytes;
  Case reads;
  tape.repeat({1, 4, op == "column.runs" ? 1U : 12U}, [&] {
    const int a = height();
    const int b = height();
    const bool as_drawn = anywhere || !takes_range(op);
    reads.calls.push_back(as_drawn ? read_call(op, column, a, b)
                                   : read_call(op, column, std::min(a, b), std::max(a, b) + 1));
  });
  return reads;
}

// Between them, the two listings have every z and every range within one cell of the window.
Listing window_reads(const std::string& op, bool is_ordinary) {
  const std::string reads = op == "column.runs" ? ""
                            : takes_range(op)
                                ? (is_ordinary ? ", with every range within one cell of them"
                                               : ", with every empty range there and every one from z = -1")
                                : (is_ordinary ? ", with every z within one cell of them" : ", at z = -1");
  return every_pattern(12, reads, [=](const Window& window, Stack stack) {
    for (int z = window.top; z <= window.end; ++z) {
      if (model::is_exposed(stack, {}, z)) stack[z] = Voxel::colored(generate::plain_color(mix(z, 0)));
    }
    const Value column = model::encode_column(stack);
    if (op == "column.runs" || (!is_ordinary && !takes_range(op)))
      return Case{{read_call(op, column, -1, 0)}};
    Case all;
    all.calls.reserve(takes_range(op) && is_ordinary ? 105 : 28);
    for (int from = window.top - 1; from <= window.end; ++from) {
      for (int to = takes_range(op) ? from : window.end + 1; to <= window.end + 1; ++to) {
        if ((from >= 0 && from < to) == is_ordinary) all.calls.push_back(read_call(op, column, from, to));
      }
    }
    return all;
  });
}

void add_reads(std::vector<Check>& checks, const std::string& op, const std::string& subject) {
  const auto reads = [op](generate::Oddities oddities, bool anywhere) {
    return [=](Tape& tape, const Claims&) {
      return reads_of(tape, op, generate::slab_column(tape, oddities), anywhere);
    };
  };
  checks.push_back({.id = op + "/agrees-with-dense-column",
                    .statement = fmt::format("{} agrees with a dense voxel column.", subject),
                    .generate = reads({}, false),
                    .listing = window_reads(op, true),
                    .judge = judge_column_reads});
  checks.push_back(
      {.id = op + "/any-legal-slabs",
       .statement = fmt::format(
           "{} is right however the column is cut into slabs, and whichever cells have colors.", subject),
       .generate = reads({.cuts = true, .coloring = true}, false),
       .judge = judge_column_reads});
  if (op == "column.runs") return;
  checks.push_back({.id = op + "/as-the-original",
                    .level = Level::exact,
                    .statement = fmt::format(
                        "{} is the original's, quirks included, also above and below the column.", subject),
                    .generate = reads({}, true),
                    .listing = window_reads(op, false),
                    .judge = judge_as_original});
}

}  // namespace

Verdict judge_column_reads(const Case& test_case, const Answers& answers, const Claims& claims) {
  return judge_reads(
      test_case, answers, [&](const DenseColumn& column, const Call& call, const Value& answer) {
        if (call.op == "column.voxel") {
          const int z = call.args["z"].integer<int>();
          return expect_voxel(column.at(z), voxel_from(answer), claims,
                              [z] { return fmt::format("z = {}", z); });
        }
        const Value expected = column.meaning(call);
        if (expected == answer) return pass();
        const bool follows_quirk =
            call.op == "column.any_air" && answer == true &&
            spans_seam(column.bytes(), call.args["from"].integer<int>(), call.args["to"].integer<int>());
        return follows_quirk ? pass()
                             : wrong_answer("the answer disagrees with the column's cells", expected, answer);
      });
}

std::vector<Check> column_checks() {
  std::vector<Check> checks;
  add_reads(checks, "column.air_gap", "The air gap");
  add_reads(checks, "column.voxel", "The voxel at a height");
  add_reads(checks, "column.floor", "The floor under a cell");
  add_reads(checks, "column.any_solid", "Whether a range has a solid cell");
  add_reads(checks, "column.any_air", "Whether a range has an air cell");
  add_reads(checks, "column.runs", "The run list");
  checks.push_back({.id = "column.voxel/any-color",
                    .statement = "Black, a shade of 0 and the like are colors as any other.",
                    .generate =
                        [](Tape& tape, const Claims&) {
                          return reads_of(tape, "column.voxel", generate::slab_column(tape, {.colors = true}),
                                          false);
                        },
                    .judge = judge_column_reads});
  checks.push_back({.id = "column.air_gap/reads-headers-only",
                    .statement = "The air gap is found even when the last slab's colors are missing.",
                    .generate =
                        [](Tape& tape, const Claims&) {
                          Bytes column = generate::slab_column(tape);
                          column.resize(model::follow_slabs(column).back().offset + 4);
                          return reads_of(tape, "column.air_gap", column, false);
                        },
                    .judge = judge_without_colors});
  for (Check& check : checks) {
    check.reduce = keep_one_call;
    check.default_cases = cases(500);
  }
  return checks;
}

}  // namespace plumbline::vxl
