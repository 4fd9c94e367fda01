"""Applies the source rules to one compiled variant."""

import re

import msgspec

from shadeloupe.check import expressions, outputs
from shadeloupe.compiler.cache import cached, key_of
from shadeloupe.dialect import syntax
from shadeloupe.dialect.build import Builder, Request, deep_recursion
from shadeloupe.model.diagnostics import Diagnostic, Location


class Findings(msgspec.Struct, frozen=True):
    diagnostics: tuple[Diagnostic, ...]
    premultiplies: Location | None
    uniforms: dict[str, tuple[str, Location]]  # the author's, with their type names


def examine(request: Request, builder: Builder) -> Findings:
    return cached(key_of("findings", request), Findings, lambda: _examine(request, builder))


def _examine(request: Request, builder: Builder) -> Findings:
    declarations, module = builder.parse(request)[0], builder.assemble(request)[0]
    functions = {
        each.name: each for each in declarations if isinstance(each, syntax.Function) and each.body and each.authored
    }
    structs = {each.name: each for each in declarations if isinstance(each, syntax.StructDefinition)}
    authored = {file.at.file for file in request.sources.files if file.authored}
    hint = "if that is meant, say so with a swizzle such as .xyz"
    cuts = (
        entry for entry in module.converter.notices if entry.code == "implicit-truncation" and entry.file in authored
    )
    found = [msgspec.structs.replace(entry, hint=hint) for entry in cuts if _is_written_out(entry, request)]
    vertex, fragment = (functions.get(entry.name) for entry in (request.vertex, request.fragment))
    with deep_recursion(request.at):
        for function in functions.values():
            found += expressions.negative_powers(function, request.glsl)
        for function in filter(None, (vertex, fragment)):
            found += outputs.unwritten_members(function, structs)
        if fragment:
            found += expressions.short_normals(fragment, outputs.interpolated_normals(fragment, structs))
        premultiplies = (
            outputs.premultiplication(fragment)
            if fragment
            else request.fragment.at
            if request.fragment.name == "SpriteFrag"
            else None
        )
    own = (
        symbol.declaration for symbol in module.globals.values() if symbol.is_uniform and symbol.declaration.authored
    )
    return Findings(tuple(found), premultiplies, {variable.name: (variable.type.name, variable.at) for variable in own})


def _is_written_out(entry: Diagnostic, request: Request) -> bool:
    """Not so for what happens inside a macro, or in a call to a function of ours that Unity has overloads of."""
    for file in request.sources.files:
        lines = file.text.split("\n")
        if file.authored and file.at.file == entry.file and 0 <= entry.line - file.at.line < len(lines):
            start = entry.column - (file.at.column if entry.line == file.at.line else 1)
            return not re.match(r"[A-Z_]{4,}\s*\(|Unity(Object|World|View)To", lines[entry.line - file.at.line][start:])
    return False
