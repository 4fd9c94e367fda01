"""Reads declarations and statements from tokens."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from shadeloupe.dialect import syntax
from shadeloupe.dialect.expression_parser import END, ExpressionParser, is_identifier
from shadeloupe.dialect.preprocess import Token
from shadeloupe.model.diagnostics import Location, ShaderError, shader_error, unsupported

_QUALIFIERS = frozenset(
    (
        *("const", "static", "uniform", "extern", "volatile", "inline", "in", "out", "inout"),
        *("nointerpolation", "noperspective", "centroid", "row_major", "column_major", "groupshared"),
    )
)
# These qualify a declaration only when a type follows: people also use them as names.
_SOFT_QUALIFIERS = frozenset(
    (
        *("linear", "sample", "precise", "shared", "snorm", "unorm", "export"),
        *("point", "line", "triangle", "lineadj", "triangleadj"),
        *("lowp", "mediump", "highp", "varying", "attribute", "invariant", "constant", "constexpr", "thread"),
    )
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def _declarations(tokens: Sequence[Token], glsl: bool, type_names: set[str]) -> list[syntax.Statement]:
    parser = _Parser(tokens, glsl, type_names)
    declarations = []
    while parser.peek() != END:
        declarations += parser.global_declaration()
    return declarations


@functools.lru_cache(8)
def _library(tokens: tuple[Token, ...], glsl: bool) -> tuple[list[syntax.Statement], set[str]]:
    type_names: set[str] = set()
    return _declarations(tokens, glsl, type_names), type_names


def parse(tokens: Sequence[Token], glsl: bool) -> list[syntax.Statement]:
    """The declarations of a whole program. Our includes at its start are the same from one save to the next."""
    start = next((index for index, token in enumerate(tokens) if token.authored), 0)
    try:
        library, type_names = _library(tuple(tokens[:start]), glsl)
    except ShaderError:  # generated code may run on into the author's
        library, type_names, start = [], set(), 0
    return library + _declarations(tokens[start:], glsl, set(type_names))


class _Parser(ExpressionParser):
    def _skip_brackets(self) -> None:
        at, opener = self.at, self.advance()
        depth, closer = 1, _CLOSERS[opener]
        while depth:
            text = self.peek()
            if text == END:
                raise shader_error("syntax", f"this '{opener}' is never closed", at)
            depth += (text == opener) - (text == closer)
            self.position += 1

    def _skip_attributes(self) -> None:
        while self.peek() == "[":
            self._skip_brackets()

    def global_declaration(self) -> list[syntax.Statement]:
        self._skip_attributes()
        if self.accept(";"):
            return []
        if self.glsl and self.peek() in ("precision", "using"):
            while self.advance() != ";":
                pass
            return []
        if self.peek() in ("interface", "namespace"):
            raise unsupported(f"HLSL's '{self.peek()}'", self.at)
        if self.accept("cbuffer") or self.accept("tbuffer"):
            self.identifier()
            self._semantic()
            self.expect("{")
            members = []
            while not self.accept("}"):
                members += self.global_declaration()
            return members
        if not is_identifier(self.peek()) and self.peek() != "struct":
            raise self.expected("a declaration")
        return self._declaration(functions=True)

    def _qualifiers(self) -> frozenset[str]:
        found = set()
        while self.peek() in _QUALIFIERS or (self.peek() in _SOFT_QUALIFIERS and is_identifier(self.peek(1))):
            found.add(self.advance())
        return frozenset(found | {"const"} if found & {"constant", "constexpr"} else found)

    def _semantic(self) -> str:
        semantic = ""
        while self.accept(":"):
            word = self.identifier()
            if self.peek() == "(":  # register() and packoffset(): we choose the layout
                self._skip_brackets()
            else:
                semantic = word
        return semantic

    def _declaration(self, functions: bool) -> list[syntax.Statement]:
        is_typedef = self.accept("typedef")
        qualifiers = self._qualifiers()
        found: list[syntax.Statement] = []
        if self.peek() in ("struct", "class") and (self.peek(1) == "{" or self.peek(2) in ("{", ":")):
            definition = self._struct()
            found.append(definition)
            kind = syntax.TypeName(definition.at, definition.name, [], [])
            if self.accept(";"):
                return found
            if not is_identifier(self.peek()) or is_identifier(self.peek(1)):
                self.expect(";")
        else:
            self.accept("struct")
            kind = self.type_name()
            qualifiers |= self._qualifiers()
        if functions and self.peek(1) in ("(", "::"):
            return [*found, self._function(kind, qualifiers)]
        while True:
            variable = self._variable(kind, qualifiers)
            if is_typedef:
                self.type_names.add(variable.name)
            found.append(syntax.Typedef(variable.at, variable.name, variable.type) if is_typedef else variable)
            if not self.accept(","):
                self.expect(";")
                return found

    def _variable(self, kind: syntax.TypeName, qualifiers: frozenset[str], nameless: bool = False) -> syntax.Variable:
        token = self.token
        name = "" if nameless and self.peek() in (",", ")") else self.identifier()
        kind = replace(kind, lengths=self.array_lengths() + kind.lengths)
        semantic = self._semantic()
        initial = None
        if self.peek() == "=" and self.peek(1) == "sampler_state":
            self.position += 2
        if self.peek() == "{" and kind.name.lower().startswith("sampler"):  # effect state, which Unity ignores
            self._skip_brackets()
        elif self.accept("="):
            initial = self.initializer()
        return syntax.Variable(token.at, name, kind, qualifiers, semantic, initial, token.authored)

    def _struct(self) -> syntax.StructDefinition:
        self.advance()
        token = self.token
        name = f"sl_anonymous{len(self.type_names)}" if self.peek() == "{" else self.identifier()
        if self.peek() == ":":
            raise unsupported("inheritance between structs", self.at)
        self.type_names.add(name)
        self.expect("{")
        members: list[syntax.Statement] = []
        while not self.accept("}"):
            members += [] if self.accept(";") else self._declaration(functions=True)
        for member in members:
            if not isinstance(member, syntax.Variable | syntax.Function):
                raise unsupported("a type declared inside a struct", member.at)
        fields = [member for member in members if isinstance(member, syntax.Variable)]
        methods = [member for member in members if isinstance(member, syntax.Function)]
        return syntax.StructDefinition(token.at, name, fields, methods, token.authored)

    def _function(self, result: syntax.TypeName, qualifiers: frozenset[str]) -> syntax.Function:
        token, name = self.token, self.identifier()
        if self.accept("::"):
            name = f"{name}::{self.identifier()}"
        self.expect("(")
        self.position += self.peek() == "void" and self.peek(1) == ")"
        parameters: list[syntax.Variable] = []
        while self.peek() != ")" and (not parameters or self.accept(",")):
            flags = self._qualifiers()
            self.accept("struct")
            kind = self.type_name()
            flags |= self._qualifiers()
            if self.glsl and self.accept("&") and "const" not in flags:  # a Metal reference
                flags |= {"inout"}
            parameters.append(self._variable(kind, flags, nameless=True))
        self.expect(")")
        semantic = self._semantic()
        body = None
        if not self.accept(";"):
            if self.peek() != "{":
                raise self.expected("'{'", after_previous=True)
            start = self.position
            self._skip_brackets()
            inner = _Parser(self.tokens[start : self.position], self.glsl, set(self.type_names))
            body = functools.cache(inner.block)
        return syntax.Function(token.at, name, result, semantic, parameters, body, qualifiers, token.authored)

    def block(self) -> syntax.Block:
        """A block in braces, or the one statement that stands for it."""
        at = self.at
        if not self.accept("{"):
            return syntax.Block(at, self._statement())
        statements = []
        while not self.accept("}"):
            statements += self._statement()
        return syntax.Block(at, statements)

    def _statement(self) -> list[syntax.Statement]:
        self._skip_attributes()
        at, word = self.at, self.peek()
        if word == "{":
            return [self.block()]
        if word in ("if", "for", "while", "do", "switch", "case", "default"):
            return [self._control(at, self.advance())]
        if word in ("return", "break", "continue", "discard"):
            self.advance()
            value = self.expression() if word == "return" and self.peek() != ";" else None
            self.expect(";")
            return [syntax.Jump(at, word, value)]
        return self._simple_statement()

    def _simple_statement(self) -> list[syntax.Statement]:
        at, word, following = self.at, self.peek(), self.peek(1)
        if self.accept(";"):
            return []
        if (
            word in ("struct", "typedef", *_QUALIFIERS)
            or (is_identifier(word) and is_identifier(following))
            or (self.is_type(word) and following == ("[" if self.glsl else "<"))
        ):
            return self._declaration(functions=False)
        expression = self.expression()
        self.expect(";")
        return [syntax.Evaluation(at, expression)]

    def _parenthesized(self) -> syntax.Expression:
        self.expect("(")
        inner = self.expression()
        self.expect(")")
        return inner

    def _control(self, at: Location, word: str) -> syntax.Statement:
        if word == "if":
            branches = [(self._parenthesized(), self.block())]
            while self.accept("else"):
                self._skip_attributes()
                if not self.accept("if"):
                    return syntax.If(at, branches, self.block())
                branches.append((self._parenthesized(), self.block()))
            return syntax.If(at, branches, None)
        if word == "for":
            self.expect("(")
            start = self._simple_statement()
            condition = None if self.peek() == ";" else self.expression()
            self.expect(";")
            step = None if self.peek() == ")" else self.expression()
            self.expect(")")
            return syntax.Loop(at, start, condition, step, self.block())
        if word == "while":
            return syntax.Loop(at, [], self._parenthesized(), None, self.block())
        if word == "do":
            body = self.block()
            self.expect("while")
            condition = self._parenthesized()
            self.expect(";")
            return syntax.Loop(at, [], condition, None, body, tests_first=False)
        if word == "switch":
            return syntax.Switch(at, self._parenthesized(), self.block())
        value = self.binary(1) if word == "case" else None
        self.expect(":")
        return syntax.Case(at, value)
