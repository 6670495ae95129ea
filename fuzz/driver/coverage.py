"""`./run coverage`: which lines and branches of core the tests and the corpus reach."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from options import ROOT, CannotRun
from program import targets_of

BUILD = ROOT / "build/coverage"
PROFILES = BUILD / "profiles"
REPLAYER = "plumbline_fuzz_replay"
TESTS = r"^(core|props_checks).*_test$"
LEAST_BRANCH_PERCENT = 98
# A fuzz target that cannot run here tells which files cannot either.
NEEDS_INSTRUCTIONS = {"map-index": "core/vxl/index_wide.cpp"}

# Where a condition begins and ends, as line and column, and one of its two outcomes.
Way = tuple[int, int, int, int, str]


@dataclass(frozen=True)
class File:
    path: Path
    lines: dict[int, int]  # How often each ran.
    ways: dict[Way, int]


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise CannotRun(f"{words[0]} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def build(*targets: str) -> None:
    command = [str(ROOT / "run"), "build", "coverage", *targets]
    if subprocess.run(command, check=False).returncode != 0:
        raise CannotRun("the tests could not be built")


def run_tests() -> list[Path]:
    """Gives the programs that ran."""
    build(REPLAYER)
    ctest = ["ctest", "--test-dir", BUILD]
    listed = json.loads(output_of(*ctest, "--show-only=json-v1", "-R", TESTS))
    tests = [test["name"] for test in listed["tests"]]
    build(*tests)
    shutil.rmtree(PROFILES, ignore_errors=True)
    os.environ["LLVM_PROFILE_FILE"] = str(PROFILES / "%m.profraw")
    # So that the result is the same for everyone.
    os.environ.pop("PLUMBLINE_REAL_FILES", None)
    jobs = len(os.sched_getaffinity(0))
    output_of(*ctest, "-j", jobs, "--output-on-failure", "-R", f"{TESTS}|^fuzz_corpus$")
    return [BUILD / "bin" / name for name in [REPLAYER, *tests]]


def branch_ways(
    branches: list[list[int]], ignored: set[tuple[int, int]]
) -> dict[Way, int]:
    """A template's branch is listed for each instance, and counts once."""
    ways: Counter[Way] = Counter()
    for line, column, end_line, end_column, true, false, *_ in branches:
        if (line, column) not in ignored:
            ways[line, column, end_line, end_column, "true"] += true
            ways[line, column, end_line, end_column, "false"] += false
    return dict(ways)


def defaulted_comparisons(source: str) -> set[tuple[int, int]]:
    """Clang 19 puts a branch at the end of each, which it never counts as false."""
    return {
        (number, found.end())
        for number, line in enumerate(source.splitlines(), 1)
        if (found := re.search(r"operator(==|<=>).*= default", line))
    }


def measure(programs: list[Path]) -> list[File]:
    profile = PROFILES / "all.profdata"
    output_of("llvm-profdata-19", "merge", "-o", profile, *PROFILES.glob("*.profraw"))

    def llvm_cov(*words: str) -> str:
        inputs = [f"-instr-profile={profile}", *(f"-object={p}" for p in programs)]
        sources = ["-ignore-filename-regex=_test\\.", "-sources", ROOT / "core"]
        return output_of("llvm-cov-19", *words, *inputs, *sources)

    # Each of the three formats lacks something that another has.
    lines = {}
    for record in llvm_cov("export", "-format=lcov", "-skip-functions").split("SF:")[
        1:
    ]:
        counts = re.findall(r"^DA:(\d+),(\d+)", record, re.MULTILINE)
        lines[record.split("\n")[0]] = {int(line): int(hits) for line, hits in counts}
    # A condition such as that of `if constexpr` is no branch, yet is exported as one.
    ignored = {}
    shown = llvm_cov("show", "-show-branches=count")
    _, *parts = re.split(r"^(/.*):$", shown, flags=re.MULTILINE)
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        places = re.findall(r"Branch \((\d+):(\d+)\): \[Folded", text)
        ignored[name] = {(int(line), int(column)) for line, column in places}
        ignored[name] |= defaulted_comparisons(Path(name).read_text())
    return [
        File(
            Path(file["filename"]).resolve().relative_to(ROOT),
            lines[file["filename"]],
            branch_ways(file["branches"], ignored[file["filename"]]),
        )
        for file in json.loads(llvm_cov("export", "-skip-functions"))["data"][0][
            "files"
        ]
    ]


def totals(files: list[File]) -> tuple[int, int, int, int]:
    """Lines reached and in all; branches taken and in all."""
    lines = [hits > 0 for file in files for hits in file.lines.values()]
    ways = [hits > 0 for file in files for hits in file.ways.values()]
    return sum(lines), len(lines), sum(ways), len(ways)


def is_enough(files: list[File]) -> bool:
    reached, lines, taken, ways = totals(files)
    return 0 < reached == lines and 100 * taken >= LEAST_BRANCH_PERCENT * ways


def gaps_in(file: File) -> list[str]:
    source = (ROOT / file.path).read_text().splitlines()
    gaps = [
        (line, f"never runs: {source[line - 1].strip()}")
        for line, hits in file.lines.items()
        if hits == 0
    ]
    for (line, column, end_line, end_column, outcome), hits in file.ways.items():
        if hits == 0:
            text = source[line - 1]
            condition = text[column - 1 : end_column - 1 if end_line == line else None]
            gaps.append((line, f"never {outcome}: {condition}"))
    return [f"{file.path}:{line}: {what}" for line, what in sorted(gaps)]


def main() -> int:
    argparse.ArgumentParser(
        prog="./run coverage",
        description="Lists what the tests and the corpus do not reach in core. Fails "
        f"unless they reach every line and {LEAST_BRANCH_PERCENT}% of the branches.",
    ).parse_args()
    programs = run_tests()
    files = measure(programs)
    # The linker drops a file that nothing calls, which would then go uncounted.
    for source in sorted(ROOT.glob("core/**/*.cpp")):
        path = source.relative_to(ROOT)
        if not path.stem.endswith("_test") and all(f.path != path for f in files):
            print(f"{path}: no test links it")
            files.append(File(path, {1: 0}, {}))
    for target in targets_of(programs[0]):
        if not target.runs_here:
            path = Path(NEEDS_INSTRUCTIONS[target.name])
            print(f"{path}: left out, since this processor lacks its instructions")
            files = [file for file in files if file.path != path]
    for gap in (gap for file in files for gap in gaps_in(file)):
        print(gap)
    reached, lines, taken, ways = totals(files)
    print(
        f"core: {reached:,} of {lines:,} lines; {taken:,} of {ways:,} branches "
        f"({100 * taken / max(ways, 1):.2f}%)"
    )
    if is_enough(files):
        return 0
    print(f"That is short of every line and {LEAST_BRANCH_PERCENT}% of the branches.")
    return 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CannotRun, OSError) as error:
        print(f"coverage: {error}", file=sys.stderr)
        sys.exit(2)
