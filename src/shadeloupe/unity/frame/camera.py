"""What one camera draws, in Unity's order: depth and shadows, opaque queues, the sky, transparent queues."""

import functools
import itertools
from dataclasses import replace
from typing import Any

import numpy as np

from shadeloupe.model.color import in_working_space
from shadeloupe.model.frame import Copy, Draw, RenderPass, Step
from shadeloupe.model.scene import Background
from shadeloupe.model.texture import Sampled, Target
from shadeloupe.model.values import BLACK
from shadeloupe.unity.frame.environment import Environment
from shadeloupe.unity.frame.forward import Forward, LitPass
from shadeloupe.unity.frame.items import Item
from shadeloupe.unity.frame.shadows import DEPTH_SAMPLER, Shadows, caster_of
from shadeloupe.unity.frame.sky import sky_draws, sky_material
from shadeloupe.unity.frame.universal import Universal
from shadeloupe.unity.frame.views import View
from shadeloupe.unity.frame.world import World
from shadeloupe.unity.source.catalog import Technique, own_shader
from shadeloupe.unity.source.shader import Shader


def replaced(world: World, items: list[Item], shader: Shader, tag: str) -> list[Item]:
    """The items drawn with a replacement shader: each by the SubShader whose `tag` equals its own, or not at all."""
    defaults = world.workspace.material_of(shader, {})
    found = []
    for item in items:
        own = item.material
        wanted = own.tags.get(tag.lower())
        matching = (each for each in shader.subshaders if not tag or (wanted and each.tags.get(tag.lower()) == wanted))
        if subshader := next(matching, None):
            technique: Technique = world.workspace.catalog.technique_of(shader, subshader, own.keywords)
            found.append(replace(item, material=replace(own, technique=technique, values=defaults.values | own.values)))
    return found


class CameraPlan:
    def __init__(self, world: World, environment: Environment, view: View, items: list[Item], color: Target) -> None:
        self._world, self._view, self._color, self._reflections = world, view, color, environment.reflections_for
        seen = itertools.compress(items, view.sees(np.reshape([item.corners for item in items], (-1, 8, 3))))
        self._items = sorted((item for item in seen if not item.source.only_shadows), key=lambda item: item.order(view))
        self._depth = color._replace(name=f"{color.name} depth", format="depth-stencil")
        self.steps: list[Step] = []  # starts with what is drawn on demand: depth textures and shadow maps
        self._main: list[Step] = []
        self._opaque_steps: list[Step] = []
        self._after_opaque: list[Step] | None = None
        self.shared: dict[str, Any] = world.values | environment.values | view.camera_values() | view.matrices()
        self.shared |= {
            "_CameraDepthTexture": lambda: self._depth_texture,
            "_CameraDepthNormalsTexture": lambda: self._depth_normals,
            "_CameraNormalsTexture": lambda: self._normals,
            "_CameraOpaqueTexture": self._opaque_texture,
        }
        self.shared |= world.binder.results | world.scene.globals
        shadows = Shadows(world, view, items, self.shared, self.steps, color.name)
        self._path = (Universal if world.workspace.pipeline == "urp" else Forward)(world, environment, view, shadows)
        self.shared |= self._path.values
        self._grabbed: set[str] = set()

    def draw(self, background: Background) -> None:
        clear = in_working_space(BLACK if background == "sky" else background, self._world.linear)
        self._main.append(RenderPass(self._color, self._depth, tuple(clear)))
        for item in self._items:
            if item.material.is_opaque:
                self._draw_item(item)
        if background == "sky":
            self._add(*sky_draws(self._world, sky_material(self._world), self._view, self.shared))
        self._opaque_steps, self._main, self._after_opaque = self._main, [], []
        for item in self._items:
            if not item.material.is_opaque:
                self._draw_item(item)

    def all_steps(self) -> list[Step]:
        """Call this last: an image effect may still ask for the camera's textures."""
        return [*self.steps, *self._opaque_steps, *(self._after_opaque or ()), *self._main]

    def _add(self, *draws: Draw) -> None:
        if not self._main or not isinstance(self._main[-1], RenderPass):
            self._main.append(RenderPass(self._color, self._depth))
        assert isinstance(self._main[-1], RenderPass)
        self._main[-1].draws += draws

    def _bound(self, item: Item, lit: LitPass) -> Draw:
        geometry, keywords = item.geometry(self._view.is_mirrored), (*lit.keywords, *self._world.keywords)
        return self._world.binder.draw(
            item.material,
            lit.shader_pass,
            geometry,
            item.values | self._reflections(item) | lit.values,
            self.shared,
            keywords,
        )

    def _draw_item(self, item: Item) -> None:
        material, drew = item.material, False
        for lit in self._path.passes(item):
            drew = True
            if (lit.shader_pass.light_mode or "always") in material.disabled_passes:
                continue
            if lit.shader_pass.grab is None:
                draw, line = self._bound(item, lit), item.source.at.line
                where = f" (scene line {line})" * (line > 0 and not item.source.is_prop)
                self._add(draw._replace(label=f"{draw.label}, on {item.source.name or item.source.mesh.text}{where}"))
            elif lit.shader_pass.grab not in self._grabbed:
                name = lit.shader_pass.grab or "_GrabTexture"
                self.shared[name] = self._copy(name, self._main)
                self._grabbed |= {lit.shader_pass.grab} - {""}  # one with a name is taken once in a frame
        if not drew and material.shader.authored:
            modes = ", ".join(dict.fromkeys(each.tags.get("lightmode", "none") for each in material.technique.passes))
            message = (
                f"no pass of this shader is drawn in this pipeline's forward path (its LightModes: {modes or 'none'})"
            )
            self._world.report.warn("not-drawn", message, material.shader.at)

    def _copy(self, name: str, steps: list[Step]) -> Sampled:
        target = self._color._replace(name=f"{self._color.name} {name}", samples=1)
        steps.append(Copy(self._color, target))
        return Sampled(target)

    def _opaque_texture(self) -> Sampled:
        if self._after_opaque is None:
            message = "_CameraOpaqueTexture is read before the opaque queues end; Unity would show the last frame's"
            self._world.report.warn("approximate", message, self._world.scene.at, 'use "Queue" = "Transparent"')
            return self._copy("_CameraOpaqueTexture", self._main)
        self._after_opaque.clear()
        return self._copy("_CameraOpaqueTexture", self._after_opaque)

    def _prepass(self, step: RenderPass, name: str, pairs: list[tuple[Item, LitPass]]) -> None:
        """A pass that reads the texture being drawn gets the default in its place."""
        step.draws += (
            self._bound(item, lit._replace(values=lit.values | {name: None, "_CameraOpaqueTexture": None}))
            for item, lit in pairs
        )
        self.steps.append(step)

    @functools.cached_property
    def _depth_texture(self) -> Sampled:
        target = Target(f"{self._color.name} depth texture", self._view.size, "depth")
        casters = ((item, self._path.depth_pass(item)) for item in self._items if item.material.is_opaque)
        pairs = [(item, LitPass(caster, {}, ("SHADOWS_DEPTH",))) for item, caster in casters if caster]
        self._prepass(RenderPass(None, target, clear=()), "_CameraDepthTexture", pairs)
        return Sampled(target, DEPTH_SAMPLER)

    @functools.cached_property
    def _depth_normals(self) -> Sampled:
        target = Target(f"{self._color.name} depth and normals", self._view.size, "rgba8")
        opaque = [item for item in self._items if item.material.is_opaque]
        items = replaced(self._world, opaque, own_shader("Hidden/DepthNormals"), "RenderType")
        step = RenderPass(target, target._replace(name=f"{target.name} depth", format="depth"), (0.5, 0.5, 1, 1))
        self._prepass(
            step,
            "_CameraDepthNormalsTexture",
            [(item, LitPass(item.material.technique.passes[0], {})) for item in items],
        )
        return Sampled(target, DEPTH_SAMPLER)

    @functools.cached_property
    def _normals(self) -> Sampled:
        """URP's, in world space."""
        target = Target(f"{self._color.name} normals", self._view.size, "half")
        pairs = []
        for item in (item for item in self._items if item.material.is_opaque):
            found = caster_of(self._world, item, "depthnormals") or caster_of(self._world, item, "depthnormalsonly")
            if item.source.is_prop:
                found = self._world.workspace.own_material("Hidden/WorldNormals").technique.passes[0]
            pairs += [(item, LitPass(found, {}))] if found else []
        step = RenderPass(target, target._replace(name=f"{target.name} depth", format="depth"), (0, 0, 0, 0))
        self._prepass(step, "_CameraNormalsTexture", pairs)
        return Sampled(target, DEPTH_SAMPLER)
