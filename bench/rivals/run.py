#!/usr/bin/env python3
"""Runs the gate and two other ways of testing against each seeded fault.

The round trips are of the real files under PLUMBLINE_REAL_FILES. libFuzzer gets the
faults in reading, and starts from this project's seeds and dictionaries. A time is
the CPU time up to the first failure, without the start of the process.
"""

import argparse
import configparser
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from statistics import geometric_mean, median

ROOT = Path(__file__).resolve().parent.parent.parent
RIVALS = ROOT / "build/bench/bin/plumbline_rivals"
FUZZER = ROOT / "build/rivals/bin/plumbline_byte_fuzzer"
EXPORTER = ROOT / "build/rivals/bin/plumbline_fuzz_replay"
BUDGET_SECONDS = 10.0
ROW = "{:<36} {:>16} {:>16} {:>16} {:>8}"

Trials = list[float | None]  # For each seed, the time to a failure; None for a miss.


@dataclass
class Row:
    gate: Trials
    round_trips: Trials
    fuzzer: Trials

    def lead(self) -> float:
        return typical_seconds(self.fuzzer) / typical_seconds(self.gate)


def typical_seconds(trials: Trials) -> float:
    return geometric_mean(BUDGET_SECONDS if one is None else one for one in trials)


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(
            f"rivals: {' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}"
        )
    return done.stdout


def trial(*command: str | Path) -> float | None:
    printed = output_of(*command)
    return float(printed) if printed else None


def fuzz(fault: str, target: str, seed: int, exported: Path) -> float | None:
    options = configparser.ConfigParser()
    options.read(exported / f"{target}.options")
    starts = [exported / target, ROOT / "corpus/seeds" / target]
    with tempfile.TemporaryDirectory() as grown:
        return trial(
            FUZZER,
            f"--{fault}",
            f"--{BUDGET_SECONDS}",
            f"-seed={seed}",
            f"-dict={exported / target}.dict",
            f"-artifact_prefix={grown}/",
            "-verbosity=0",
            "-reload=0",
            *(f"-{name}={value}" for name, value in options["libfuzzer"].items()),
            grown,
            *(folder for folder in starts if folder.is_dir()),
        )


def cell(trials: Trials) -> str:
    times = [one for one in trials if one is not None]
    if not times:
        return "missed" if trials else "-"
    share = f"{len(times)}/{len(trials)}: " if len(times) < len(trials) else ""
    return f"{share}{1000 * geometric_mean(times):.2f}"


def total(name: str, columns: list[Trials]) -> str:
    tried = [trials for trials in columns if trials]
    caught = [typical_seconds(trials) for trials in tried if None not in trials]
    soon = f", in a median of {1000 * median(caught):.2f} ms" if caught else ""
    return f"{name} caught {len(caught)} of {len(tried)} every time{soon}"


def print_totals(rows: list[Row]) -> None:
    print()
    print(total("The gate", [row.gate for row in rows]))
    print(total("Round trips", [row.round_trips for row in rows]))
    print(total("libFuzzer", [row.fuzzer for row in rows]))
    if leads := [row.lead() for row in rows if row.fuzzer]:
        print(
            f"libFuzzer takes {geometric_mean(leads):.1f} times as long as the gate"
            f" (geometric mean; a miss counts as {BUDGET_SECONDS:.0f} s)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run rivals", description=__doc__)
    parser.add_argument("--only", default="*", metavar="GLOB", help="over faults")
    parser.add_argument("--seeds", type=int, default=3, help="for gate and fuzzer")
    options = parser.parse_args()
    seeds = range(1, options.seeds + 1)
    targets = dict(line.split(" ") for line in output_of(RIVALS, "list").splitlines())
    faults = [fault for fault in targets if fnmatch(fault, options.only)]
    if not faults or not seeds:
        parser.error("no fault matches, or there is no seed")
    has_files = bool(os.environ.get("PLUMBLINE_REAL_FILES"))
    if not has_files:
        print("rivals: no round trips without PLUMBLINE_REAL_FILES", file=sys.stderr)

    print(ROW.format("Fault", "Gate, ms", "Round trips, ms", "libFuzzer, ms", "Lead"))
    rows = []
    with tempfile.TemporaryDirectory() as exported:
        for target in set(targets.values()) - {""}:
            output_of(EXPORTER, f"--export={exported}", f"--target={target}")
        for fault in faults:
            target = targets[fault]
            row = Row(
                [trial(RIVALS, "gate", fault, str(seed)) for seed in seeds],
                [trial(RIVALS, "round-trips", fault)] if has_files else [],
                [fuzz(fault, target, seed, Path(exported)) for seed in seeds if target],
            )
            rows.append(row)
            cells = map(cell, (row.gate, row.round_trips, row.fuzzer))
            lead = f"{row.lead():.1f}" if target else "-"
            print(ROW.format(fault, *cells, lead), flush=True)
    print_totals(rows)


if __name__ == "__main__":
    main()
