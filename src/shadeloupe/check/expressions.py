"""Rules about what an expression may hold. Each follows a function's variables in the order of its source."""

from collections.abc import Callable, Iterator

from shadeloupe.dialect import syntax
from shadeloupe.model.diagnostics import Diagnostic, diagnostic

Known = Callable[[syntax.Expression], bool]


def key_of(node: syntax.Expression) -> str:
    """`a` or `a.b` as text; empty for anything else. A swizzle counts as the whole."""
    if isinstance(node, syntax.Member):
        owner = key_of(node.owner)
        return owner if set(node.name) <= set("xyzwrgba") or not owner else f"{owner}.{node.name}"
    return node.name if isinstance(node, syntax.Name) else ""


def _in_order(node: syntax.Node) -> Iterator[syntax.Node]:
    """An assignment comes after what it is made from."""
    pending: list[tuple[syntax.Node, bool]] = [(node, False)]
    while pending:
        current, is_ready = pending.pop()
        if is_ready:
            yield current
        else:
            pending += [(current, True), *((child, False) for child in reversed(syntax.children(current)))]


def _calls(function: syntax.Function, marked: set[str], holds: Known) -> Iterator[syntax.Call]:
    """The function's calls. While one is looked at, `marked` has the variables of which `holds` is true."""
    for node in _in_order(function):
        if isinstance(node, syntax.Call):
            yield node
        elif isinstance(node, syntax.Variable) and node.initial:
            (marked.add if holds(node.initial) else marked.discard)(node.name)
        elif isinstance(node, syntax.Assignment):
            (marked.add if not node.operator and holds(node.value) else marked.discard)(key_of(node.target))


def negative_powers(function: syntax.Function, glsl: bool) -> Iterator[Diagnostic]:
    """Only bases that are known to dip below zero: a cosine, or one less a cosine."""
    marked: set[str] = set()

    def dips(node: syntax.Expression) -> bool:
        if isinstance(node, syntax.Call):
            is_square = (
                node.name == "dot" and len({key_of(argument) or id(argument) for argument in node.arguments}) == 1
            )
            is_weighted = any(
                isinstance(each, syntax.Construction) and all(isinstance(a, syntax.Literal) for a in each.arguments)
                for each in node.arguments
            )
            return node.name in ("sin", "cos") or (node.name == "dot" and not is_square and not is_weighted)
        if isinstance(node, syntax.Binary) and node.operator == "-" and isinstance(node.left, syntax.Literal):
            is_trigonometric = isinstance(node.right, syntax.Call) and node.right.name != "dot"
            return node.left.value <= 1 and dips(node.right) and not is_trigonometric
        if isinstance(node, syntax.Unary) and node.operator == "-":
            return dips(node.operand)
        return key_of(node) in marked

    for call in _calls(function, marked, dips):
        if call.name == "pow" and len(call.arguments) == 2 and dips(call.arguments[0]):
            exponent = call.arguments[1]
            if glsl or not (
                isinstance(exponent, syntax.Literal) and float(exponent.value).is_integer() and exponent.value <= 32
            ):
                message = "the base of this pow can be below 0, which gives NaN"
                yield diagnostic(
                    "warning", "pow-negative-base", message, call.at, "clamp it first, with saturate() or max(x, 0)"
                )


def short_normals(fragment: syntax.Function, normals: set[str]) -> Iterator[Diagnostic]:
    """`normals` are the interpolated ones among the function's inputs, such as `i.normal`."""
    marked = set(normals)

    def is_raw(node: syntax.Expression) -> bool:
        return key_of(node) in marked

    for call in _calls(fragment, marked, is_raw):
        used = (
            call.arguments if call.name == "dot" else call.arguments[1:2] if call.name in ("reflect", "refract") else ()
        )
        for argument in filter(is_raw, used):
            message = f"{key_of(argument)} is blended between vertices, which leaves it shorter than 1"
            yield diagnostic(
                "warning", "unnormalized-normal", message, argument.at, "normalize() it in the fragment function"
            )
            return
