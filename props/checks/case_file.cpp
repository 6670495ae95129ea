#include "props/checks/case_file.h"

#include <fmt/core.h>

#include <map>

#include "props/checks/table.h"
#include "props/io/files.h"
#include "props/io/resources.h"
#include "props/json/shape.h"
#include "props/json/text.h"

namespace plumbline {
namespace {

// Well above the largest map that a check makes or takes from a user.
constexpr std::size_t most_inline_file_bytes = std::size_t{256} << 20;
constexpr std::size_t most_expanded_values = std::size_t{1} << 20;
constexpr std::size_t most_arguments = 64;

// A fixed-size map is mostly one flat column over and over, so repeats are folded to keep its case readable.
Value folded(const Value& contents) {
  constexpr std::size_t unit = 8;
  constexpr std::size_t least_repeats = 16;
  const std::string_view bytes = text_of(contents.bytes());
  Array pieces;
  std::size_t written = 0;
  const auto write_up_to = [&](std::size_t end) {
    if (end > written) pieces.emplace_back(to_hex(bytes_of(bytes.substr(written, end - written))));
  };
  for (std::size_t start = 0; start + unit <= bytes.size();) {
    const std::string_view pattern = bytes.substr(start, unit);
    std::size_t count = 1;
    while (bytes.substr(start + count * unit, unit) == pattern) ++count;
    if (count < least_repeats) {
      start += 4;
      continue;
    }
    write_up_to(start);
    pieces.push_back(object({{"repeat", count}, {"bytes", to_hex(bytes_of(pattern))}}));
    written = start += count * unit;
  }
  write_up_to(bytes.size());
  return object({{"contents", pieces}});
}

// `room` is what the files of this case may still take.
Value unfolded(const Value& path, const OpenRelative& open, std::size_t& room) {
  if (const Value* file = path.find("file")) {
    const std::string& name = file->string();
    if (!open || name.starts_with('/') || ("/" + name + "/").find("/../") != std::string::npos) {
      throw ShapeError(
          fmt::format("a case may name only files below its own folder, not {}", brief_json(name)));
    }
    return open(name);
  }
  Bytes contents;
  for (const Value& piece : path["contents"].array()) {
    const bool is_repeat = piece.is(Value::Kind::object);
    const ByteView bytes = (is_repeat ? piece["bytes"] : piece).bytes();
    const std::size_t count = is_repeat && !bytes.empty() ? piece["repeat"].integer<std::uint32_t>() : 1;
    if (count * bytes.size() > room) {
      throw ShapeError(
          fmt::format("the files in a case are over the limit of {} MiB", most_inline_file_bytes >> 20));
    }
    room -= count * bytes.size();
    for (std::size_t i = 0; i < count; ++i) append_bytes(contents, bytes);
  }
  return contents;
}

Value calls_to_value(const std::vector<Call>& calls) {
  return array_of(calls, [](const Call& call) {
    return object({{"op", call.op}, {"args", convert_paths(call.args, folded)}});
  });
}

// Long text counts as several values.
std::size_t weight_of(std::string_view text) { return 1 + text.size() / 16; }

// What one more call with these arguments costs. Their values are shared, but their names are copied.
std::size_t weight_of(const Object& args) {
  std::size_t weight = 0;
  for (const Member& argument : args) weight += weight_of(argument.key);
  return weight;
}

// Counts the values that the shorthands stand for, so that a short file cannot stand for a huge case.
class Expansion {
 public:
  void add(std::size_t values) {
    if (values > most_expanded_values - total_) {
      throw ShapeError(
          fmt::format(R"("common", "each" and "repeat" stand for over {} values)", most_expanded_values));
    }
    total_ += values;
  }

 private:
  std::size_t total_ = 0;
};

// In an argument that is an array, {"repeat": N, "value": V} stands for N elements. V is no array or object.
Value with_repeats(const Value& argument, Expansion& expansion) {
  if (!argument.is(Value::Kind::array)) return argument;
  Array elements;
  for (const Value& element : argument.array()) {
    const Value* count = element.find("repeat");
    if (count == nullptr) {
      elements.push_back(element);
      continue;
    }
    const Value& value = element["value"];
    if (value.is(Value::Kind::array) || value.is(Value::Kind::object)) {
      throw ShapeError("only a plain value can be repeated");
    }
    const auto times = count->integer<std::uint32_t>();
    expansion.add(times * (value.is(Value::Kind::string) ? weight_of(value.string()) : 1));
    elements.insert(elements.end(), times, value);
  }
  return elements;
}

void add_argument(Object& args, Member argument) {
  if (args.size() >= most_arguments)
    throw ShapeError(fmt::format("a call has over {} arguments", most_arguments));
  if (std::ranges::count(args, argument.key, &Member::key) > 0) {
    throw ShapeError(fmt::format("a call is given the argument {} twice", brief_json(argument.key)));
  }
  args.push_back(std::move(argument));
}

// `each` holds arrays of one length, and makes a call for each index, with those elements as more arguments.
void add_each(std::vector<Call>& calls, const Call& base, const Object& each, Expansion& expansion) {
  const std::size_t count = each.empty() ? 0 : each[0].value.array().size();
  for (const Member& list : each) {
    if (list.value.array().size() != count) throw ShapeError("the arrays of \"each\" differ in length");
  }
  expansion.add(count * (weight_of(base.op) + weight_of(base.args.object()) + weight_of(each)));
  for (std::size_t i = 0; i < count; ++i) {
    Object args = base.args.object();
    for (const auto& [key, list] : each) add_argument(args, {key, list[i]});
    calls.push_back({base.op, std::move(args)});
  }
}

// `common` holds the arguments that every call has, so that a recording states its column or map once.
std::vector<Call> calls_from(const Value& list, const Value* common,
                             const std::function<Value(const Value&)>& unfold_path) {
  Expansion expansion;
  const auto unfold = [&](const Value& args) {
    Object members = convert_paths(args, unfold_path).object();
    for (Member& member : members) member.value = with_repeats(member.value, expansion);
    return members;
  };
  Object shared;
  for (Member& member : common != nullptr ? unfold(*common) : Object{})
    add_argument(shared, std::move(member));
  std::vector<Call> calls;
  for (const Value& call : list.array()) {
    expansion.add(weight_of(shared));
    Object args = shared;
    for (Member& own : unfold(call["args"])) add_argument(args, std::move(own));
    Call base{call["op"].string(), std::move(args)};
    if (const Value* each = call.find("each")) {
      add_each(calls, base, each->object(), expansion);
    } else {
      calls.push_back(std::move(base));
    }
  }
  return calls;
}

void require_well_formed(const Call& call) {
  const Operation& operation = operation_named(call.op);
  try {
    shape::require(operation.arguments, operation.saves_file() ? call.args.with("out", Bytes{}) : call.args);
  } catch (const ShapeError& error) {
    throw ShapeError(fmt::format("arguments of {}: {}", call.op, error.what()));
  }
}

template <typename Read, typename Vet>
std::vector<SavedCase> cases_in(const std::string& path, Read read, Vet vet) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  std::map<std::string, Value> opened;
  const auto open = [&](const std::string& name) {
    if (!opened.contains(name)) opened[name] = read(folder + name);
    return opened[name];
  };
  const Bytes contents = read(path);
  const bool has_lines = path.ends_with(".jsonl");
  std::vector<SavedCase> cases;
  std::size_t line_number = 0;
  for (std::string_view rest = text_of(contents); !rest.empty() || line_number == 0;) {
    const std::string_view text =
        has_lines ? rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1) : rest;
    rest.remove_prefix(text.size());
    ++line_number;
    if (has_lines && text.find_first_not_of(" \t\r\n") == std::string_view::npos) continue;
    try {
      vet(cases.emplace_back(saved_case_from(parse_document(text, case_format), open)));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(
          fmt::format("{}{}: {}", path, has_lines ? fmt::format(":{}", line_number) : "", error.what()));
    }
  }
  return cases;
}

}  // namespace

Value to_value(const SavedCase& saved) {
  Object members{{"format", case_format}, {"check", saved.check}};
  if (!saved.note.empty()) members.push_back({"note", saved.note});
  if (!saved.earlier.empty()) members.push_back({"earlier", calls_to_value(saved.earlier)});
  members.push_back({"calls", calls_to_value(saved.test_case.calls)});
  if (!saved.test_case.given.is_null())
    members.push_back({"given", convert_paths(saved.test_case.given, folded)});
  return members;
}

SavedCase saved_case_from(const Value& value, const OpenRelative& open) {
  SavedCase saved{.check = value["check"].string()};
  std::size_t room = most_inline_file_bytes;
  const auto unfold_path = [&](const Value& path) { return unfolded(path, open, room); };
  saved.test_case.calls = calls_from(value["calls"], value.find("common"), unfold_path);
  if (const Value* given = value.find("given")) {
    saved.test_case.given = convert_paths(*given, unfold_path);
  }
  if (const Value* earlier = value.find("earlier"))
    saved.earlier = calls_from(*earlier, nullptr, unfold_path);
  if (const Value* note = value.find("note"); note != nullptr && !note->is_null())
    saved.note = note->string();
  return saved;
}

void require_well_formed(const SavedCase& saved) {
  const Check& check = check_named(saved.check);
  if (saved.test_case.calls.empty()) throw ShapeError("a case needs at least one call");
  for (const Call& call : saved.test_case.calls) {
    require_among(fmt::format("operation for {}:", check.id), call.op, check.ops);
    require_well_formed(call);
  }
  for (const Call& call : saved.earlier) require_well_formed(call);
}

Value parse_document(std::string_view text, int newest_format) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw ShapeError("the file is UTF-16; save it as UTF-8");
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  Value document = parse_json(text);
  const std::int64_t format = document["format"].integer_between(1, INT32_MAX);
  if (format > newest_format) {
    throw ShapeError(fmt::format("it has format {}, and this plumbline reads up to {}; upgrade plumbline",
                                 format, newest_format));
  }
  return document;
}

std::vector<SavedCase> read_cases(const std::string& path) {
  return cases_in(path, read_file, [](const SavedCase& saved) { require_well_formed(saved); });
}

std::vector<SavedCase> built_in_cases(std::string_view name) {
  const auto read = [](const std::string& path) {
    const ByteView contents = resource_named(path);
    return Bytes(contents.begin(), contents.end());
  };
  return cases_in(std::string(name), read, [](const SavedCase&) {});
}

}  // namespace plumbline
