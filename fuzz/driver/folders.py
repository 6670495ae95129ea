"""The work folder. Whenever a campaign dies, every input is somewhere in it.

corpus/TARGET/    the grown corpus, to be carried from one campaign to the next
pending/TARGET/   inputs that libFuzzer failed on, until they are kept as findings
report/           the last campaign's summary and findings
scratch/          all else, including the inputs of libFuzzer's running jobs
"""

import fcntl
import hashlib
import os
import shutil
import sys
from pathlib import Path

from options import CannotRun

MARKER = ".plumbline-fuzz"


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def write_whole(path: Path, contents: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(contents)
    partial.replace(path)


class Work:
    """The paths that methods take and give are relative to `root`."""

    def __init__(self, root: Path, is_fresh: bool) -> None:
        self.root = root
        self.report = root / "report"
        root.mkdir(parents=True, exist_ok=True)
        # Parts of the folder get deleted, so it must not be one that has another use.
        names = {path.name for path in root.iterdir()}
        if MARKER not in names and names - {"corpus", "smoke"}:
            raise CannotRun(f"{root} holds other files; give --work a new folder")
        self.lock = os.open(root / MARKER, os.O_CREAT | os.O_RDWR, 0o644)
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print(f"fuzz: waiting for the campaign that uses {root}", file=sys.stderr)
            fcntl.flock(self.lock, fcntl.LOCK_EX)
        for left_behind in root.glob("scratch/jobs/*"):
            self.rescue(left_behind.name)
        for name in ["scratch", "report", *(["corpus", "pending"] if is_fresh else [])]:
            self.emptied(name)

    def folder(self, *parts: str) -> Path:
        self.root.joinpath(*parts).mkdir(parents=True, exist_ok=True)
        return Path(*parts)

    def emptied(self, *parts: str) -> Path:
        shutil.rmtree(self.root.joinpath(*parts), ignore_errors=True)
        return self.folder(*parts)

    def files(self, folder: Path) -> list[Path]:
        return [path.relative_to(self.root) for path in files_in(self.root / folder)]

    def rescue(self, target: str) -> None:
        """Moves to the corpus what fork mode's jobs had found when they were killed."""
        corpus = self.root / self.folder("corpus", target)
        for path in self.root.glob(f"scratch/jobs/{target}/*/C[0-9]*/*"):
            path.replace(corpus / path.name)

    def add_seed(self, target: str, contents: bytes) -> None:
        folder = self.root / self.folder("scratch", "seeds", target)
        (folder / hashlib.sha1(contents).hexdigest()).write_bytes(contents)

    def adopt(self, target: str, merged: Path) -> None:
        """Makes the corpus equal to `merged`, adding before it deletes."""
        corpus = self.root / self.folder("corpus", target)
        kept = {path.name for path in self.files(merged)}
        for name in kept:
            (self.root / merged / name).replace(corpus / name)
        for path in files_in(corpus):
            if path.name not in kept:
                path.unlink()

    def close(self) -> None:
        shutil.rmtree(self.root / "scratch", ignore_errors=True)
        os.close(self.lock)
