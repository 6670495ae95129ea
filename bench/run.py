#!/usr/bin/env python3
"""Runs the benchmarks, and prints the best time and the peak memory of each.

Memory is the heap, set-up included; for a command, its largest resident process.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


@dataclass(order=True)
class Measurement:
    nanoseconds: float
    peak_bytes: float


Measurements = dict[str, Measurement]


def build(tree: Path) -> Path:
    subprocess.run([tree / "run", "build", "bench", "plumbline_bench"], check=True)
    return tree / "build/bench/bin/plumbline_bench"


def unpack(revision: str) -> Path:
    """A copy of the tree at that commit, kept so that its build is reused."""
    git = ["git", "-C", str(ROOT)]
    name = [*git, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"]
    commit = subprocess.check_output(name, text=True).strip()
    tree = ROOT / "build/against" / commit
    if not tree.exists():
        tree.parent.mkdir(parents=True, exist_ok=True)
        partial = Path(tempfile.mkdtemp(dir=tree.parent))
        archive = subprocess.check_output([*git, "archive", commit])
        subprocess.run(["tar", "-xC", partial], input=archive, check=True)
        partial.rename(tree)
    return tree


def measure(program: Path, pattern: str, seconds: float, best: Measurements) -> None:
    with tempfile.NamedTemporaryFile(suffix=".json") as report:
        options = [f"--benchmark_filter={pattern}", f"--benchmark_min_time={seconds}"]
        command = [str(program), *options, f"--benchmark_out={report.name}"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        text = Path(report.name).read_text()
    if done.returncode != 0 or not text:
        sys.exit(f"bench: {done.stderr.strip()}")
    for run in json.loads(text)["benchmarks"]:
        if run.get("error_occurred"):
            print(f"bench: {run['name']}: {run['error_message']}", file=sys.stderr)
            continue
        name = run["name"].removesuffix("/real_time")
        clock = "cpu_time" if name == run["name"] else "real_time"
        time = run[clock] * NANOSECONDS[run["time_unit"]]
        found = Measurement(time, run.get("peak_bytes", run.get("max_bytes_used", 0)))
        best[name] = min(found, best.get(name, found))


def duration(nanoseconds: float) -> str:
    unit = max(
        (u for u in NANOSECONDS if NANOSECONDS[u] <= max(nanoseconds, 1)),
        key=NANOSECONDS.__getitem__,
    )
    return f"{nanoseconds / NANOSECONDS[unit]:8.2f} {unit:2}"


def show(ours: Measurements, theirs: Measurements, revision: str | None) -> None:
    width = max(map(len, ours), default=0)
    other = f" {revision:>11}  speedup" if revision else ""
    print(f"{'benchmark':{width}} {'time':>11} {'peak memory':>13}{other}")
    for name, now in ours.items():
        line = f"{name:{width}} {duration(now.nanoseconds)} {now.peak_bytes / 1024:9,.0f} KiB"
        if then := theirs.get(name):
            line += f" {duration(then.nanoseconds)} {then.nanoseconds / now.nanoseconds:7.2f}x"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("pattern", nargs="?", default=".", help="a regex over names")
    parser.add_argument(
        "--against", metavar="REV", help="also run this commit, in turns"
    )
    parser.add_argument("--rounds", type=int, default=3, help="the best of this many")
    parser.add_argument(
        "--seconds", type=float, default=0.1, help="least time for each"
    )
    parser.add_argument("--peers", action="store_true", help="also run bench/peers")
    options = parser.parse_args()
    if files := os.environ.get("PLUMBLINE_REAL_FILES"):
        os.environ["PLUMBLINE_REAL_FILES"] = os.path.abspath(files)

    ours: Measurements = {}
    theirs: Measurements = {}
    programs = [(build(ROOT), ours)]
    if options.against:
        programs.append((build(unpack(options.against)), theirs))
    for number in range(options.rounds):
        print(f"bench: round {number + 1} of {options.rounds}", file=sys.stderr)
        for program, best in programs:
            measure(program, options.pattern, options.seconds, best)
    show(ours, theirs, options.against)
    for peer in sorted(ROOT.glob("bench/peers/*/run")) if options.peers else []:
        sys.stdout.flush()
        subprocess.run([peer], check=True)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"bench: {error}")
