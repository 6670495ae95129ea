"""Finds the small mechanical changes that can be made to C++ source."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# The formatter puts spaces around every binary operator, and around no template bracket.
SWAPS = {
    " < ": " <= ",
    " <= ": " < ",
    " > ": " >= ",
    " >= ": " > ",
    " == ": " != ",
    " != ": " == ",
    " && ": " || ",
    " || ": " && ",
    " + ": " - ",
    " - ": " + ",
    " += ": " -= ",
    " -= ": " += ",
    "std::min(": "std::max(",
    "std::max(": "std::min(",
}
NOT_CODE = re.compile(r"""//.*|/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])'|^\s*#.*""")
CONSTANT = re.compile(r"(?<![\w.'])(0x[0-9a-fA-F]+|\d+)(?![\w.'])")
CHECK = re.compile(r"^\s*if \(")
LEAVES = re.compile(r"\b(return|continue|break)\b")


@dataclass(frozen=True)
class Mutation:
    path: str
    line: int
    before: str
    after: str

    def __str__(self) -> str:
        """Leaves out the line number, so that it still names this change after edits."""
        return f"{self.path}: {self.after.strip()}"

    def apply(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.line - 1] = self.after
        return "\n".join(lines)


def changed_lines(line: str, next_line: str) -> Iterator[str]:
    code = NOT_CODE.sub(lambda found: " " * len(found[0]), line)
    if "static_assert" in code:
        return
    for old, new in SWAPS.items():
        for found in re.finditer(re.escape(old), code):
            yield line[: found.start()] + new + line[found.end() :]
    for found in CONSTANT.finditer(code):
        yield f"{line[: found.start()]}{int(found[0], 0) + 1}{line[found.end() :]}"
    if CHECK.match(code) and LEAVES.search(next_line if code.endswith("{") else code):
        yield line.replace("if (", "if (false) if (", 1)


def mutations(root: Path, folder: str) -> Iterator[Mutation]:
    for path in sorted((root / folder).rglob("*")):
        if path.suffix not in (".h", ".cpp") or "test" in path.stem:
            continue
        lines = path.read_text().split("\n")
        for number, (line, next_line) in enumerate(itertools.pairwise(lines), start=1):
            for after in changed_lines(line, next_line):
                yield Mutation(str(path.relative_to(root)), number, line, after)
