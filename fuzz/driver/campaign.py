"""`./run fuzz`: shares time among the fuzz targets, and keeps what they find."""

import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from engine import Engine
from findings import Findings
from folders import Work, write_whole
from logs import progress_in
from options import ROOT, CannotRun, Options, parse
from program import Outcome, Program, Target, targets_of
from schedule import Track, next_track, select, turn_seconds
from summary import Summary, gain

Item = TypeVar("Item")


def say(text: str) -> None:
    print(f"fuzz: {text}", file=sys.stderr, flush=True)


class Campaign:
    def __init__(self, options: Options, path: Path, targets: list[Target]) -> None:
        self.options = options
        self.work = Work(options.work, is_fresh=options.smoke)
        self.program = Program(path, self.work.root, self.work.lock)
        self.tracks = [Track(target) for target in targets if target.runs_here]
        self.left_out = [target.name for target in targets if not target.runs_here]
        self.engines = {
            track.target: Engine(track.target, self.program, self.work, options)
            for track in self.tracks
        }
        self.interrupted = threading.Event()
        corpus = None if options.smoke else options.corpus
        self.findings = Findings(corpus, is_hurried=self.interrupted)
        self.errors: list[str] = []
        self.guard = threading.Lock()
        self.idle_jobs = options.jobs
        self.start = time.monotonic()

    def run(self) -> Summary:
        is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        hangup = [] if is_under_nohup else [signal.SIGHUP]
        for number in [signal.SIGINT, signal.SIGTERM, *hangup]:
            signal.signal(number, lambda *_: self.interrupt())
        self.in_parallel(self.prepare, self.tracks)
        self.start = time.monotonic()
        if self.options.smoke:
            self.in_parallel(self.smoke, self.tracks)
        else:
            self.in_parallel(lambda _: self.take_turns(), range(self.options.jobs))
            if not self.interrupted.is_set():
                say("merging the corpus")
            self.in_parallel(self.merge, [t for t in self.tracks if t.turns > 0])
        self.program.resume()
        for track in self.tracks:
            engine = self.engines[track.target]
            self.findings.collect(engine, "")
            track.inputs = len(self.work.files(engine.corpus))
        self.work.close()
        return self.summary("interrupted" if self.interrupted.is_set() else "finished")

    def interrupt(self) -> None:
        self.interrupted.set()
        self.program.stop()

    def in_parallel(self, task: Callable[[Item], None], items: Iterable[Item]) -> None:
        def attempt(item: Item) -> None:
            try:
                if not self.interrupted.is_set():
                    task(item)
            except BaseException:
                self.interrupt()  # Or the other jobs would hide this for hours.
                raise

        with ThreadPoolExecutor(self.options.jobs) as pool:
            list(pool.map(attempt, items))

    def prepare(self, track: Track) -> None:
        try:
            self.engines[track.target].prepare()
        except CannotRun as error:
            self.fail(track, "could not make its seeds", str(error))

    def smoke(self, track: Track) -> None:
        if not track.is_stopped:
            self.record(track, self.engines[track.target].smoke(self.options.seed))

    def take_turns(self) -> None:
        share = self.options.time * self.options.jobs / len(self.tracks)
        while not self.interrupted.is_set():
            left = self.start + self.options.time - time.monotonic()
            with self.guard:
                track = next_track(self.tracks)
                if track is None or left < 1:
                    return
                # With fewer targets than jobs, each target gets several processes.
                ready = sum(not (t.is_running or t.is_stopped) for t in self.tracks)
                processes = max(self.idle_jobs // ready, 1)
                self.idle_jobs -= processes
                track.is_running = True
            seconds = turn_seconds(track, share, left)
            self.record(track, self.engines[track.target].fuzz(seconds, processes))
            with self.guard:
                self.idle_jobs += processes
                track.is_running = False

    def record(self, track: Track, outcome: Outcome) -> None:
        engine = self.engines[track.target]
        progress = progress_in(outcome.log)
        track.record(progress, outcome.cpu_seconds)
        if self.interrupted.is_set():
            return
        if self.work.files(engine.pending):
            say(f"{track.target.name} found something; minimizing it")
            met_again = self.findings.collect(engine, outcome.log)
            track.is_stopped = met_again or self.options.stop_at_first
        elif outcome.status != 0 or progress is None:
            self.fail(track, f"ended with status {outcome.status}", outcome.log)
        with self.guard:
            summary = self.summary("running")
            summary.write(self.work.report)
        say(f"{summary.headline()} ({track.target.name}: +{gain(track).edges})")

    def merge(self, track: Track) -> None:
        if coverage := self.engines[track.target].merge():
            track.now = coverage
        elif not self.interrupted.is_set() and not track.is_stopped:
            self.fail(track, "could not merge its corpus, which is left as it was", "")

    def fail(self, track: Track, what: str, log: str) -> None:
        if self.interrupted.is_set():
            return
        track.is_stopped = True
        self.errors.append(f"{track.target.name} {what}")
        if log:
            path = self.work.report / "logs" / f"{track.target.name}.log"
            write_whole(path, log.encode())
            self.errors[-1] += f"; see {path}"
        say(self.errors[-1])

    def summary(self, state: str) -> Summary:
        return Summary(
            self.tracks,
            self.findings.all(),
            self.errors,
            self.left_out,
            state,
            time.monotonic() - self.start,
            self.options.jobs,
            self.program.cpu_seconds,
        )


def built_program() -> Path:
    command = [str(ROOT / "run"), "build", "fuzz", "plumbline_fuzz"]
    if subprocess.run(command, check=False).returncode != 0:
        raise CannotRun("the fuzzing program could not be built")
    return ROOT / "build/fuzz/bin/plumbline_fuzz"


def main(options: Options) -> int:
    path = options.program.resolve() if options.program else built_program()
    targets = select(targets_of(path), options.targets, options.shard)
    if options.lists_targets:
        for target in targets:
            print(f"{target.name}\n    {target.statement}")
        return 0
    if not any(target.runs_here for target in targets):
        raise CannotRun("no target that can run here is in this shard and selection")
    campaign = Campaign(options, path, targets)
    say(f"targets: {len(campaign.tracks)}; jobs: {options.jobs}; in {options.work}")
    summary = campaign.run()
    summary.write(campaign.work.report)
    if options.markdown:
        with options.markdown.open("a") as file:
            file.write(summary.markdown())
    print(summary.text(), end="")
    return summary.status()


if __name__ == "__main__":
    try:
        sys.exit(main(parse(sys.argv[1:])))
    except (CannotRun, OSError) as error:
        say(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
