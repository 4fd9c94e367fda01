"""Writes a function's statements as Slang."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shadeloupe.dialect import operators, syntax
from shadeloupe.dialect.calls import KILLED
from shadeloupe.dialect.expressions import Scope
from shadeloupe.dialect.symbols import Global
from shadeloupe.dialect.types import INT, VOID, Type, holds_resource
from shadeloupe.dialect.values import Storage, Value, literal, numeric, type_error
from shadeloupe.model.diagnostics import Location, ShaderError
from shadeloupe.model.program import ZERO

_LONGEST_NESTED_CHAIN = 12  # each `else if` nests one deeper in WGSL, whose depth is limited


def _counts_up(loop: syntax.Loop) -> bool:
    """The usual loop is left for the driver to unroll."""
    match loop.condition, loop.step:
        case syntax.Binary(operator="<" | "<=", left=syntax.Name(name=tested)), syntax.Unary(
            operator="++", operand=syntax.Name(name=stepped)
        ):
            return tested == stepped
    return False


class Body(Scope):
    _returns = False

    def function_source(self) -> str:
        function = self.function
        assert function and function.declaration.body
        parameters, start = [], ""
        for parameter in function.parameters:
            name, kind = parameter.declaration.name, parameter.type
            value = self._bind(name, kind, "const" in parameter.declaration.qualifiers)
            parameters.append(f"{'inout ' * parameter.is_output}{kind.slang} {value.code}")
            if not parameter.is_input and not holds_resource(kind):
                start += f"{value.code} = {self.converter.zero(kind).code}; "
            elif self.module.tracer and name and not holds_resource(kind):
                start += f"{self.noted(value, name, parameter.declaration.at).code}; "
        if function.owner:
            this = self.locals[0]["this"]
            members = {
                n: Value(f"{this.code}.{f.slang}", f.type, this.storage) for n, f in function.owner.fields.items()
            }
            self.locals[0] = members | self.locals[0]
        block = self._block(function.declaration.body())
        end = ""
        if function.result != VOID:
            if not self._returns:
                self.module.error("type", f"'{function.declaration.name}' must return a value", function.declaration.at)
            end = "" if holds_resource(function.result) else f" return {self.converter.zero(function.result).code};"
        head = f"{function.result.slang} {function.slang}({', '.join(parameters)})"
        return f"{self.module.line(function.declaration.at)}{head} {{ {self.temporaries()}{start}{block}{end} }}"

    def _bind(self, name: str, kind: Type, constant: bool = False) -> Value:
        value = self.locals[-1][name] = Value(self.module.unique(name), kind, Storage(name, constant))
        return value

    @contextlib.contextmanager
    def _nested(self) -> Iterator[None]:
        self.locals.append({})
        try:
            yield
        finally:
            self.locals.pop()

    def _statements(self, statements: Sequence[syntax.Statement]) -> str:
        lines = []
        for statement in statements:
            with self.module.recovering(self.effects):
                line = self.module.line(statement.at)
                lines.append(line + (self._traced(statement) if self.module.tracer else self._statement(statement)))
        return "".join(lines)

    def _block(self, block: syntax.Block) -> str:
        with self._nested():
            opening = self._watch(block.at, block.at.line)
            return f"{{{opening}{self._statements(block.statements)}\n}}"

    def _traced(self, node: syntax.Statement) -> str:
        if not isinstance(node, syntax.Evaluation | syntax.Variable | syntax.Jump):
            return self._statement(node)
        last_line = max(inner.at.line for inner in syntax.walk(node) if inner.at.file == node.at.file)
        if isinstance(node, syntax.Jump):
            return self._watch(node.at, last_line) + self._statement(node)
        code = self._statement(node)
        if isinstance(node, syntax.Variable) and node.initial and not holds_resource(self.locals[-1][node.name].type):
            code += f" {self.noted(self.locals[-1][node.name], node.name, node.at).code};"
        return code + self._watch(node.at, last_line)

    def _watch(self, at: Location, last_line: int) -> str:
        tracer = self.module.tracer
        if not tracer or not self.function or not tracer.is_watched(at, last_line):
            return ""
        try:
            value = self.value(tracer.expression)
            if numeric(value, tracer.expression.at).is_matrix:
                raise type_error("a matrix cannot be watched whole", tracer.expression.at, "watch a row, as in m[0]")
        except ShaderError as error:  # it may hold after a later statement of the line
            tracer.failures = error.diagnostics
            return ""
        return tracer.watch(self.converter, value, at, self.function.declaration.name)

    def _condition(self, node: syntax.Expression) -> str:
        with self.module.recovering(self.effects):  # the block is still worth checking
            return operators.truth(self.converter, self.value(node), node.at).code
        return "false"

    def _statement(self, node: syntax.Statement) -> str:
        match node:
            case syntax.Evaluation():
                return f"{self.value(node.expression).code};"
            case syntax.Variable():
                return self._local(node)
            case syntax.Block():
                return self._block(node)
            case syntax.If():
                return self._if(node)
            case syntax.Loop():
                # FXC keeps a loop's variable in scope after the loop.
                with self._nested() if self.glsl else contextlib.nullcontext():
                    return self._statements(node.start) + self._loop(node)
            case syntax.Switch():
                selector = self.converter.implicit(self.value(node.selector), INT, node.at)
                return f"switch ({selector.code}) {self._block(node.body)}"
            case syntax.Case():
                return f"case {literal(self.integer(node.value), INT).code}:" if node.value else "default:"
            case syntax.Jump():
                return self._jump(node)
        self.module.declare(node, -1)  # a struct or a typedef
        return ""

    def _local(self, variable: syntax.Variable) -> str:
        constant = "const" in variable.qualifiers
        if "static" in variable.qualifiers and not constant:  # it keeps its value between calls
            symbol = self.module.globals[self.module.unique(variable.name)] = Global(variable, self.order, False)
            self.locals[-1][variable.name] = self.module.global_value(symbol)
            self.effects.add(symbol.effects)
            self.effects.globals[symbol] = variable.at
            return ""
        # In HLSL a variable is in scope in its own initialiser; in GLSL that still sees the outer one.
        hidden = (
            self.glsl or variable.name in self.module.globals or any(variable.name in names for names in self.locals)
        )
        own = None if hidden else self._bind(variable.name, self.declared_type(variable), constant)
        try:
            kind, initial = self.declared(variable)
        except ShaderError:
            self._bind(variable.name, self.declared_type(variable))  # so that its uses add no errors
            raise
        if kind == VOID:
            raise type_error("a variable cannot be void", variable.at)
        if initial and (
            (constant and initial.number is not None) or (holds_resource(kind) and initial.code[:1] != "{")
        ):
            return self._alias(variable.name, initial)
        name = (own or self._bind(variable.name, kind, constant)).code
        if holds_resource(kind) and not initial:
            return f"{kind.slang} {name};"
        if initial and name in initial.code:
            return f"{kind.slang} {name} = {{}}; {name} = {initial.code};"
        return f"{kind.slang} {name} = {initial.code if initial else '{}'};"

    def _alias(self, name: str, value: Value) -> str:
        """Lets a name stand for a constant or a texture. A choice of textures is settled here."""
        code = ""
        if value.choice:
            condition, if_true, if_false = value.choice
            held = self.temporary(condition.type)
            code, value = f"{held.code} = {condition.code};", replace(value, choice=(held, if_true, if_false))
        self.locals[-1][name] = replace(value, storage=None)
        return code

    def _if(self, node: syntax.If) -> str:
        branches = [(self._condition(condition), self._block(block)) for condition, block in node.branches]
        otherwise = self._block(node.otherwise) if node.otherwise else "{}"
        if len(branches) <= _LONGEST_NESTED_CHAIN:
            return "".join(f"if ({condition}) {block} else " for condition, block in branches) + otherwise
        searching = self.module.unique("sl_searching")
        tests = (f"if ({searching}) {{ if ({test}) {{ {searching} = false; {block} }} }}" for test, block in branches)
        return f"bool {searching} = true; {' '.join(tests)} if ({searching}) {otherwise}"

    def _loop(self, node: syntax.Loop) -> str:
        discards = self.effects.discards
        condition = self._condition(node.condition) if node.condition else "true"
        step = self.value(node.step).code if node.step else ""
        body = self._block(node.body)
        if self.effects.discards > discards:  # the discard may be the loop's only way out
            condition = f"!{KILLED} && {condition}"
        if not _counts_up(node):  # a compiler that can prove a loop endless drops it, and all after it, in silence
            condition = f"({condition}) && {ZERO} == 0.0"
        return f"for (; {condition}; {step}) {body}" if node.tests_first else f"do {body} while ({condition});"

    def _jump(self, node: syntax.Jump) -> str:
        if node.word == "discard":
            self.effects.discards += 1
            return f"{KILLED} = true;"
        if node.word != "return":
            return f"{node.word};"
        assert self.function
        result, self._returns = self.function.result, True
        if node.value is None:
            if result != VOID:
                raise type_error(f"this must return {self.converter.spell(result)}", node.at)
            return "return;"
        value = self.noted(self.converter.implicit(self.value(node.value), result, node.value.at), "return", node.at)
        return f"{value.code}; return;" if result == VOID else f"return {value.code};"
