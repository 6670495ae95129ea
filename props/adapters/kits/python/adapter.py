"""Puts plumbline's calls to your library."""

from plumbline_adapter import Adapter, Json

adapter = Adapter("mylib")


@adapter.on("rect.contains")
def rect_contains(args: Json) -> bool:
    rect, point = args["rect"], args["point"]
    # Call your library here instead.
    dx = point["x"] - rect["x"]
    dy = point["y"] - rect["y"]
    return bool(0 <= dx < rect["w"] and 0 <= dy < rect["h"])


if __name__ == "__main__":
    adapter.serve()
