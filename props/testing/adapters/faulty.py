"""Small libraries with one mistake each, named by the first argument.

They share nothing with the seeded faults, so they show whether a diagnosis follows
from behavior. Mistakes that start with "new-" are in no catalog.
"""

import json
import struct
import sys
from typing import Any

MISTAKE = sys.argv[1]
Json = Any
TYPE_NAMES = (
    "byte char word short dword int dword64 int64 float double cexostring resref"
    " cexolocstring void struct list orientation vector"
)


def rect_intersects(args: Json) -> bool:
    a, b = args["a"], args["b"]
    if min(a["w"], a["h"], b["w"], b["h"]) <= 0:
        return False
    touch_x = MISTAKE in ("touching-rects-intersect", "new-touching-in-x-only")
    touch_y = MISTAKE == "touching-rects-intersect"
    width = min(a["x"] + a["w"], b["x"] + b["w"]) - max(a["x"], b["x"])
    height = min(a["y"] + a["h"], b["y"] + b["h"]) - max(a["y"], b["y"])
    return bool(width + touch_x > 0 and height + touch_y > 0)


def rect_cells(args: Json) -> Json:
    x, y, w, h = (args["rect"][key] for key in "xywh")
    if MISTAKE == "iter-ignores-origin":
        x = y = 0
    cells = [{"x": x + i, "y": y + j} for i in range(w) for j in range(h)]
    kept = {"iter-drops-last-cell": cells[:-1], "new-drops-first-cell": cells[1:]}
    return kept.get(MISTAKE, cells)


def point_manhattan(args: Json) -> int:
    dx, dy = (int(args["b"][key] - args["a"][key]) for key in "xy")
    if MISTAKE == "new-longer-axis-only":
        return max(abs(dx), abs(dy))
    return dx + dy if MISTAKE == "manhattan-keeps-signs" else abs(dx) + abs(dy)


def line_cells(args: Json) -> Json:
    """Breaks ties the other way from the seeded faults."""
    start, end = args["line"]["from"], args["line"]["to"]
    steps = max(abs(end[key] - start[key]) for key in "xy")

    def along(key: str, step: int) -> int:
        doubled = 2 * step * (end[key] - start[key])
        return int(
            start[key] - (steps - doubled) // (2 * steps) if steps else start[key]
        )

    cells = [{key: along(key, step) for key in "xy"} for step in range(steps + 1)]
    kept = {"line-drops-endpoint": cells[:-1], "new-drops-start": cells[1:]}
    return kept.get(MISTAKE, cells)


class GffReader:
    """Enough for well-formed files."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.starts = struct.unpack_from("<12I", data, 8)[::2]

    def unpack(self, layout: str, section: int, offset: int) -> Any:
        return struct.unpack_from(
            "<" + layout, self.data, self.starts[section] + offset
        )

    def counted(self, layout: str, offset: int) -> str:
        (size,) = self.unpack(layout, 3, offset)
        return str(self.unpack(f"{layout}{size}s", 3, offset)[1].hex())

    def node(self, index: int) -> Json:
        number, word, count = self.unpack("3I", 0, 12 * index)
        indices = self.unpack(f"{count}I", 4, word) if count > 1 else [word] * count
        return {"id": number, "fields": [self.field(one) for one in indices]}

    def field(self, index: int) -> Json:
        kind, label, word = self.unpack("3I", 1, 12 * index)
        name = self.unpack("16s", 2, 16 * label)[0].split(b"\0")[0].decode("latin-1")
        return {
            "label": name,
            "type": TYPE_NAMES.split()[kind],
            "value": self.value(kind, word),
        }

    def localized(self, offset: int) -> Json:
        _, strref, count = self.unpack("3I", 3, offset)
        strings = []
        offset += 12
        for _ in range(count):
            text = self.counted("I", offset + 4)
            strings.append({"id": self.unpack("I", 3, offset)[0], "text": text})
            offset += 8 + len(text) // 2
        return {"strref": strref, "strings": strings}

    def value(self, kind: int, word: int) -> Json:
        inline = {"short-read-unsigned": "BbHHIi", "new-char-read-unsigned": "BBHhIi"}
        if kind < 6:
            return struct.unpack_from(
                "<" + inline.get(MISTAKE, "BbHhIi")[kind], struct.pack("<I", word)
            )[0]
        if kind in (6, 7):
            return str(self.unpack("Qq"[kind - 6], 3, word)[0])
        if kind in (8, 9):
            return (
                f"{word:08x}" if kind == 8 else f"{self.unpack('Q', 3, word)[0]:016x}"
            )
        if kind in (10, 11, 13):
            return self.counted("B" if kind == 11 else "I", word)
        if kind in (12, 14):
            return self.localized(word) if kind == 12 else self.node(word)
        if kind == 15:
            (count,) = self.unpack("I", 5, word)
            return [self.node(one) for one in self.unpack(f"{count}I", 5, word + 4)]
        return [
            f"{bits:08x}" for bits in self.unpack("4I" if kind == 16 else "3I", 3, word)
        ]


def gff_read(args: Json) -> Json:
    data = bytes.fromhex(args["bytes"])
    return {"type": data[:4].decode("latin-1"), "root": GffReader(data).node(0)}


HANDLERS = (rect_intersects, rect_cells, point_manhattan, line_cells, gff_read)
OPS = {handler.__name__.replace("_", "."): handler for handler in HANDLERS}
for line in sys.stdin:
    request = json.loads(line)
    handler = OPS.get(request["op"], lambda _: {"name": MISTAKE, "ops": list(OPS)})
    print(json.dumps({"id": request["id"], "ok": handler(request["args"])}), flush=True)
