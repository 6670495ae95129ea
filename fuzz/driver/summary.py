"""What a campaign did, as text, JSON and Markdown."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from findings import Finding
from folders import write_whole
from logs import Coverage
from schedule import Track

HEADINGS = ["target", "runs", "CPU s", "runs/s", "edges", "new", "features", "inputs"]


def shown(path: Path | None) -> str:
    if path is None:
        return "(not yet)"
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


def gain(track: Track) -> Coverage:
    start, now = track.at_start or Coverage(), track.now or Coverage()
    return Coverage(
        max(now.edges - start.edges, 0), max(now.features - start.features, 0)
    )


def row_of(track: Track) -> list[str]:
    now = track.now or Coverage()
    rate = track.runs / track.cpu_seconds if track.cpu_seconds else 0
    numbers = [track.runs, track.cpu_seconds, rate, now.edges, gain(track).edges]
    numbers += [now.features, track.inputs]
    return [track.target.name, *(f"{number:,.0f}" for number in numbers)]


def code(text: str) -> str:
    """As a Markdown code span, whatever it holds."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


@dataclass(frozen=True)
class Summary:
    tracks: list[Track]
    findings: list[Finding]
    errors: list[str]
    left_out: list[str]  # Targets that this processor cannot run.
    state: str  # running, finished or interrupted
    seconds: float
    jobs: int
    cpu_seconds: float  # With seeding, merging and minimizing.

    def status(self) -> int:
        if self.findings:
            return 1
        if self.state == "interrupted":
            return 130
        return 2 if self.errors or self.runs() == 0 else 0

    def runs(self) -> int:
        return sum(track.runs for track in self.tracks)

    def fuzzing_cpu_seconds(self) -> float:
        return sum(track.cpu_seconds for track in self.tracks)

    def new_edges(self) -> int:
        return sum(gain(track).edges for track in self.tracks)

    def headline(self) -> str:
        return (
            f"{self.seconds:,.0f} s; {self.fuzzing_cpu_seconds():,.0f} CPU s of fuzzing; "
            f"{self.runs():,} runs; new edges: {self.new_edges():,}; "
            f"findings: {len(self.findings)}"
        )

    def remarks(self) -> list[str]:
        groups = {
            "not run, since this processor lacks their instructions": self.left_out,
            "not reached in the time": [
                track.target.name for track in self.tracks if track.turns == 0
            ],
            "stopped early by a finding or an error": [
                track.target.name for track in self.tracks if track.is_stopped
            ],
        }
        named = [f"{why}: {', '.join(names)}" for why, names in groups.items() if names]
        return named + [f"error: {error}" for error in self.errors]

    def text(self) -> str:
        rows = [HEADINGS, *map(row_of, self.tracks)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
            for name, *cells in rows
        ]
        for finding in self.findings:
            sizes = f"{finding.found_bytes} bytes, cut to {finding.minimized_bytes}"
            lines += [
                f"\nFOUND ({finding.cause.kind}) {finding.cause.text}",
                f"  by     {', '.join(finding.targets)}; {sizes}",
                f"  saved  {shown(finding.saved)}",
                f"  log    {shown(finding.report)}",
            ]
        lines += ["", *self.remarks(), f"{self.state}: {self.headline()}", ""]
        return "\n".join(lines)

    def markdown(self) -> str:
        lines = [f"## Fuzzing {self.state}", "", self.headline(), ""]
        lines += [
            f"- **{finding.cause.kind}**: {code(finding.cause.text)}, "
            f"saved as {code(shown(finding.saved))}"
            for finding in self.findings
        ]
        lines += [f"- {code(remark)}" for remark in self.remarks()]
        rule = ["---", *["--:"] * (len(HEADINGS) - 1)]
        rows = [HEADINGS, rule, *map(row_of, self.tracks)]
        return "\n".join([*lines, "", *(f"| {' | '.join(r)} |" for r in rows), ""])

    def json(self) -> str:
        targets = [
            {
                "name": track.target.name,
                "runs": track.runs,
                "turns": track.turns,
                "cpu_seconds": round(track.cpu_seconds, 1),
                "edges": (track.now or Coverage()).edges,
                "new_edges": gain(track).edges,
                "features": (track.now or Coverage()).features,
                "new_features": gain(track).features,
                "inputs": track.inputs,
                "stopped_early": track.is_stopped,
            }
            for track in self.tracks
        ]
        findings = [
            {
                "kind": finding.cause.kind,
                "cause": finding.cause.text,
                "targets": finding.targets,
                "repeats": finding.repeats,
                "inputs": finding.inputs,
                "found_bytes": finding.found_bytes,
                "minimized_bytes": finding.minimized_bytes,
                "saved": finding.saved and str(finding.saved),
                "log": finding.report and str(finding.report),
            }
            for finding in self.findings
        ]
        whole = {
            "state": self.state,
            "seconds": round(self.seconds, 1),
            "jobs": self.jobs,
            "cpu_seconds": round(self.cpu_seconds, 1),
            "fuzzing_cpu_seconds": round(self.fuzzing_cpu_seconds(), 1),
            "runs": self.runs(),
            "new_edges": self.new_edges(),
            "findings": findings,
            "errors": self.errors,
            "left_out": self.left_out,
            "targets": targets,
        }
        return json.dumps(whole, indent=2) + "\n"

    def write(self, folder: Path) -> None:
        forms = {"txt": self.text(), "json": self.json(), "md": self.markdown()}
        for ending, contents in forms.items():
            write_whole(folder / f"summary.{ending}", contents.encode())
