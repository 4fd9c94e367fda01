"""Finds the Unity project around a file, and the folders in it."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from shadeloupe.assets.files import folded, read_text
from shadeloupe.model.diagnostics import Error


class Project(NamedTuple):
    root: Path

    def packages(self) -> dict[str, Path]:
        """Embedded packages, then those that the editor has downloaded, by name."""
        found: dict[str, Path] = {}
        for manifest in (
            *self.root.glob("Packages/*/package.json"),
            *self.root.glob("Library/PackageCache/*/package.json"),
        ):
            name = manifest.parent.name.partition("@")[0]
            with contextlib.suppress(Error, ValueError, KeyError, TypeError):
                name = str(json.loads(read_text(manifest))["name"])
            found.setdefault(name, manifest.parent)
        return found

    def places(self, name: str) -> Iterator[tuple[Path, str]]:
        """Where a path such as `Assets/…` or `Packages/…` may lead: a folder, and the rest of the path."""
        first, package, rest = (*name.split("/", 2), "", "")[:3]
        if folded(first) == "packages":
            yield from ((folder, rest) for known, folder in self.packages().items() if folded(known) == folded(package))
        yield self.root, name

    def files(self, *suffixes: str) -> Iterator[Path]:
        for folder in (self.root / "Assets", *self.packages().values()):
            yield from assets_under(folder, suffixes)


def assets_under(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Files by their endings, in order. Like Unity, it passes over hidden names and those that end in '~'."""
    for parent, folders, names in os.walk(folder):
        is_project = "Assets" in folders and "ProjectSettings" in folders
        skipped = ("Library", "Temp", "Logs", "obj") if is_project else ()
        folders[:] = sorted(name for name in folders if name[0] != "." and name[-1] != "~" and name not in skipped)
        yield from (Path(parent, name) for name in sorted(names) if name.lower().endswith(suffixes) and name[0] != ".")


def enclosing(path: Path) -> Project | None:
    whole = Path(os.path.abspath(path))
    folders = (whole, *whole.parents)
    root = next(
        (folder for folder in folders if all(os.path.isdir(folder / n) for n in ("Assets", "ProjectSettings"))), None
    )
    root = root or next((folder.parent for folder in folders if folder.name == "Assets"), None)
    if root is None:
        return None
    return Project(root if path.is_absolute() or root.drive != Path.cwd().drive else Path(os.path.relpath(root)))
