"""Finds the variables whose first values a function may read, before it has stored others in them.

Ports from Shadertoy keep their working values in globals. In HLSL those are uniforms, though nothing need set them.
"""

from typing import NamedTuple

from shadeloupe.dialect import tree
from shadeloupe.dialect.tree import Block, Expression, Function, Module, Statement, Variable


class _Use(NamedTuple):
    """What a call does to the variables."""

    read_first: set[Variable]
    always_stored: set[Variable]


class _Walk:
    """Through one function. `stored` holds the variables that are written whole on every way to a place."""

    def __init__(self, wanted: set[Variable], callees: dict[Function, _Use]) -> None:
        self._wanted, self._callees = wanted, callees
        self.read_first: set[Variable] = set()
        self.at_returns = wanted

    def _evaluate(self, roots: list[Expression], stored: set[Variable]) -> None:
        for node in tree.nodes_of(roots):
            if isinstance(node, tree.Read) and node.variable in self._wanted and node.variable not in stored:
                self.read_first.add(node.variable)
            elif isinstance(node, tree.Call) and (callee := self._callees.get(node.function)):
                self.read_first |= callee.read_first - stored

    def _statement(self, statement: Statement, stored: set[Variable]) -> set[Variable]:
        if isinstance(statement, tree.Store) and isinstance(statement.target, tree.Read):
            self._evaluate([statement.value], stored)
            return stored | (self._wanted & {statement.target.variable})
        self._evaluate(list(statement.expressions), stored)
        ends = [self.block(inner, stored) for inner in statement.blocks]
        if isinstance(statement, tree.If):
            return ends[0] & ends[1]
        if isinstance(statement, tree.Return):
            self.at_returns = self.at_returns & stored
        elif isinstance(statement, tree.Evaluate) and isinstance(statement.value, tree.Call):
            return stored | callee.always_stored if (callee := self._callees.get(statement.value.function)) else stored
        return stored  # a loop or a switch may be left before any of its stores

    def block(self, block: Block, stored: set[Variable]) -> set[Variable]:
        for statement in block:
            stored = self._statement(statement, stored)
        return stored


def read_first(module: Module, wanted: set[Variable]) -> dict[Function, set[Variable]]:
    """For each function of a sequenced module, those of `wanted` that it or its callees may read first."""
    uses: dict[Function, _Use] = {}
    for function, body in module.bodies.items():
        walk = _Walk(wanted, uses)
        at_end = walk.block(body, set())
        uses[function] = _Use(walk.read_first, at_end & walk.at_returns)
    return {function: use.read_first for function, use in uses.items()}
