"""Gives each expression its type, and writes it as Slang."""

import re
import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from shadeloupe.dialect import calls, operators, syntax, textures
from shadeloupe.dialect.symbols import Effects, Function
from shadeloupe.dialect.types import (
    INT,
    Array,
    Numeric,
    Resource,
    Struct,
    Type,
    component_count,
    holds_resource,
    parts,
)
from shadeloupe.dialect.values import Value, components, element_mark, literal, numeric, type_error
from shadeloupe.model.diagnostics import Location, shader_error, suggest, unsupported

if TYPE_CHECKING:
    from shadeloupe.dialect.module import Module

_MATRIX_CELLS = re.compile(r"(?:_m[0-3]{2}){1,4}|(?:_[1-4]{2}){1,4}")


class Scope:
    """The place where an expression stands: a function, or the initialiser of a global."""

    def __init__(
        self,
        module: "Module",
        order: int = sys.maxsize,
        function: Function | None = None,
        effects: Effects | None = None,
    ) -> None:
        self.module = module
        self.converter = module.converter
        self.glsl = module.glsl
        self.order = order
        self.function = function
        self.effects = effects or Effects()
        self.locals: list[dict[str, Value]] = [{}]
        self._temporaries: list[Value] = []

    def temporary(self, kind: Type) -> Value:
        self._temporaries.append(Value(self.module.unique("sl_held"), kind))
        return self._temporaries[-1]

    def temporaries(self) -> str:
        return "".join(f"{held.type.slang} {held.code} = {{}}; " for held in self._temporaries)

    def integer(self, expression: syntax.Expression) -> int:
        number = self.value(expression).number
        if number is None:
            raise type_error("this must be a constant", expression.at, "only 'static const' globals are constants")
        return int(number)

    def value(self, node: syntax.Expression) -> Value:
        converter, at = self.converter, node.at
        match node:
            case syntax.Literal():
                return literal(node.value, Numeric(node.base))
            case syntax.Name():
                return self._name(node.name, at)
            case syntax.Member():
                return self._member(self.value(node.owner), node.name, at)
            case syntax.Index():
                return self._index(self.value(node.owner), self.value(node.index), at)
            case syntax.Call():
                return calls.call(self, node)
            case syntax.Binary(operator=","):
                left, right = self.value(node.left), self.value(node.right)
                return Value(f"({left.code}, {right.code})", right.type)
            case syntax.Binary():
                return operators.binary(converter, node.operator, self.value(node.left), self.value(node.right), at)
            case syntax.Unary(operator="++" | "--"):
                operand = self.value(node.operand)
                self.require_writable(operand, at)
                code = f"({operand.code}{node.operator})" if node.postfix else f"({node.operator}{operand.code})"
                if self.module.tracer and isinstance(node.operand, syntax.Name):
                    held = self.temporary(operand.type)
                    code = f"({held.code} = {code}, {self.noted(operand, operand.code, at).code}, {held.code})"
                return Value(code, numeric(operand, at))
            case syntax.Unary():
                return operators.unary(converter, node.operator, self.value(node.operand), at)
            case syntax.Conditional():
                condition, if_true, if_false = map(self.value, (node.condition, node.if_true, node.if_false))
                return operators.conditional(converter, condition, if_true, if_false, at)
            case syntax.Assignment():
                return self._assignment(node)
            case syntax.Cast():
                return converter.cast(self.value(node.operand), self.module.resolve(node.type, self), at)
            case syntax.Construction():
                return self._construction(node)
        raise shader_error("syntax", "a list in braces can only initialise a variable", at)

    def _name(self, name: str, at: Location) -> Value:
        for names in reversed(self.locals):
            if name in names:
                return names[name]
        symbol = self.module.globals.get(name)
        if symbol and symbol.order < self.order:
            value = self.module.global_value(symbol)
            self.effects.add(symbol.effects)
            self.effects.globals.setdefault(symbol, at)
            return value
        if not symbol:
            self.module.unknown_names.setdefault(name, at)
        visible = [*self.module.globals, *(local for names in self.locals for local in names)]
        hint = "it is declared further down; move that above its use" if symbol else suggest(name, visible)
        raise shader_error("undefined", f"'{name}' is not declared", at, hint)

    def _member(self, owner: Value, name: str, at: Location) -> Value:
        kind = owner.type
        if owner.choice:
            condition, *branches = owner.choice
            if_true, if_false = (self._member(branch, name, at) for branch in branches)
            return operators.conditional(self.converter, condition, if_true, if_false, at)
        if isinstance(kind, Struct):
            if name not in kind.fields:
                raise shader_error("undefined", f"{kind} has no member '{name}'", at, suggest(name, kind.fields))
            return Value(f"{owner.code}.{kind.fields[name].slang}", kind.fields[name].type, owner.storage)
        if isinstance(kind, Array) and name == "Length":
            return literal(kind.length, INT)
        if isinstance(kind, Numeric) and (picked := self._swizzle(owner, kind, name, at)):
            return picked
        raise type_error(f"{self.converter.spell(kind)} has no member '{name}'", at)

    def _swizzle(self, owner: Value, kind: Numeric, name: str, at: Location) -> Value | None:
        if kind.is_matrix:
            if not _MATRIX_CELLS.fullmatch(name):
                return None
            cells = [(int(r) - ("m" not in name), int(c) - ("m" not in name)) for r, c in re.findall(r"(\d)(\d)", name)]
            if any(row >= kind.shape[0] or column >= kind.shape[1] for row, column in cells):
                return None
            access = "." + "".join(f"_m{row}{column}" for row, column in cells)
            access = access if len(cells) > 1 else f"[{cells[0][0]}][{cells[0][1]}]"
            return Value(owner.code + access, kind.shaped(len(cells)), owner.storage)
        sets = ("xyzw", "rgba", "stpq") if self.glsl else ("xyzw", "rgba")
        letters = next((letters for letters in sets if set(name) <= set(letters[: kind.size])), None)
        if not letters or len(name) > 4 or (self.glsl and not kind.shape):
            return None
        result = kind.shaped(len(name))
        if not kind.shape or owner.number is not None:
            return self.converter.cast(owner, result, at) if owner.number is None else literal(owner.number, result)
        storage = owner.storage if len(set(name)) == len(name) else None
        return Value(f"{owner.code}.{name.translate(str.maketrans(letters, 'xyzw'))}", result, storage)

    def _index(self, owner: Value, index: Value, at: Location) -> Value:
        kind = owner.type
        if isinstance(kind, Resource) and kind.is_texture and "Cube" not in kind.name:
            return textures.texel_at(self.converter, owner, index, at)
        if isinstance(kind, Array):
            length, element = kind.length, kind.element
        elif isinstance(kind, Numeric) and kind.shape:
            length, element = kind.shape[0], kind.shaped(*kind.shape[1:])
        elif isinstance(kind, Numeric) and index.number == 0 and not self.glsl:
            return owner
        else:
            raise type_error(f"{self.converter.spell(kind)} cannot be indexed", at)
        position = self.converter.implicit(index, INT, at)
        if position.number is not None and not 0 <= position.number < length:
            raise type_error(f"index {position.number} is outside {self.converter.spell(kind)}", at)
        if owner.number is not None and isinstance(element, Numeric):
            return literal(owner.number, element)
        mark = element_mark(owner.code) if isinstance(kind, Array) and owner.code.isidentifier() else ""
        return Value(f"{owner.code}[{position.code}]{mark}", element, owner.storage)

    def require_writable(self, target: Value, at: Location) -> None:
        if holds_resource(target.type) and not target.storage:
            raise unsupported("assigning to a texture or sampler variable after its declaration", at)
        if target.storage is None or target.storage.constant:
            raise type_error("this cannot be assigned to: it is a constant, or not a variable", at)
        target.storage.written = True

    def assign(self, target: Value, value: Value, at: Location) -> Value:
        self.require_writable(target, at)
        stored = self.noted(self.converter.implicit(value, target.type, at), target.code, at)
        return Value(f"({target.code} = {stored.code})", target.type)

    def noted(self, value: Value, name: str, at: Location) -> Value:
        """Lets the debugger see a value in the author's own functions."""
        if not (self.module.tracer and self.function and self.function.declaration.authored):
            return value
        return self.module.tracer.noted(self.converter, value, name, at, self.function.declaration.name)

    def _assignment(self, node: syntax.Assignment) -> Value:
        target, value = self.value(node.target), self.value(node.value)
        if not node.operator:
            return self.assign(target, value, node.at)
        # The target is written twice, so an index with a side effect is evaluated first.
        before = ""
        if isinstance(node.target, syntax.Index) and re.search(r"\+\+|--| = ", target.code):
            held = self.temporary(INT)
            before = f"{held.code} = {self.converter.implicit(self.value(node.target.index), INT, node.at).code}, "
            target = self._index(self.value(node.target.owner), held, node.at)
        result = operators.binary(self.converter, node.operator, target, value, node.at)
        return Value(f"({before}{self.assign(target, result, node.at).code})", target.type)

    def _construction(self, node: syntax.Construction) -> Value:
        kind = self.module.resolve(node.type, self, len(node.arguments))
        arguments = [self.value(argument) for argument in node.arguments]
        if isinstance(kind, Numeric):
            return self.converter.construct(kind, arguments, node.at)
        inner = [part for _, part in parts(kind)]
        if not self.glsl or not inner or len(inner) != len(arguments):
            raise type_error(f"{kind} has no constructor with {len(arguments)} arguments", node.at)
        given = [self.converter.implicit(a, part, node.at) for a, part in zip(arguments, inner, strict=True)]
        names = ", ".join(f"a{n}" for n in range(len(given)))
        return self.converter.generate(kind, given, f"{kind.slang} made = {{{names}}}; return made;")

    def _flattened(self, node: syntax.Expression) -> list[Value]:
        if isinstance(node, syntax.Braces):
            return [value for item in node.items for value in self._flattened(item)]
        return [self.value(node)]

    def declared_type(self, variable: syntax.Variable) -> Type:
        """A variable's type. Its initialiser gives the length that `[]` leaves out."""
        name, length = variable.type, None
        if variable.initial and name.lengths and name.lengths[0] is None:
            element = self.module.resolve(replace(name, lengths=name.lengths[1:]), self)
            supplied = sum(component_count(value.type) for value in self._flattened(variable.initial))
            length = supplied // max(1, component_count(element))
        return self.module.resolve(name, self, length)

    def declared(self, variable: syntax.Variable) -> tuple[Type, Value | None]:
        """A variable's type and first value. The value's code may be a list in braces."""
        node = variable.initial
        if self.glsl and variable.type.name == "auto" and node:
            value = self.value(node)
            return value.type, value
        kind = self.declared_type(variable)
        if isinstance(node, syntax.Construction) and isinstance(kind, Array):
            node = syntax.Braces(node.at, node.arguments)
        if not isinstance(node, syntax.Braces):
            return kind, self.converter.implicit(self.value(node), kind, variable.at) if node else None
        items = self._flattened(node)
        supplied, needed = sum(component_count(item.type) for item in items), component_count(kind)
        if supplied != needed:
            raise type_error(f"{self.converter.spell(kind)} needs {needed} components, not {supplied}", node.at)
        if isinstance(kind, Numeric):
            return kind, self.converter.construct(kind, items, node.at)
        inner = [part for _, part in parts(kind)]
        if [component_count(item.type) for item in items] == [component_count(part) for part in inner]:
            whole = (self.converter.implicit(item, part, node.at) for item, part in zip(items, inner, strict=True))
            code = f"{{{', '.join(item.code for item in whole)}}}"
        else:
            code = self.converter.braces(kind, (part for item in items for part in components(item)), node.at)
        return kind, Value(code, kind, constant=all(item.constant for item in items))
