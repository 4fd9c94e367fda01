"""A shader with the values, keywords and queue that it is drawn with."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from shadeloupe.assets.values import as_texture
from shadeloupe.model.color import in_working_space, to_linear
from shadeloupe.model.diagnostics import Diagnostic, Location, input_error, shader_error, suggest_or_list
from shadeloupe.model.mesh import UV_SETS, Mesh
from shadeloupe.model.program import Program
from shadeloupe.model.values import NO_IMAGE, Numbers, Reference, TextureSpec, Value
from shadeloupe.unity.source.catalog import Technique
from shadeloupe.unity.source.commands import of_target
from shadeloupe.unity.source.shader import TEXTURE_KINDS, Pass, Property, Setting, Shader

LAST_OPAQUE_QUEUE = 2500
QUEUES = {
    "Background": 1000,
    "Geometry": 2000,
    "AlphaTest": 2450,
    "GeometryLast": 2500,
    "Transparent": 3000,
    "Overlay": 4000,
}
UV_STREAMS = tuple(f"TEXCOORD{n}" for n in range(UV_SETS))
# The toggles of Thry's inspector and of LWGUI, each with the place of the keyword among its arguments.
_PACKAGE_TOGGLES = {"thrytoggle": 0, "subtoggle": 1}
_COUNTS = {"color": (3, 4), "vector": (2, 3, 4)}


@dataclass(eq=False)
class Material:
    technique: Technique
    keywords: tuple[str, ...]
    queue: int
    values: dict[str, np.ndarray | Value | Property]  # a Property stands for its default texture
    tags: dict[str, str] = field(default_factory=dict)
    disabled_passes: frozenset[str] = frozenset()
    given: Mapping[str, Value] = field(default_factory=dict)  # as entered, before any conversion
    optional: Reference | None = None  # its file, if the picture goes on without it
    _fed_meshes: WeakKeyDictionary[Mesh, Mesh] = field(default_factory=WeakKeyDictionary, init=False)

    def fed(self, mesh: Mesh) -> Mesh:
        """A value named for a UV set, such as TEXCOORD1, stands for what a script would write into every vertex."""
        streams = {
            name: value.values.ravel()[:4] for name in UV_STREAMS if isinstance(value := self.given.get(name), Numbers)
        }
        if not streams:
            return mesh
        if mesh not in self._fed_meshes:
            # The sets that the mesh lacks keep repeating the mesh's own, not the given one.
            kept = {name: mesh.stream(name) for name in UV_STREAMS}
            filled = {name: np.tile(value, (len(mesh.positions), 1)) for name, value in streams.items()}
            self._fed_meshes[mesh] = replace(mesh, attributes=mesh.attributes | kept | filled)
        return self._fed_meshes[mesh]

    @property
    def shader(self) -> Shader:
        return self.technique.shader

    @property
    def color_passes(self) -> list[Pass]:
        """Those that a sky or a blit draws: all that have a program, but for a ShadowCaster."""
        return [each for each in self.technique.passes if each.program and each.light_mode != "shadowcaster"]

    def pass_named(self, wanted: int | str, at: Location) -> Pass:
        """By its number, or by its name in any letter case."""
        passes = self.technique.passes
        by_name = {str(n): each for n, each in enumerate(passes)} | {each.name: each for each in passes if each.name}
        found = next((each for name, each in by_name.items() if name.lower() == str(wanted).lower()), None)
        if not found or not found.program:
            message = f"'{self.shader.name}' has no pass {wanted!r}"
            raise input_error("scene", message, at, suggest_or_list(str(wanted), by_name))
        return found

    def warnings_of(self, program: Program) -> Iterator[Diagnostic]:
        """A uniform's initialiser is no loss where the material gives it a value."""
        for entry in program.diagnostics:
            if entry.code != "ignored-initializer" or entry.subject not in self.values:
                yield entry

    @property
    def is_opaque(self) -> bool:
        return self.queue <= LAST_OPAQUE_QUEUE


def queue_of(tags: Mapping[str, str], at: Location) -> int | None:
    """None for a name that Unity does not know."""
    written = re.sub(r"\s", "", tags.get("queue", "Geometry"))
    match = re.fullmatch(r"([a-zA-Z]*)([-+]?[0-9]{1,6})?", written)
    if not match:
        raise shader_error("shaderlab", f"'{written}' is not a queue", at, suggest_or_list(written, QUEUES))
    start = (
        next((number for name, number in QUEUES.items() if name.lower() == match[1].lower()), None) if match[1] else 0
    )
    return None if start is None else start + int(match[2] or 0)


def main_texture(shader: Shader) -> str:
    marked = (name for name, found in shader.properties.items() if found.has("maintexture"))
    return next(marked, "_BaseMap" if "_BaseMap" in shader.properties else "_MainTex")


def entered_texture(given: Value | None) -> TextureSpec | None:
    """None if the slot is left empty, or is emptied."""
    texture = given and as_texture(given)
    return None if texture and texture.file and texture.file.text.lower() == NO_IMAGE else texture


def entered(found: Property, given: Value | None) -> np.ndarray | TextureSpec | None:
    """A property's value as the inspector would show it. None is a default texture."""
    if found.kind in TEXTURE_KINDS:
        return entered_texture(given)
    if given is None:
        return np.array(found.default)
    counts = _COUNTS.get(found.kind, (1,))
    if not isinstance(given, Numbers) or given.values.size not in counts:
        wanted = {"color": "a colour", "vector": "2 to 4 numbers"}.get(found.kind, "one number")
        raise input_error("value", f"{found.name} is a {found.kind.title()} property, which takes {wanted}", given.at)
    filler = (0, 0, 0, 1 if found.kind == "color" else 0)[given.values.size : counts[-1]]
    return np.append(given.values.ravel(), filler)


def tiling_of(material: Material, texture: str) -> np.ndarray:
    own, given = material.given.get(f"{texture}_ST"), material.given.get(texture)
    if isinstance(own, Numbers):
        return np.append(own.values, (0, 0, 0, 0))[:4]
    return np.array((*given.tiling, *given.offset) if isinstance(given, TextureSpec) else (1, 1, 0, 0), np.float64)


def property_values(
    shader: Shader, given: Mapping[str, Value], linear: bool
) -> dict[str, np.ndarray | Value | Property]:
    """What the shader gets. A linear project converts colours, except those marked as HDR."""
    values: dict[str, np.ndarray | Value | Property] = dict(given)
    for name, found in shader.properties.items():
        value = entered(found, given.get(name))
        if (
            isinstance(value, np.ndarray)
            and linear
            and (found.has("gamma") or (found.kind == "color" and not found.has("hdr")))
        ):
            value = in_working_space(value, True) if value.size > 1 else to_linear(value)
        values[name] = found if value is None else value
    return values


def attribute_keywords(found: Property, number: float) -> Iterator[tuple[str, bool]]:
    """The keywords that a property's drawer looks after, each with whether `number` turns it on."""
    for attribute in found.attributes:
        drawer, arguments, stem = attribute.drawer, attribute.arguments, found.name.upper()
        if drawer == "toggle":
            yield arguments[0] if arguments else f"{stem}_ON", abs(number) > 0.001
        elif drawer == "toggleoff":
            yield arguments[0] if arguments else f"{stem}_OFF", number == 0
        elif drawer in _PACKAGE_TOGGLES:
            named = arguments[_PACKAGE_TOGGLES[drawer] :][:1]
            yield from ((each, abs(number) > 0.001) for each in named if each not in ("true", "false", "_"))
        elif drawer == "keywordenum":
            for index, option in enumerate(arguments):
                yield f"{stem}_{option}".upper().replace(" ", "_"), index == int(number)


def drawer_keywords(shader: Shader, given: Mapping[str, Value]) -> Iterator[str]:
    """The keywords that the inspector would turn on for these values."""
    for name, found in shader.properties.items():
        if found.attributes and isinstance(value := entered(found, given.get(name)), np.ndarray):
            yield from (keyword for keyword, is_on in attribute_keywords(found, value[0]) if is_on)


def state_number(material: Material, shader_pass: Pass, key: str, default: float) -> float:
    value = of_target(shader_pass.state, 0).get(key, Setting(default, shader_pass.at)).value
    found = material.values.get(value) if isinstance(value, str) else value
    return float(np.ravel(found)[0]) if isinstance(found, np.ndarray | float | int) else default
