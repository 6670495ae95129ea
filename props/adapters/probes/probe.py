"""Uses every part of the Python kit's support file. .ci/kits compares its replies."""

import os

import plumbline_adapter as kit

adapter = kit.Adapter("probe", profiles=["aos"], exact=True, traits={"a": 1})


@adapter.on("negate")
def negate(args: kit.Json) -> kit.Json:
    return [
        kit.float_bits(-kit.float_from_bits(args["float"])),
        kit.double_bits(-kit.float_from_bits(args["double"])),
    ]


@adapter.on("print")
def make_noise(_args: kit.Json) -> None:
    print("noise")
    os.write(1, b"noise from native code\n")


@adapter.on("refuse")
def refuse(args: kit.Json) -> None:
    raise ValueError(args["why"])


@adapter.on("reverse")
def reverse(args: kit.Json) -> bytes:
    return bytes.fromhex(args["bytes"])[::-1]


@adapter.on("skip")
def skip(_args: kit.Json) -> None:
    raise kit.Skip("cannot say")


print("noise at start-up")
adapter.serve()
