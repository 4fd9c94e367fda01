"""Reads the files that the editor writes, as text or binary, into plain dictionaries.

A reference to another asset is `{"fileID": …, "guid": …}` in both. Every scalar of a text file is a
string: a GUID made of digits alone must not become a number.
"""

import importlib.util
import re
from pathlib import Path
from typing import Any, NamedTuple

from shadeloupe.assets.files import read_text, reading, require_file
from shadeloupe.model import limits
from shadeloupe.model.diagnostics import Location, input_error
from shadeloupe.model.values import NOWHERE

_DOCUMENT = re.compile(r"^--- !u!\d+ &(-?\d+).*\n(\w+):", re.M)
_REPEATED_KEY = re.compile(r"^( +)data:$(?=\n +first:)", re.M)  # Unity 5 wrote a list as one key many times


class Document(NamedTuple):
    kind: str
    file_id: int
    fields: dict[str, Any]


def parse_yaml(text: str, path: Path, first_line: int = 1) -> dict[str, Any]:
    import yaml

    try:
        if re.search(r"[\[{]{200}|(?:- ){200}|[:-] +[&*]\w+$", text, re.M):
            raise input_error(
                "unreadable", "this holds YAML that Unity never writes: aliases, or very deep nesting", path
            )
        content = yaml.load(_REPEATED_KEY.sub(r"\1-", text), yaml.CBaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        at = Location(str(path), mark.line + first_line, mark.column + 1) if mark else Location(str(path))
        hint = "it holds the marks of a merge conflict" * ("\n<<<<<<<" in text)
        raise input_error(
            "unreadable", f"this is not Unity's YAML: {getattr(error, 'problem', error)}", at, hint
        ) from None
    return content if isinstance(content, dict) else {}


def is_binary(path: Path) -> bool:
    with reading(path, "file"), path.open("rb") as file:
        return file.read(1) == b"\0"


def read_documents(path: Path, kind: str, at: Location = NOWHERE) -> list[Document]:
    """The objects of one kind in a file."""
    require_file(path, at)
    if is_binary(path):
        return _binary(path, kind)
    text = read_text(path, at, limits.SCENE_BYTES)
    starts, found = list(_DOCUMENT.finditer(text)), []
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), None], strict=False):
        if start[2] == kind:
            fields = parse_yaml(text[start.start(2) : end], path, text.count("\n", 0, start.start(2)) + 1).get(kind)
            found.append(Document(kind, int(start[1]), fields if isinstance(fields, dict) else {}))
    return found


def _binary(path: Path, kind: str) -> list[Document]:
    if not importlib.util.find_spec("UnityPy"):
        hint = "pip install 'shadeloupe[binary]', or set Asset Serialization to Force Text in Unity"
        raise input_error("binary", "this file is saved in Unity's binary form", path, hint)
    import UnityPy

    def plain(value: Any, guids: list[str]) -> Any:
        if isinstance(value, list | tuple):
            items = [plain(item, guids) for item in value]
            return dict(zip(("first", "second"), items, strict=True)) if isinstance(value, tuple) else items
        if isinstance(value, dict) and value.keys() == {"m_FileID", "m_PathID"}:
            return {"fileID": value["m_PathID"], "guid": guids[value["m_FileID"]]}
        return {key: plain(item, guids) for key, item in value.items()} if isinstance(value, dict) else value

    found = []
    with reading(path, "binary asset"):
        for reader in UnityPy.load(path.read_bytes()).objects:
            if reader.type.name == kind:
                guids = ["", *(bytes(other.guid or b"")[::-1].hex()[::-1] for other in reader.assets_file.externals)]
                found.append(Document(kind, reader.path_id, plain(reader.read_typetree(), guids)))
    return found
