"""Generates the entry points: flat ones that call the author's functions and join them by semantic."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from shadeloupe.dialect import calls, syntax
from shadeloupe.dialect.expressions import Scope
from shadeloupe.dialect.module import Module
from shadeloupe.dialect.symbols import Effects, Function
from shadeloupe.dialect.tracing import Tracer, as_written
from shadeloupe.dialect.types import BOOL, FLOAT, FLOAT4, UINT, VOID, Numeric, Struct, Type, parts
from shadeloupe.dialect.values import Storage, Value, literal
from shadeloupe.model.diagnostics import Location, diagnostic, shader_error, suggest, unsupported
from shadeloupe.model.mesh import ATTRIBUTES

ENTRY_POINTS = {"vertex": "sl_vertex", "fragment": "sl_fragment"}
_SYNONYMS = {"SV_POSITION": "POSITION", "VPOS": "POSITION", "WPOS": "POSITION"}
_OUTPUT_SYNONYMS = {
    "SV_TARGET": "COLOR",
    **dict.fromkeys(("SV_DEPTH", "SV_DEPTHGREATEREQUAL", "SV_DEPTHLESSEQUAL"), "DEPTH"),
}
_INTERPOLATIONS = frozenset({"nointerpolation", "noperspective", "centroid"})
_UNSUPPORTED = ("SV_PRIMITIVEID", "SV_CLIPDISTANCE", "SV_CULLDISTANCE", "SV_SAMPLEINDEX", "SV_COVERAGE")


class Entry(NamedTuple):
    """The name of a stage's function, and where the author named it."""

    name: str
    at: Location


class Port(NamedTuple):
    """A scalar or vector that enters or leaves a stage."""

    semantic: str  # upper case, with its index
    value: Value
    kind: Numeric
    declaration: syntax.Variable | syntax.Function


@dataclass
class Stage:
    """The call of one stage's function."""

    scope: Scope
    at: Location
    variables: str = ""
    call: str = ""
    inputs: list[Port] = field(default_factory=list)
    outputs: list[Port] = field(default_factory=list)


class Linked(NamedTuple):
    source: str  # it calls sl_start_vertex() and sl_start_fragment(), which set the globals
    effects: dict[str, Effects]
    attributes: tuple[str, ...]
    writes_color: bool


def _ports(value: Value, declaration: syntax.Variable | syntax.Function, semantic: str) -> Iterator[Port]:
    """Splits a value up. The parts of one with a semantic take that semantic's following indices."""
    if isinstance(value.type, Struct) and not semantic:
        for member in value.type.fields.values():
            inner = Value(f"{value.code}.{member.slang}", member.type, value.storage)
            yield from _ports(inner, member.declaration, member.declaration.semantic)
        return
    if not semantic:
        hint = "add one, such as ': TEXCOORD0', or ': SV_Target' for the fragment's colour"
        raise shader_error("semantic", f"'{declaration.name}' has no semantic", declaration.at, hint)
    name = semantic.upper().rstrip("0123456789")
    if name in _UNSUPPORTED:
        raise unsupported(f"the semantic {semantic}", declaration.at)
    for index, (leaf, kind) in enumerate(_leaves(value), int(semantic[len(name) :] or 0)):
        yield Port(f"{_SYNONYMS.get(name, name)}{index}", leaf, kind, declaration)


def _leaves(value: Value) -> Iterator[tuple[Value, Numeric]]:
    if isinstance(value.type, Numeric) and not value.type.is_matrix:
        yield value, value.type
        return
    for access, kind in parts(value.type):
        yield from _leaves(Value(value.code + access, kind, value.storage))


def _function(module: Module, entry: Entry) -> Function:
    defined = [function for function in module.overloads(entry.name) if function.declaration.body]
    if not defined:
        hint = suggest(entry.name, module.function_names())
        raise shader_error("undefined", f"there is no function '{entry.name}'", entry.at, hint)
    return defined[-1]


def _stage(module: Module, entry: Entry) -> Stage:
    function = _function(module, entry)
    stage = Stage(Scope(module), function.declaration.at)

    def variable(name: str, kind: Type) -> Value:
        value = Value(module.unique(name), kind, Storage(name))
        stage.variables += f"{kind.slang} {value.code} = {{}}; "
        return value

    arguments = []
    for parameter in function.parameters:
        declaration = parameter.declaration
        if "uniform" in declaration.qualifiers:
            if declaration.name not in module.globals:
                module.declare(declaration, 0)
            arguments.append(stage.scope.value(syntax.Name(declaration.at, declaration.name)))
            continue
        arguments.append(variable(declaration.name, parameter.type))
        ports = list(_ports(arguments[-1], declaration, declaration.semantic))
        stage.inputs += ports if parameter.is_input else []
        stage.outputs += ports if parameter.is_output else []
    stage.call = calls.invoke(stage.scope, function, arguments, entry.at).code
    if function.result != VOID:
        result = variable("sl_result", function.result)
        stage.call = f"{result.code} = {stage.call}"
        stage.outputs += _ports(result, function.declaration, function.declaration.semantic)
    return stage


class _Linker:
    def __init__(self, module: Module, vertex: Stage, fragment: Stage) -> None:
        self._module, self._vertex, self._fragment = module, vertex, fragment
        self._written: dict[str, Port] = {}
        for port in vertex.outputs:
            if self._written.setdefault(port.semantic, port) is not port:
                raise shader_error("semantic", f"two outputs have the semantic {port.semantic}", port.declaration.at)
        if "POSITION0" not in self._written:
            raise shader_error("semantic", "the vertex function has no SV_POSITION output", vertex.at)
        self._varyings: dict[str, str] = {}  # the declaration of each, by semantic
        self.attributes: list[str] = []
        self.writes_color = False

    def _fit(self, value: Value, kind: Numeric, fill: str = "0, 0, 0, 0") -> str:
        """`value` as `kind`. What it lacks comes from `fill`."""
        assert isinstance(value.type, Numeric)
        if value.type.size < kind.size:
            wide = self._module.converter.cast(value, value.type.of("float"), Location("")).code
            value = Value(f"float4({wide},{','.join(fill.split(',')[value.type.size :])})", FLOAT4)
        return self._module.converter.cast(value, kind, Location("")).code

    def _unfed(self, port: Port, source: str) -> Value:
        message = f"'{port.declaration.name}' reads as zero: {source} has no {port.semantic}"
        self._module.diagnostics.append(diagnostic("warning", "unfed-input", message, port.declaration.at))
        return literal(0, port.kind)

    def _vertex_input(self, port: Port) -> Value:
        if port.semantic == "SV_VERTEXID0":
            return Value("sl_index", UINT)
        if port.semantic == "SV_INSTANCEID0":
            return literal(0, UINT)
        if port.semantic not in ATTRIBUTES:
            return self._unfed(port, "a mesh")
        if port.semantic not in self.attributes:
            self.attributes.append(port.semantic)
        return Value(f"sl_{port.semantic}", FLOAT4)

    def _carried(self, semantic: str) -> Numeric:
        kind = self._written[semantic].kind
        return kind.of("uint") if kind.base == "bool" else kind

    def _fragment_input(self, port: Port) -> Value:
        if port.semantic == "POSITION0":  # WebGPU gives 1/w where Direct3D gives w
            return Value("float4(sl_in.position.xyz, 1.0 / sl_in.position.w)", FLOAT4)
        if port.semantic in ("VFACE0", "FACE0"):
            return Value("(sl_front ? 1.0 : -1.0)", FLOAT)
        if port.semantic == "SV_ISFRONTFACE0":
            return Value("sl_front", BOOL)
        if port.semantic not in self._written:
            return self._unfed(port, "the vertex function's output")
        kind = self._carried(port.semantic)
        modes = port.declaration.qualifiers & _INTERPOLATIONS
        flat = "nointerpolation" in modes or not kind.is_float
        mode = "nointerpolation" if flat else " ".join(sorted(modes))
        self._varyings[port.semantic] = f"{mode} {kind.slang} v{port.semantic}"
        return Value(f"sl_in.v{port.semantic}", kind)

    def _fragment_source(self) -> str:
        stage = self._fragment
        loads = "".join(f"{p.value.code} = {self._fit(self._fragment_input(p), p.kind)}; " for p in stage.inputs)
        fields, stores = "float4 color : SV_Target0; ", ""
        for port in stage.outputs:
            semantic = re.sub(r"^\D+", lambda match: _OUTPUT_SYNONYMS.get(match[0], match[0]), port.semantic)
            if semantic == "COLOR0":
                self.writes_color = True
                stores += f"sl_out.color = {self._fit(port.value, FLOAT4, '0, 0, 0, 1')}; "
            elif semantic == "DEPTH0":
                fields += "float depth : SV_Depth; "
                stores += f"sl_out.depth = {self._fit(port.value, FLOAT)}; "
            elif not semantic.startswith("COLOR"):
                message = f"a fragment function cannot output {port.declaration.semantic}"
                raise shader_error("semantic", message, port.declaration.at, "use SV_Target")
        if tracer := self._module.tracer:
            begin = "sl_kept = sl_in.kept; sl_reached = sl_in.reached; "
            loads += begin + self._noted(tracer, stage.inputs, "input")
            answer = "if (sl_probe.w > 0) { SlPixel sl_out = {}; " + stores
            answer += "sl_out.color = sl_answer(sl_kept, sl_reached); "
            answer += "if (sl_killed && sl_reached == 0) discard; return sl_out; }"
            stage.call += f"; {self._noted(tracer, stage.outputs, 'output')}sl_end(sl_in.position, sl_front); {answer}"
        discard = f"if ({calls.KILLED}) discard; " if stage.scope.effects.discards else ""
        return (
            f"struct SlPixel {{ {fields}}};\n"
            "SlPixel sl_fragment(SlVaryings sl_in, bool sl_front : SV_IsFrontFace) { sl_start_fragment(); "
            f"{stage.scope.temporaries()}{stage.variables}{loads}{stage.call}; {discard}"
            f"SlPixel sl_out = {{}}; {stores}return sl_out; }}"
        )

    def _noted(self, tracer: Tracer, ports: list[Port], role: str) -> str:
        converter, notes = self._module.converter, []
        for port in ports:
            name = port.value.code.replace("sl_result", "result")
            notes.append(
                tracer.noted(
                    converter, port.value, f"{as_written(name)} : {port.semantic}", port.declaration.at, "", role
                )
            )
        return "".join(f"{note.code}; " for note in notes)

    def _vertex_source(self) -> str:
        stage = self._vertex
        loads = "".join(f"{p.value.code} = {self._fit(self._vertex_input(p), p.kind)}; " for p in stage.inputs)
        stores = f"sl_out.position = {self._fit(self._written['POSITION0'].value, FLOAT4, '0, 0, 0, 1')}; "
        for semantic in self._varyings:
            stores += f"sl_out.v{semantic} = {self._fit(self._written[semantic].value, self._carried(semantic))}; "
        stores += "sl_out.kept = sl_kept; sl_out.reached = sl_reached; " * bool(self._module.tracer)
        inputs = "".join(f"float4 sl_{name} : TEXCOORD{n}, " for n, name in enumerate(self.attributes))
        return (
            f"SlVaryings sl_vertex({inputs}uint sl_index : SV_VertexID) {{ sl_start_vertex(); "
            f"{stage.scope.temporaries()}{stage.variables}{loads}{stage.call}; "
            f"SlVaryings sl_out = {{}}; {stores}return sl_out; }}"
        )

    def source(self) -> str:
        fragment = self._module.line(self._fragment.at) + self._fragment_source()  # it decides what is carried
        vertex = self._module.line(self._vertex.at) + self._vertex_source()
        if self._module.tracer:  # what is kept in a vertex function reaches the pixels, blended if it is a value
            blends = self._module.tracer.probe.mode == "watch"
            self._varyings |= {"kept": "float4 kept" if blends else "nointerpolation uint4 kept"}
            self._varyings |= {"reached": "nointerpolation uint reached"}
            if blends:
                vertex = vertex.replace("sl_out.kept = sl_kept", "sl_out.kept = asfloat(sl_kept)")
                fragment = fragment.replace("sl_kept = sl_in.kept", "sl_kept = asuint(sl_in.kept)")
        varyings = "".join(f"{line} : TEXCOORD{n}; " for n, line in enumerate(self._varyings.values()))
        return f"struct SlVaryings {{ float4 position : SV_Position; {varyings}}};{vertex}{fragment}"


def link(module: Module, vertex: Entry, fragment: Entry) -> Linked:
    stages = {"vertex": _stage(module, vertex), "fragment": _stage(module, fragment)}
    linker = _Linker(module, stages["vertex"], stages["fragment"])
    source = linker.source()
    effects = {name: stage.scope.effects for name, stage in stages.items()}
    return Linked(source, effects, tuple(linker.attributes), linker.writes_color)
