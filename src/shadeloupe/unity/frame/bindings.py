"""Looks up what a program reads, and makes a Draw or a Dispatch of it."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from shadeloupe.model.buffer import Buffer, make_buffer
from shadeloupe.model.color import in_working_space
from shadeloupe.model.diagnostics import (
    Error,
    Location,
    input_error,
    shader_error,
)
from shadeloupe.model.frame import Dispatch, Draw, Origin
from shadeloupe.model.mesh import Mesh
from shadeloupe.model.program import BufferSlot, Dimension, Program, SamplerSlot, Uniform
from shadeloupe.model.texture import Sampled, Sampler, Target, Texture
from shadeloupe.model.values import Numbers, TextureSpec
from shadeloupe.unity.frame import instancing, texture_arrays
from shadeloupe.unity.frame.instancing import Repetition
from shadeloupe.unity.frame.materials import Material
from shadeloupe.unity.frame.samplers import inline_sampler
from shadeloupe.unity.frame.storage import Storage
from shadeloupe.unity.frame.switches import resting_value
from shadeloupe.unity.frame.textures import Textures
from shadeloupe.unity.frame.unset import Unset
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.source import render_state
from shadeloupe.unity.source.shader import Pass, Property, Setting

# Numbers, textures, or functions that give them. A function runs only if a program reads its name.
Values = Mapping[str, Any]
_ORIGINS: tuple[Origin, ...] = ("draw", "material", "scene")  # of the scopes in which a name is looked for


class ClockValue(tuple[float, ...]):
    """A value that follows the time, unless a material or a global of its name hides it."""


class Geometry(NamedTuple):
    mesh: Mesh
    triangles: range
    is_mirrored: bool = False
    repetition: Repetition = Repetition()


class _Inputs(NamedTuple):
    """What draws and dispatches have in common."""

    uniforms: bytes
    textures: tuple[Texture | Target, ...]
    samplers: tuple[Sampler, ...]
    origins: tuple[Origin, ...]
    buffers: tuple[Buffer, ...]


def _first(scopes: Sequence[Values], name: str) -> Any:
    for scope in scopes:
        if name in scope:
            value = scope[name]
            return value() if callable(value) else value
    return None


def _origin(scopes: Sequence[Values], name: str) -> Origin:
    """Where a uniform's value comes from. One that is in no scope comes with a texture, as `_ST` does."""
    for scope, origin in zip(scopes, _ORIGINS, strict=True):
        if name in scope:
            return "clock" if isinstance(scope[name], ClockValue) else origin
    return "texture"


class Binder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._assets, self._programs = workspace, workspace.assets, workspace.programs
        self._linear, self._report = workspace.linear, workspace.report
        self.results: dict[str, Sampled] = {}  # of effects and cameras, and the scene's own textures, by name
        self._textures = Textures(workspace, self.results)
        self.declared: set[str] = set()  # by the programs drawn so far
        self.flat_causes: dict[str, None] = {}
        self.storage, self.unset = Storage(workspace, self.results), Unset(self._report)

    def draw(
        self,
        material: Material,
        shader_pass: Pass,
        geometry: Geometry,
        own: Values,
        shared: Values,
        keywords: Sequence[str] = (),
    ) -> Draw:
        """A name is looked for in `own`, then in the material, then in `shared`."""
        with self.unset.in_one_warning():
            try:
                return self._draw(material, shader_pass, geometry, own, shared, keywords)
            except Error as error:
                magenta = self._workspace.give_up(material.optional, error)
                return self._draw(magenta, magenta.technique.passes[0], geometry, own, shared, ())

    def prepare(
        self, material: Material, shader_pass: Pass, own: Values, shared: Values, keywords: Sequence[str]
    ) -> None:
        """Starts on the program of a draw that is to come, so that several compile side by side."""
        fixed = functools.partial(self._fixed_value, (own, material.values, shared), material)
        self._programs.prepare(shader_pass, (*keywords, *material.keywords), fixed)

    def dispatch(self, material: Material, kernel: Pass, own: Values, shared: Values) -> Dispatch:
        """Over one thread group."""
        with self.unset.in_one_warning():
            program, inputs = self._bound(material, kernel, (), (own, material.values, shared), {})
            return Dispatch(program, (1, 1, 1), *inputs)

    def _draw(
        self,
        material: Material,
        shader_pass: Pass,
        geometry: Geometry,
        own: Values,
        shared: Values,
        keywords: Sequence[str],
    ) -> Draw:
        repetition, scopes = geometry.repetition, (own, material.values, shared)
        keywords = (*keywords, *repetition.keywords)
        program, inputs = self._bound(material, shader_pass, keywords, scopes, repetition.per_instance)
        state = render_state.of_pass(shader_pass, lambda setting: self._state_number(scopes, setting))
        return Draw(
            program,
            state._replace(front_face="cw") if geometry.is_mirrored else state,
            material.fed(geometry.mesh),
            geometry.triangles,
            inputs.uniforms,
            inputs.textures,
            inputs.samplers,
            f"{material.shader.name}, {shader_pass.tags.get('lightmode') or shader_pass.name or 'unnamed'} pass",
            origins=inputs.origins,
            buffers=inputs.buffers,
            batch=instancing.batch_of(repetition, program, self.storage, self._report),
        )

    def _fixed_value(self, scopes: Sequence[Values], material: Material, name: str) -> tuple[float, ...] | None:
        """What the camera, a light or the clock supplies is never fixed."""
        own, materials, shared = scopes
        if name in own or (name in shared and name not in materials):
            return None
        value = _first(scopes, name)
        if value is None:
            value = self._of_texture(scopes, material, name, {})
        elif not isinstance(value, Numbers | np.ndarray):
            return None
        if isinstance(value, Numbers):
            value = in_working_space(value.values, self._linear) if value.is_color else value.values
        return resting_value(value, material.shader.properties.get(name))

    def _bound(
        self,
        material: Material,
        shader_pass: Pass,
        keywords: Sequence[str],
        scopes: Sequence[Values],
        per_instance: Mapping[str, Numbers],
    ) -> tuple[Program, _Inputs]:
        fixed = functools.partial(self._fixed_value, scopes, material)
        compiled = functools.partial(self._programs.program, shader_pass, (*keywords, *material.keywords), fixed=fixed)
        program = compiled()
        self._report.add(*material.warnings_of(program))
        self.declared.update(program.declared)
        textures = {
            slot.name: self._slot(scopes, material, slot.name, slot.dimension, slot.at, slot.authored)
            for slot in program.textures
        }
        if len(program.textures) > texture_arrays.MOST_BOUND:
            layers, arrays = texture_arrays.packing(program, textures, self._assets)
            program, textures = compiled(layers=layers), textures | arrays
        values = {uniform.name: self._uniform(scopes, material, uniform, textures) for uniform in program.uniforms}
        self.declared |= (values.keys() | textures.keys()) - scopes[0].keys()  # our includes declare some of these
        return program, _Inputs(
            program.pack(lambda uniform: values[uniform.name]),
            tuple(textures[slot.name].source for slot in program.textures),
            tuple(self._sampler(scopes, material, slot, textures, program) for slot in program.samplers),
            tuple("unset" if values[each.name] is None else _origin(scopes, each.name) for each in program.uniforms),
            tuple(self._buffer(scopes, material, slot, per_instance) for slot in program.declared_buffers),
        )

    def _buffer(
        self, scopes: Sequence[Values], material: Material, slot: BufferSlot, per_instance: Mapping[str, Numbers]
    ) -> Buffer:
        if slot.name.startswith(instancing.PREFIX):
            name = slot.name.removeprefix(instancing.PREFIX)
            self.declared.add(name)
            if rows := per_instance.get(name):
                is_color = rows.is_color or getattr(material.shader.properties.get(name), "kind", "") == "color"
                values = in_working_space(rows.values, self._linear) if is_color else rows.values
                return instancing.property_buffer(slot, values)
            shared = Uniform(name, slot.words[0], len(slot.words), 1, 1, 0, 0, slot.at, slot.authored)
            value = self._uniform(scopes, material, shared, {})
            return instancing.property_buffer(slot, [0 if value is None else value])
        if found := self.storage.buffer(slot, _first(scopes, slot.name)):
            return found
        if slot.authored:
            self._unset(slot.name, "empty", slot.at)
        return make_buffer(slot.name, np.zeros(0, np.uint32))

    def _unset(self, name: str, reads_as: str, at: Location) -> None:
        self.flat_causes[f"nothing sets {name}"] = None
        self.unset.add(name, reads_as, at)

    def _state_number(self, scopes: Sequence[Values], setting: Setting) -> float:
        name = str(setting.value)
        self.declared.add(name)
        value = _first(scopes, name)
        if value is None or isinstance(value, TextureSpec | Sampled | Property):
            self._unset(name, "zero", setting.at)
            return 0
        return float(np.ravel(value.values if isinstance(value, Numbers) else value)[0])

    def _uniform(
        self, scopes: Sequence[Values], material: Material, uniform: Uniform, textures: dict[str, Sampled]
    ) -> ArrayLike | None:
        name, value = uniform.name, _first(scopes, uniform.name)
        if value is None:
            value = self._of_texture(scopes, material, name, textures)
        if value is None and uniform.authored:
            self._unset(name, "zero", uniform.at)
        if uniform.authored and isinstance(value, np.ndarray) and not value[:3].any():
            self.flat_causes[f"{name} is zero"] = None
        if isinstance(value, TextureSpec):
            raise input_error("value", f"{name} holds numbers, not an image", value.at)
        if isinstance(value, Numbers):
            if value.values.size > uniform.count * uniform.rows * 4 or value.values.size == 1 < uniform.size:
                held = f"{uniform.size} numbers" if uniform.size > 1 else "1 number"
                message = f"{name} holds {held}, but is given {value.values.size}"
                self._report.warn("value", message, value.at if value.at.file else uniform.at)
            return in_working_space(value.values, self._linear) if value.is_color else value.values
        return None if isinstance(value, Sampled | Property) else value

    def _of_texture(
        self, scopes: Sequence[Values], material: Material, name: str, textures: dict[str, Sampled]
    ) -> ArrayLike | None:
        """The values that come with a texture, under its name and a suffix."""
        stem, _, suffix = name.rpartition("_")
        value = _first(scopes, stem) if suffix in ("ST", "TexelSize", "HDR") else None
        if value is None:
            return None
        if suffix == "ST":
            return (*value.tiling, *value.offset) if isinstance(value, TextureSpec) else (1, 1, 0, 0)
        if suffix == "HDR":
            return (1, 1, 0, 0)
        width, height = (textures.get(stem) or self._textures.sampled(value, material, stem)).source.size
        return (1 / width, 1 / height, width, height)

    def _slot(
        self,
        scopes: Sequence[Values],
        material: Material,
        name: str,
        dimension: Dimension,
        at: Location,
        authored: bool,
    ) -> Sampled:
        value = _first(scopes, name)
        if value is None and authored:
            self._unset(name, "grey", at)
        if isinstance(value, Property) and material.shader.authored:
            self.flat_causes[f"{name} is its default texture (try --set {name}=checker)"] = None
        sampled = self._textures.sampled(value, material, name, dimension)
        if sampled.source.dimension != dimension:
            raise shader_error(
                "type", f"{name} is a {sampled.source.dimension} texture here, not a {dimension} one", at
            )
        return sampled

    def _sampler(
        self,
        scopes: Sequence[Values],
        material: Material,
        slot: SamplerSlot,
        textures: dict[str, Sampled],
        program: Program,
    ) -> Sampler:
        """`sampler_MainTex` is that texture's. Any other is described by its own name."""
        stem = slot.name.removeprefix("sampler")
        if sampled := textures.get(slot.name) or textures.get(stem):
            return sampled.sampler
        if (value := _first(scopes, stem)) is not None:
            return self._textures.sampled(value, material, stem).sampler
        if described := inline_sampler(slot, self._report):
            return described
        if stem in program.declared:
            return Sampler()
        hint = "name it sampler<Texture>, or after a filter and a wrap mode, as in sampler_LinearClamp"
        raise shader_error("sampler", f"the name of the sampler '{slot.name}' matches no texture", slot.at, hint)
