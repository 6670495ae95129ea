"""An adapter for rect.contains that misbehaves in the way its first argument names."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from typing import Any

MODE = sys.argv[1]
HOSTILE = "<script>alert(1)</script>]]>\x1b[31m\x00\n::error::& \uffff"
GREETINGS: dict[str, dict[str, Any]] = {
    "misspelled-op": {"ops": ["rect.contain"]},
    "misspelled-trait": {"traits": {"positive_size_only": True}},
    "misspelled-profile": {"profiles": ["kotr"]},
    "misspelled-member": {"trait": {}},
    "mistyped-trait": {"traits": {"coordinate_range": [0, 5]}},
    "offers-nothing": {"ops": []},
    "hostile-text": {"name": HOSTILE},
    "hangs-always": {
        "ops": ["rect.contains", "rect.intersects", "rect.center", "rect.cells"]
    },
}


def is_first_time() -> bool:
    """True once, however often the adapter is restarted."""
    if os.path.exists("happened"):
        return False
    open("happened", "w").close()
    return True


def spoil(count: int, is_wide: bool) -> None:
    """Whatever happens in place of an answer."""
    if MODE == "crashes" and is_wide:
        print("about to fall over", file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGSEGV)
    if (MODE == "exits" and is_wide) or (MODE == "wears-out" and count == 30):
        os._exit(3)
    if MODE in ("exits-once", "keeps-a-lock") and count == 5 and is_first_time():
        sys.exit("last words")
    if MODE == "hangs-always" or (MODE in ("hangs", "lags-a-newline") and is_wide):
        time.sleep(1000)
    if MODE == "stalls-once" and is_first_time():
        select.select([sys.stdin], [], [])
    if MODE == "slow":
        time.sleep(0.1)
    if MODE == "floods-stderr":
        sys.stderr.write("noise " * 20000)
    while MODE == "floods-stderr-forever" and is_wide:
        sys.stderr.write("noise " * 20000)
    while MODE == "floods-stdout":
        sys.stdout.write("x" * 1000000)
    if MODE == "logs":
        print("loading the map...")
    if MODE == "garbage":
        sys.stdout.buffer.write(b'{"id": \xff\n')


def reply(count: int, args: Any) -> dict[str, Any]:
    if MODE == "hangs-always":
        spoil(count, True)
    rect, point = args["rect"], args["point"]
    is_wide = rect["w"] > 5
    spoil(count, is_wide)
    inside = (
        0 <= point["x"] - rect["x"] < rect["w"]
        and 0 <= point["y"] - rect["y"] < rect["h"]
    )
    if MODE == "skips" and rect["w"] > 1:
        return {"skip": "only narrow ones"}
    if MODE == "hostile-text":
        print(HOSTILE, file=sys.stderr, flush=True)
        return {"error": HOSTILE}
    if MODE == "fails-once" and is_first_time():
        return {"ok": not inside}
    if MODE == "fails-when-fresh" and count == 1:
        return {"ok": not inside}
    if MODE == "keeps-state" and count > 10:
        return {"ok": not inside}
    return {"ok": int(inside) if MODE == "wrong-shape" else inside}


def main() -> None:
    if MODE == "exits-at-once":
        sys.exit("cannot import mylib")
    if MODE == "keeps-a-lock" and os.path.exists("happened"):
        sys.exit("the lock is taken")
    if MODE == "never-reads":
        time.sleep(1000)
    if MODE == "has-a-child":
        child = subprocess.Popen(["sleep", "1000"])
        with open("pids", "a") as pids:
            print(os.getpid(), child.pid, file=pids)
    for count, line in enumerate(sys.stdin):
        request = json.loads(line)
        greeting = {"name": MODE, "ops": ["rect.contains"], **GREETINGS.get(MODE, {})}
        body = {"ok": greeting} if count == 0 else reply(count, request["args"])
        number = 0 if MODE == "wrong-id" else request["id"]
        text = json.dumps({"id": number, **body})
        # As if a buffer had filled up just before the newline, with more requests waiting.
        if MODE == "lags-a-newline" and count == 1 and is_first_time():
            print(text, end="", flush=True)
            time.sleep(1000)
        sys.stdout.write(text + ("" if MODE == "no-newline" else "\n"))
        if MODE != "forgets-to-flush" and (MODE != "flushes-only-hello" or count == 0):
            sys.stdout.flush()


main()
