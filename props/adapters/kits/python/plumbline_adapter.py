"""The plumbline adapter protocol, version 1. You should not need to edit this file."""

from __future__ import annotations

import json
import os
import struct
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

Json = Any
Handler = Callable[[Json], Json]

# Replies are batched, but never for so long that slow calls could add up to a timeout.
_LONGEST_BATCH_SECONDS = 0.05


class Skip(Exception):
    """Raise this for a case that cannot be put to the library at all."""


def float_from_bits(bits: str) -> float:
    """Decodes a GFF `float` (8 hex digits) or `double` (16)."""
    layout = ">f" if len(bits) == 8 else ">d"
    return float(struct.unpack(layout, bytes.fromhex(bits))[0])


def float_bits(number: float) -> str:
    """Encodes a GFF `float`. Python may alter a signaling NaN on the way."""
    return struct.pack(">f", number).hex()


def double_bits(number: float) -> str:
    """Encodes a GFF `double`."""
    return struct.pack(">d", number).hex()


class Adapter:
    """Answers plumbline's calls.

    A handler gets the call's arguments and returns the answer. Decode byte strings
    with `bytes.fromhex`; those in an answer are encoded for you. An exception other
    than Skip counts as the library refusing the input.
    """

    def __init__(
        self,
        name: str,
        *,
        profiles: Sequence[str] = (),
        exact: bool = False,
        traits: Mapping[str, Json] | None = None,
    ) -> None:
        self._handlers: dict[str, Handler] = {}
        self._claims = {
            "name": name,
            "profiles": list(profiles),
            "exact": exact,
            "traits": dict(traits or {}),
        }

    def on(self, op: str) -> Callable[[Handler], Handler]:
        """A decorator that offers an operation."""

        def offer(handler: Handler) -> Handler:
            self._handlers[op] = handler
            return handler

        return offer

    def serve(self) -> None:
        """Answers until the input ends. All printing goes to standard error."""
        encode = json.JSONEncoder(separators=(",", ":"), default=_hex).encode
        with open(os.dup(1), "w", encoding="ascii", newline="\n") as replies:
            os.dup2(2, 1)
            sys.stdout.flush()
            sys.stdout = sys.stderr
            for batch in _batches_of_lines():
                due = time.monotonic() + _LONGEST_BATCH_SECONDS
                for line in batch:
                    replies.write(encode(self._reply(json.loads(line))) + "\n")
                    if time.monotonic() > due:
                        replies.flush()
                replies.flush()

    def _reply(self, request: Json) -> Json:
        number, op = request["id"], request["op"]
        if op == "hello":
            return {"id": number, "ok": {**self._claims, "ops": list(self._handlers)}}
        if op not in self._handlers:
            return {"id": number, "skip": f"{op} is not offered"}
        try:
            return {"id": number, "ok": self._handlers[op](request["args"])}
        except Skip as reason:
            return {"id": number, "skip": str(reason)}
        except Exception as error:  # noqa: BLE001 - a library may refuse with any type
            return {"id": number, "error": _describe(error)}


def _batches_of_lines() -> Iterator[list[str]]:
    """Yields the whole lines that have arrived, and only then waits for more."""
    pending = bytearray()
    while chunk := os.read(0, 1 << 16):
        pending += chunk
        if b"\n" in chunk:
            lines, _, pending = pending.rpartition(b"\n")
            yield lines.decode().split("\n")
    if pending:
        yield [pending.decode()]


def _hex(value: object) -> str:
    if isinstance(value, (bytes, bytearray, memoryview)):
        return value.hex()
    raise TypeError(f"an answer cannot hold a {type(value).__name__}")


def _describe(error: Exception) -> str:
    """Says where it was raised too, which tells a refusal from a slip in a handler."""
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    file = os.path.basename(frame.f_code.co_filename)
    text = f"{type(error).__name__}: {error} ({file}:{line})"
    return text.encode(errors="backslashreplace").decode()
