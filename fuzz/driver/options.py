"""The command line of a campaign."""

import argparse
import os
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class CannotRun(Exception):
    """The campaign cannot be made, which is exit status 2."""


@dataclass(frozen=True)
class Options:
    targets: list[str]
    time: float
    jobs: int
    shard: tuple[int, int]
    seed: int
    timeout: int
    memory: int
    smoke: bool
    stop_at_first: bool
    lists_targets: bool
    program: Path | None
    corpus: Path
    work: Path
    markdown: Path | None


def duration(text: str) -> float:
    """Seconds in `90`, `90s`, `10m`, `8h` or `1h30m`."""
    number = r"\d+(?:\.\d+)?"
    if not re.fullmatch(rf"{number}|(?:{number}[smhd])+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not like 90s, 10m or 8h")
    units = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
    parts = re.findall(rf"({number})([smhd]?)", text)
    seconds: float = sum(float(count) * units[unit] for count, unit in parts)
    if seconds < 1:
        raise argparse.ArgumentTypeError("it must be at least a second")
    return seconds


def shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is not I/N with I from 1 to N")
    return int(match[1]), int(match[2])


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**31:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to 2^31 - 1")
    return int(text)


def parse(words: list[str]) -> Options:
    parser = argparse.ArgumentParser(
        prog="./run fuzz",
        description="Shares time among the fuzz targets, and keeps what they find.",
        epilog="Exit status: 0 nothing was found; 1 something was; "
        "2 the campaign could not be made; 130 it was interrupted.",
    )
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help="names or globs (default: all)")
    add("--time", type=duration, default=600, help="such as 90s or 8h (default: 10m)")
    add("--jobs", type=positive, help="processes at a time (default: one a core)")
    add("--shard", type=shard, default=(1, 1), metavar="I/N", help="share of targets")
    add("--seed", type=positive, help="for --smoke (default: 1)")
    add("--timeout", type=duration, default=30, help="for one input (default: 30s)")
    add("--memory", type=positive, default=2048, metavar="MB", help="default: 2048")
    add(
        "--smoke",
        action="store_true",
        help="run each target for two seconds from its seeds, and change no corpus",
    )
    add(
        "--stop-at-first", action="store_true", help="end a target at its first finding"
    )
    add("--list", action="store_true", dest="lists_targets", help="list the targets")
    add("--program", type=Path, help="a fuzzing program to use, in place of building")
    add(
        "--corpus",
        type=Path,
        default=ROOT / "corpus",
        metavar="FOLDER",
        help="has seeds/, and gets findings/ and regressions/ (default: corpus)",
    )
    add(
        "--work",
        type=Path,
        default=ROOT / "build/fuzz-work",
        metavar="FOLDER",
        help="gets the grown corpus and report/ (default: build/fuzz-work)",
    )
    add("--markdown", type=Path, metavar="FILE", help="append the summary to this too")
    given = parser.parse_intermixed_args(words)
    given.jobs = given.jobs or len(os.sched_getaffinity(0))
    given.timeout = round(given.timeout)
    given.corpus = given.corpus.resolve()
    given.work = given.work.resolve()
    if given.smoke:
        given.work /= "smoke"
    elif given.seed:
        parser.error("--seed needs --smoke, since a campaign cannot be repeated")
    given.seed = given.seed or 1
    return Options(**vars(given))
