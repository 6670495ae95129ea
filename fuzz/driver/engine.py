"""libFuzzer's modes, for one target: fuzzing, merging, reproducing and minimizing."""

import threading
from pathlib import Path

from folders import Work, files_in
from logs import Cause, Coverage, cause_in, merged_coverage_in
from options import CannotRun, Options
from program import Outcome, Program, Target

# Only a program that is stuck outside any input takes this much longer than it should.
GRACE_SECONDS = 1800


class Engine:
    def __init__(
        self, target: Target, program: Program, work: Work, options: Options
    ) -> None:
        self.target = target
        self.work = work
        self.corpus = work.folder("corpus", target.name)
        self.pending = work.folder("pending", target.name)
        self._program = program
        self._options = options
        self._seeds = work.folder("scratch", "seeds", target.name)
        self._name = f"--target={target.name}"

    def kept_inputs(self) -> list[Path]:
        return [
            path
            for kind in ("seeds", "findings")
            for path in files_in(self._options.corpus / kind / self.target.name)
            if path.suffix != ".txt"
        ]

    def prepare(self) -> None:
        """Gathers the seeds and the dictionary."""
        words = [self._name, "--export=scratch/seeds"]
        outcome = self._program.run(words, GRACE_SECONDS, symbolize=True)
        if outcome.status != 0:
            raise CannotRun(f"{self.target.name} has no seeds:\n{outcome.log}")
        for path in self.kept_inputs():
            self.work.add_seed(self.target.name, path.read_bytes())

    def smoke(self, seed: int) -> Outcome:
        """In one process, so that a seed gives the same inputs in the same order."""
        # libFuzzer stops when the whole seconds are more than this: after two.
        words = ["-max_total_time=1", "-print_final_stats=1", "-reload=0"]
        return self._program.run(
            [*words, f"-seed={seed}", *self._fuzzing()], GRACE_SECONDS
        )

    def fuzz(self, seconds: float, processes: int) -> Outcome:
        """With no seed, since fork mode would give the same one to every job."""
        jobs = self.work.emptied("scratch", "jobs", self.target.name)
        whole_seconds = max(round(seconds), 1)
        words = [
            f"-fork={processes}",
            f"-max_total_time={whole_seconds}",
            "-ignore_timeouts=0",
            "-ignore_ooms=0",
            *self._fuzzing(),
        ]
        # Fork mode looks at the time only between jobs, which grow to five minutes.
        timer = threading.Timer(whole_seconds + 0.3, self._end_jobs, [jobs])
        timer.start()
        try:
            return self._program.run(words, seconds + GRACE_SECONDS, temporary=jobs)
        finally:
            timer.cancel()
            self.work.rescue(self.target.name)

    def merge(self) -> Coverage | None:
        """Cuts the corpus down to the inputs that add something. Gives what they reach."""
        merged = self.work.emptied("scratch", "merged", self.target.name)
        words = ["-merge=1", *self._common(), merged, self.corpus, self._seeds]
        outcome = self._program.run(words, GRACE_SECONDS)
        coverage = merged_coverage_in(outcome.log)
        if outcome.status != 0 or not coverage or coverage.features == 0:
            return None
        self.work.adopt(self.target.name, merged)
        return coverage

    def reproduce(self, path: Path) -> tuple[Cause | None, str]:
        scratch = self.work.folder("scratch", "again", self.target.name)
        words = [*self._common(artifacts=scratch), path]
        outcome = self._program.run(words, GRACE_SECONDS, symbolize=True)
        return cause_in(outcome.log, self.target.name), outcome.log

    def smaller_inputs(self, path: Path, cause: Cause) -> list[Path]:
        """The smallest first. Each failed in some way, but perhaps not in this one."""
        folder = self.work.emptied("scratch", "smaller", self.target.name)
        limit = (
            15 if self._options.smoke else min(max(self._options.time / 10, 15), 120)
        )
        # Each step of minimizing a hang waits twice for it.
        timeout = 1 if cause.kind == "timeout" else None
        words = [
            "-minimize_crash=1",
            f"-max_total_time={round(limit / 10)}",
            *self._common(folder, timeout, is_capped=False),
            path,
        ]
        self._program.run(words, limit)
        found = [p for p in self.work.files(folder) if p.name.startswith("minimized")]
        return sorted(found, key=lambda p: (self.work.root / p).stat().st_size)

    def failing_case(self, tape: Path, cause: Cause, note: str) -> bytes | None:
        """The concrete case that a tape stands for, if it fails without the tape too."""
        path = self.work.emptied("scratch", "case", self.target.name) / "case.json"
        timeout = self._options.timeout
        save = [self._name, f"--save-case={path}", f"--note={note}", tape]
        self._program.run(save, timeout + (90 if cause.kind == "property" else 1))
        if not (self.work.root / path).exists():
            return None
        replay = ["--replay", f"--timeout={timeout}", path]
        if self._program.run(replay, GRACE_SECONDS).status != 1:
            return None
        return (self.work.root / path).read_bytes()

    def _common(
        self,
        artifacts: Path | None = None,
        timeout: int | None = None,
        is_capped: bool = True,
    ) -> list[object]:
        return [
            self._name,
            "-use_value_profile=1",
            f"-timeout={timeout or self._options.timeout}",
            f"-rss_limit_mb={self._options.memory}",
            f"-report_slow_units={GRACE_SECONDS}",
            f"-artifact_prefix={artifacts or self.pending}/",
            *([f"-max_len={self.target.most_bytes}"] if is_capped else []),
        ]

    def _fuzzing(self) -> list[object]:
        dictionary = f"-dict={self._seeds}.dict"
        return [dictionary, *self._common(), self.corpus, self._seeds]

    def _end_jobs(self, jobs: Path) -> None:
        """Writes the file that fork mode gives its jobs as their -stop_file."""
        for folder in (self.work.root / jobs).glob("*.dir"):
            try:
                (folder / "STOP").write_text("stop")
            except FileNotFoundError:
                continue  # It has just ended by itself.
