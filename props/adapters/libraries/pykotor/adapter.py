"""PyKotor's GFF trees and its GIT waypoints."""

import math
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, NamedTuple

from plumbline_adapter import (
    Adapter,
    Json,
    Skip,
    double_bits,
    float_bits,
    float_from_bits,
)
from pykotor.common.language import LocalizedString
from pykotor.common.misc import ResRef
from pykotor.resource.formats import gff
from pykotor.resource.generics import git
from utility.common.geometry import Vector3, Vector4

CODE_PAGE = "cp1252"
ALL_ONES = 0xFFFFFFFF  # The library spells it -1.
QUARTER_TURN = math.pi / 2  # Its bearings start from +y, not from +x.

adapter = Adapter(
    f"pykotor {version('pykotor')}",
    profiles=["kotor"],
    traits={
        "text_code_page": "windows-1252",
        "file_types": [content.value for content in gff.GFFContent],
        "heading_tolerance": 1e-6,
        "waypoint_fields": [
            "tag",
            "localized_name",
            "position",
            "orientation",
            "map_note",
        ],
    },
)


def decoded(text: str, encoding: str = CODE_PAGE) -> str:
    try:
        return bytes.fromhex(text).decode(encoding)
    except UnicodeDecodeError as error:
        raise Skip(f"the library takes only text: {error}") from error


def localized_to_json(string: Any) -> Json:
    substrings = [
        {
            "id": string.substring_id(language, gender),
            "text": text.encode(language.get_encoding() or CODE_PAGE),
        }
        for language, gender, text in string
    ]
    return {"strref": string.stringref & ALL_ONES, "strings": substrings}


def localized_from_json(string: Json) -> Any:
    substrings = {}
    for substring in string["strings"]:
        language, _ = LocalizedString.substring_pair(substring["id"])
        text = decoded(substring["text"], language.get_encoding() or CODE_PAGE)
        substrings[substring["id"]] = text
    strref = string["strref"]
    return LocalizedString(-1 if strref == ALL_ONES else strref, substrings)


def struct_to_json(struct: Any) -> Json:
    fields = []
    for label, number, value in struct:
        name, field_type = NUMBERED_TYPES[number]
        fields.append({"label": label, "type": name, "value": field_type.show(value)})
    return {"id": struct.struct_id & ALL_ONES, "fields": fields}


def struct_from_json(struct: Json) -> Any:
    built = gff.GFFStruct(struct["id"])
    for field in struct["fields"]:
        field_type = TYPES[field["type"]]
        field_type.store(built, field["label"], field_type.build(field["value"]))
    return built


def list_from_json(structs: Json) -> Any:
    built = gff.GFFList()
    for struct in structs:
        built.append(struct_from_json(struct))
    return built


def floats_to_json(vector: Any) -> Json:
    return [float_bits(component) for component in vector]


class FieldType(NamedTuple):
    store: Callable[[Any, str, Any], object]
    show: Callable[[Any], Json] = int
    build: Callable[[Json], Any] = int


# In the order of their numbers. The library does not say what the four floats of an
# orientation mean, so they are passed in the order that it holds them.
TYPES = {
    "byte": FieldType(gff.GFFStruct.set_uint8),
    "char": FieldType(gff.GFFStruct.set_int8),
    "word": FieldType(gff.GFFStruct.set_uint16),
    "short": FieldType(gff.GFFStruct.set_int16),
    "dword": FieldType(gff.GFFStruct.set_uint32),
    "int": FieldType(gff.GFFStruct.set_int32),
    "dword64": FieldType(gff.GFFStruct.set_uint64, str),
    "int64": FieldType(gff.GFFStruct.set_int64, str),
    "float": FieldType(gff.GFFStruct.set_single, float_bits, float_from_bits),
    "double": FieldType(gff.GFFStruct.set_double, double_bits, float_from_bits),
    "cexostring": FieldType(
        gff.GFFStruct.set_string, lambda text: text.encode(CODE_PAGE), decoded
    ),
    "resref": FieldType(
        gff.GFFStruct.set_resref,
        lambda name: name.get().encode(CODE_PAGE),
        lambda name: ResRef(decoded(name)),
    ),
    "cexolocstring": FieldType(
        gff.GFFStruct.set_locstring, localized_to_json, localized_from_json
    ),
    "void": FieldType(gff.GFFStruct.set_binary, bytes, bytes.fromhex),
    "struct": FieldType(gff.GFFStruct.set_struct, struct_to_json, struct_from_json),
    "list": FieldType(
        gff.GFFStruct.set_list,
        lambda structs: [struct_to_json(struct) for struct in structs],
        list_from_json,
    ),
    "orientation": FieldType(
        gff.GFFStruct.set_vector4,
        floats_to_json,
        lambda bits: Vector4(*map(float_from_bits, bits)),
    ),
    "vector": FieldType(
        gff.GFFStruct.set_vector3,
        floats_to_json,
        lambda bits: Vector3(*map(float_from_bits, bits)),
    ),
}
NUMBERED_TYPES = list(TYPES.items())


@adapter.on("gff.read")
def gff_read(args: Json) -> Json:
    tree = gff.read_gff(bytes.fromhex(args["bytes"]))
    return {"type": tree.content.value, "root": struct_to_json(tree.root)}


@adapter.on("gff.write")
def gff_write(args: Json) -> Json:
    tree = gff.GFF(gff.GFFContent(args["tree"]["type"]))
    tree.root = struct_from_json(args["tree"]["root"])
    return gff.bytes_gff(tree)


@adapter.on("gff.rewrite")
def gff_rewrite(args: Json) -> Json:
    return gff.bytes_gff(gff.read_gff(bytes.fromhex(args["bytes"])))


def waypoint_to_json(waypoint: Any) -> Json:
    heading = waypoint.bearing + QUARTER_TURN
    note = None
    if waypoint.has_map_note:
        text = localized_to_json(waypoint.map_note)
        note = {"text": text, "enabled": waypoint.map_note_enabled}
    return {
        "tag": waypoint.tag.encode(CODE_PAGE),
        "localized_name": localized_to_json(waypoint.name),
        "position": floats_to_json(waypoint.position),
        "orientation": [*floats_to_json([math.cos(heading), math.sin(heading)]), None],
        "map_note": note,
    }


def waypoint_from_json(waypoint: Json) -> Any:
    built = git.GITWaypoint(*map(float_from_bits, waypoint["position"]))
    built.tag = decoded(waypoint["tag"])
    built.name = localized_from_json(waypoint["localized_name"])
    x, y = map(float_from_bits, waypoint["orientation"][:2])
    built.bearing = math.atan2(y, x) - QUARTER_TURN
    if note := waypoint["map_note"]:
        built.has_map_note = True
        built.map_note = localized_from_json(note["text"])
        built.map_note_enabled = note["enabled"]
    return built


@adapter.on("waypoint.read")
def waypoint_read(args: Json) -> Json:
    area = git.read_git(bytes.fromhex(args["bytes"]))
    return [waypoint_to_json(waypoint) for waypoint in area.waypoints]


@adapter.on("waypoint.write")
def waypoint_write(args: Json) -> Json:
    area = git.GIT()
    area.waypoints.extend(map(waypoint_from_json, args["waypoints"]))
    return git.bytes_git(area)


@adapter.on("waypoint.rewrite")
def waypoint_rewrite(args: Json) -> Json:
    return git.bytes_git(git.read_git(bytes.fromhex(args["bytes"])))


if __name__ == "__main__":
    adapter.serve()
