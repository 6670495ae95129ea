#!/usr/bin/env python3
"""Input past each limit, refused by the program under a cap on memory and CPU time.

The sanitizers reserve terabytes of address space, so this runs on the release build.
"""

import json
import resource
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/plumbline"
ROOT_ID = 0xFFFFFFFF
VOID, STRUCT, LIST = 13, 14, 15


def words(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


def gff(structs, fields, data=b"", field_indices=b"", list_indices=b""):
    tables = [b"".join(words(*row) for row in rows) for rows in (structs, fields)]
    sections = [*tables, b"A".ljust(16, b"\0"), data, field_indices, list_indices]
    header, offset = b"GIT V3.2", 56
    for section, unit in zip(sections, (12, 12, 16, 1, 1, 1)):
        header += words(offset, len(section) // unit)
        offset += len(section)
    return header + b"".join(sections)


def chain(depth):
    """Structs whose one field leads to the next."""
    inner = [(ROOT_ID, level, 1) for level in range(depth - 1)]
    return [*inner, (ROOT_ID, 0, 0)]


def nested_gff(depth):
    return gff(chain(depth), [(STRUCT, 0, level) for level in range(1, depth)])


def rim(member, count=1):
    start = 120 + 32 * count
    entry = b"a".ljust(16, b"\0") + words(3002, 0, start, len(member))
    return (
        (b"RIM V1.0" + words(0, count, 120)).ljust(120, b"\0") + entry * count + member
    )


def nested_rim(depth):
    return rim(nested_rim(depth - 1) if depth > 1 else b"")


class Limits(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_capped(self, *arguments, megabytes=200, requests=""):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (3, 3))

        done = subprocess.run(
            [PROGRAM, *arguments],
            cwd=self.folder,
            input=requests,
            capture_output=True,
            text=True,
            preexec_fn=cap,
            check=False,
        )
        return done.returncode, done.stdout + done.stderr

    def expect(self, outcome, status, message):
        self.assertIn(message, outcome[1])
        self.assertEqual(outcome[0], status)

    def inspect(self, contents):
        (self.folder / "input").write_bytes(contents)
        return self.run_capped("inspect", "input")

    def test_file_size(self):
        with open(self.folder / "huge.vxl", "wb") as file:
            file.truncate(3 << 30)
        for command in ("inspect", "replay"):
            self.expect(self.run_capped(command, "huge.vxl"), 2, "over the limit")

    def test_map_side(self):
        for side, rule in ((8193, "map.side"), (8192, "truncated")):
            header = words(0x09072000, side, side) + bytes(96)
            self.expect(self.inspect(header + bytes(8)), 1, rule)

    def test_nesting_of_structs(self):
        self.expect(self.inspect(nested_gff(256)), 0, "256 structs")
        for depth in (257, 100_000):
            self.expect(self.inspect(nested_gff(depth)), 1, "gff.too-deep")

    def test_nesting_of_containers(self):
        self.expect(self.inspect(nested_rim(8)), 0, "8 containers")
        self.expect(self.inspect(nested_rim(500)), 1, "container.too-deep")

    def test_expansion_through_shared_structs(self):
        fields = [(LIST, 0, 12 * level) for level in range(60)]
        lists = b"".join(words(2, level, level) for level in range(1, 61))
        self.expect(
            self.inspect(gff(chain(61), fields, list_indices=lists)), 1, "gff.expansion"
        )

    def test_expansion_through_shared_payloads(self):
        count, size = 50_000, 1 << 20
        file = gff(
            [(ROOT_ID, 0, count)],
            [(VOID, 0, 0)] * count,
            words(size) + bytes(size),
            words(*range(count)),
        )
        self.expect(self.inspect(file), 1, "gff.expansion")

    def test_expansion_through_shared_members(self):
        self.expect(
            self.inspect(rim(rim(rim(b"", 2000), 2000), 2000)), 1, "container.expansion"
        )

    def test_length_and_nesting_of_a_reply(self):
        check = ("check", "--only", "rect*", "--", "sh", "-c")
        self.expect(
            self.run_capped(*check, "cat /dev/zero", megabytes=1200), 2, "over 256 MiB"
        )
        deep = "printf '{\"id\":'; head -c 100000 /dev/zero | tr '\\0' '['; echo '}'"
        self.expect(self.run_capped(*check, deep), 2, "too deep")

    def test_expansion_in_a_saved_case(self):
        path = {"contents": [{"repeat": 4_000_000_000, "bytes": "00"}]}
        call = {"op": "map.size", "args": {"path": path}}
        (self.folder / "case.json").write_text(
            json.dumps({"format": 1, "check": "", "calls": [call]})
        )
        self.expect(self.run_capped("replay", "case.json"), 2, "over the limit")

    def test_many_maps_in_a_saved_case(self):
        path = {"contents": [{"repeat": 100_000, "bytes": "00" * 1000}]}
        calls = [{"op": "map.size", "args": {"path": path}}] * 100
        case = json.dumps({"format": 1, "check": "", "calls": calls})
        (self.folder / "case.json").write_text(case)
        outcome = self.run_capped("replay", "case.json", megabytes=600)
        self.expect(outcome, 2, "over the limit")

    def test_arguments_of_a_call(self):
        (self.folder / "map").write_bytes(bytes(8))
        one_column = {"path": "map", "width": 1, "height": 1, "depth": 64}
        sphere = {
            "op": "setsphere",
            "mode": "insert",
            "tag": 0,
            "c": [0, 0, 0],
            "power": 3,
        }
        for op, args in (
            ("map.voxels", {"edits": [{**sphere, "r": 2**31 - 1}], "cells": []}),
            (
                "map.hitscan",
                {"rays": [{"from": [0, 0, -1e300], "direction": [0, 0, 1]}]},
            ),
        ):
            request = {"id": 1, "op": op, "args": {"map": one_column, **args}}
            self.expect(
                self.run_capped("serve", requests=json.dumps(request)), 0, '"error"'
            )


if __name__ == "__main__":
    unittest.main()
