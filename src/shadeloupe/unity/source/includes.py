"""Finds the file behind an `#include`: the author's own, the project's, or ours."""

import contextlib
import functools
import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from shadeloupe.assets.files import folded, read_text
from shadeloupe.assets.store import Assets
from shadeloupe.dialect.sources import Finder, Found, Source
from shadeloupe.model.diagnostics import Error, Location, diagnostic, suggest, unsupported
from shadeloupe.unity.project.layout import Project

FOLDER = Path(__file__).parents[1] / "include"
_PIPELINE_PACKAGE = re.compile(r"packages/com\.unity\.(?:render-pipelines\.[\w-]+|shadergraph)/", re.I)
# The editor rewrites this on import. The two differ where the position's w is not 1.
_OLD_PROJECTION = re.compile(r"\bmul[ \t]*\([ \t]*UNITY_MATRIX_MVP[ \t]*,")


def upgraded(source: Source) -> Source:
    if not source.authored or re.search("UNITY_SHADER_NO_UPGRADE", source.text):
        return source
    return source._replace(
        text=_OLD_PROJECTION.sub(lambda old: "UnityObjectToClipPos(".ljust(len(old[0])), source.text)
    )


def _in_any_case(folder: Path, relative: str) -> Path | None:
    for part in relative.split("/"):
        if part not in ("", ".", "..") and not os.path.exists(folder / part):
            names: list[str] = []
            with contextlib.suppress(OSError, ValueError):
                names = sorted(os.listdir(folder))
            part = next((name for name in names if folded(name) == folded(part)), part)
        folder = folder / part
    return folder if os.path.isfile(folder) else None


@functools.cache
def _package_contents() -> dict[str, list[str]]:
    contents: dict[str, list[str]] = {}
    for subject, names in tomllib.loads((FOLDER / "urp/contents.toml").read_text("utf-8")).items():
        for name in names:
            contents.setdefault(name, []).extend([subject] * (subject != "nothing"))
    return contents


def _package_file(path: str, at: Location) -> Found:
    """A file of the render pipeline's packages is a list of the subjects of ours that it brings in."""
    if refused := re.search("high-definition|shadergraph", path.lower()):
        return Found(None, unsupported("Shader Graph" if refused[0] == "shadergraph" else "HDRP", at).diagnostics[0])
    name = path.rpartition("/")[2]
    subjects = next(
        (found for known, found in _package_contents().items() if f"{known}.hlsl".lower() == name.lower()), None
    )
    if subjects is None:
        hint = suggest(name, (f"{known}.hlsl" for known in _package_contents()))
        return Found(None, diagnostic("error", "not-found", f"shadeloupe has no version of URP's '{name}'", at, hint))
    text = "".join(f'#include "{subject}.hlsl"\n' for subject in subjects)
    return Found(Source(text, Location(str(FOLDER / "urp" / f"[{name}]"), 1, 1), authored=False))


@functools.cache
def _our_source(path: Path) -> Source:
    return Source(read_text(path), Location(str(path), 1, 1), authored=False)


class Includes:
    def __init__(
        self, assets: Assets, project: Project | None, folders: Sequence[Path], unity_own: Path | None
    ) -> None:
        self._assets, self._project, self._folders = assets, project, folders
        self._engine_folders = [*([unity_own] if unity_own else []), FOLDER / "builtin", FOLDER]

    def finder(self, shader_folder: Path) -> Finder:
        return functools.cache(functools.partial(self.find, shader_folder=shader_folder))

    def engine_file(self, name: str) -> Source:
        return self._source(next(folder / name for folder in self._engine_folders if (folder / name).exists()))

    def _source(self, path: Path) -> Source:
        path = Path(os.path.normpath(path))
        if str(path).startswith(f"{FOLDER.parent}{os.sep}"):
            return _our_source(path)
        authored = not any(path.is_relative_to(os.path.normpath(folder)) for folder in self._engine_folders)
        return upgraded(Source(self._assets.text(path), Location(str(path), 1, 1), authored))

    def _places(self, name: str, beside: Path, shader_folder: Path) -> Iterator[tuple[Path, str]]:
        # One of ours that includes another must get the user's own version of it, if they gave any.
        nearby = [] if beside.is_relative_to(FOLDER / "builtin") else [beside]
        nearby += [] if any(beside.is_relative_to(folder) for folder in self._engine_folders) else [shader_folder]
        for folder in (*nearby, *self._folders, *self._engine_folders):
            yield folder, name
        if self._project:
            yield from self._project.places(name)

    def find(self, written: str, at: Location, shader_folder: Path) -> Found:
        name, beside = re.sub(r"\\+", "/", written.strip()), Path(at.file).parent
        if _PIPELINE_PACKAGE.match(name):
            return _package_file(name, at)
        places = list(self._places(name, beside, shader_folder))
        try:
            if path := next((folder / rest for folder, rest in places if os.path.isfile(folder / rest)), None):
                return Found(self._source(path))
            if path := next(filter(None, (_in_any_case(*place) for place in places)), None):
                message = f"'{written}' is found only in another letter case, which fails on Linux"
                return Found(
                    self._source(path), diagnostic("warning", "include-case", message, at, f"it is {path.name}")
                )
        except Error as error:
            return Found(None, error.diagnostics[0])
        known = [path.name for folder, rest in places for path in (folder / rest).parent.glob("*.*")]
        usual = "add its folder with -I, or give your own Unity's CGIncludes with --unity-includes"
        return Found(
            None,
            diagnostic("error", "not-found", f"cannot find '{written}'", at, suggest(Path(name).name, known, usual)),
        )
