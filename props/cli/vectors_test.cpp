// `vectors`, read the way a porter would: with nothing but a JSON parser and the schema.
#include <gtest/gtest.h>

#include "props/checks/table.h"
#include "props/testing/shell.h"

namespace plumbline::testing {
namespace {

constexpr const char* reader = R"py(
import glob, json, os, sys, jsonschema
sys.setrecursionlimit(10000)  # Trees nest 64 deep.
schema = json.load(open("schema.json"))
jsonschema.Draft202012Validator.check_schema(schema)
validator = jsonschema.Draft202012Validator(schema)
tags = set()
for name in glob.glob("*.jsonl"):
    vectors = [json.loads(line) for line in open(name)]
    assert not validator.is_valid({**vectors[0], "args": {}})
    # An enumerated case has hundreds of like calls, and the validator is slow.
    for vector in {(one["check"], one["case"]): one for one in vectors}.values():
        validator.validate(vector)
        args = vector["args"]
        for path in (args.get("path"), args.get("map", {}).get("path"), vector.get("saved")):
            assert path is None or os.path.isfile(path)
        tags |= {vector["op"], vector["source"], vector["level"], "error" if "error" in vector else "ok"}
        tags |= {"quirk" for _ in vector["quirks"]}
print("", *tags, "")
)py";

TEST(Vectors, EveryOperationHasVectorsThatFitTheSchema) {
  const Shell shell(PLUMBLINE_PROGRAM);
  shell.write("reader.py", reader);
  const Outcome outcome =
      shell.run("plumbline vectors out --cases 3 && cd out && /usr/bin/python3 ../reader.py");
  ASSERT_EQ(outcome.status, 0) << outcome.err.substr(0, 3000);
  for (const Domain& domain : domains()) {
    for (const Operation& operation : domain.operations)
      EXPECT_CONTAINS(outcome.out, " " + operation.name + " ");
  }
  for (const char* tag :
       {" recorded ", " computed ", " correct ", " robust ", " exact ", " error ", " quirk "}) {
    EXPECT_CONTAINS(outcome.out, tag);
  }
}

TEST(Vectors, AreTheSameEveryTime) {
  const Shell shell(PLUMBLINE_PROGRAM);
  EXPECT_EQ(
      shell.run("plumbline vectors a --only 'rect*' && plumbline vectors b --only 'rect*' && diff -r a b")
          .status,
      0);
}

}  // namespace
}  // namespace plumbline::testing
