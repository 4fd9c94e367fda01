"""Reads expressions and type names from tokens."""

import math
import re
from collections.abc import Sequence

from shadeloupe.dialect import syntax
from shadeloupe.dialect.preprocess import Token
from shadeloupe.dialect.types import is_builtin_type
from shadeloupe.model.diagnostics import Location, ShaderError, shader_error

_LEVELS = ("||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
_PRECEDENCE = {operator: level for level, row in enumerate(_LEVELS, 1) for operator in row.split()}
_ASSIGNMENTS = frozenset(f"{operator}=" for operator in ("", *"+-*/%&|^", "<<", ">>"))
_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|\d{1,40})([uUlL]*)")
_FLOAT = re.compile(r"((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)(?:[fFhHlL]|lf|LF)?")
_RESERVED = frozenset(
    ("if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue", "struct")
)
END = ""


def is_identifier(text: str) -> bool:
    return text.isidentifier() and text.isascii() and text not in _RESERVED


class ExpressionParser:
    def __init__(self, tokens: Sequence[Token], glsl: bool, type_names: set[str]) -> None:
        self.tokens = tokens
        self.position = 0
        self.glsl = glsl
        self.type_names = type_names  # the structs and typedefs seen so far

    def peek(self, ahead: int = 0) -> str:
        index = self.position + ahead
        return self.tokens[index].text if index < len(self.tokens) else END

    @property
    def token(self) -> Token:
        return self.tokens[min(self.position, len(self.tokens) - 1)]

    @property
    def at(self) -> Location:
        return self.token.at

    def advance(self) -> str:
        text = self.peek()
        if text == END:
            raise self.expected("more")
        self.position += 1
        return text

    def accept(self, text: str) -> bool:
        found = self.peek() == text
        self.position += found
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.expected(f"'{text}'", after_previous=True)

    def expected(self, what: str, after_previous: bool = False) -> ShaderError:
        found, at = self.peek(), self.at
        if not found.isascii():
            return shader_error("syntax", "this character can stand only in a comment", at)
        previous = self.tokens[self.position - 1]
        if after_previous and previous.authored and previous.at[:2] != at[:2]:
            at = previous.at._replace(column=previous.at.column + len(previous.text))
        return shader_error("syntax", f"expected {what} before {f'{found!r}' if found else 'the end'}", at)

    def identifier(self) -> str:
        if not is_identifier(self.peek()):
            raise self.expected("a name")
        return self.advance()

    def is_type(self, text: str) -> bool:
        return text in self.type_names or is_builtin_type(text, self.glsl)

    def type_name(self) -> syntax.TypeName:
        at = self.at
        if self.accept("unsigned"):
            name = "u" + (self.advance() if self.peek().startswith("int") else "int")
        else:
            name = self.identifier()
        arguments: list[syntax.TypeName | syntax.Expression] = []
        if self.accept("<"):
            while not arguments or self.accept(","):
                self.position += self.peek() in ("unorm", "snorm")
                arguments.append(self.type_name() if self.is_type(self.peek()) else self.binary(_PRECEDENCE["+"]))
            self.expect(">")
        return syntax.TypeName(at, name, arguments, self.array_lengths())

    def array_lengths(self) -> list[syntax.Expression | None]:
        lengths = []
        while self.accept("["):
            lengths.append(None if self.peek() == "]" else self.expression())
            self.expect("]")
        return lengths

    def expression(self) -> syntax.Expression:
        result = self.assignment()
        while self.peek() == ",":
            result = syntax.Binary(self.at, self.advance(), result, self.assignment())
        return result

    def initializer(self) -> syntax.Expression:
        at = self.at
        if not self.accept("{"):
            return self.assignment()
        items = []
        while not self.accept("}"):
            items.append(self.initializer())
            if self.peek() != "}":
                self.expect(",")
        return syntax.Braces(at, items)

    def assignment(self) -> syntax.Expression:
        left = self.binary(1)
        at = self.at
        if self.accept("?"):
            if_true = self.expression()
            self.expect(":")
            return syntax.Conditional(at, left, if_true, self.assignment())
        if self.peek() in _ASSIGNMENTS:
            return syntax.Assignment(at, self.advance()[:-1], left, self.assignment())
        return left

    def binary(self, lowest: int) -> syntax.Expression:
        left = self._unary()
        while True:
            at = self.at
            operator = "^^" if self.peek() == "^" == self.peek(1) else self.peek()
            level = _PRECEDENCE.get(operator, 0)
            if level < lowest:
                return left
            self.position += 2 if operator == "^^" else 1
            left = syntax.Binary(at, operator, left, self.binary(level + 1))

    def _unary(self) -> syntax.Expression:
        at, text = self.at, self.peek()
        if text in ("+", "-", "!", "~", "++", "--"):
            return syntax.Unary(at, self.advance(), self._unary())
        if text == "(" and (kind := self._cast_type()):
            return syntax.Cast(at, kind, self._unary())
        return self._postfix(self._primary())

    def _cast_type(self) -> syntax.TypeName | None:
        start = self.position
        self.position += 1 + (self.peek(1) in ("const", "struct"))
        if self.peek() == "unsigned" or (self.is_type(self.peek()) and self.peek(1) in (")", "[", "<")):
            kind = self.type_name()
            if self.accept(")"):
                return kind
        self.position = start
        return None

    def _postfix(self, result: syntax.Expression) -> syntax.Expression:
        while True:
            at = self.at
            if self.accept("."):
                at, name = self.at, self.identifier()
                is_call = self.peek() == "("
                result = (
                    syntax.Call(at, name, self._arguments(), result) if is_call else syntax.Member(at, result, name)
                )
            elif self.accept("["):
                result = syntax.Index(at, result, self.expression())
                self.expect("]")
            elif self.peek() in ("++", "--"):
                result = syntax.Unary(at, self.advance(), result, postfix=True)
            else:
                return result

    def _arguments(self) -> list[syntax.Expression]:
        self.expect("(")
        arguments: list[syntax.Expression] = []
        while self.peek() != ")" and (not arguments or self.accept(",")):
            arguments.append(self.assignment())
        self.expect(")")
        return arguments

    def _primary(self) -> syntax.Expression:
        while self.glsl and self.peek() in ("metal", "fast", "precise") and self.peek(1) == "::":
            self.position += 2
        at, text = self.at, self.peek()
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if text[:1].isdigit() or (len(text) > 1 and text[0] == "."):
            return _number(self.advance(), at)
        if text in ("true", "false"):
            return syntax.Literal(at, self.advance() == "true", "bool")
        if self.glsl and self.accept("static_cast"):
            self.expect("<")
            kind = self.type_name()
            self.expect(">")
            return syntax.Cast(at, kind, self._primary())
        openers = ("(", "[") if self.glsl else ("(", "<") if text in ("vector", "matrix") else ("(",)
        if self.is_type(text) and self.peek(1) in openers:
            return syntax.Construction(at, self.type_name(), self._arguments())
        if not is_identifier(text):
            raise self.expected("a value")
        name = self.advance()
        while self.accept("::"):
            name = f"{name}::{self.identifier()}"
        return syntax.Call(at, name, self._arguments()) if self.peek() == "(" else syntax.Name(at, name)


def _number(text: str, at: Location) -> syntax.Literal:
    if text.startswith("1.#INF"):
        return syntax.Literal(at, math.inf, "float")
    if match := _INTEGER.fullmatch(text):
        digits = match[1]
        radix = 16 if "x" in digits.lower() else 8 if re.fullmatch("0[0-7]+", digits) else 10
        value = int(digits, radix)
        if value >= 1 << 32:
            return syntax.Literal(at, float(value), "float")
        return syntax.Literal(at, value, "uint" if "u" in match[2].lower() or value >= 1 << 31 else "int")
    if match := _FLOAT.fullmatch(text):
        return syntax.Literal(at, float(match[1]), "float")
    raise shader_error("syntax", f"'{text}' is not a number", at)
