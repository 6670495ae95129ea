"""Which targets a campaign has, and whose turn it is."""

import difflib
import fnmatch
import zlib
from dataclasses import dataclass

from logs import Coverage, Progress
from options import CannotRun
from program import Target

SHORTEST_TURN = 2.0
LONGEST_TURN = 300.0
TURNS_FOR_EACH_TARGET = 4


def select(
    targets: list[Target], globs: list[str], shard: tuple[int, int]
) -> list[Target]:
    names = [target.name for target in targets]
    wanted = set() if globs else set(names)
    for glob in globs:
        matches = fnmatch.filter(names, glob)
        if not matches:
            near = difflib.get_close_matches(glob, names, 1)
            hint = f"did you mean {near[0]!r}?" if near else "--list shows them"
            raise CannotRun(f"no target matches {glob!r}; {hint}")
        wanted.update(matches)
    # By name and not by position, so that a new target moves no other from the shard
    # that holds its corpus.
    index, count = shard
    return [
        target
        for target in targets
        if target.name in wanted
        and zlib.crc32(target.name.encode()) % count == index - 1
    ]


@dataclass
class Track:
    """One target's part in a campaign."""

    target: Target
    runs: int = 0
    turns: int = 0
    cpu_seconds: float = 0
    load_seconds: float = 0
    at_start: Coverage | None = None
    now: Coverage | None = None
    inputs: int = 0
    weight: int = 1
    is_running: bool = False
    is_stopped: bool = False  # It keeps meeting a fault that is already known.

    def record(self, progress: Progress | None, cpu_seconds: float) -> None:
        self.turns += 1
        self.cpu_seconds += cpu_seconds
        if progress is None:
            return
        self.runs += progress.runs
        self.load_seconds = progress.load_seconds
        self.at_start = self.at_start or progress.first
        before, self.now = self.now or progress.first, progress.last
        # Fork mode reports a job's gains only with the next job, so one turn says little.
        if self.turns == 1 or self.now.edges > before.edges:
            self.weight = 8
        else:
            # With value profiles, features trickle in long after anything is learned.
            self.weight = 3 if self.now.features > before.features * 1.02 else 1


def next_track(tracks: list[Track]) -> Track | None:
    """Each gets a turn. Then time goes by weight, so most to those that still find."""
    ready = [track for track in tracks if not (track.is_running or track.is_stopped)]
    return min(
        ready,
        key=lambda track: (track.turns > 0, track.cpu_seconds / track.weight),
        default=None,
    )


def turn_seconds(track: Track, share: float, left: float) -> float:
    """`share` is what each target would get, were the time shared evenly."""
    usual = min(max(share / TURNS_FOR_EACH_TARGET, SHORTEST_TURN), LONGEST_TURN)
    # Every turn begins by running the whole corpus, which must not be most of it.
    return min(max(usual, 4 * track.load_seconds), left)
