"""Chooses the function that a call means, and passes its arguments."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from shadeloupe.dialect import intrinsics, operators, syntax, textures
from shadeloupe.dialect.symbols import Function, Parameter
from shadeloupe.dialect.types import (
    FLOAT,
    INT,
    VOID,
    Array,
    Numeric,
    Resource,
    Struct,
    Type,
    component_count,
    holds_resource,
)
from shadeloupe.dialect.values import Value, components, fits, literal, numeric, type_error
from shadeloupe.model.diagnostics import Location, shader_error, suggest, unsupported

if TYPE_CHECKING:
    from shadeloupe.dialect.expressions import Scope

# Set in place of a discard, which happens at the end of the entry point. Discarding at once
# spoils later derivatives in the neighbouring pixels on OpenGL; Direct3D keeps them right.
KILLED = "sl_killed"
_WITH_OUTPUTS = {"sincos": 3, "modf": 2, "frexp": 2}
_UNSUPPORTED = ("Interlocked", "GetRenderTargetSample", "EvaluateAttribute", "Wave")
# The cost of passing an argument, by what has to change.
_PRECISION, _BASE, _SPREAD, _CUT = 1, 20, 400, 8000


def call(scope: "Scope", node: syntax.Call) -> Value:
    arguments = [scope.value(argument) for argument in node.arguments]
    if node.receiver is None:
        return _spread(scope, arguments, node.at, lambda given: _function(scope, node.name, given, node.at))
    arguments.insert(0, scope.value(node.receiver))
    return _spread(scope, arguments, node.at, lambda given: _method(scope, node.name, given, node.at))


def _spread(scope: "Scope", arguments: list[Value], at: Location, apply: Callable[[list[Value]], Value]) -> Value:
    """Turns `f(c ? a : b)` into `c ? f(a) : f(b)` where a and b are textures, which cannot be chosen between."""
    for index, argument in enumerate(arguments):
        if argument.choice:
            condition, *branches = argument.choice
            if_true, if_false = (
                _spread(scope, [*arguments[:index], branch, *arguments[index + 1 :]], at, apply) for branch in branches
            )
            return operators.conditional(scope.converter, condition, if_true, if_false, at)
    return apply(arguments)


def _method(scope: "Scope", name: str, arguments: list[Value], at: Location) -> Value:
    receiver, *rest = arguments
    kind = receiver.type
    if isinstance(kind, Resource) and kind.is_texture:
        if name == "GetDimensions":
            return _dimensions(scope, receiver, rest, at)
        if name in textures.TAKES_DERIVATIVE:
            scope.effects.derivative = scope.effects.derivative or at
        return textures.method(scope.converter, receiver, name, rest, at)
    if isinstance(kind, Struct) and scope.module.overloads(f"{kind.name}::{name}"):
        return _function(scope, f"{kind.name}::{name}", arguments, at)
    if scope.glsl and isinstance(kind, Array) and name == "length":
        return literal(kind.length, INT)
    raise type_error(f"{scope.converter.spell(kind)} has no method '{name}'", at)


def _dimensions(scope: "Scope", texture: Value, outputs: list[Value], at: Location) -> Value:
    sides = list(components(textures.size(scope.converter, texture)))
    if len(outputs) != len(sides):
        raise unsupported("GetDimensions with a mip level", at)
    stores = (scope.assign(output, side, at).code for output, side in zip(outputs, sides, strict=True))
    return Value(f"({', '.join(stores)})", VOID)


def _cost(source: Type, parameter: Parameter, glsl: bool) -> int | None:
    target = parameter.type
    if source == target:
        return 0
    if not isinstance(source, Numeric) or not isinstance(target, Numeric):
        alike = type(source) is type(target) and not holds_resource(source) and not glsl
        if source.slang == target.slang:
            return _PRECISION
        return _CUT if alike and component_count(source) == component_count(target) else None
    cut = source.size > target.size
    if not (fits(source, target) if parameter.is_input else fits(target, source) or cut) or (glsl and cut):
        return None
    shape = 0 if source.shape == target.shape else _CUT + source.size - target.size if cut else _SPREAD
    if source.base == target.base:
        return shape
    if source.is_float and target.is_float:
        return shape + _PRECISION
    return shape + _BASE + {"float": 1, "half": 2, "bool": 3}.get(target.base, 0)


def _ranked(scope: "Scope", overloads: list[Function], arguments: list[Value]) -> list[tuple[int, Function]]:
    ranked = []
    for function in overloads:
        if len(arguments) > len(function.parameters) or None in function.defaults[len(arguments) :]:
            continue
        costs = [_cost(a.type, p, scope.glsl) for a, p in zip(arguments, function.parameters, strict=False)]
        if None not in costs:
            ranked.append((sum(filter(None, costs)), function))
    return sorted(ranked, key=lambda pair: pair[0])


def _function(scope: "Scope", name: str, arguments: list[Value], at: Location) -> Value:
    module = scope.module
    if scope.function and (owner := scope.function.owner) and module.overloads(f"{owner.name}::{name}"):
        return _function(scope, f"{owner.name}::{name}", [scope.locals[0]["this"], *arguments], at)
    declared = module.overloads(name)
    visible = [function for function in declared if function.visible_from <= scope.order]
    intrinsic = intrinsics.find(name, len(arguments), scope.glsl)
    ranked = _ranked(scope, [f for f in visible if not (intrinsic and f is scope.function)], arguments)
    if ranked and (not intrinsic or intrinsic.arity != len(arguments) or ranked[0][0] < _SPREAD):
        return invoke(scope, ranked[0][1], arguments, at)
    if intrinsic and intrinsic.arity == len(arguments):
        if intrinsic.takes_derivative:
            scope.effects.derivative = scope.effects.derivative or at
        return intrinsic.rule(scope.converter, arguments, at)
    if _WITH_OUTPUTS.get(name) == len(arguments):
        return _with_outputs(scope, name, arguments, at)
    if name == "clip" and len(arguments) == 1 and not scope.glsl:
        scope.effects.discards += 1
        negative = operators.binary(scope.converter, "<", arguments[0], literal(0, FLOAT), at)
        hit = intrinsics.HLSL["any"].rule(scope.converter, [negative], at)
        return Value(f"({KILLED} = {hit.code} || {KILLED})", VOID)

    given = ", ".join(scope.converter.spell(argument.type) for argument in arguments)
    if visible:
        forms = (", ".join(scope.converter.spell(p.type) for p in function.parameters) for function in visible)
        raise type_error(f"'{name}' does not take ({given})", at, "it takes " + " or ".join(f"({f})" for f in forms))
    if arity := intrinsic.arity if intrinsic else _WITH_OUTPUTS.get(name):
        raise type_error(f"'{name}' takes {arity} argument{'s' * (arity > 1)}, not {len(arguments)}", at)
    if name.startswith(_UNSUPPORTED) and not scope.glsl and name != "Wave":
        raise unsupported(f"the intrinsic {name}", at)
    known = [*(intrinsics.GLSL if scope.glsl else intrinsics.HLSL), *module.function_names()]
    hint = "it is declared further down; move that above its use" if declared else suggest(name, known)
    raise shader_error("undefined", f"there is no function '{name}'", at, hint)


def _with_outputs(scope: "Scope", name: str, arguments: list[Value], at: Location) -> Value:
    kind = numeric(arguments[0], at).of("float")
    held, other = scope.temporary(kind), scope.temporary(kind)
    steps = [f"{held.code} = {scope.converter.cast(arguments[0], kind, at).code}"]
    if name == "sincos":
        for function, output in zip(("sin", "cos"), arguments[1:], strict=True):
            steps.append(scope.assign(output, Value(f"{function}({held.code})", kind), at).code)
        return Value(f"({', '.join(steps)})", VOID)
    if name == "modf":
        part, result = f"trunc({held.code})", f"{held.code} - {other.code}"
    else:
        part = f"select({held.code} == 0.0, ({kind.slang})0, floor(log2(abs({held.code}))) + 1.0)"
        result = f"{held.code} * exp2(-{other.code})"
    steps += [f"{other.code} = {part}", scope.assign(arguments[1], other, at).code, result]
    return Value(f"({', '.join(steps)})", kind)


def invoke(scope: "Scope", function: Function, arguments: list[Value], at: Location) -> Value:
    """A call. Outputs are copied in and out through temporaries, so any variable of any width can take them."""
    scope.module.translate(function, at)
    scope.effects.add(function.effects, None if function.declaration.authored else at)
    scope.effects.functions[function] = None
    arguments = [*arguments, *(scope.value(default) for default in function.defaults[len(arguments) :] if default)]
    before, passed, after = [], [], []
    for argument, parameter in zip(arguments, function.parameters, strict=True):
        if not parameter.is_output:
            passed.append(scope.converter.implicit(argument, parameter.type, at).code)
            continue
        if holds_resource(parameter.type):
            passed.append(argument.code)
            continue
        held = scope.temporary(parameter.type)
        passed.append(held.code)
        if isinstance(argument.type, Numeric) and isinstance(held.type, Numeric):
            narrower = not argument.type.is_matrix and held.type.size < argument.type.size
            if narrower and (parameter.is_input or held.type.shape):
                letters = "xyzw"[: held.type.size]
                argument = Value(f"{argument.code}.{letters}", held.type.of(argument.type.base), argument.storage)
        if parameter.is_input:
            before.append(f"{held.code} = {scope.converter.implicit(argument, held.type, at).code}")
        is_readonly_receiver = parameter.declaration.name == "this" and (
            not argument.storage or argument.storage.constant
        )
        if not is_readonly_receiver:
            after.append(scope.assign(argument, held, at).code)
    code = f"{function.slang}({', '.join(passed)})"
    if after and function.result != VOID:
        result = scope.temporary(function.result)
        code = f"{result.code} = {code}"
        after.append(result.code)
    return Value(f"({', '.join([*before, code, *after])})" if before or after else code, function.result)
