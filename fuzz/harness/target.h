// A fuzz target: a property of any bytes, with what helps a fuzzer to break it. One file adds one:
//
//   const Registration registration([] { return Target{.name = "thing", .run = run, .seed = seed}; });
#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "core/result.h"
#include "props/generate/tape.h"

namespace plumbline::fuzz {

struct Target {
  std::string name;  // Letters, digits, - and _, which is all that ClusterFuzz takes.
  std::string statement;
  std::function<void(ByteView input)> run;  // Throws Finding when the statement is broken.
  std::function<Bytes(Tape& tape)> seed;    // Makes a well-formed input.
  std::vector<std::string> dictionary;

  // The rest is optional.

  // Changes one thing in any input, and keeps the rest as valid as it was.
  std::function<Bytes(Tape& tape, ByteView input)> mutate;
  std::size_t most_bytes = 4096;
  std::size_t seed_count = 32;
  bool runs_here = true;  // False if this processor lacks the instructions that it is about.
  // Writes the concrete case that the input stands for, where the input is only a tape.
  std::function<void(ByteView input, const std::string& path, const std::string& note)> save_case;
};

struct Registration {
  explicit Registration(Target (*make)());
};

// The registered targets, and those derived from the table of checks, in order of name.
const std::vector<Target>& all_targets();
// Throws std::runtime_error for an unknown name, suggesting the nearest known one.
const Target& target_named(std::string_view name);

// The same on every run.
std::vector<Bytes> seeds_of(const Target& target);

// A broken property. It is no std::exception, so that nothing takes it for a refusal of the input.
struct Finding {
  std::string cause;  // Findings are grouped by this, so it holds nothing that varies with the input.
  std::string detail;
};

inline void require(bool holds, std::string_view otherwise) {
  if (!holds) throw Finding{std::string(otherwise)};
}

// An error or a warning must name a rule, say something, and point into the input.
void require_located(const Problem& problem, ByteView input);

}  // namespace plumbline::fuzz
