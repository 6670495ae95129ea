"""The GFF reader and writer of the nwn package."""

import io
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, NamedTuple

from nwn import gff
from nwn.environ import get_codepage
from nwn.types import FileMagic, GenderedLanguage, Language
from plumbline_adapter import Adapter, Json, double_bits, float_bits, float_from_bits

CODE_PAGE = str(get_codepage())

adapter = Adapter(
    f"nwn {version('nwn')}",
    profiles=["nwn"],
    traits={
        "text_code_page": CODE_PAGE.replace("cp", "windows-"),
        "longest_resref": 16,
        "substring_ids": list(range(2 * len(Language))),
    },
)


def encoded(text: str) -> bytes:
    return text.encode(CODE_PAGE)


def decoded(text: str) -> str:
    return bytes.fromhex(text).decode(CODE_PAGE)


def localized_to_json(string: Any) -> Json:
    substrings = [
        {"id": language.to_id(), "text": encoded(text)}
        for language, text in string.entries.items()
    ]
    return {"strref": string.strref, "strings": substrings}


def localized_from_json(string: Json) -> Any:
    entries = {
        GenderedLanguage.from_id(substring["id"]): decoded(substring["text"])
        for substring in string["strings"]
    }
    return gff.CExoLocString(gff.Dword(string["strref"]), entries)


def struct_to_json(struct: Any) -> Json:
    fields = [
        {"label": label, "type": value.LABEL, "value": TYPES[value.LABEL].show(value)}
        for label, value in dict.items(struct)
    ]
    return {"id": struct.struct_id, "fields": fields}


def struct_from_json(struct: Json) -> Any:
    built = gff.Struct(struct["id"])
    for field in struct["fields"]:
        built[field["label"]] = TYPES[field["type"]].build(field["value"])
    return built


class FieldType(NamedTuple):
    build: Callable[[Json], Any]
    show: Callable[[Any], Json] = int


TYPES = {
    "byte": FieldType(gff.Byte),
    "char": FieldType(gff.Char),
    "word": FieldType(gff.Word),
    "short": FieldType(gff.Short),
    "dword": FieldType(gff.Dword),
    "int": FieldType(gff.Int),
    "dword64": FieldType(lambda digits: gff.Dword64(int(digits)), str),
    "int64": FieldType(lambda digits: gff.Int64(int(digits)), str),
    "float": FieldType(lambda bits: gff.Float(float_from_bits(bits)), float_bits),
    "double": FieldType(lambda bits: gff.Double(float_from_bits(bits)), double_bits),
    "cexostring": FieldType(lambda text: gff.CExoString(decoded(text)), encoded),
    "resref": FieldType(lambda name: gff.ResRef(decoded(name)), encoded),
    "cexolocstring": FieldType(localized_from_json, localized_to_json),
    "void": FieldType(lambda data: gff.VOID(bytes.fromhex(data)), bytes),
    "struct": FieldType(struct_from_json, struct_to_json),
    "list": FieldType(
        lambda structs: gff.List(map(struct_from_json, structs)),
        lambda structs: [struct_to_json(struct) for struct in structs],
    ),
}


def read(args: Json) -> Any:
    return gff.read(io.BytesIO(bytes.fromhex(args["bytes"])))


def written(root: Any, file_type: Any) -> bytes:
    file = io.BytesIO()
    gff.write(file, root, file_type)
    return file.getvalue()


@adapter.on("gff.read")
def gff_read(args: Json) -> Json:
    root, file_type = read(args)
    return {"type": file_type.decode("latin-1"), "root": struct_to_json(root)}


@adapter.on("gff.write")
def gff_write(args: Json) -> bytes:
    tree = args["tree"]
    return written(struct_from_json(tree["root"]), FileMagic(tree["type"]))


@adapter.on("gff.rewrite")
def gff_rewrite(args: Json) -> bytes:
    return written(*read(args))


if __name__ == "__main__":
    adapter.serve()
