"""The syntax tree of a preprocessed program, in either language."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from shadeloupe.model.diagnostics import Location


@dataclass(eq=False)
class Node:
    at: Location


@dataclass(eq=False)
class TypeName(Node):
    name: str
    arguments: list["TypeName | Expression"]  # between angle brackets
    lengths: list["Expression | None"]  # of arrays, outermost first


class Expression(Node):
    pass


@dataclass(eq=False)
class Literal(Expression):
    value: float
    base: str


@dataclass(eq=False)
class Name(Expression):
    name: str


@dataclass(eq=False)
class Unary(Expression):
    operator: str
    operand: Expression
    postfix: bool = False


@dataclass(eq=False)
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False)
class Assignment(Expression):
    operator: str  # "" for plain assignment, "+" for +=
    target: Expression
    value: Expression


@dataclass(eq=False)
class Conditional(Expression):
    condition: Expression
    if_true: Expression
    if_false: Expression


@dataclass(eq=False)
class Call(Expression):
    name: str
    arguments: list[Expression]
    receiver: Expression | None = None


@dataclass(eq=False)
class Construction(Expression):
    type: TypeName
    arguments: list[Expression]


@dataclass(eq=False)
class Cast(Expression):
    type: TypeName
    operand: Expression


@dataclass(eq=False)
class Member(Expression):
    owner: Expression
    name: str


@dataclass(eq=False)
class Index(Expression):
    owner: Expression
    index: Expression


@dataclass(eq=False)
class Braces(Expression):
    """An initialiser list."""

    items: list[Expression]


class Statement(Node):
    pass


@dataclass(eq=False)
class Variable(Statement):
    """A global, a local, a parameter or a field."""

    name: str
    type: TypeName
    qualifiers: frozenset[str]
    semantic: str
    initial: Expression | None
    authored: bool


@dataclass(eq=False)
class Evaluation(Statement):
    expression: Expression


@dataclass(eq=False)
class Block(Statement):
    statements: list[Statement]


@dataclass(eq=False)
class If(Statement):
    branches: list[tuple[Expression, Block]]  # the `if`, then each `else if`
    otherwise: Block | None


@dataclass(eq=False)
class Loop(Statement):
    start: list[Statement]
    condition: Expression | None
    step: Expression | None
    body: Block
    tests_first: bool = True


@dataclass(eq=False)
class Switch(Statement):
    selector: Expression
    body: Block


@dataclass(eq=False)
class Case(Statement):
    value: Expression | None  # None for `default`


@dataclass(eq=False)
class Jump(Statement):
    word: str  # return, break, continue or discard
    value: Expression | None = None


@dataclass(eq=False)
class Function(Statement):
    name: str
    result: TypeName
    semantic: str
    parameters: list[Variable]
    body: Callable[[], Block] | None  # parsed when first needed: most of an include is never used
    qualifiers: frozenset[str]
    authored: bool


@dataclass(eq=False)
class StructDefinition(Statement):
    name: str
    fields: list[Variable]
    methods: list[Function]
    authored: bool


@dataclass(eq=False)
class Typedef(Statement):
    name: str
    type: TypeName


def children(node: Node) -> list[Node]:
    """In the order of the source."""

    def flattened(item: object) -> list[Node]:
        if isinstance(item, list | tuple):
            return [inner for part in item for inner in flattened(part)]
        return [item] if isinstance(item, Node) else []

    body = [node.body()] if isinstance(node, Function) and node.body else []
    return [*flattened([part for name, part in vars(node).items() if name != "at"]), *body]


def walk(root: Node) -> Iterator[Node]:
    """A node and all that is inside it."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(children(node))
