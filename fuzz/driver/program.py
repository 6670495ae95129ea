"""Starting the fuzzing program, and accounting for the processor time it takes."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from options import CannotRun


@dataclass(frozen=True)
class Target:
    name: str
    statement: str
    most_bytes: int
    runs_here: bool
    saves_cases: bool


@dataclass(frozen=True)
class Outcome:
    status: int  # Negative for a signal.
    log: str
    cpu_seconds: float  # Of the process, and of every descendant that it waited for.


def targets_of(path: Path) -> list[Target]:
    listed = subprocess.run([path, "--list"], capture_output=True, check=False)
    if listed.returncode != 0:
        why = printable(listed.stderr)
        raise CannotRun(f"{path} cannot list its targets:\n{why}")
    return [Target(**entry) for entry in json.loads(listed.stdout)]


def printable(output: bytes) -> str:
    text = output.decode(errors="backslashreplace")
    controls = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"
    return re.sub(controls, lambda found: f"\\x{ord(found[0]):02x}", text)


class Program:
    """Runs in the work folder, and takes only paths relative to it.

    libFuzzer passes its arguments through a shell without quoting them, so they must
    not hold a part that the user chose.
    """

    def __init__(self, original: Path, work: Path, lock: int) -> None:
        # A copy, so that a build during the campaign does not change what is fuzzed.
        self._path = "scratch/program"
        shutil.copy2(original, work / self._path)
        self._work = work
        self._lock = lock
        self._groups: set[int] = set()
        self._guard = threading.RLock()
        self._is_stopped = False
        self.cpu_seconds = 0.0

    def run(
        self,
        words: Sequence[object],
        limit: float,
        temporary: Path = Path("scratch"),
        symbolize: bool = False,
    ) -> Outcome:
        """Runs to the end, or is killed after `limit` seconds or by `stop`."""
        with tempfile.TemporaryFile(dir=self._work / "scratch") as log:
            process = subprocess.Popen(
                [self._path, *map(str, words)],
                cwd=self._work,
                env=environment(temporary, symbolize),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Ctrl-C must not reach libFuzzer, which would delete its newest inputs.
                start_new_session=True,
                # If this driver is killed, the next one waits for what it left running.
                pass_fds=[self._lock],
            )
            cpu_seconds = self._wait(process, limit)
            log.seek(0)
            return Outcome(process.returncode, printable(log.read()), cpu_seconds)

    def stop(self) -> None:
        """Kills all that runs, and all that is started before `resume`."""
        with self._guard:
            self._is_stopped = True
            for group in self._groups:
                self._kill(group)

    def resume(self) -> None:
        self._is_stopped = False

    def _kill(self, group: int) -> None:
        with self._guard:
            if group in self._groups:
                os.killpg(group, signal.SIGKILL)

    def _wait(self, process: subprocess.Popen[bytes], limit: float) -> float:
        with self._guard:
            self._groups.add(process.pid)
            timer = threading.Timer(
                0 if self._is_stopped else limit, self._kill, [process.pid]
            )
        timer.start()
        # Until it is reaped, its number cannot pass to another process.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        timer.cancel()
        with self._guard:
            self._kill(process.pid)
            self._groups.remove(process.pid)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            self.cpu_seconds += usage.ru_utime + usage.ru_stime
        return usage.ru_utime + usage.ru_stime


def environment(temporary: Path, symbolize: bool) -> dict[str, str]:
    # Names and deep allocation stacks cost time, and matter only once there is a finding.
    shared = f"symbolize={symbolize:d}:print_stacktrace=1:color=never"
    fast = "" if symbolize else ":malloc_context_size=4"
    settings = {
        "ASAN_OPTIONS": f"quarantine_size_mb=32:{shared}{fast}",
        "UBSAN_OPTIONS": f"report_error_type=1:{shared}",
    }
    for name in settings.keys() & os.environ.keys():
        settings[name] += ":" + os.environ[name]
    return {**os.environ, **settings, "TMPDIR": str(temporary)}
