"""Puts together the Slang source of what the entry points reach, and nothing else."""

import re

from shadeloupe.compiler.reflection import Declared
from shadeloupe.dialect.calls import KILLED
from shadeloupe.dialect.module import Module
from shadeloupe.dialect.stages import Linked
from shadeloupe.dialect.symbols import Global
from shadeloupe.dialect.types import Array, Numeric, Struct, Type, holds_resource
from shadeloupe.dialect.values import Value, element_mark
from shadeloupe.model.diagnostics import Location, diagnostic
from shadeloupe.model.program import PROBE, ZERO


class Assembly:
    def __init__(self, module: Module, linked: Linked) -> None:
        self._module = module
        self.parameters = {ZERO: Declared(ZERO, Location(""), False)}  # by their names in Slang
        self._declarations = [f"uniform float {ZERO};", f"static bool {KILLED} = false;"]
        if module.tracer:
            self.parameters[PROBE] = Declared(PROBE, Location(""), False)
        uses = {symbol: at for effects in linked.effects.values() for symbol, at in effects.globals.items()}
        functions = {function: None for effects in linked.effects.values() for function in effects.functions}
        self._bodies = "\n".join(function.code or "" for function in functions)
        self._elsewhere = linked.source + "".join(symbol.initial.code for symbol in uses if symbol.initial)
        starts = {symbol: self._declare(symbol, uses[symbol]) for symbol in sorted(uses, key=lambda s: s.order)}
        stages = [
            f"void sl_start_{stage}() {{{''.join(code for s, code in starts.items() if s in effects.globals)}\n}}"
            for stage, effects in linked.effects.items()
        ]
        structs = [
            f"struct {struct.slang} {{ {''.join(f'{f.type.slang} {f.slang}; ' for f in struct.fields.values())}}};"
            for struct in module.structs
        ]
        helpers = module.converter.functions
        code = "\n".join([self._bodies, *stages, linked.source])
        self._head, self._tail = "\n".join([*structs, *self._declarations]), "\n".join([*_needed(helpers, code), code])

    def source(self, stage: str = "fragment") -> str:
        """It is the same for both stages, unless the program is instrumented."""
        return "\n".join([self._head, self._module.tracer.support(stage) if self._module.tracer else "", self._tail])

    def _stored(self, kind: Type) -> Type:
        """A uniform buffer cannot hold bool."""
        if isinstance(kind, Numeric) and kind.base == "bool":
            return kind.of("float")
        if isinstance(kind, Array):
            return Array(self._stored(kind.element), kind.length)
        if isinstance(kind, Struct):
            fields = {name: f._replace(type=self._stored(f.type)) for name, f in kind.fields.items()}
            if fields != kind.fields:
                self._module.structs.append(Struct(kind.name, self._module.unique(kind.name), fields))
                return self._module.structs[-1]
        return kind

    def _declare(self, symbol: Global, used_at: Location) -> str:
        """Declares a global, and gives the statement that sets it at the start of a stage."""
        value, variable, initial = symbol.value, symbol.declaration, symbol.initial
        assert value
        if value.storage is None:  # it stands for a number or a texture
            return ""
        kind, name = value.type, value.code
        if not symbol.is_uniform:
            if initial and value.constant:
                self._declarations.append(f"static const {kind.slang} {name} = {initial.code};")
                return ""
            self._declarations.append(f"static {kind.slang} {name};")
            first = f"{kind.slang} first = {initial.code if initial else '{}'};"
            return f"{self._module.line(variable.at)}{{ {symbol.setup}{first} {name} = first; }}"
        if variable.initial and variable.authored:
            message = f"'{variable.name}' is a uniform, so the engine ignores its initialiser and it starts as zero"
            hint = "write 'static const' to make it a constant"
            self._module.diagnostics.append(diagnostic("warning", "ignored-initializer", message, variable.at, hint))
        stored = self._stored(kind)
        declared = Declared(variable.name, variable.at if variable.at.file else used_at, variable.authored)
        if isinstance(stored, Array) and isinstance(stored.element, Numeric) and stored.element.size < 3:
            return self._widened(value, stored.element, stored.length, declared)
        copied = stored != kind or (value.storage.written and not holds_resource(kind))
        uniform = self._module.unique(variable.name) if copied else name
        self.parameters[uniform] = declared
        self._declarations.append(f"uniform {stored.slang} {uniform};")
        if not copied:
            return ""
        self._declarations.append(f"static {kind.slang} {name};")
        return f" {name} = {self._module.converter.cast(Value(uniform, stored), kind, variable.at).code};"

    def _widened(self, value: Value, element: Numeric, length: int, declared: Declared) -> str:
        """Slang pads an array of short elements itself, and then crashes or writes broken WGSL for some reads of it."""
        name, swizzle, mark = value.code, ".xy"[: 1 + element.size], element_mark(value.code)
        is_only_indexed = len(re.findall(rf"\b{name}\b", self._bodies)) == 2 * self._bodies.count(mark)
        is_direct = value.type == Array(element, length) and not (value.storage and value.storage.written)
        uniform = name if is_only_indexed and is_direct and name not in self._elsewhere else self._module.unique(name)
        self.parameters[uniform] = declared._replace(columns=element.size)
        self._declarations.append(f"uniform {Array(element.shaped(4), length).slang} {uniform};")
        if uniform == name:
            self._bodies = self._bodies.replace(mark, swizzle)
            return ""
        assert isinstance(value.type, Array)
        self._declarations.append(f"static {value.type.slang} {name};")
        read = self._module.converter.cast(Value(f"{uniform}[n]{swizzle}", element), value.type.element, declared.at)
        return f" for (int n = 0; n < {length}; n++) {name}[n] = {read.code};"


def _needed(helpers: dict[str, str], text: str) -> list[str]:
    """The helpers that `text` calls, directly or through each other."""
    needed: dict[str, str] = {}
    while found := {name: code for name, code in helpers.items() if name not in needed and f"{name}(" in text}:
        needed |= found
        text = "\n".join(found.values())
    return list(needed.values())
