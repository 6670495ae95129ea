#include "props/checks/case.h"

#include <ostream>

#include "props/json/text.h"

namespace plumbline {

Value convert_paths(const Value& args, const std::function<Value(const Value& path)>& convert) {
  if (const Value* path = args.find("path")) return args.with("path", convert(*path));
  if (const Value* map = args.find("map")) return args.with("map", convert_paths(*map, convert));
  return args;
}

std::ostream& operator<<(std::ostream& out, const Case& test_case) {
  for (const Call& call : test_case.calls) out << call.op << ' ' << call.args << '\n';
  return out;
}

}  // namespace plumbline
