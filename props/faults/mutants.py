#!/usr/bin/env python3
"""Makes small changes to a copy of core, one at a time, and sees whether the tests notice.

A survivor is a gap in the tests, unless equivalent_mutants.txt says why it cannot
alter behavior. The exit status is 1 if fewer than 98% of the others are caught.
"""

import argparse
import hashlib
import math
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from mutations import Mutation, mutations

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
REQUIRED_SHARE = 0.98
ENVIRONMENT = {
    **os.environ,
    "CCACHE_SLOPPINESS": "pch_defines,time_macros,include_file_mtime,include_file_ctime",
    "ASAN_OPTIONS": "hard_rss_limit_mb=4000:symbolize=0:malloc_context_size=0",
}


class Copy:
    """The project, copied so that it can be changed, and built with one preset."""

    def __init__(self, preset: str, jobs: int) -> None:
        self.root = ROOT / "build/mutated" / preset
        self.folder = self.root / "build" / preset
        self.jobs = jobs
        shutil.rmtree(self.root, ignore_errors=True)
        ignored = shutil.ignore_patterns("build", ".git", "target")
        shutil.copytree(ROOT, self.root, ignore=ignored)
        lenient = "-DCMAKE_COMPILE_WARNING_AS_ERROR=OFF"
        if self.run("cmake", "--preset", preset, lenient) != 0:
            sys.exit(f"mutants: the preset {preset} cannot be configured")

    def run(self, *command: str | Path) -> int:
        return subprocess.call(
            command,
            cwd=self.root,
            env={**ENVIRONMENT, "CCACHE_BASEDIR": str(self.root)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def builds(self, target: str) -> bool:
        return self.run("ninja", "-C", self.folder, f"-j{self.jobs}", target) == 0

    @contextmanager
    def changed_by(self, mutation: Mutation) -> Iterator[None]:
        file = self.root / mutation.path
        source = file.read_text()
        file.write_text(mutation.apply(source))
        try:
            yield
        finally:
            file.write_text(source)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Test:
    """A program that passes on the unchanged core."""

    def __init__(self, copy: Copy, program: Path, *arguments: str) -> None:
        self.copy = copy
        self.program = program
        self.arguments = arguments
        if not copy.builds(program.name):
            sys.exit(f"mutants: {program.name} does not build without any change")
        self.unchanged = self.digest()
        before = children_cpu_seconds()
        if self.status(cpu_seconds=600) != 0:
            sys.exit(f"mutants: {program.name} fails without any change")
        self.cpu_seconds = children_cpu_seconds() - before

    def digest(self) -> bytes:
        return hashlib.sha256(self.program.read_bytes()).digest()

    def status(self, cpu_seconds: int) -> int:
        shutil.rmtree(self.copy.root / "failures", ignore_errors=True)
        limits = [f"--cpu={cpu_seconds}:{cpu_seconds + 5}", "--core=0"]
        return self.copy.run("prlimit", *limits, self.program, *self.arguments)

    def fate(self) -> str:
        if not self.copy.builds(self.program.name):
            return "uncompilable"
        if self.digest() == self.unchanged:
            return "survived"
        # A change that makes the core loop is caught too, but never by the clock of a busy machine.
        status = self.status(math.ceil(5 * self.cpu_seconds + 2))
        if status in (-signal.SIGKILL, -signal.SIGTERM):
            sys.exit(f"mutants: something else ended {self.program.name}")
        return {0: "survived", -signal.SIGXCPU: "looped"}.get(status, "caught")


class Judge:
    """Tries the unit tests under the sanitizers, and then the gate."""

    def __init__(self, jobs: int) -> None:
        self.sanitized = Copy("mutants", jobs)
        self.unit_tests: dict[Path, Test] = {}
        for file in sorted((ROOT / "core").rglob("*_test.cpp")):
            path = file.relative_to(ROOT)
            name = "_".join(path.with_suffix("").parts)
            program = self.sanitized.folder / "bin" / name
            self.unit_tests[path] = Test(self.sanitized, program, "--gtest_fail_fast")
        self.release = Copy("release", jobs)
        options = ["--cases", "300", "--timeout", "1h", "--out", "failures"]
        program = self.release.root / "build/bin/plumbline"
        self.gate = Test(self.release, program, "check", *options)

    def unit_tests_of(self, source: Path) -> list[Test]:
        """Those of its folder and below: its namesake first, and then the quickest."""

        def rank(path: Path) -> tuple[bool, bool, float]:
            namesake = source.stem.startswith(path.stem.removesuffix("_test"))
            elsewhere = path.parent != source.parent
            return not namesake, elsewhere, self.unit_tests[path].cpu_seconds

        near = [path for path in self.unit_tests if source.parent in path.parents]
        return [self.unit_tests[path] for path in sorted(near, key=rank)]

    def fate(self, mutation: Mutation) -> str:
        source = Path(mutation.path)
        with self.sanitized.changed_by(mutation):
            for test in self.unit_tests_of(source):
                if (fate := test.fate()) != "survived":
                    return fate
        # After a change to a header the gate takes minutes to rebuild, so the unit tests must do alone.
        if source.suffix == ".h":
            return "survived"
        with self.release.changed_by(mutation):
            return self.gate.fate()


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run mutants", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="which sample is drawn")
    parser.add_argument("--count", type=int, default=150, help="changes that compile")
    parser.add_argument(
        "--only", default="*", metavar="GLOB", help="over 'path: new line'"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()

    sample = [one for one in mutations(ROOT, "core") if fnmatch(str(one), options.only)]
    if not sample:
        sys.exit(f"mutants: no change matches {options.only}")
    random.Random(options.seed).shuffle(sample)
    judge = Judge(options.jobs)

    equivalent = set((HERE / "equivalent_mutants.txt").read_text().splitlines())
    tally: Counter[str] = Counter()
    for mutation in sample:
        if tally.total() == options.count:
            break
        result = judge.fate(mutation)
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

    caught = tally["caught"] + tally["looped"]
    altering = caught + tally["survived"]
    print(
        f"{caught} of {altering} caught, and {tally['equivalent']} more"
        f" cannot alter behavior; drawn from {len(sample)} with seed {options.seed}"
    )
    return 0 if caught >= REQUIRED_SHARE * altering > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
