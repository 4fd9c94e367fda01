"""A program's global names. Each is typed and translated when it is first used."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from shadeloupe.dialect import syntax, types
from shadeloupe.dialect.expressions import Scope
from shadeloupe.dialect.statements import Body
from shadeloupe.dialect.symbols import Effects, Function, Global, Parameter
from shadeloupe.dialect.tracing import Tracer
from shadeloupe.dialect.types import Array, Field, Numeric, Resource, Struct, Type
from shadeloupe.dialect.values import Converter, Storage, Value, type_error
from shadeloupe.model import limits
from shadeloupe.model.diagnostics import (
    Diagnostic,
    Location,
    ShaderError,
    diagnostic,
    shader_error,
    suggest,
    unsupported,
)

_COMMON_TYPES = ("float", "float2", "float3", "float4", "half", "half3", "half4", "int", "bool", "sampler2D")
_FIRST = Location("")


class Module:
    def __init__(
        self, declarations: Sequence[syntax.Statement], glsl: bool, undeclared: Mapping[str, str] | None = None
    ) -> None:
        """`undeclared` gives the type names of uniforms that the program uses without declaring them."""
        self.glsl = glsl
        self.converter = Converter(glsl)
        self.tracer: Tracer | None = None
        self.globals: dict[str, Global] = {}
        self.structs: list[Struct] = []
        self.locations: list[Location] = []  # what the numbers of `#line` stand for
        self.diagnostics: list[Diagnostic] = []
        self.unknown_names: dict[str, Location] = {}
        self._declared_types: dict[str, syntax.StructDefinition | syntax.Typedef] = {}
        self._types: dict[str, Type | None] = {}
        self._declared_functions: defaultdict[str, list[tuple[int, syntax.Function]]] = defaultdict(list)
        self._overloads: dict[str, list[Function]] = {}
        self._taken: Counter[str] = Counter()
        for order, declaration in enumerate(declarations):
            self.declare(declaration, order)
        for name, kind in (undeclared or {}).items():
            variable = syntax.Variable(_FIRST, name, syntax.TypeName(_FIRST, kind, [], []), frozenset(), "", None, True)
            self.globals[name] = Global(variable, -1, is_uniform=True)

    def unique(self, name: str) -> str:
        """A Slang name that no other has, so that neither scopes nor Slang's keywords can interfere."""
        stem = name.replace(":", "_").strip("_")
        stem = stem if stem[:1].isalpha() else f"n{stem}"
        self._taken[stem] += 1
        return f"{stem}_{self._taken[stem]}v"

    def line(self, at: Location) -> str:
        self.locations.append(at)
        return f'\n#line {len(self.locations)} "statement"\n'

    def error(self, code: str, message: str, at: Location, hint: str = "") -> None:
        self.diagnostics.append(diagnostic("error", code, message, at, hint))

    @contextlib.contextmanager
    def recovering(self, effects: Effects) -> Iterator[None]:
        """Records an error and goes on, so that one run reports several."""
        try:
            yield
        except ShaderError as error:
            for entry in error.diagnostics:
                (effects.refusals if entry.code == "unsupported" else self.diagnostics).append(entry)

    def declare(self, declaration: syntax.Statement, order: int) -> None:
        if isinstance(declaration, syntax.Function):
            self._declared_functions[declaration.name].append((order, declaration))
        elif isinstance(declaration, syntax.Variable):
            self._declare_global(declaration, order)
        elif isinstance(declaration, syntax.StructDefinition | syntax.Typedef):
            earlier = self._declared_types.get(declaration.name)
            if isinstance(earlier, syntax.StructDefinition) and earlier.authored and order >= 0:
                self._redefined(declaration.name, declaration.at, earlier.at)
            self._declared_types[declaration.name] = declaration
            self._types.pop(declaration.name, None)
            for method in declaration.methods if isinstance(declaration, syntax.StructDefinition) else ():
                self.declare(replace(method, name=f"{declaration.name}::{method.name}"), order)

    def _redefined(self, name: str, at: Location, earlier: Location) -> None:
        self.error("redefinition", f"'{name}' is declared twice", at, f"the first is at {earlier.file}:{earlier.line}")

    def _declare_global(self, variable: syntax.Variable, order: int) -> None:
        if earlier := self.globals.get(variable.name):
            if earlier.declaration.authored and variable.authored:
                self._redefined(variable.name, variable.at, earlier.declaration.at)
                return
            own = variable if variable.authored else earlier.declaration
            if own.authored:
                message = f"'{variable.name}' is built in, and the engine refuses a second declaration"
                self.diagnostics.append(diagnostic("warning", "redefinition", message, own.at, "remove this one"))
            return
        is_uniform = "uniform" in variable.qualifiers if self.glsl else "static" not in variable.qualifiers
        self.globals[variable.name] = Global(variable, order, is_uniform)

    def resolve(self, name: syntax.TypeName, scope: Scope, length: int | None = None) -> Type:
        """`length` is that of an array declared with `[]`."""
        kind = self._element_type(name, scope)
        for depth, expression in reversed(list(enumerate(name.lengths))):
            count = scope.integer(expression) if expression else None if depth else length
            if count is None or not 0 < count <= limits.ARRAY_LENGTH // max(1, types.component_count(kind) // 16):
                raise type_error(f"an array needs a length from 1 to {limits.ARRAY_LENGTH:,}", name.at)
            kind = Array(kind, count)
        return kind

    def _element_type(self, name: syntax.TypeName, scope: Scope) -> Type:
        if name.name in self._declared_types:
            return self._declared_type(name.name, name.at)
        if kind := types.numeric_named(name.name, self.glsl):
            return kind
        if name.name in types.UNSUPPORTED_TYPES:
            raise unsupported(f"{types.UNSUPPORTED_TYPES[name.name]} ({name.name})", name.at)
        if name.name in types.SAMPLER_NAMES:
            return types.SAMPLER_STATE
        inner = [self.resolve(a, scope) if isinstance(a, syntax.TypeName) else scope.integer(a) for a in name.arguments]
        element = inner[0] if inner and isinstance(inner[0], Numeric) else None
        sides = [side for side in inner[1:] if isinstance(side, int) and 0 < side <= 4]
        if name.name in types.TEXTURE_AXES:
            return Resource(name.name, element or types.FLOAT4)
        if name.name in ("vector", "matrix"):
            return (element or types.FLOAT).shaped(*(sides or ([4] if name.name == "vector" else [4, 4])))
        if name.name == "void":
            return types.VOID
        common = ("float", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4") if self.glsl else _COMMON_TYPES
        hint = suggest(name.name, [*common, *self._declared_types])
        if name.name.startswith("fixed") and types.numeric_named(name.name.replace("fixed", "half"), False):
            hint = "only CGPROGRAM has 'fixed'; use 'half'"
        raise shader_error("undefined", f"unknown type '{name.name}'", name.at, hint)

    def _declared_type(self, name: str, at: Location) -> Type:
        if name not in self._types:
            self._types[name] = None
            try:
                self._types[name] = self._define_type(self._declared_types[name])
            except ShaderError:
                del self._types[name]
                raise
        kind = self._types[name]
        if kind is None:
            raise type_error(f"'{name}' contains itself", at)
        return kind

    def _define_type(self, declaration: syntax.StructDefinition | syntax.Typedef) -> Type:
        scope = Scope(self)
        if isinstance(declaration, syntax.Typedef):
            return self.resolve(declaration.type, scope)
        struct = Struct(declaration.name, self.unique(declaration.name))
        for member in declaration.fields:
            if member.name in struct.fields:
                self._redefined(member.name, member.at, struct.fields[member.name].declaration.at)
            struct.fields[member.name] = Field(self.resolve(member.type, scope), member)
        self.structs.append(struct)
        return struct

    def global_value(self, symbol: Global) -> Value:
        if symbol.value is None:
            variable = symbol.declaration
            scope = Scope(self, symbol.order, effects=symbol.effects)
            if symbol.is_uniform:
                kind, initial = scope.declared_type(variable), None
            else:
                kind, initial = scope.declared(variable)
            symbol.initial, symbol.setup = initial, scope.temporaries()
            is_constant = "const" in variable.qualifiers and not symbol.is_uniform
            if initial and ((is_constant and initial.number is not None) or types.holds_resource(kind)):
                symbol.value = replace(initial, storage=None)
            else:
                name, folded = self.unique(variable.name), bool(is_constant and initial and initial.constant)
                symbol.value = Value(name, kind, Storage(variable.name, is_constant), constant=folded)
        return symbol.value

    def function_names(self) -> list[str]:
        return list(self._declared_functions)

    def overloads(self, name: str) -> list[Function]:
        """The functions of one name. A definition joins its prototype, and the author's replaces ours."""
        if name not in self._overloads:
            found: dict[tuple[Type, ...], Function] = {}
            for order, declaration in self._declared_functions.get(name, ()):
                function = self._signature(declaration, order)
                key = tuple(parameter.type for parameter in function.parameters)
                earlier = found.setdefault(key, function)
                if earlier is function or not declaration.body:
                    continue
                if earlier.declaration.body and earlier.declaration.authored:
                    self._redefined(name, declaration.at, earlier.declaration.at)
                function.visible_from = earlier.visible_from
                function.defaults = [a or b for a, b in zip(function.defaults, earlier.defaults, strict=True)]
                found[key] = function
            self._overloads[name] = list(found.values())
        return self._overloads[name]

    def _signature(self, declaration: syntax.Function, order: int) -> Function:
        scope = Scope(self, order)
        parameters = [Parameter(self.resolve(p.type, scope), p) for p in declaration.parameters]
        owner = None
        if "::" in declaration.name and "static" not in declaration.qualifiers:
            owner_name = syntax.TypeName(declaration.at, declaration.name.partition("::")[0], [], [])
            kind = self.resolve(owner_name, scope)
            owner = kind if isinstance(kind, Struct) else None
            this = syntax.Variable(declaration.at, "this", owner_name, frozenset({"inout"}), "", None, False)
            parameters.insert(0, Parameter(kind, this))
        result, name = self.resolve(declaration.result, scope), self.unique(declaration.name)
        defaults = [parameter.declaration.initial for parameter in parameters]
        return Function(declaration, order, order, owner, result, parameters, name, defaults=defaults)

    def translate(self, function: Function, at: Location) -> None:
        if function.code == "":
            raise type_error(f"'{function.declaration.name}' calls itself; shaders cannot recurse", at)
        if function.declaration.body is None:
            raise shader_error("undefined", f"'{function.declaration.name}' is declared but has no body", at)
        if function.code is None:
            function.code = ""
            try:
                function.code = Body(self, function.order, function, function.effects).function_source()
            finally:
                function.code = function.code or "// did not parse"

    def check_authored(self) -> None:
        """Translates all that the author wrote: the engine reports mistakes in unused code too."""
        unreached = Effects()
        for name, declaration in list(self._declared_types.items()):
            if isinstance(declaration, syntax.StructDefinition) and declaration.authored:
                with self.recovering(unreached):
                    self._declared_type(name, declaration.at)
        for symbol in list(self.globals.values()):
            if symbol.declaration.authored:
                with self.recovering(unreached):
                    self.global_value(symbol)
        for name, declarations in list(self._declared_functions.items()):
            if any(declaration.authored for _, declaration in declarations):
                with self.recovering(unreached):
                    for function in self.overloads(name):
                        if function.declaration.authored and function.declaration.body:
                            self.translate(function, function.declaration.at)
