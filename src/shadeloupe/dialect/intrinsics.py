"""The functions that the languages have built in, and whose types follow from their arguments.

Those with a fixed signature, such as `tex2D`, are ordinary functions in the preludes.
"""

import contextlib
import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from shadeloupe.dialect import operators
from shadeloupe.dialect.types import BOOL, FLOAT, FLOAT3, Numeric, higher_base
from shadeloupe.dialect.values import Converter, Value, literal, numeric, type_error
from shadeloupe.model.diagnostics import Location

Rule = Callable[[Converter, list[Value], Location], Value]
_LARGEST_EXPANDED_POWER = 32
# The arguments that GLSL wants as wide as the result, where that is not just the first.
_FULL_WIDTH = {"lerp": slice(2), "step": slice(1, 2), "sl_smoothstep": slice(2, 3)}
_FOLDS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ("sqrt", "sin", "cos", "tan", "floor", "ceil", "exp", "log", "log2")},
    "pow": math.pow,
    "abs": abs,
    "sl_min": min,
    "sl_max": max,
}


class Intrinsic(NamedTuple):
    arity: int
    rule: Rule
    takes_derivative: bool = False


def _each(name: str, base: str, result: str, converter: Converter, arguments: list[Value], at: Location) -> Value:
    """A function of each component. An empty `base` keeps integers as integers."""
    kinds = [numeric(argument, at) for argument in arguments]
    found = higher_base(*kinds)
    kind, arguments = operators.unify(converter, arguments, at, base or ("int" if found == "bool" else found))
    if converter.glsl and any(each.shape != kind.shape for each in kinds[_FULL_WIDTH.get(name, slice(1))]):
        converter.notice("implicit-widening", f"a scalar fills {converter.spell(kind)}", at)
    if kind.is_matrix:
        return operators.by_rows(converter, arguments, lambda row: _each(name, base, result, converter, row, at))
    numbers = [argument.number for argument in arguments]
    if name in _FOLDS and None not in numbers:
        with contextlib.suppress(ArithmeticError, ValueError):
            return literal(_FOLDS[name](*numbers), kind)
    if name.startswith("sl_"):
        return Value(converter.helper(name, kind, *arguments), kind.of(result or kind.base))
    return Value(f"{name}({', '.join(argument.code for argument in arguments)})", kind.of(result or kind.base))


def _guarded(name: str, converter: Converter, arguments: list[Value], at: Location) -> Value:
    """A function that can give NaN or infinity. WGSL refuses that of a constant, but not of a parameter."""
    direct = _each(name, "float", "", converter, arguments, at)
    if direct.number is not None:
        return direct
    kind, arguments = operators.unify(converter, arguments, at, "float")
    inner = _each(name, "float", "", converter, [Value(f"a{n}", kind) for n in range(len(arguments))], at)
    return converter.generate(kind, arguments, f"return {inner.code};")


def _pow(converter: Converter, arguments: list[Value], at: Location) -> Value:
    """FXC multiplies out a small whole exponent, so a negative base is no NaN there."""
    kind, (base, exponent) = operators.unify(converter, arguments, at, "float")
    count = exponent.number
    if base.number is None and count is not None and count == int(count) and 0 <= count <= _LARGEST_EXPANDED_POWER:
        squares = "".join(
            f"{kind.slang} a{bit} = a{bit - 1} * a{bit - 1}; " for bit in range(1, int(count).bit_length())
        )
        product = " * ".join(f"a{bit}" for bit in range(int(count).bit_length()) if int(count) >> bit & 1)
        return converter.generate(kind, [base], f"{squares}return {product or literal(1, kind).code};")
    return _guarded("pow", converter, [base, exponent], at)


def _vectors(converter: Converter, arguments: list[Value], at: Location) -> tuple[Numeric, list[Value]]:
    if converter.glsl and len({numeric(argument, at).shape for argument in arguments}) > 1:
        raise type_error("the arguments must all have the same size", at)
    kind, arguments = operators.unify(converter, arguments, at, "float")
    if kind.is_matrix:
        raise type_error("expected a vector, not a matrix", at)
    return kind, arguments


def _geometric(name: str, reduces: bool, converter: Converter, arguments: list[Value], at: Location) -> Value:
    kind, arguments = _vectors(converter, arguments, at)
    if name.startswith("sl_"):
        return Value(converter.helper(name, kind, *arguments), kind)
    return Value(f"{name}({', '.join(argument.code for argument in arguments)})", FLOAT if reduces else kind)


def _dot(converter: Converter, arguments: list[Value], at: Location) -> Value:
    base = higher_base(*(numeric(argument, at) for argument in arguments))
    if base in ("int", "uint"):
        left, right = operators.unify(converter, arguments, at)[1]
        return operators.multiply(converter, left, right, at)
    return _geometric("dot", True, converter, arguments, at)


def _cross(converter: Converter, arguments: list[Value], at: Location) -> Value:
    left, right = (converter.implicit(argument, FLOAT3, at) for argument in arguments)
    return Value(f"cross({left.code}, {right.code})", FLOAT3)


def _refract(converter: Converter, arguments: list[Value], at: Location) -> Value:
    kind, (incident, normal) = _vectors(converter, arguments[:2], at)
    return Value(f"refract({incident.code}, {normal.code}, {converter.implicit(arguments[2], FLOAT, at).code})", kind)


def _truth(name: str, converter: Converter, arguments: list[Value], at: Location) -> Value:
    kind = numeric(arguments[0], at)
    if kind.is_matrix:
        rows = (Value(f"a0[{row}]", kind.shaped(kind.shape[1])) for row in range(kind.shape[0]))
        joined = (" && " if name == "all" else " || ").join(_truth(name, converter, [row], at).code for row in rows)
        return converter.generate(BOOL, arguments, f"return {joined};")
    mask = converter.cast(arguments[0], kind.of("bool"), at)
    return Value(f"{name}({mask.code})" if kind.shape else mask.code, BOOL)


def _matrix(name: str, converter: Converter, arguments: list[Value], at: Location) -> Value:
    kind = numeric(arguments[0], at).of("float")
    if not kind.is_matrix or (name == "determinant" and kind.shape[0] != kind.shape[1]):
        raise type_error(f"{name} does not take {converter.spell(kind)}", at)
    result = FLOAT if name == "determinant" else kind.shaped(*reversed(kind.shape))
    return Value(f"{name}({converter.cast(arguments[0], kind, at).code})", result)


def _bits(base: str, converter: Converter, arguments: list[Value], at: Location) -> Value:
    kind = numeric(arguments[0], at)
    source = converter.cast(arguments[0], kind.of("int") if kind.base == "bool" else kind, at)
    if source.type.slang == kind.of(base).slang:
        return source
    return converter.generate(kind.of(base), [source], f"return as{base}(a0);")


def _sign(converter: Converter, arguments: list[Value], at: Location) -> Value:
    signs = _each("sl_sign", "float", "", converter, arguments, at)
    return signs if converter.glsl else converter.cast(signs, numeric(signs, at).of("int"), at)


def _compare(symbol: str, converter: Converter, arguments: list[Value], at: Location) -> Value:
    kind, (left, right) = operators.unify(converter, arguments, at)
    return Value(f"({left.code} {symbol} {right.code})", kind.of("bool"))


def _select(converter: Converter, arguments: list[Value], at: Location) -> Value:
    """Metal's order: the value for false, the value for true, the condition."""
    return operators.conditional(converter, arguments[2], arguments[1], arguments[0], at)


def _family(names: str, arity: int, base: str = "float", result: str = "", prefix: str = "") -> dict[str, Intrinsic]:
    return {name: Intrinsic(arity, partial(_each, prefix + name, base, result)) for name in names.split()}


def _derivative(name: str) -> Intrinsic:
    return Intrinsic(1, partial(_each, name, "float", ""), takes_derivative=True)


_COMMON: dict[str, Intrinsic] = {
    **_family("sin cos tan atan tanh floor ceil trunc degrees radians", 1),
    **_family("step", 2),
    **_family("saturate", 1, prefix="sl_"),
    **_family("fmod atan2 ldexp", 2, prefix="sl_"),
    **_family("smoothstep", 3, prefix="sl_"),
    **_family("isnan isinf isfinite", 1, result="bool", prefix="sl_"),
    **_family("abs", 1, base=""),
    **_family("min max", 2, base="", prefix="sl_"),
    **_family("clamp", 3, base="", prefix="sl_"),
    **{
        name: Intrinsic(1, partial(_guarded, name))
        for name in ("sqrt", "rsqrt", "log", "log2", "log10", "exp", "exp2", "asin", "acos", "sinh", "cosh")
    },
    **{name: Intrinsic(1, partial(_truth, name)) for name in ("all", "any")},
    **{name: Intrinsic(1, partial(_matrix, name)) for name in ("transpose", "determinant")},
    "fma": Intrinsic(3, partial(_each, "sl_mad", "", "")),
    "pow": Intrinsic(2, _pow),
    "sign": Intrinsic(1, _sign),
    "dot": Intrinsic(2, _dot),
    "cross": Intrinsic(2, _cross),
    "length": Intrinsic(1, partial(_geometric, "length", True)),
    "distance": Intrinsic(2, partial(_geometric, "distance", True)),
    "normalize": Intrinsic(1, partial(_geometric, "sl_normalize", False)),
    "reflect": Intrinsic(2, partial(_geometric, "reflect", False)),
    "faceforward": Intrinsic(3, partial(_geometric, "faceforward", False)),
    "refract": Intrinsic(3, _refract),
    "fwidth": _derivative("sl_fwidth"),
}
HLSL: dict[str, Intrinsic] = {
    **_COMMON,
    **_family("frac round", 1),
    **_family("lerp", 3),
    **_family("rcp", 1, prefix="sl_"),
    **_family("mad", 3, base="", prefix="sl_"),
    **_family("countbits reversebits firstbitlow firstbithigh", 1, base="uint"),
    **_family("f16tof32", 1, base="uint", result="float"),
    **_family("f32tof16", 1, result="uint"),
    **{f"as{base}": Intrinsic(1, partial(_bits, base)) for base in ("float", "int", "uint")},
    **{f"{name}{hint}": _derivative(name) for name in ("ddx", "ddy") for hint in ("", "_fine", "_coarse")},
    "mul": Intrinsic(2, lambda converter, a, at: operators.multiply(converter, a[0], a[1], at)),
}
GLSL: dict[str, Intrinsic] = {
    **_COMMON,
    **_family("mod", 2, prefix="sl_"),
    **_family("exp10", 1, prefix="sl_"),
    **{name: Intrinsic(1, partial(_guarded, name)) for name in ("asinh", "acosh", "atanh")},
    **{glsl: _COMMON[hlsl] for glsl, hlsl in (("inversesqrt", "rsqrt"), ("powr", "pow"), ("fabs", "abs"))},
    **{f"f{name}": _COMMON[name] for name in ("min", "max")},
    **{
        glsl: HLSL[hlsl]
        for glsl, hlsl in (("fract", "frac"), ("mix", "lerp"), ("roundEven", "round"), ("rint", "round"))
    },
    **{glsl: HLSL[hlsl] for glsl, hlsl in (("dFdx", "ddx"), ("dfdx", "ddx"), ("sl_ddy", "ddy"))},
    **{f"floatBitsTo{base.title()}": HLSL[f"as{base}"] for base in ("int", "uint")},
    **{f"{base}BitsToFloat": HLSL["asfloat"] for base in ("int", "uint")},
    **{
        name: Intrinsic(2, partial(_compare, symbol))
        for name, symbol in (
            *(("lessThan", "<"), ("lessThanEqual", "<="), ("greaterThan", ">"), ("greaterThanEqual", ">=")),
            *(("equal", "=="), ("notEqual", "!=")),
        )
    },
    "matrixCompMult": Intrinsic(2, partial(_each, "sl_product", "float", "")),
    "round": Intrinsic(1, partial(_each, "sl_round_away", "float", "")),
    "not": Intrinsic(1, lambda converter, a, at: operators.unary(converter, "!", a[0], at)),
    "select": Intrinsic(3, _select),
}


def find(name: str, arity: int, glsl: bool) -> Intrinsic | None:
    return (GLSL if glsl else HLSL).get("atan2" if glsl and (name, arity) == ("atan", 2) else name)
