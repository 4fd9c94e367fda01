"""Runs Slang's preprocessor, and keeps the place of every token.

Slang prints the expanded tokens with no positions. So a marker, an identifier that stands for a
position, is put before each token first. None goes inside a macro's arguments, where it could be
pasted onto a name: what a macro expands to has the position of its call.
"""

import functools
import itertools
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from shadeloupe.compiler.slang import Slang
from shadeloupe.dialect.sources import INCLUDE, Include, Source, Sources
from shadeloupe.model import limits
from shadeloupe.model.diagnostics import Diagnostic, Location, ShaderError, diagnostic, shader_error

_TOKEN = re.compile(
    r"""[A-Za-z_]\w* | 0[xX][0-9a-fA-F]+[uUlL]* | 1\.\#INF[fF]?
      | (?:\d+\.(?![xr]{1,4}\b)\d* | \.\d+ | \d+) (?:[eE][+-]?\d+)? \w*
      | "(?:[^"\n\\]|\\.)*" | <<= | >>= | \+\+ | -- | && | \|\| | << | >> | :: | [-+*/%&|^<>=!]= | \S""",
    re.X | re.A,
)
_LOGICAL_LINE = re.compile(r"(?:\\[ \t]*\n|[^\n])*\n")
_DIRECTIVE = re.compile(r"((?:[ \t]|\\\n)*)#[ \t]*(\w*)")
_DEFINE = re.compile(r"#[ \t]*define[ \t]+(\w+)(?:\(|[ \t]+(\w+)[ \t]*$)", re.M)
_MARKER = "sl_at_"
# FXC lets these pass: a number such as 09.5, and words left over at the end of a directive.
_TOLERATED = ("E10003", "E15103")


class Token(NamedTuple):
    text: str
    at: Location
    authored: bool


@dataclass
class _Mark:
    at: Location
    authored: bool
    arguments: dict[str, Location] = field(default_factory=dict)  # the words of a macro call
    diagnostic: Diagnostic | None = None


class _Marker:
    def __init__(self, marks: list[_Mark], served: dict[str, int], macros: set[str]) -> None:
        self.marks, self._macros = marks, macros
        self.served = served  # the file behind each name that Slang is given

    def serve(self, file: int) -> str:
        """An `#include` of a file, under a new name: Slang refuses a cycle even when guards would end it."""
        name = f"f{len(self.served)}"
        self.served[name] = file
        return f'#include "{name}"'

    def _mark(self, mark: _Mark) -> str:
        self.marks.append(mark)
        return f" {_MARKER}{len(self.marks) - 1} "

    def marked(self, number: int, source: Source, leads: tuple[Include, ...]) -> str:
        """The file with its markers, line for line."""
        includes = iter(leads)
        lines, line, once = [], source.at.line, False
        self._depth, self._previous = 0, ""
        for text in _LOGICAL_LINE.findall(" " * (source.at.column - 1) + source.text + "\n"):
            if directive := _DIRECTIVE.match(text):
                word, body = directive[2], text[directive.end(1) :]
                once |= word == "pragma" and body.split()[-1] == "once"
                edges = [next(includes) for _ in INCLUDE.finditer(text)]
                if edges:
                    body = self._include(edges[0])
                elif word in ("pragma", "version", "extension", "line"):
                    body = ""
                body = directive[1].replace("\\", "") + re.sub(r"\\[ \t]+\n", "\\\\\n", body)
                lines.append(body + "\n" * (text.count("\n") - body.count("\n")))
            else:
                lines += (self._code(row, source, line + n) for n, row in enumerate(text.split("\n")[:-1]))
            line += text.count("\n")
        text = f'#line {source.at.line} "{number}"\n{"".join(lines)}'
        return f"#ifndef SL_ONCE_{number}\n#define SL_ONCE_{number}\n{text}#endif\n" if once else text

    def _include(self, edge: Include) -> str:
        if edge.file is None:
            return self._mark(_Mark(Location(""), True, diagnostic=edge.diagnostic))
        if edge.diagnostic is None:
            return self.serve(edge.file)
        # A marker and a directive cannot share a line, so the marker gets one of its own.
        noticed = self._mark(_Mark(Location(""), True, diagnostic=edge.diagnostic))
        return f"{noticed}\n{self.serve(edge.file)}\n#line {edge.diagnostic.line + 1}\n"

    def _code(self, row: str, source: Source, line: int) -> str:
        row = row.rstrip().removesuffix("\\")
        if not source.authored:  # our own includes need only the line, and are long
            starts = row.strip() and self._previous in ("", ";", "{", "}")
            self._previous = row[-1:] or self._previous
            return (self._mark(_Mark(Location(source.at.file, line, 1), False)) if starts else "") + row + "\n"
        parts = []
        for match in _TOKEN.finditer(row):
            text, at = match[0], Location(source.at.file, line, match.start() + 1)
            if self._depth or (text == "(" and self._previous in self._macros):
                self._depth += (text == "(") - (text == ")")
                self.marks[-1].arguments.setdefault(text, at)
                parts.append(f" {text}")
            else:
                parts.append(self._mark(_Mark(at, True)) + text)
            self._previous = text
        return "".join(parts) + "\n"


_Files = tuple[tuple[int, Source, tuple[Include, ...]], ...]
_defines_in = functools.lru_cache(256)(_DEFINE.findall)


@functools.lru_cache(8)
def _library(files: _Files) -> tuple[_Marker, dict[int, str]]:
    """Our own files are marked first, so that they and their tokens are the same from one save to the next."""
    marker = _Marker([], {}, set())
    return marker, {file[0]: marker.marked(*file) for file in files}


def _tokens(printed: str, marks: list[_Mark], at: Location) -> tuple[list[Token], list[Diagnostic]]:
    tokens: list[Token] = []
    found: list[Diagnostic] = []
    mark = _Mark(at, True)
    for text in _TOKEN.findall(printed):
        if text.startswith(_MARKER):
            mark = marks[int(text.removeprefix(_MARKER))]
            found += [mark.diagnostic] if mark.diagnostic else []
        else:
            place = mark.arguments.get(text, mark.at) if text[0].isalpha() or text[0] == "_" else mark.at
            tokens.append(Token(text, place, mark.authored))
    return tokens, found


@functools.lru_cache(8)
def _library_tokens(printed: str, library: _Marker, at: Location) -> tuple[list[Token], list[Diagnostic]]:
    return _tokens(printed, library.marks, at)


def _function_macros(sources: Sources) -> set[str]:
    """Every name that may take arguments: function-like macros, and macros that stand for one."""
    defines = [pair for file in sources.files for pair in _defines_in(file.text)] + list(sources.defines)
    names = {name for name, alias in defines if not alias}
    while more := {name for name, alias in defines if alias in names} - names:
        names |= more
    return names


def preprocess(sources: Sources, slang: Slang, at: Location) -> tuple[list[Token], list[Diagnostic]]:
    """The program's tokens, and the warnings about the includes that were reached."""
    every = tuple(zip(itertools.count(), sources.files, sources.includes))
    library, texts = _library(tuple(file for file in every if not file[1].authored))
    marker = _Marker(list(library.marks), dict(library.served), _function_macros(sources))
    lines = [f"#define {name} {value}" for name, value in sources.defines]
    lines += (marker.serve(number) for number in (*range(sources.roots), *filter(None, [sources.last])))
    texts = texts | {file[0]: marker.marked(*file) for file in every if file[1].authored}
    files = {name: f"// {name}\n{texts[number]}" for name, number in marker.served.items()}
    answer = slang.preprocess("\n".join(lines) + "\n", files, at)
    if len(answer.printed) > 32 * limits.EXPANDED_TOKENS:
        raise shader_error("limit", f"the macros expand to more than {limits.EXPANDED_TOKENS:,} tokens", at)

    markers = re.finditer(rf"{_MARKER}(\d+)", answer.printed)
    cut = next((match.start() for match in markers if int(match[1]) >= len(library.marks)), 0)
    ours, rest = _library_tokens(answer.printed[:cut], library, at), _tokens(answer.printed[cut:], marker.marks, at)
    tokens, found = ours[0] + rest[0], ours[1] + rest[1]
    if len(tokens) > limits.EXPANDED_TOKENS:
        raise shader_error("limit", f"the macros expand to more than {limits.EXPANDED_TOKENS:,} tokens", at)

    for code, place, text in answer.errors():
        if code not in _TOLERATED:
            known = place.file.isdigit()
            origin = place._replace(file=sources.files[int(place.file)].at.file) if known else at
            if "cyclic include" in text:
                text = "these files include each other without end; give them include guards"
            found.append(diagnostic("error", "preprocessor", text, origin))
    if any(entry.severity == "error" for entry in found):
        raise ShaderError(*dict.fromkeys(found))
    return tokens, found
