"""Stores each uniform in a form that a uniform buffer can hold, and gives one that is written to a copy of its own."""

from msgspec.structs import replace

from shadeloupe.dialect import make, tree
from shadeloupe.dialect.passes import first_values
from shadeloupe.dialect.tree import Block, Expression, Module, Variable
from shadeloupe.dialect.types import Array, Numeric, Struct, Type, holds_resource, parts


class _Storage:
    def __init__(self, written: set[Variable | None]) -> None:
        self._written = written
        self._structs: dict[Struct, Struct] = {}
        self._stored: dict[Variable, Variable] = {}
        self.copies: dict[Variable, Variable] = {}

    def _without_bool(self, kind: Type) -> Type:
        if isinstance(kind, Numeric):
            return kind.of("float") if kind.base == "bool" else kind
        if isinstance(kind, Array):
            return Array(self._without_bool(kind.element), kind.length)
        if isinstance(kind, Struct):
            fields = {name: each._replace(type=self._without_bool(each.type)) for name, each in kind.fields.items()}
            return kind if fields == kind.fields else self._structs.setdefault(kind, Struct(kind.name, fields))
        return kind

    def stored(self, uniform: Variable) -> Variable:
        """Slang pads an array of short elements itself, and then writes broken WGSL for some reads, so we widen it."""
        if uniform not in self._stored:
            kind = self._without_bool(uniform.type)
            if isinstance(kind, Array) and isinstance(kind.element, Numeric) and kind.element.size < 3:
                kind = Array(kind.element.shaped(4), kind.length)
            self._stored[uniform] = (
                uniform if kind == uniform.type else replace(uniform, type=kind, declared_type=uniform.type)
            )
        return self._stored[uniform]

    def _raw(self, node: Expression) -> Expression:
        """The same part of a uniform, as it is stored."""
        if isinstance(node, tree.Read):
            return make.read(self.stored(node.variable), node.span)
        assert isinstance(node, tree.Member | tree.Index)
        whole = self._raw(node.operand)
        if isinstance(node, tree.Member):
            assert isinstance(whole.type, Struct)
            return tree.Member(whole.type.fields[node.name].type, node.span, whole, node.name)
        assert isinstance(whole.type, Array)
        return tree.Index(whole.type.element, node.span, whole, self.value(node.index))

    def value(self, node: Expression) -> Expression:
        root = node
        while isinstance(root, tree.Member | tree.Index) and not isinstance(root.operand.type, Numeric):
            root = root.operand
        if not isinstance(root, tree.Read) or root.variable.storage != "uniform" or holds_resource(root.type):
            return node.map(self.value)
        uniform = root.variable
        if uniform in self._written:
            copy = self.copies.setdefault(uniform, Variable(uniform.name, uniform.type, "static", uniform.span))
            return make.read(copy, node.span) if node is root else node.map(self.value)
        return loaded(self._raw(node), node.type)


def loaded(stored: Expression, kind: Type) -> Expression:
    if stored.type == kind or isinstance(kind, Numeric):
        return make.convert(stored, kind)
    pairs = zip(make.parts_of(stored), parts(kind), strict=True)
    return tree.Construct(kind, stored.span, [loaded(part, wanted) for part, wanted in pairs])


def stored(module: Module) -> Module:
    storage = _Storage(tree.variables_written(module))
    module = module.with_bodies(lambda body: tree.map_places(body, storage.value))
    if not storage.copies:
        return module
    needed = first_values.read_first(module, set(storage.copies.values()))
    for entry_point in module.entry_points.values():
        start: Block = []
        for uniform, copy in storage.copies.items():
            is_read = copy in needed[entry_point.function]  # if not, nothing need set the uniform
            first = loaded(make.read(storage.stored(uniform)), uniform.type) if is_read else None
            start.append(tree.Declare(uniform.span, first, copy))
        module.bodies[entry_point.function][:0] = start
    return module
