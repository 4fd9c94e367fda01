"""A material's inputs, each with what its declaration and the programs say of it."""

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from shadeloupe.model import scene
from shadeloupe.model.diagnostics import Error, ShaderError
from shadeloupe.model.values import Numbers, TextureSpec, Value
from shadeloupe.showcase.samples import UNKNOWN_USE, is_diagnostic, words_of
from shadeloupe.showcase.uses import Use, Uses, joined, uses_in
from shadeloupe.unity.frame.materials import entered, main_texture, state_number
from shadeloupe.unity.frame.stage_choice import is_all_purpose
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.source.commands import CHANNEL_BITS, FACTORS, of_target
from shadeloupe.unity.source.pragmas import INSTANCING, PROCEDURAL_INSTANCING
from shadeloupe.unity.source.programs import SPECIALISED_FROM
from shadeloupe.unity.source.shader import TEXTURE_KINDS, Pass, Property

_NOT_FOR_COLOR = ("shadowcaster", "shadowcollector", "meta", "forwardadd", "deferred", "motionvectors", "never")
_ENGINE_OWN = (
    r"unity_(?!Project|Lightmap$)\w+|_Camera\w+Texture\w*|_GrabTexture\w*|_Blit\w+|_SourceTex\w+|\w+_(TexelSize|HDR)|_Light(Color|Texture).*"
    r"|_WorldSpaceLightPos0|_ClipRect|_UIMaskSoftness.|_TextureSampleAdd|_UIVertexColor\w+|_RendererColor|_Flip|_AlphaTex|_EnableExternalAlpha"
)
# Includes of ours declare these, and a terrain or a bake would set them.
_OF_A_LEVEL = r"_Control|_Splat\d|_CameraPosition|unity_Lightmap"
_MOST_PASSES = 12


class Slot(NamedTuple):
    name: str
    declared: Property | None
    use: Use
    is_read: bool

    @property
    def label(self) -> str:
        return self.declared.label if self.declared else ""

    @property
    def default_texture(self) -> str:
        """In lower case. `[Normal]` says as much as "bump" does."""
        return (
            "" if not self.declared else "bump" if self.declared.has("normal") else str(self.declared.default).lower()
        )

    @property
    def is_texture(self) -> bool:
        return self.declared.kind in TEXTURE_KINDS if self.declared else self.use.type.startswith("Texture")

    @property
    def is_buffer(self) -> bool:
        """One that is only read."""
        return self.use.type.startswith(("StructuredBuffer", "Buffer", "ByteAddressBuffer"))

    @property
    def width(self) -> int:
        """Of a number or a vector, or of an array's elements. It is 0 for anything else."""
        if self.declared:
            return 0 if self.is_texture else len(self.declared.default)
        found = re.fullmatch(r"[a-z]+(?:1[026][a-z]+)?([1-4]?)(?:\[\d+\])?", self.use.type)
        return int(found[1] or 1) if found else 0


def has_texture(saved: object) -> bool:
    """Whether an entry of a material's file points to a texture."""
    pointer = saved.get("m_Texture") if isinstance(saved, Mapping) else None
    return isinstance(pointer, Mapping) and bool(pointer.get("guid"))


class Slots:
    def __init__(self, spec: scene.Material, workspace: Workspace) -> None:
        material, self._spec, self._workspace = workspace.material(spec), spec, workspace
        self.has_material = bool(spec.material)
        self._saved = workspace.store.material(spec.material).textures if spec.material else {}
        self.material, self.shader, self.main = material, material.shader, main_texture(material.shader)
        self.words, self.keywords = workspace.names(material.technique).words, workspace.keywords_of(material.technique)
        passes, programs = material.technique.passes, workspace.programs
        self.passes: list[Pass] = [
            each for each in passes if each.program and not each.light_mode.startswith((*_NOT_FOR_COLOR, "depth"))
        ]
        requests = [
            programs.request(each, programs.pragmas(each).variant(material.keywords))
            for each in self.passes[:_MOST_PASSES]
        ]
        # An all-purpose shader has most of its features off, and samples in every slot would only muddle it.
        self.is_all_purpose = is_all_purpose(self.shader)
        is_large = self.is_all_purpose and any(
            sum(len(file.text) for file in each.sources.files if file.authored) >= SPECIALISED_FROM for each in requests
        )
        self.of_pass: dict[int, Uses] = {}  # by its number in the shader
        for shader_pass, request in zip(self.passes, () if is_large else requests, strict=False):
            with contextlib.suppress(ShaderError):  # the pass may be one that is never drawn
                self.of_pass[passes.index(shader_pass)] = uses_in(request, programs.builder)
        self.uses = joined(self.of_pass.values())
        self.diagnostic_passes = {
            number
            for number, each in enumerate(requests)
            if any(is_diagnostic(entry.name) for entry in each.entries if entry.stage == "fragment")
        }
        self._grabbed = {each.grab or "_GrabTexture" for each in passes if each.grab is not None}

    @property
    def file(self) -> Path:
        """The material's, or else the shader's."""
        return (self._spec.material or self._workspace.source_of(self._spec)).path

    @property
    def takes_points(self) -> bool:
        """Whether it has a geometry function that does."""
        programs = (self._workspace.programs.program(each, self.material.keywords) for each in self.passes[:1])
        return any(each.amplification and each.amplification.corners == 1 for each in programs)

    def with_keywords(self, keywords: Iterable[str], is_instanced: bool) -> "Slots":
        more = (*keywords, *((INSTANCING, PROCEDURAL_INSTANCING) if is_instanced else ()))
        return Slots(replace(self._spec, keywords=(*self._spec.keywords, *more)), self._workspace) if more else self

    @functools.cached_property
    def all(self) -> dict[str, Slot]:
        """The properties, and then the uniforms that are left to a script."""
        inputs, properties = self.uses.inputs, self.shader.properties
        found = {
            name: Slot(name, declared, inputs.get(name, UNKNOWN_USE), name in inputs or not inputs)
            for name, declared in properties.items()
        }
        for name, use in inputs.items():
            is_supplied = re.fullmatch(_ENGINE_OWN, name) or name in self._grabbed
            if name not in found and (use.is_authored or re.fullmatch(_OF_A_LEVEL, name)) and not is_supplied:
                found[name] = Slot(name, None, use, True)
        return found

    @property
    def declared(self) -> set[str]:
        return {name for name in self.all if not name.endswith("_ST")}

    def can_read(self, given: Value | None) -> bool:
        if not isinstance(given, TextureSpec) or given.result:
            return False
        try:
            spec = self._workspace.imported(given)
            if not spec.pixels and spec.file:
                self._workspace.assets.image(spec.file)
        except Error:
            return False
        return True

    @functools.cached_property
    def filled(self) -> set[str]:
        """The textures that the material has, and that can be read."""
        return {
            slot.name for slot in self.read() if slot.is_texture and self.can_read(self.material.given.get(slot.name))
        }

    @property
    def lost(self) -> set[str]:
        """Those that it names and that cannot be had, as in a checkout without its large files."""
        return {name for name, saved in self._saved.items() if has_texture(saved)} - self.filled

    @property
    def sees_the_scene(self) -> bool:
        return any(name.startswith("_Camera") and name.endswith("Texture") for name in self.uses.inputs)

    @property
    def grabs(self) -> bool:
        return not self._grabbed.isdisjoint(self.uses.inputs)

    @property
    def loose_keywords(self) -> list[str]:
        """The author's own, each of which is off unless a script or a custom inspector switches it on."""
        if any(each.attributes for each in self.shader.properties.values() if each.kind not in TEXTURE_KINDS):
            return []
        sets = (each for one in self.passes[:1] for each in self._workspace.programs.pragmas(one).sets)
        return [each.keywords[1] for each in sets if not each.from_engine and each.keywords[:-1] == ("",)]

    @property
    def reads_a_matrix(self) -> bool:
        """One that a script gives."""
        return any(slot.use.type.endswith("4x4") for slot in self.read())

    def states(self, key: str, default: float, number: int | None = None) -> list[float]:
        """A render state of the pass of this number, or else of each that draws colour."""
        passes = self.passes if number is None else self.material.technique.passes[number : number + 1]
        return [state_number(self.material, each, key, default) for each in passes]

    def blends(self, number: int | None = None) -> bool:
        """Whether the pass of this number does, or else any."""
        return any(each != FACTORS["Zero"] for each in self.states("destination", FACTORS["Zero"], number))

    def keeps_its_target(self, number: int | None) -> bool:
        """Whether a blit with this pass shows what its target held before."""
        return self.blends(number) or CHANNEL_BITS["a"] in self.states("colormask", 0, number)

    def _first_blend_is(self, source: str, destination: str) -> bool:
        found = self.states("source", FACTORS["One"])[:1] + self.states("destination", FACTORS["Zero"])[:1]
        return found == [FACTORS[source], FACTORS[destination]]

    @property
    def is_added_whole(self) -> bool:
        """So that only black is clear."""
        return self._first_blend_is("One", "One")

    @property
    def is_premultiplied(self) -> bool:
        return self._first_blend_is("One", "OneMinusSrcAlpha")

    @property
    def is_a_plant(self) -> bool:
        """By the tag that a terrain gives to its grass, and to the cards that stand for distant trees."""
        return self.material.tags.get("rendertype", "").lower() in ("grass", "grassbillboard", "treebillboard")

    @property
    def casts_own_shadow(self) -> bool:
        return any(
            each.light_mode == "shadowcaster" and each.at.file == self.shader.at.file
            for each in self.material.technique.passes
        )

    @property
    def has_handmade_shadows(self) -> bool:
        """A lit shader of the built-in pipeline, whose caster was not generated from a surface function."""
        is_lit = "light" in self.uses.color_from and any(each.light_mode == "forwardbase" for each in self.passes)
        is_surface = any(word.startswith("SurfaceOutput") for word in self.words)
        return self.casts_own_shadow and is_lit and not is_surface and not self.is_all_purpose

    @property
    def is_toon(self) -> bool:
        """Its light falls in steps, by a ramp or past a threshold."""
        has_ramp = any(slot.use.is_strip and "normal" in slot.use.sampled_at for slot in self.read())
        steps = (slot.name for slot in self.read() if slot.use.handling == {"threshold"})
        return has_ramp or any(re.search(r"\b(cel|toon)\b", words_of(name)) for name in steps)

    @property
    def writes_color(self) -> bool:
        """Not so with `ColorMask 0` or `Blend Zero One` in each pass."""
        usual = {"colormask": 1, "source": FACTORS["One"], "destination": FACTORS["Zero"]}
        drawn = (each for each in self.material.technique.passes if not each.light_mode.startswith(_NOT_FOR_COLOR))
        states = [[state_number(self.material, each, key, value) for key, value in usual.items()] for each in drawn]
        return not states or any(mask and blend != [FACTORS["Zero"], FACTORS["One"]] for mask, *blend in states)

    @property
    def blend_properties(self) -> tuple[str, ...]:
        """Those that hold the first pass's two blend factors, if both are properties."""
        state = of_target(self.passes[0].state, 0) if self.passes else {}
        names = tuple(str(state[key].value) for key in ("source", "destination") if key in state)
        return names if len(names) == 2 and all(name in self.shader.properties for name in names) else ()

    def numbers(self, slot: Slot) -> np.ndarray | None:
        """As the material has them."""
        given = self.material.given.get(slot.name)
        found = entered(slot.declared, given) if slot.declared else given.values if isinstance(given, Numbers) else None
        return found if isinstance(found, np.ndarray) else None

    def read(self) -> Iterator[Slot]:
        """Those that the picture depends on, and that are there for a user or a script to set."""
        for slot in self.all.values():
            is_internal = re.fullmatch(_ENGINE_OWN, slot.name) or (
                slot.name.endswith("_ST") and slot.name[:-3] in self.all
            )
            if slot.is_read and not is_internal:
                yield slot
