"""Rules about what a stage's function hands on."""

from collections.abc import Iterator, Mapping

from shadeloupe.check.expressions import key_of
from shadeloupe.dialect import syntax
from shadeloupe.model.diagnostics import Diagnostic, Location, diagnostic

Structs = Mapping[str, syntax.StructDefinition]


def _target(node: syntax.Expression) -> list[str]:
    """The variable and member that an assignment goes to."""
    while isinstance(node, syntax.Index):
        node = node.owner
    if isinstance(node, syntax.Member):
        return [*_target(node.owner), node.name][:2]
    return [node.name if isinstance(node, syntax.Name) else ""]


def unwritten_members(function: syntax.Function, structs: Structs) -> Iterator[Diagnostic]:
    nodes = list(syntax.walk(function))
    returned = {key_of(node.value) for node in nodes if isinstance(node, syntax.Jump) and node.value}
    targets = [node.target for node in nodes if isinstance(node, syntax.Assignment)]
    targets += (argument for node in nodes if isinstance(node, syntax.Call) for argument in node.arguments)
    written = {tuple(_target(target)) for target in targets}
    for variable in (node for node in nodes if isinstance(node, syntax.Variable) and node.type.name in structs):
        is_local = variable.name in returned and not variable.initial and variable not in function.parameters
        if (is_local or "out" in variable.qualifiers) and (variable.name,) not in written:
            names = [
                field.name for field in structs[variable.type.name].fields if (variable.name, field.name) not in written
            ]
            if names:
                listed = ", ".join(f"{variable.name}.{name}" for name in names)
                message = f"{listed} is never written, so its value differs between platforms"
                hint = f"set it, remove it, or start from ({variable.type.name})0"
                yield diagnostic("warning", "uninitialized-output", message, variable.at, hint)


def interpolated_normals(fragment: syntax.Function, structs: Structs) -> set[str]:
    def is_normal(variable: syntax.Variable) -> bool:
        named = "normal" in variable.name.lower() or variable.semantic.upper().startswith("NORMAL")
        return named and variable.type.name[-1:] in "34" and "nointerpolation" not in variable.qualifiers

    found = {parameter.name for parameter in fragment.parameters if is_normal(parameter)}
    for parameter in (parameter for parameter in fragment.parameters if parameter.type.name in structs):
        found |= {f"{parameter.name}.{field.name}" for field in structs[parameter.type.name].fields if is_normal(field)}
    return found


def premultiplication(fragment: syntax.Function) -> Location | None:
    """Where the function multiplies the colour that it returns by that colour's alpha."""

    def spelled(node: syntax.Expression) -> str:
        if isinstance(node, syntax.Member):
            return f"{spelled(node.owner)}.{node.name.translate(str.maketrans('xyzw', 'rgba'))}"
        return node.name if isinstance(node, syntax.Name) else f"?{id(node)}"

    def factors(node: syntax.Expression) -> set[str]:
        is_product = isinstance(node, syntax.Binary) and node.operator == "*"
        return (
            factors(node.left) | factors(node.right)
            if isinstance(node, syntax.Binary) and is_product
            else {spelled(node)}
        )

    nodes = list(syntax.walk(fragment))
    returned = [node.value for node in nodes if isinstance(node, syntax.Jump) and node.value]
    for node in nodes:
        if (
            isinstance(node, syntax.Assignment)
            and node.operator in ("", "*")
            and (owner := spelled(node.target)).endswith(".rgb")
        ):
            if f"{owner[:-4]}.a" in factors(node.value) and owner[:-4] in map(spelled, returned):
                return node.at
        elif isinstance(node, syntax.Construction) and node in returned and len(node.arguments) == 2:
            color, alpha = node.arguments
            if isinstance(color, syntax.Binary) and factors(alpha) < factors(color):
                return node.at
    return None
