"""A program's text, and every file that it may include."""

import functools
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from shadeloupe.model import limits
from shadeloupe.model.diagnostics import Diagnostic, Location, shader_error

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\n\\]|\\.)*"|//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z)', re.S)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include(?:_with_pragmas)?[ \t]*(?=["<]).([^">\n]*)[">]', re.M)


class Source(NamedTuple):
    """Text, and the place where it starts."""

    text: str
    at: Location
    authored: bool = True  # False for our own includes

    def location(self, offset: int) -> Location:
        lines = self.text.count("\n", 0, offset)
        column = offset - self.text.rfind("\n", 0, offset) if lines else offset + self.at.column
        return Location(self.at.file, self.at.line + lines, column)

    @functools.lru_cache(256)  # noqa: B019 (a Source is only its text and place)
    def without_comments(self) -> "Source":
        """The same source, in the same lines and columns."""

        def blank(match: re.Match[str]) -> str:
            if match[0].startswith('"'):
                return match[0]
            if match[0].startswith("/*") and not match[0].endswith("*/", 2):
                raise shader_error("syntax", "this comment never ends", self.location(match.start()))
            # A comment is one space, so it does not end a directive that it stands in.
            return "\\\n".join(" " * len(line) for line in match[0].split("\n"))

        return self._replace(text=_STRING_OR_COMMENT.sub(blank, self.text))


class Found(NamedTuple):
    """What an `#include` leads to. Its diagnostic is reported only if the line is reached."""

    source: Source | None
    diagnostic: Diagnostic | None = None


Finder = Callable[[str, Location], Found]


class Include(NamedTuple):
    file: int | None
    diagnostic: Diagnostic | None


class Sources(NamedTuple):
    """All that the preprocessor can read, so a key made from it covers every input."""

    files: tuple[Source, ...]  # comments are blanked
    roots: int  # the first files are the program, in order
    includes: tuple[tuple[Include, ...], ...]  # for each file, where each of its includes leads
    defines: tuple[tuple[str, str], ...]
    last: int | None = None  # one more file of the program, which follows the roots

    def followed_by(self, source: Source) -> "Sources":
        return self._replace(
            files=(*self.files, source.without_comments()), includes=(*self.includes, ()), last=len(self.files)
        )


def gather(roots: Iterable[Source], find: Finder, defines: Iterable[tuple[str, str]] = ()) -> Sources:
    """Follows every `#include`, whatever `#if` it stands under."""
    files = [root.without_comments() for root in roots]
    root_count, numbers = len(files), dict[str, int]()
    includes: list[tuple[Include, ...]] = []
    for file in files:  # grows as we go
        edges = []
        for match in INCLUDE.finditer(file.text):
            at = file.location(match.start(1))
            source, problem = find(match[1], at)
            if source and source.at.file not in numbers:
                if len(files) >= limits.INCLUDE_FILES:
                    raise shader_error("limit", f"more than {limits.INCLUDE_FILES} files are included", at)
                numbers[source.at.file] = len(files)
                files.append(source.without_comments())
            edges.append(Include(numbers[source.at.file] if source else None, problem))
        includes.append(tuple(edges))
    return Sources(tuple(files), root_count, tuple(includes), tuple(defines))
