"""Typed pieces of Slang source, and the conversions between them."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from shadeloupe.dialect.types import (
    Array,
    Numeric,
    Struct,
    Type,
    component_count,
    holds_resource,
    parts,
)
from shadeloupe.model.diagnostics import Diagnostic, Location, ShaderError, diagnostic, shader_error
from shadeloupe.model.program import ZERO

_TEMPLATE = re.compile(r"^\w+ (sl_\w+)\(.*?^}", re.M | re.S)
_TEMPLATES = {m[1]: m[0] for m in _TEMPLATE.finditer(Path(__file__).with_name("helpers.slang").read_text("utf-8"))}
_LARGEST_FLOAT = float(np.finfo(np.float32).max)


@dataclass(eq=False)
class Storage:
    """A variable, as something that can be assigned to."""

    name: str
    constant: bool = False
    written: bool = False


@dataclass(frozen=True)
class Value:
    code: str  # safe to use as an operand with no further brackets
    type: Type
    storage: Storage | None = None
    number: float | None = None  # what every component is, where that is known
    constant: bool = False  # made of literals alone
    # `c ? a : b` between resources, which only exists once it is spread over the call that uses it.
    choice: "tuple[Value, Value, Value] | None" = None


def type_error(message: str, at: Location, hint: str = "") -> ShaderError:
    return shader_error("type", message, at, hint)


def element_mark(array: str) -> str:
    """A comment after each indexing of a named array, where a swizzle can go if the array is stored widened."""
    return f"/*{array}*/"


def literal(number: float, kind: Numeric) -> Value:
    """`number` in every component of `kind`."""
    if kind.base == "bool":
        number = bool(number)
        code = "true" if number else "false"
    elif kind.is_float:
        number = float(number)
        if not abs(number) <= _LARGEST_FLOAT:
            infinity = f"asfloat(asuint({ZERO}) | 0x7f800000u)"
            return Value(f"(({kind.slang})({math.copysign(1, number)} * {infinity}))", kind)
        code = repr(number) if abs(number) > 1e-45 else "0.0"
    elif kind.base == "uint":
        number = int(number) % (1 << 32)
        code = f"{number}u"
    else:
        number = (int(number) + (1 << 31)) % (1 << 32) - (1 << 31)
        code = str(number) if number > -(1 << 31) else "-2147483647 - 1"
    code = f"({code})" if code.startswith("-") else code
    return Value(f"(({kind.slang}){code})" if kind.shape else code, kind, number=number, constant=True)


def numeric(value: Value, at: Location) -> Numeric:
    if not isinstance(value.type, Numeric):
        raise type_error(f"expected a number, a vector or a matrix, not {value.type}", at)
    return value.type


def components(value: Value) -> Iterator[Value]:
    """Every scalar and resource inside a value, in order."""
    if not (inner := parts(value.type)):
        yield value
    for access, kind in inner:
        yield from components(Value(value.code + access, kind))


def fits(source: Numeric, target: Numeric) -> bool:
    """Whether FXC converts one shape to the other: by filling, by dropping, or with the same count."""
    if not source.shape or not target.shape:
        return True
    if len(source.shape) == len(target.shape):
        return all(a >= b for a, b in zip(source.shape, target.shape, strict=True))
    return source.size == target.size


class Converter:
    """Writes conversions out, and collects the small functions that they need."""

    def __init__(self, glsl: bool) -> None:
        self.glsl = glsl
        self.rounds_halves = False  # to 16 bits, as phones hold them
        self.functions: dict[str, str] = {}  # source, by name
        self.notices: list[Diagnostic] = []  # conversions that are accepted, though a stricter language refuses
        self._generated: dict[tuple[str, ...], str] = {}

    def notice(self, code: str, message: str, at: Location) -> None:
        self.notices.append(diagnostic("note", code, message, at))

    def helper(self, template: str, kind: Numeric, *arguments: Value) -> str:
        """A call to a function of helpers.slang, made for `kind`."""
        return f"{self._instance(template, kind)}({', '.join(argument.code for argument in arguments)})"

    def _instance(self, template: str, kind: Numeric) -> str:
        name = f"{template}_{kind.slang}"
        if name not in self.functions:
            self.functions[name] = ""
            words = {"T": kind.slang, "B": kind.of("bool").slang, "I": kind.of("int").slang}

            def fill(match: re.Match[str]) -> str:
                return self._instance(match[0], kind) if match[0] in _TEMPLATES else words.get(match[0], match[0])

            self.functions[name] = re.sub(r"\w+", fill, _TEMPLATES[template])
        return name

    def generate(self, result: Type, arguments: Sequence[Value], body: str) -> Value:
        """Calls a new function whose parameters are `a0`, `a1`…, so that each argument is evaluated once."""
        parameters = ", ".join(f"{argument.type.slang} a{n}" for n, argument in enumerate(arguments))
        name = self._generated.setdefault((result.slang, parameters, body), f"sl_make{len(self._generated)}")
        self.functions[name] = f"{result.slang} {name}({parameters})\n{{\n    {body}\n}}"
        return Value(f"{name}({', '.join(argument.code for argument in arguments)})", result)

    def implicit(self, value: Value, target: Type, at: Location) -> Value:
        return self._rounded(self._implicit(value, target, at), value.type)

    def cast(self, value: Value, target: Type, at: Location) -> Value:
        return self._rounded(self._cast(value, target, at), value.type)

    def _rounded(self, value: Value, source: Type) -> Value:
        kind = value.type
        if not self.rounds_halves or not isinstance(kind, Numeric) or not kind.is_float or kind.is_matrix:
            return value
        if "half" not in (kind.base, getattr(source, "base", "")) or value.constant:
            return value
        return Value(self.helper("sl_half", kind, value), kind)

    def _implicit(self, value: Value, target: Type, at: Location) -> Value:
        source = value.type
        if source == target:
            return value
        if isinstance(source, Numeric) and isinstance(target, Numeric):
            dropped = target.size < source.size
            if not fits(source, target) or (self.glsl and dropped):
                hint = "add the missing components with a constructor" if target.size > source.size else ""
                raise type_error(f"cannot convert {self.spell(source)} to {self.spell(target)}", at, hint)
            if dropped:
                self.notice("implicit-truncation", f"{source} is cut down to {target}", at)
            elif self.glsl and source.shape != target.shape:
                self.notice("implicit-widening", f"a scalar fills {self.spell(target)}", at)
            return self._numeric(value, source, target)
        if source.slang == target.slang:
            return replace(value, type=target)
        same_layout = isinstance(source, Struct | Array) and type(source) is type(target)
        if same_layout and not self.glsl and component_count(source) == component_count(target):
            return self.cast(value, target, at)
        raise type_error(f"cannot convert {self.spell(source)} to {self.spell(target)}", at)

    def _cast(self, value: Value, target: Type, at: Location) -> Value:
        source = value.type
        if source.slang == target.slang:
            return replace(value, type=target)
        if isinstance(source, Numeric) and isinstance(target, Numeric) and fits(source, target):
            return self._numeric(value, source, target)
        is_scalar = isinstance(source, Numeric) and not source.shape
        enough = is_scalar or component_count(source) >= component_count(target)
        if not enough or not parts(target) or holds_resource(source) or holds_resource(target):
            raise type_error(f"cannot convert {self.spell(source)} to {self.spell(target)}", at)
        if value.number == 0:
            return self.zero(target)
        return self.assemble(target, [value], at, repeat=is_scalar)

    def zero(self, kind: Type) -> Value:
        if isinstance(kind, Numeric):
            return literal(0, kind)
        return self.generate(kind, [], f"{kind.slang} zero = {{}}; return zero;")

    def _numeric(self, value: Value, source: Numeric, target: Numeric) -> Value:
        if value.number is not None:
            negative_to_unsigned = source.is_float and target.base == "uint" and value.number < 0
            return literal(0 if negative_to_unsigned else value.number, target)
        if source.slang == target.slang:
            return replace(value, type=target)
        code = value.code
        if source.is_matrix and target.is_matrix:
            rows = (Value(f"a0[{row}]", source.shaped(source.shape[1])) for row in range(target.shape[0]))
            cut = (self._numeric(row, source.shaped(source.shape[1]), target.shaped(target.shape[1])) for row in rows)
            return self.generate(target, [value], f"return {target.slang}({', '.join(row.code for row in cut)});")
        if source.is_matrix or target.is_matrix:
            return self.assemble(target, [value], Location(""), repeat=not source.shape)
        if target.size < source.size:
            code = f"{code}.{'xyzw'[: target.size]}"
            source = source.shaped(target.size)
        if source.slang != target.of(source.base).slang:
            code = f"(({target.of(source.base).slang}){code})"
        if target.base == "bool" and source.base != "bool":
            code = f"({code} != {literal(0, target.of(source.base)).code})"
        elif target.of(source.base).slang != target.slang:
            code = f"(({target.slang}){code})"
        return Value(code, target, constant=value.constant)

    def assemble(self, target: Type, arguments: Sequence[Value], at: Location, repeat: bool = False) -> Value:
        """A value of any type, from the components of `arguments` in order."""
        inner = [Value(f"a{n}", argument.type) for n, argument in enumerate(arguments)]
        supply = itertools.chain.from_iterable(map(components, inner))
        filled = self.braces(target, itertools.cycle(supply) if repeat else supply, at)
        return self.generate(target, arguments, f"{target.slang} made = {filled}; return made;")

    def braces(self, target: Type, supply: Iterator[Value], at: Location) -> str:
        """An initialiser of `target` that takes scalars from `supply`."""
        if not (inner := parts(target)):
            return "{}" if isinstance(target, Struct) else self.implicit(next(supply), target, at).code
        items = ", ".join(self.braces(kind, supply, at) for _, kind in inner)
        return f"{target.slang}({items})" if isinstance(target, Numeric) else f"{{{items}}}"

    def construct(self, target: Numeric, arguments: Sequence[Value], at: Location) -> Value:
        kinds = [numeric(argument, at) for argument in arguments]
        count = sum(kind.size for kind in kinds)
        if self.glsl and len(kinds) == 1 and target.is_matrix and len(kinds[0].shape) != 1:
            return self._glsl_matrix(target, arguments[0], kinds[0])
        if len(kinds) == 1 and (count == target.size or self.glsl or not target.shape) and fits(kinds[0], target):
            if count > target.size:
                self.notice("constructor-resize", f"{self.spell(kinds[0])} makes {self.spell(target)}", at)
            return self.cast(arguments[0], target, at)
        if self.glsl and kinds and count - kinds[-1].size < target.size < count:
            self.notice("implicit-truncation", f"the last argument of {self.spell(target)} is cut short", at)
        elif count != target.size:
            hint = f"write ({target})x to fill it with one value" if count == 1 else ""
            raise type_error(f"{self.spell(target)} needs {target.size} components, not {count}", at, hint)
        # Slang's own constructors take vectors and scalars for a vector; rows or scalars for a matrix.
        shapes = {kind.shape for kind in kinds}
        direct = shapes in ({()}, {target.shape[1:]}) if target.is_matrix else not any(k.is_matrix for k in kinds)
        if not direct or count != target.size:
            return self.assemble(target, arguments, at)
        given = [self._numeric(a, k, k.of(target.base)) for a, k in zip(arguments, kinds, strict=True)]
        numbers = {argument.number for argument in given}
        code = f"{target.slang}({', '.join(argument.code for argument in given)})"
        number = numbers.pop() if len(numbers) == 1 else None
        return Value(code, target, number=number, constant=all(argument.constant for argument in given))

    def _glsl_matrix(self, target: Numeric, argument: Value, source: Numeric) -> Value:
        """A scalar fills the diagonal. A matrix is laid over the identity."""

        def cell(row: int, column: int) -> str:
            if source.shape and row < source.shape[0] and column < source.shape[1]:
                return f"a0[{row}][{column}]"
            return "0.0" if row != column else "1.0" if source.shape else "(float)a0"

        cells = itertools.starmap(cell, itertools.product(*map(range, target.shape)))
        return self.generate(target, [argument], f"return {target.slang}({', '.join(cells)});")

    def spell(self, kind: Type) -> str:
        """A type's name in the author's language."""
        if not self.glsl or not isinstance(kind, Numeric) or not kind.shape:
            return str(kind)
        if kind.is_matrix:
            return "mat" + "x".join(map(str, dict.fromkeys(kind.shape)))
        return f"{'' if kind.is_float else kind.base[0]}vec{kind.size}"
