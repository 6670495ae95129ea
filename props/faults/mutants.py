#!/usr/bin/env python3
"""Makes small changes to a copy of core, one at a time, and sees whether the tests notice.

A survivor is a gap in the tests, unless equivalent_mutants.txt says why it cannot
alter behavior. The exit status is 1 if fewer than 98% of the others are caught.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

from mutations import Mutation, mutations

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TREE = ROOT / "build/mutants"
BUILD = TREE / "build/test"
REQUIRED_SHARE = 0.98
ENVIRONMENT = {
    **os.environ,
    "CCACHE_BASEDIR": str(TREE),
    "RC_PARAMS": "seed=1",
    "ASAN_OPTIONS": "hard_rss_limit_mb=4000",
}


def succeeds(*command: str | Path, seconds: float | None = None) -> bool:
    quiet = subprocess.DEVNULL
    try:
        status = subprocess.call(
            command,
            cwd=TREE,
            env=ENVIRONMENT,
            stdout=quiet,
            stderr=quiet,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return False
    return status == 0


def copy_tree() -> None:
    shutil.rmtree(TREE, ignore_errors=True)
    shutil.copytree(
        ROOT, TREE, ignore=shutil.ignore_patterns("build", ".git", "target")
    )
    configure = ["cmake", "--preset", "test", "-DCMAKE_COMPILE_WARNING_AS_ERROR=OFF"]
    subprocess.run(
        configure, cwd=TREE, env=ENVIRONMENT, stdout=subprocess.DEVNULL, check=True
    )


def stages(path: str) -> list[list[str]]:
    """The programs to run, the quickest to build first: most changes never need the gate."""
    unit_tests = [Path(path).parent.as_posix().replace("/", "_") + "_test"]
    if unit_tests == ["core_test"]:
        unit_tests += ["core_gff_test", "core_vxl_test"]
    gate = ["plumbline", "check", "--cases", "300", "--out", "build/no-failures"]
    return [*([test, "--gtest_fail_fast"] for test in unit_tests), gate]


def fate(path: str, jobs: int) -> str:
    for program, *arguments in stages(path):
        if not succeeds("ninja", "-C", BUILD, f"-j{jobs}", program):
            return "uncompilable"
        shutil.rmtree(TREE / "build/no-failures", ignore_errors=True)
        # A change that makes the core loop is caught too.
        seconds = 300 if program == "plumbline" else 60
        if not succeeds(BUILD / "bin" / program, *arguments, seconds=seconds):
            return "caught"
    return "survived"


def fate_of(mutation: Mutation, jobs: int) -> str:
    file = TREE / mutation.path
    source = file.read_text()
    file.write_text(mutation.apply(source))
    try:
        return fate(mutation.path, jobs)
    finally:
        file.write_text(source)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run mutants", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="which sample is drawn")
    parser.add_argument("--count", type=int, default=150, help="changes that compile")
    parser.add_argument(
        "--only", default="*", metavar="GLOB", help="over 'path: new line'"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()

    copy_tree()
    sample = [one for one in mutations(TREE, "core") if fnmatch(str(one), options.only)]
    random.Random(options.seed).shuffle(sample)
    one_file_a_folder = {Path(one.path).parent: one.path for one in sample}.values()
    if not sample or any(
        fate(path, options.jobs) != "survived" for path in one_file_a_folder
    ):
        sys.exit("mutants: no change matches, or the tests fail without any change")

    equivalent = set((HERE / "equivalent_mutants.txt").read_text().splitlines())
    tally: Counter[str] = Counter()
    for mutation in sample:
        if tally.total() == options.count:
            break
        result = fate_of(mutation, options.jobs)
        if result == "survived" and str(mutation) in equivalent:
            result = "equivalent"
        if result != "uncompilable":
            tally[result] += 1
            print(f"{result:10} {mutation}", flush=True)
        if result == "survived":
            print(
                f"{'':10} line {mutation.line} was: {mutation.before.strip()}",
                flush=True,
            )

    altering = tally["caught"] + tally["survived"]
    print(
        f"{tally['caught']} of {altering} caught, and {tally['equivalent']} more"
        f" cannot alter behavior; drawn from {len(sample)} with seed {options.seed}"
    )
    return 0 if tally["caught"] >= REQUIRED_SHARE * altering > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
