"""The Ace of Spades maps of piqueserver's pyspades package."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from plumbline_adapter import Adapter, Json
from pyspades.vxl import VXLData

adapter = Adapter(
    f"piqueserver {version('piqueserver')}",
    profiles=["aos"],
    traits={
        "map_size": {"width": 512, "height": 512, "depth": 64},
        "shade_byte_lost": True,
        "bottom_layer": "open",
    },
)


def edited_map(args: Json) -> Any:
    with open(args["map"]["path"], "rb") as file:
        world = VXLData(file)
    for edit in args["edits"]:
        if edit["mode"] == "remove":
            world.remove_point(*edit["p"])
        else:
            blue, green, red, _ = bytes.fromhex(edit["color"])
            world.set_point(*edit["p"], (red, green, blue))
    return world


@adapter.on("map.voxels")
def map_voxels(args: Json) -> Json:
    world = edited_map(args)
    colors = (world.get_color(*cell) for cell in args["cells"])
    return ["air" if rgb is None else bytes([*reversed(rgb), 0]) for rgb in colors]


@adapter.on("map.exposed")
def map_exposed(args: Json) -> Json:
    world = edited_map(args)
    return [
        bool(world.get_solid(*cell) and world.is_surface(*cell))
        for cell in args["cells"]
    ]


@adapter.on("map.rewrite")
def map_rewrite(args: Json) -> None:
    Path(args["out"]).write_bytes(edited_map(args).generate())


if __name__ == "__main__":
    adapter.serve()
