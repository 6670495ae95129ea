"""From inputs that libFuzzer failed on to findings: grouped, minimized and kept."""

import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from pathlib import Path

from engine import Engine
from folders import write_whole
from logs import Cause, cause_in, report_in

MOST_CANDIDATES = 6


@dataclass
class Finding:
    cause: Cause
    targets: list[str]
    repeats: bool  # The input fails when it is run alone.
    inputs: int = 1
    found_bytes: int = 0
    minimized_bytes: int = 0
    saved: Path | None = None
    report: Path | None = None


def name_for(text: str, contents: bytes) -> str:
    """Says what an input shows, and never replaces another that shows the same."""
    words = "-".join(re.findall(r"[a-z0-9_.]+", re.sub(r" \(.*?\)", "", text).lower()))
    return f"{words[:80].strip('-.')}.{hashlib.sha1(contents).hexdigest()[:8]}"


@dataclass
class Findings:
    corpus: Path | None  # Where they are kept, besides the report.
    is_hurried: threading.Event  # Then they are kept as they were found.
    by_cause: dict[Cause, Finding] = field(default_factory=dict)
    _guard: threading.Lock = field(default_factory=threading.Lock)

    def collect(self, engine: Engine, log: str) -> bool:
        """Deals with the target's pending inputs. Says whether it met any cause again."""
        met_again = False
        for path in engine.work.files(engine.pending):
            cause, own_log = engine.reproduce(path)
            if cause is None and self.is_hurried.is_set():
                continue  # That run may have been killed, so the input stays pending.
            finding, is_new = self._group(engine, path, cause, log)
            if is_new:
                self._keep(engine, finding, path, own_log if cause else log)
            else:
                met_again = True
                other = engine.work.report / "duplicates" / engine.target.name
                write_whole(other / path.name, (engine.work.root / path).read_bytes())
            (engine.work.root / path).unlink()
        return met_again

    def all(self) -> list[Finding]:
        with self._guard:
            return list(self.by_cause.values())

    def _group(
        self, engine: Engine, path: Path, repeated: Cause | None, log: str
    ) -> tuple[Finding, bool]:
        name = engine.target.name
        cause = repeated
        if cause is None:
            once = cause_in(log, name) or Cause("crash", path.name.split("-")[0])
            cause = Cause(once.kind, f"{once.text}, which did not repeat in {name}")
        with self._guard:
            if known := self.by_cause.get(cause):
                known.inputs += 1
                known.targets = sorted({*known.targets, name})
                return known, False
            self.by_cause[cause] = Finding(cause, [name], repeated is not None)
            return self.by_cause[cause], True

    def _minimized(
        self, engine: Engine, path: Path, cause: Cause, log: str
    ) -> tuple[Path, str]:
        if not self.is_hurried.is_set():
            for candidate in engine.smaller_inputs(path, cause)[:MOST_CANDIDATES]:
                same, smaller_log = engine.reproduce(candidate)
                if same == cause:
                    return candidate, smaller_log
        return path, log

    def _keep(self, engine: Engine, finding: Finding, path: Path, log: str) -> None:
        cause, target = finding.cause, engine.target
        found = (engine.work.root / path).read_bytes()
        already = next(
            (p for p in engine.kept_inputs() if p.read_bytes() == found), None
        )
        if finding.repeats and not already:
            path, log = self._minimized(engine, path, cause, log)
        contents = (engine.work.root / path).read_bytes()
        finding.found_bytes, finding.minimized_bytes = len(found), len(contents)
        stem = name_for(cause.text, contents)
        note = f"Found by the fuzz target {target.name}: {cause.text}."
        place = Path("findings", target.name, f"{stem}.bin")
        files = {place: contents, place.with_suffix(".txt"): f"{note}\n".encode()}
        # A tape stops meaning anything once its generator changes.
        wants_case = target.saves_cases and finding.repeats and not already
        if wants_case and (case := engine.failing_case(path, cause, note)):
            check = json.loads(case)["check"]
            title = check if cause.kind == "property" else f"{check} {cause.kind}"
            place = Path("regressions", f"{name_for(title, case)}.json")
            files = {place: case}
        # An input that does not fail again would prove nothing in the corpus.
        is_for_corpus = finding.repeats and not already
        homes = [
            engine.work.report,
            *([self.corpus] if self.corpus and is_for_corpus else []),
        ]
        for home in homes:
            for name, data in files.items():
                write_whole(home / name, data)
        finding.saved = already or homes[-1] / place
        finding.report = engine.work.report / "logs" / f"{place.stem}.log"
        write_whole(finding.report, report_in(log).encode())
