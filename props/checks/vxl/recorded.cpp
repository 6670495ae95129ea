#include "props/checks/vxl/recorded.h"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "props/checks/table.h"
#include "props/checks/vxl/judges.h"
#include "props/checks/vxl/quirks.h"
#include "props/checks/vxl/shrinking.h"
#include "props/checks/vxl/traits.h"

namespace plumbline::vxl {
namespace {

Value answering(const Value& answer) { return object({{"answers", array({answer})}}); }

// Each step of a sequence has its own hash, so each is a case.
std::vector<Case> edit_steps(const Call& call, const Array& after) {
  std::vector<Case> steps;
  Array edits;
  for (const Value& edit : call.args["edits"].array()) {
    edits.push_back(edit);
    steps.push_back(
        {{{call.op, call.args.with("edits", edits)}}, object({{"after", array({after.at(steps.size())})}})});
  }
  return steps;
}

// The sampled cells, and then every cell of the level, for which there is only a hash.
std::vector<Case> mip_queries(const Case& recording) {
  const Call& call = recording.calls[0];
  Array cells;
  model::for_each_place(recording.given["size"].integer<int>(), [&](model::Place place) {
    for (int z = 0; z < full_depth >> call.args["level"].integer(); ++z)
      cells.push_back(cell_value({place.x, place.y, z}));
  });
  return {
      {{call}, answering(recording.given["answers"][0])},
      {{{call.op, call.args.with("cells", cells)}}, object({{"level_fnv", recording.given["level_fnv"]}})}};
}

bool is_recorded_map(ByteView file, const Value& after) {
  return file.size() >= model::header_bytes && after["body_bytes"] == file.size() - model::header_bytes &&
         after["body_fnv"] == fnv_text(file.subspan(model::header_bytes));
}

bool is_recorded_level(const Value& voxels, const Value& hash) {
  Bytes words;
  for (const Value& voxel : voxels.array()) append(words, stack_word(voxel_from(voxel)));
  return hash == fnv_text(words);
}

// Where there is only a hash, the core's answer shows the difference, provided that it has that hash.
template <typename Matches>
Verdict expect_hash(const Call& call, const Value& answer, const Claims& claims, Matches matches) {
  if (matches(answer)) return pass();
  const Reply core = operation_named(call.op).reference(call.args);
  if (core.kind == Reply::Kind::ok && matches(core.value)) return same_as_core(call, answer, claims);
  return fail("the answer does not have the recorded hash");
}

Verdict judge_exactly(const Case& test_case, const Answers& answers, const Claims& claims) {
  const Value& given = test_case.given;
  if (const Value* after = given.find("after"); after != nullptr && !after->array().empty()) {
    return expect_hash(test_case.calls[0], answers[0], claims, [&](const Value& file) {
      return is_recorded_map(file.bytes(), after->array().back());
    });
  }
  if (given.find("answers") == nullptr) {
    return expect_hash(test_case.calls[0], answers[0], claims,
                       [&](const Value& voxels) { return is_recorded_level(voxels, given["level_fnv"]); });
  }
  for (std::size_t i = 0; i < answers.size(); ++i) {
    Verdict verdict = expect_equal(given["answers"][i], answers[i], "not the recorded answer");
    if (verdict.failed()) return verdict;
  }
  return pass();
}

// Whether a query is one that every correct library must answer: inside the column or map, and free of ties.
bool is_ordinary(const Call& call) {
  const Value& args = call.args;
  if (call.op.starts_with("column.any_")) {
    return args["from"].integer() >= 0 && args["to"].integer() <= full_depth &&
           quirks_in(call.op, args).empty();
  }
  if (const Value* z = args.find("z")) return z->integer() >= 0 && z->integer() < full_depth;
  if (call.op == "map.voxels") return model_of(args)->contains(cell_from(args["cells"][0]));
  if (call.op == "map.hitscan" || call.op == "map.cansee")
    return true_end(*model_of(args), args[questions_key(args)][0]).has_value();
  return true;
}

// A hash cannot be shown to the model. There the core, which has the hash, is held to the model instead.
bool model_agrees(const Case& query, const Judge& judge) {
  if (query.given.find("answers") == nullptr) return query.given.find("after") != nullptr;
  const std::array replies{Reply(query.given["answers"][0])};
  return judge(query, Answers(replies), {}).outcome == Verdict::Outcome::passed;
}

Listing lazily(std::string over, std::function<std::vector<Case>()> make) {
  struct Made {
    std::once_flag once;
    std::vector<Case> cases;
  };
  const auto all = [made = std::make_shared<Made>(), make = std::move(make)]() -> const std::vector<Case>& {
    std::call_once(made->once, [&] { made->cases = make(); });
    return made->cases;
  };
  return {Listing::Origin::recorded, std::move(over), [all] { return all().size(); },
          [all](std::size_t index) { return all().at(index); }};
}

Exclusion lacks_recorded_maps(const std::string& op, const Claims& claims) {
  if (!op.starts_with("map.") || map_limits(claims).allows_header()) return std::nullopt;
  return claims.has_profile("voxlap") ? "the declared traits rule out Voxlap maps"
                                      : "profile voxlap is not declared";
}

Check exactly(const std::string& op) {
  const auto queries = [op] {
    std::vector<Case> all;
    for (const SavedCase& saved : recordings_of(op))
      std::ranges::move(single_queries(saved.test_case), std::back_inserter(all));
    return all;
  };
  return {.id = op + "/recorded-exactly",
          .level = Level::exact,
          .statement = "The answer is the one recorded from the original engine, to the byte.",
          .listing = lazily("the Voxlap engine", queries),
          .judge = judge_exactly,
          .excludes = [op](const Claims& claims) {
            const Exclusion why = lacks_recorded_maps(op, claims);
            return why || !op.starts_with("map.") ? why : departs_from_original(claims);
          }};
}

// `source` picks the recordings with that note.
Check by_meaning(const std::string& op, const Judge& judge, const std::string& source = {}) {
  const auto queries = [=] {
    std::vector<Case> all;
    for (const SavedCase& saved : recordings_of(op)) {
      if (!source.empty() && saved.note != source) continue;
      for (Case& query :
           op == "map.rewrite" ? std::vector{saved.test_case} : single_queries(saved.test_case)) {
        if (is_ordinary(query.calls[0]) && model_agrees(query, judge))
          all.push_back({std::move(query.calls)});
      }
    }
    return all;
  };
  std::string id = op + "/recorded" + (source.empty() ? "" : "-" + source);
  std::ranges::replace(id.begin() + std::ssize(op), id.end(), '_', '-');
  Check check{.id = id,
              .statement =
                  "The answer means the same as the one recorded from the original engine, where no quirk or "
                  "tie applies.",
              .listing = lazily("the Voxlap engine", queries),
              .judge = judge,
              .excludes = [op](const Claims& claims) { return lacks_recorded_maps(op, claims); }};
  if (op.starts_with("map.")) check.reduce = shrink_map_call;
  return check;
}

}  // namespace

const std::vector<SavedCase>& recordings_of(const std::string& op) {
  static std::mutex mutex;
  static std::map<std::string, std::vector<SavedCase>> read;
  const std::lock_guard lock(mutex);
  if (!read.contains(op)) read.emplace(op, built_in_cases("corpus/recorded/" + op + ".jsonl"));
  return read.at(op);
}

std::vector<Case> single_queries(const Case& recording) {
  if (const Value* after = recording.given.find("after"))
    return edit_steps(recording.calls[0], after->array());
  if (recording.calls[0].op == "map.mip") return mip_queries(recording);
  std::vector<Case> queries;
  for (std::size_t i = 0; i < recording.calls.size(); ++i) {
    const Call& call = recording.calls[i];
    const Value& answer = recording.given["answers"][i];
    const std::string_view key = questions_key(call.args);
    if (key.empty()) queries.push_back({{call}, answering(answer)});
    for (std::size_t nth = 0; !key.empty() && nth < answer.array().size(); ++nth) {
      queries.push_back(
          {{{call.op, call.args.with(key, array({call.args[key][nth]}))}}, answering(array({answer[nth]}))});
    }
  }
  return queries;
}

std::string fnv_text(ByteView bytes) { return fmt::format("{:016x}", fnv1a(bytes)); }

std::vector<Check> recorded_checks() {
  const std::vector<std::pair<std::string, Judge>> judges{
      {"column.air_gap", judge_column_reads},
      {"column.voxel", judge_column_reads},
      {"column.floor", judge_column_reads},
      {"column.any_solid", judge_column_reads},
      {"column.any_air", judge_column_reads},
      {"column.runs", judge_column_reads},
      {"column.compile_runs", each_call(judge_compiled)},
      {"column.compile_stack", each_call(judge_compiled)},
      {"runs.insert", each_call(judge_run_edit)},
      {"runs.remove", each_call(judge_run_edit)},
      {"map.size", each_call(judge_size)},
      {"map.voxels", judge_map_call},
      {"map.hitscan", each_call(judge_hits)},
      {"map.cansee", each_call(judge_sights)},
      {"map.mip", each_call(judge_mip_shape)},
  };
  std::vector<Check> checks;
  for (const auto& [op, judge] : judges) checks.insert(checks.end(), {by_meaning(op, judge), exactly(op)});
  for (const char* source : {"setcube", "setrect", "setspans", "setsphere", "edit_sequences"}) {
    checks.push_back(by_meaning("map.rewrite", judge_map_call, source));
  }
  checks.push_back(exactly("map.rewrite"));
  return checks;
}

}  // namespace plumbline::vxl
