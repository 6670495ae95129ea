// `vectors`: every call with its answer, as plain files. docs/formats.md describes them.
#include <fmt/core.h>

#include <map>
#include <set>

#include "props/checks/judging.h"
#include "props/checks/table.h"
#include "props/cli/commands.h"
#include "props/cli/terminal.h"
#include "props/gate/plan.h"
#include "props/gate/run.h"
#include "props/io/files.h"
#include "props/json/shape.h"
#include "props/json/text.h"

namespace plumbline::cli {
namespace {

constexpr int vector_format = 1;
constexpr std::size_t default_vector_cases = 100;

// The wire's arguments, less `out`: a vector names the saved map in `saved`.
Value arguments_shape(const Operation& operation) {
  Array required = operation.arguments["required"].array();
  std::erase(required, Value("out"));
  return operation.arguments.with("required", required);
}

Value schema() {
  Object definitions;
  Array names;
  Array rules;
  for (const Domain& domain : domains()) {
    for (const Operation& operation : domain.operations) {
      const Value call = shape::object({{"args", arguments_shape(operation)}, {"ok?", operation.answer}});
      rules.push_back(object({{"if", shape::object({{"op", shape::one_of_values({operation.name})}})},
                              {"then", shape::hoist_definitions(call, definitions)}}));
      names.emplace_back(operation.name);
    }
  }
  const auto requiring = [](const char* key) { return object({{"required", array({key})}}); };
  return shape::object({{"format", shape::one_of_values({vector_format})},
                        {"op", object({{"enum", names}})},
                        {"check", shape::string()},
                        {"level", shape::one_of_values({"correct", "robust", "exact"})},
                        {"case", shape::integer(1)},
                        {"source", shape::one_of_values({"recorded", "computed"})},
                        {"quirks", shape::array(shape::string())},
                        {"error?", shape::string()},
                        {"saved?", shape::file()}})
      .with("$schema", "https://json-schema.org/draft/2020-12/schema")
      .with("title", "One line of plumbline's test vectors")
      .with("oneOf", array({requiring("ok"), requiring("error")}))
      .with("allOf", rules)
      .with("$defs", definitions);
}

class Exporter {
 public:
  explicit Exporter(std::string folder) : folder_(std::move(folder)) {}

  void add(const Check& check, RunOptions options) {
    if (exclusion(check, core_.claims)) return;
    const bool has_recordings = check.listing && check.listing->origin == Listing::Origin::recorded;
    if (!options.cases && !has_recordings)
      options.cases = std::min(default_vector_cases, check.default_cases(core_.claims));
    const Plan plan(check, core_.claims, options);
    for (std::size_t index = 0; index < plan.size(); ++index) {
      const Plan::Item item = plan.item(index);
      add(check, plan.cases(item).front(), index + 1, has_recordings && item.source == Plan::Source::listing);
    }
  }

  void finish() const {
    if (count_ == 0) throw std::runtime_error("no case was selected");
    for (const auto& [op, lines] : lines_) write_file(fmt::format("{}/{}.jsonl", folder_, op), lines);
    write_file(folder_ + "/schema.json", pretty_json(schema()) + "\n");
    tell(fmt::format("wrote {} of {}, and {}, in {}", counted(count_, "vector"),
                     counted(lines_.size(), "operation"), counted(maps_.size(), "map"), folder_));
  }

 private:
  void add(const Check& check, const Case& test_case, std::size_t number, bool is_recorded) {
    if (exclusion(test_case, core_.claims)) return;
    std::vector<Reply> replies(test_case.calls.size());
    std::ranges::transform(test_case.calls, replies.begin(),
                           [&](const Call& call) { return core_.answer(call); });
    // The core's answer may stand for a recording only once it has been held to it.
    const Verdict verdict = judge(check, test_case, replies, core_.claims);
    if (verdict.failed())
      throw std::runtime_error(fmt::format("the core fails {}: {}", check.id, verdict.message));
    if (verdict.outcome != Verdict::Outcome::passed) return;
    for (std::size_t i = 0; i < replies.size(); ++i) {
      Object line{{"format", vector_format},
                  {"check", check.id},
                  {"level", to_string(check.level)},
                  {"case", number},
                  {"source", is_recorded ? "recorded" : "computed"}};
      add_call(line, test_case.calls[i], replies[i]);
      std::string& lines = lines_[test_case.calls[i].op];
      append_json(lines, line);
      lines += '\n';
      ++count_;
    }
  }

  void add_call(Object& line, const Call& call, const Reply& reply) {
    const Operation& operation = operation_named(call.op);
    const Words quirks = operation.quirks ? operation.quirks(call.args) : Words{};
    line.push_back({"quirks", Array(quirks.begin(), quirks.end())});
    line.push_back({"op", call.op});
    line.push_back(
        {"args", convert_paths(call.args, [&](const Value& contents) { return map_file(contents); })});
    const bool is_ok = reply.kind == Reply::Kind::ok;
    const bool has_saved = is_ok && operation.saves_file();
    line.push_back({is_ok ? "ok" : "error", has_saved ? Value() : reply.value});
    if (has_saved) line.push_back({"saved", map_file(reply.value)});
  }

  Value map_file(const Value& contents) {
    const std::string name = fmt::format("maps/{:016x}.vxl", fnv1a(contents.bytes()));
    if (maps_.insert(name).second) write_file(folder_ + "/" + name, contents.bytes());
    return name;
  }

  const Adapter core_ = core_adapter();
  std::string folder_;
  std::map<std::string, std::string> lines_;
  std::set<std::string> maps_;
  std::size_t count_ = 0;
};

}  // namespace

int vectors(const std::string& folder, const Selection& selection) {
  const RunOptions options = options_for(selection);
  Exporter exporter(folder);
  for (const Check* check : selected_checks(options)) exporter.add(*check, options);
  exporter.finish();
  return 0;
}

}  // namespace plumbline::cli
