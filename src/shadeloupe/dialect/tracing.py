"""Instruments a program for the debugger, without changing what it draws.

- "trace" logs every assignment of the fragments at one pixel.
- "watch" keeps the value of an expression just after one line.
- "nan" keeps the first assignment whose value is not finite.
"""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from shadeloupe.dialect import syntax
from shadeloupe.dialect.sources import Source
from shadeloupe.dialect.types import FLOAT4, VOID, Numeric, holds_resource, parts
from shadeloupe.dialect.values import Converter, Value
from shadeloupe.model.diagnostics import Diagnostic, Location
from shadeloupe.model.program import LOG_RECORDS, Site

_MOST_PARTS = 16
_WATCH_FUNCTION = "sl_watch"


class Probe(NamedTuple):
    mode: Literal["trace", "watch", "nan"]
    file: str = ""  # an absolute path
    line: int = 0
    expression: str = ""

    @property
    def source(self) -> Source:
        """The expression goes through the preprocessor with the program, so that it may use its macros."""
        return Source(f"void {_WATCH_FUNCTION}() {{ ({self.expression or 0}); }}", Location("--watch", 1, 1))


def as_written(code: str) -> str:
    return re.sub(r"/\*.*?\*/|(?<=\w)_\d+v\b|(?<=\w)_(?=[.\[]|$)", "", code)


def _leaves(value: Value) -> Iterator[Value]:
    if isinstance(value.type, Numeric) and not value.type.is_matrix:
        yield value
        return
    for access, kind in parts(value.type):
        yield from _leaves(Value(value.code + access, kind))


class Tracer:
    def __init__(self, probe: Probe, declarations: list[syntax.Statement]) -> None:
        self.probe = probe
        self.sites: list[Site] = []
        self.failures: list[Diagnostic] = []  # of the watched expression
        holder = declarations[-1]
        assert isinstance(holder, syntax.Function) and holder.body
        self.declarations = declarations[:-1]
        self.expression = next(node.expression for node in syntax.walk(holder) if isinstance(node, syntax.Evaluation))

    def support(self, stage: str) -> str:
        """Only a fragment stage may write to a buffer."""
        defines = {"LOGS": int(self.probe.mode == "trace" and stage == "fragment"), "RECORDS": LOG_RECORDS}
        defines |= {"HAS_LOG": 1} if self.probe.mode == "trace" else {}
        text = Path(__file__).with_name("tracing.slang").read_text("utf-8")
        return "".join(f"#define SL_{name} {value}\n" for name, value in defines.items()) + text

    def _bits(self, converter: Converter, leaf: Value, at: Location) -> str:
        assert isinstance(leaf.type, Numeric)
        carried = converter.cast(leaf, leaf.type.of("uint") if leaf.type.base == "bool" else leaf.type, at).code
        return f"uint4({', '.join([f'asuint({carried})', *['0u'] * (4 - leaf.type.size)])})"

    def noted(
        self, converter: Converter, value: Value, name: str, at: Location, function: str, role: str = "value"
    ) -> Value:
        """The same value, which is noted on its way. `role` is "value", "input" or "output"."""
        if self.probe.mode == "watch" or value.type == VOID or holds_resource(value.type):
            return value
        steps = []
        for leaf in itertools.islice(_leaves(Value("a0", value.type)), _MOST_PARTS):
            assert isinstance(leaf.type, Numeric)
            self.sites.append(
                Site(at, function, as_written(name + leaf.code[2:]), leaf.type.base, leaf.type.size, role)
            )
            number, bits = len(self.sites) - 1, self._bits(converter, leaf, at)
            if self.probe.mode == "trace":
                steps.append(f"if (!sl_killed) sl_record({number}, {bits}, {str(role == 'input').lower()});")
            elif leaf.type.is_float and role != "input":
                first = (
                    f"if (sl_reached == 0) sl_kept.x = {number}; sl_reached = 1; sl_kept.y |= {int(role == 'output')};"
                )
                steps.append(f"if (!sl_killed && sl_not_finite({bits})) {{ {first} }}")
        return converter.generate(value.type, [value], f"{' '.join(steps)} return a0;")

    def is_watched(self, first: Location, last_line: int) -> bool:
        return (
            self.probe.mode == "watch"
            and first.line <= self.probe.line <= last_line
            and os.path.abspath(first.file) == self.probe.file
        )

    def watch(self, converter: Converter, value: Value, at: Location, function: str) -> str:
        """The statement that keeps a scalar or a vector."""
        assert isinstance(value.type, Numeric)
        self.sites.append(Site(at, function, self.probe.expression, value.type.base, value.type.size, "value"))
        floats = converter.cast(value, value.type.of("float"), at)
        wide = Value(f"float4({', '.join([floats.code, *['0.0'] * (4 - value.type.size)])})", FLOAT4)
        return f" if (!sl_killed) {{ sl_kept = asuint({wide.code}); sl_reached = 1; }}"
