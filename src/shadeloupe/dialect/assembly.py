"""Puts together the Slang source of what the entry points reach, and nothing else."""

from shadeloupe.compiler.reflection import Declared
from shadeloupe.dialect.calls import KILLED
from shadeloupe.dialect.module import Module
from shadeloupe.dialect.stages import Linked
from shadeloupe.dialect.symbols import Global
from shadeloupe.dialect.types import Array, Numeric, Struct, Type, holds_resource
from shadeloupe.dialect.values import Value
from shadeloupe.model.diagnostics import Location, diagnostic
from shadeloupe.model.program import ZERO


class Assembly:
    def __init__(self, module: Module, linked: Linked) -> None:
        self._module = module
        self.parameters = {ZERO: Declared(ZERO, Location(""), False)}  # by their names in Slang
        self._declarations = [f"uniform float {ZERO};", f"static bool {KILLED} = false;"]
        uses = {symbol: at for effects in linked.effects.values() for symbol, at in effects.globals.items()}
        starts = {symbol: self._declare(symbol, uses[symbol]) for symbol in sorted(uses, key=lambda s: s.order)}
        functions = {function: None for effects in linked.effects.values() for function in effects.functions}
        stages = [
            f"void sl_start_{stage}() {{{''.join(code for s, code in starts.items() if s in effects.globals)}\n}}"
            for stage, effects in linked.effects.items()
        ]
        structs = [
            f"struct {struct.slang} {{ {''.join(f'{f.type.slang} {f.slang}; ' for f in struct.fields.values())}}};"
            for struct in module.structs
        ]
        bodies = [function.code or "" for function in functions]
        helpers = module.converter.functions
        text = "\n".join([*self._declarations, *bodies, *stages, linked.source])
        self.source = "\n".join([*structs, *_needed(helpers, text), text])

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
        copied = stored != kind or (value.storage.written and not holds_resource(kind))
        uniform = self._module.unique(variable.name) if copied else name
        self.parameters[uniform] = Declared(
            variable.name, variable.at if variable.at.file else used_at, variable.authored
        )
        self._declarations.append(f"uniform {stored.slang} {uniform};")
        if not copied:
            return ""
        self._declarations.append(f"static {kind.slang} {name};")
        return f" {name} = {self._module.converter.cast(Value(uniform, stored), kind, variable.at).code};"


def _needed(helpers: dict[str, str], text: str) -> list[str]:
    """The helpers that `text` calls, directly or through each other."""
    needed: dict[str, str] = {}
    while found := {name: code for name, code in helpers.items() if name not in needed and f"{name}(" in text}:
        needed |= found
        text = "\n".join(found.values())
    return list(needed.values())
