"""What names stand for, and what running a piece of code involves."""

from dataclasses import dataclass, field
from typing import NamedTuple

from shadeloupe.dialect import syntax
from shadeloupe.dialect.types import Struct, Type
from shadeloupe.dialect.values import Value
from shadeloupe.model.diagnostics import Diagnostic, Location


@dataclass
class Effects:
    """What a function or an initialiser does, through its calls too."""

    globals: dict["Global", Location] = field(default_factory=dict)  # each with a place that uses it
    functions: dict["Function", None] = field(default_factory=dict)
    discards: int = 0
    derivative: Location | None = None
    refusals: list[Diagnostic] = field(default_factory=list)  # these count only if the code can be reached

    def add(self, other: "Effects", at: Location | None = None) -> None:
        """Takes in the effects of a call. `at` stands for places inside our own includes."""
        self.globals = other.globals | self.globals
        self.functions |= other.functions
        self.discards += bool(other.discards)
        self.derivative = self.derivative or (other.derivative and (at or other.derivative))
        self.refusals += [entry for entry in other.refusals if entry not in self.refusals]


@dataclass(eq=False)
class Global:
    declaration: syntax.Variable
    order: int
    is_uniform: bool
    value: Value | None = None  # set when first used
    initial: Value | None = None
    setup: str = ""  # what the initialiser needs declared
    effects: Effects = field(default_factory=Effects)


class Parameter(NamedTuple):
    type: Type
    declaration: syntax.Variable

    @property
    def is_output(self) -> bool:
        return bool(self.declaration.qualifiers & {"out", "inout"})

    @property
    def is_input(self) -> bool:
        return "out" not in self.declaration.qualifiers or "in" in self.declaration.qualifiers


@dataclass(eq=False)
class Function:
    """One overload. A method takes its struct as a first `inout` parameter, `this`."""

    declaration: syntax.Function
    order: int  # where its body stands: it sees the globals above
    visible_from: int  # where it was first declared
    owner: Struct | None
    result: Type
    parameters: list[Parameter]
    slang: str
    code: str | None = None  # empty while it is being translated
    effects: Effects = field(default_factory=Effects)
    defaults: list[syntax.Expression | None] = field(default_factory=list)
