"""Finds the line of a key in TOML text, which tomllib does not report."""

import re
from collections import Counter

from shadeloupe.model.diagnostics import Location

KeyPath = tuple[str | int, ...]
_HEADER = re.compile(r"""\s*(\[\[?)\s*([A-Za-z_"'][\w.\-"' ]*)\]\]?\s*(?:#.*)?$""")
_KEY = re.compile(r"""\s*([\w.\-"' ]+)=""")


def _names(dotted: str) -> list[str]:
    return [name.strip(" \"'") for name in dotted.split(".")]


class KeyLines:
    def __init__(self, file: str, text: str) -> None:
        self._file = file
        self._lines = text.split("\n")
        self._starts: dict[KeyPath, int] = {}
        counts: Counter[KeyPath] = Counter()
        table: KeyPath = ()
        for number, line in enumerate(self._lines):
            if header := _HEADER.match(line):
                names, table = _names(header[2]), ()
                for depth, name in enumerate(names, 1):
                    table = (*table, name)
                    self._starts.setdefault(table, number)
                    counts[table] += header[1] == "[[" and depth == len(names)
                    table = (*table, counts[table] - 1) if counts[table] else table
                self._starts[table] = number
            elif key := _KEY.match(line):
                names = _names(key[1])
                for depth in range(len(names)):
                    self._starts.setdefault((*table, *names[: depth + 1]), number)

    def locate(self, path: KeyPath) -> Location:
        """Where a key stands. Inside an inline table, that is its first mention."""
        known = next((n for n in range(len(path), 0, -1) if path[:n] in self._starts), 0)
        if not known:
            return Location(self._file)
        start = self._starts[path[:known]]
        name = next(part for part in reversed(path) if isinstance(part, str))
        for number in range(start, min(start + 40, len(self._lines)) if known < len(path) else start + 1):
            if (column := self._lines[number].find(name)) >= 0:
                return Location(self._file, number + 1, column + 1)
        return Location(self._file, start + 1, 1)
