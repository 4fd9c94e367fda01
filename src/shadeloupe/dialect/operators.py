"""Operators, by FXC's rules or by GLSL's and Metal's."""

import contextlib
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace

from shadeloupe.dialect.types import BOOL, Numeric, higher_base, holds_resource
from shadeloupe.dialect.values import Converter, Value, literal, numeric, type_error
from shadeloupe.model.diagnostics import Location

_COMPARISONS: dict[str, Callable[[float, float], float]] = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_LOGICAL: dict[str, Callable[[float, float], float]] = {"&&": operator.and_, "||": operator.or_, "^^": operator.xor}
_BITWISE: dict[str, Callable[[float, float], float]] = {
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: int(a) << (int(b) & 31),
    ">>": lambda a, b: int(a) >> (int(b) & 31),
}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
}
_FOLDS = _COMPARISONS | _LOGICAL | _BITWISE | _ARITHMETIC


def unify(converter: Converter, operands: Sequence[Value], at: Location, base: str = "") -> tuple[Numeric, list[Value]]:
    """Brings operands to one type. Scalars spread; in HLSL the narrowest vector cuts the others down."""
    kinds = [numeric(operand, at) for operand in operands]
    shapes = [kind.shape for kind in kinds if kind.shape] or [()]
    mixed_ranks = len({len(shape) for shape in shapes}) > 1
    if (mixed_ranks and len({math.prod(s) for s in shapes}) > 1) or (converter.glsl and len(set(shapes)) > 1):
        raise type_error(f"{' and '.join(dict.fromkeys(map(converter.spell, kinds)))} do not go together", at)
    shape = shapes[0] if mixed_ranks else tuple(map(min, zip(*shapes, strict=True)))
    common = Numeric(base or higher_base(*kinds), shape)
    convert = [converter.implicit if kind.shape else converter.cast for kind in kinds]
    return common, [function(operand, common, at) for function, operand in zip(convert, operands, strict=True)]


def by_rows(converter: Converter, operands: Sequence[Value], apply: Callable[[list[Value]], Value]) -> Value:
    """Applies a vector operation to matrices, row by row."""
    kind = operands[0].type
    assert isinstance(kind, Numeric)
    rows = []
    for row in range(kind.shape[0]):
        kinds = (numeric(operand, Location("")).shaped(kind.shape[1]) for operand in operands)
        rows.append(apply([Value(f"a{n}[{row}]", row_type) for n, row_type in enumerate(kinds)]))
    result = kind.of(numeric(rows[0], Location("")).base)
    return converter.generate(result, operands, f"return {result.slang}({', '.join(row.code for row in rows)});")


def unary(converter: Converter, symbol: str, operand: Value, at: Location) -> Value:
    kind = numeric(operand, at)
    if symbol == "~" and kind.is_float:
        raise type_error(f"'~' needs an integer, not {converter.spell(kind)}", at)
    kind = kind.of("bool" if symbol == "!" else "int" if kind.base == "bool" else kind.base)
    operand = converter.cast(operand, kind, at)
    if symbol == "+":
        return replace(operand, storage=None)
    if (number := operand.number) is not None:
        return literal(-number if symbol == "-" else not number if symbol == "!" else ~int(number), kind)
    if kind.is_matrix:
        return by_rows(converter, [operand], lambda row: unary(converter, symbol, row[0], at))
    if symbol == "-" and kind.base == "uint":  # WGSL does not negate unsigned values
        return Value(f"(~{operand.code} + {literal(1, kind).code})", kind)
    return Value(f"({symbol}{operand.code})", kind, constant=operand.constant)


def binary(converter: Converter, symbol: str, left: Value, right: Value, at: Location) -> Value:
    first, second = numeric(left, at), numeric(right, at)
    if converter.glsl and symbol == "*" and first.shape and second.shape and (first.is_matrix or second.is_matrix):
        return multiply(converter, right, left, at)  # columns are held as rows, so the order turns round
    base = higher_base(first, second)
    if symbol in _BITWISE and base in ("half", "float"):
        raise type_error(f"'{symbol}' needs integers, not {converter.spell(first.of(base))}", at)
    if symbol in _LOGICAL:
        base = "bool"
    elif symbol in ("<<", ">>"):
        base = "uint" if first.base == "uint" else "int"
    elif base == "bool":
        base = "int"
    if converter.glsl and symbol in _COMPARISONS and (first.shape or second.shape) and symbol not in ("==", "!="):
        converter.notice("vector-comparison", f"'{symbol}' compares each component", at)
    kind, (left, right) = unify(converter, [left, right], at, base)
    if kind.is_matrix:
        return by_rows(converter, [left, right], lambda rows: binary(converter, symbol, rows[0], rows[1], at))
    result = kind.of("bool") if symbol in _COMPARISONS else kind
    if converter.glsl and symbol in ("==", "!="):
        result = BOOL
    if left.number is not None and right.number is not None:
        with contextlib.suppress(ArithmeticError, ValueError):
            return literal(_FOLDS[symbol](left.number, right.number), result)
    code = _binary_code(converter, symbol, kind, left, right)
    if result.shape != kind.shape:
        return Value(f"{'all' if symbol == '==' else 'any'}({code})", BOOL)
    return Value(code, result)


def _binary_code(converter: Converter, symbol: str, kind: Numeric, left: Value, right: Value) -> str:
    helper = {"<<": "sl_shift_left", ">>": "sl_shift_right"}.get(symbol)
    if symbol == "/" and not right.number:
        helper = "sl_divide" if kind.is_float else "sl_quotient"
    elif symbol == "%":
        helper = "sl_fmod" if kind.is_float else "sl_remainder"
    elif symbol in ("&&", "||") and (kind.shape or not converter.glsl):
        helper = "sl_and" if symbol == "&&" else "sl_or"
    elif kind.is_float and symbol == "!=":
        helper = "sl_unequal"
    elif kind.is_float and symbol == "==" and left.code == right.code:
        helper = "sl_equal"
    if helper:
        return converter.helper(helper, kind, left, right)
    return f"({left.code} {'!=' if symbol == '^^' else symbol} {right.code})"


def conditional(converter: Converter, condition: Value, if_true: Value, if_false: Value, at: Location) -> Value:
    test = numeric(condition, at)
    if not isinstance(if_true.type, Numeric):
        condition = truth(converter, condition, at)
        if_false = converter.implicit(if_false, if_true.type, at)
        if holds_resource(if_true.type):
            return Value("", if_true.type, choice=(condition, if_true, if_false))
        return Value(f"({condition.code} ? {if_true.code} : {if_false.code})", if_true.type)
    base = higher_base(if_true.type, numeric(if_false, at))
    kind, (_, if_true, if_false) = unify(converter, [condition, if_true, if_false], at, base)
    if condition.number is not None and if_true.constant and if_false.constant:
        return if_true if condition.number else if_false
    if not test.shape and (converter.glsl or kind.is_matrix):
        return Value(f"({truth(converter, condition, at).code} ? {if_true.code} : {if_false.code})", kind)
    mask = converter.cast(condition, kind.of("bool"), at)
    if kind.is_matrix:
        return by_rows(converter, [mask, if_true, if_false], lambda r: conditional(converter, r[0], r[1], r[2], at))
    return Value(f"select({mask.code}, {if_true.code}, {if_false.code})", kind)


def truth(converter: Converter, value: Value, at: Location) -> Value:
    """A value as the condition of an `if` or a loop."""
    kind = numeric(value, at)
    if kind.shape:
        raise type_error(f"a condition must be one value, not {converter.spell(kind)}", at, "use any() or all()")
    return converter.cast(value, BOOL, at)


def multiply(converter: Converter, left: Value, right: Value, at: Location) -> Value:
    """HLSL's `mul`. Where the inner sizes differ, FXC cuts the larger down."""
    first, second = numeric(left, at), numeric(right, at)
    if not first.shape or not second.shape:
        return binary(converter, "*", left, right, at)
    inner = min(first.shape[-1], second.shape[0])
    element = Numeric("float" if first.is_matrix or second.is_matrix else higher_base(first, second))
    left = converter.implicit(left, element.shaped(*first.shape[:-1], inner), at)
    right = converter.implicit(right, element.shaped(inner, *second.shape[1:]), at)
    result = element.shaped(*first.shape[:-1], *second.shape[1:])
    return Value(f"{'mul' if result.shape else 'dot'}({left.code}, {right.code})", result)
