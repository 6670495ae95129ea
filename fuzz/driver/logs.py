"""Reading what libFuzzer and the sanitizers print."""

import re
from dataclasses import dataclass
from pathlib import PurePath

FRAME = re.compile(r"^ *#\d+ 0x\w+ in (.+) (\S+?):\d+(?::\d+)?$", re.MULTILINE)
FOREIGN_FILE = re.compile(r"^/usr/(bin|include|lib)/|/include/c\+\+/|compiler-rt")
FOREIGN_FUNCTION = re.compile(r"__|(abort|raise|gsignal|pthread_kill)$")


@dataclass(frozen=True)
class Coverage:
    edges: int = 0
    features: int = 0  # Edges with their hit counts, and how near comparisons came.


@dataclass(frozen=True)
class Progress:
    runs: int
    first: Coverage  # Of the corpus that it started with.
    last: Coverage
    load_seconds: int  # Until fork mode's first job was done.


@dataclass(frozen=True)
class Cause:
    kind: str  # crash, property, timeout or memory
    text: str  # The same for every input that shows the same fault.


def progress_in(log: str) -> Progress | None:
    # A pulse may come while the seeds are still being read.
    lines = re.findall(
        r"^#(\d+)\b(?!\spulse).*? cov: (\d+) ft: (\d+)", log, re.MULTILINE
    )
    if not lines:
        return None
    first, last = (Coverage(int(at[1]), int(at[2])) for at in (lines[0], lines[-1]))
    # Fork mode marks its own count with a colon. What follows is one failed job's log.
    forked = re.findall(
        r"^#(\d+): cov: (\d+) ft: (\d+).* time: (\d+)s", log, re.MULTILINE
    )
    if not forked:
        total = re.search(r"stat::number_of_executed_units: (\d+)", log)
        return Progress(int(total[1] if total else lines[-1][0]), first, last, 0)
    runs, edges, features, _ = map(int, forked[-1])
    return Progress(runs, first, Coverage(edges, features), int(forked[0][3]))


def merged_coverage_in(log: str) -> Coverage | None:
    found = re.search(r"(\d+) new features added; (\d+) new coverage edges", log)
    return Coverage(int(found[2]), int(found[1])) if found else None


def short_name(function: str) -> str:
    name = function.replace("(anonymous namespace)::", "").replace("operator()", "call")
    while (plainer := re.sub(r"<[^<>]*>|\([^()]*\)", "", name)) != name:
        name = plainer
    return name.split("::")[-1].removesuffix(" const").split(" ")[-1]


def site_in(log: str) -> str:
    """The two innermost functions that are neither the runtime's nor the library's."""
    names = [
        f"{short_name(function)} ({PurePath(file).name})"
        for function, file in FRAME.findall(log)
        if not FOREIGN_FILE.search(file) and not FOREIGN_FUNCTION.match(function)
    ]
    return " from ".join(names[:2]) or "an unknown place"


def cause_in(log: str, target: str) -> Cause | None:
    # Where a time-out or a limit strikes is chance, so these go by their target.
    if re.search(r"libFuzzer: timeout|^FINDING: timeout$", log, re.MULTILINE):
        return Cause("timeout", f"timeout in {target}")
    if re.search(r"(libFuzzer|Sanitizer): (out-of-memory|allocation-size-too)", log):
        return Cause("memory", f"memory limit passed in {target}")
    if found := re.search(r"^FINDING: (.*)", log, re.MULTILINE):
        is_vague = found[1] == "an exception escaped"
        return Cause("property", found[1] + (f" from {target}" if is_vague else ""))
    if "LeakSanitizer: detected memory leaks" in log:
        return Cause("memory", f"leak in {site_in(log)}")
    for pattern in (
        r"SUMMARY: \w+Sanitizer: ([\w-]+)",
        r"(Assertion) .* failed",
        r"ERROR: libFuzzer: ([a-z -]+)",
    ):
        if found := re.search(pattern, log):
            return Cause("crash", f"{found[1].lower()} in {site_in(log)}")
    return None


def report_in(log: str) -> str:
    """The log from the first line that is about the failure."""
    found = re.search(
        r"^.*(FINDING:|ERROR:|ALARM:|runtime error:|Assertion )", log, re.MULTILINE
    )
    return log[found.start() :] if found else log[-4000:]
