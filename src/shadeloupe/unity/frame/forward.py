"""The built-in pipeline's forward path: which passes an object is drawn with, and with which lights."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from shadeloupe.unity.frame import harmonics, lights
from shadeloupe.unity.frame.environment import Environment
from shadeloupe.unity.frame.items import Item
from shadeloupe.unity.frame.lights import Lamp
from shadeloupe.unity.frame.shadows import Shadows, caster_of
from shadeloupe.unity.frame.views import View
from shadeloupe.unity.frame.world import World
from shadeloupe.unity.source.shader import Pass

_HARMONICS = tuple(f"unity_SH{part}" for part in ("Ar", "Ag", "Ab", "Br", "Bg", "Bb", "C"))
ALWAYS = ("", "always", "srpdefaultunlit")


class LitPass(NamedTuple):
    shader_pass: Pass
    values: dict[str, Any]
    keywords: tuple[str, ...] = ()


def harmonic_values(environment: Environment, item: Item, lamps: list[Lamp]) -> dict[str, Any]:
    @functools.cache
    def values() -> dict[str, Any]:
        return harmonics.values(sum((lamp.as_harmonics(item.bounds.mean(0)) for lamp in lamps), environment.harmonics))

    return {name: lambda name=name: values()[name] for name in _HARMONICS}


class Forward:
    def __init__(self, world: World, environment: Environment, view: View, shadows: Shadows) -> None:
        self._world, self._environment, self._view, self._shadows = world, environment, view, shadows
        self.values: dict[str, Any] = {}  # for every draw

    def depth_pass(self, item: Item) -> Pass | None:
        return caster_of(self._world, item)

    def passes(self, item: Item) -> Iterator[LitPass]:
        world, passes = self._world, item.material.technique.passes
        modes = {shader_pass.light_mode for shader_pass in passes}
        lamps = lights.reaching(world.lamps, item.bounds, item.source.layer)
        sun = world.sun if world.sun in lamps else lights.main_lamp(lamps)
        own_sun = {} if sun is world.sun else sun.values if sun else lights.DARKNESS
        pixel_lights = max(world.scene.pixel_lights - bool(sun), 0) if "forwardadd" in modes else None
        share = lights.share_out([lamp for lamp in lamps if lamp is not sun], pixel_lights)
        for shader_pass in passes:
            mode = shader_pass.light_mode
            if shader_pass.grab is not None or mode in ALWAYS:
                is_fixed_function = "lighting" in shader_pass.state and shader_pass.before
                yield LitPass(shader_pass, lights.legacy_values(lamps, self._view) if is_fixed_function else own_sun)
            elif mode == "forwardbase":
                values = lights.vertex_values(share.vertices) | harmonic_values(
                    self._environment, item, share.harmonics
                )
                keywords = ("DIRECTIONAL", "LIGHTPROBE_SH", *("VERTEXLIGHT_ON",) * bool(share.vertices))
                yield self._shadowed(LitPass(shader_pass, values | own_sun, keywords), item, sun)
            elif mode == "forwardadd":
                for lamp in share.passes:
                    yield self._shadowed(LitPass(shader_pass, lamp.values, (lamp.light.type.upper(),)), item, lamp)
            elif mode == "vertex" and not modes & {"forwardbase", "forwardadd"}:
                yield LitPass(shader_pass, lights.legacy_values(lamps, self._view))

    def _shadowed(self, lit: LitPass, item: Item, lamp: Lamp | None) -> LitPass:
        if not (lamp and lamp.light.shadows and item.source.receive_shadows and item.material.is_opaque):
            return lit
        keywords = self._shadows.keywords(lamp)
        if keywords[0] not in self._world.workspace.programs.pragmas(
            lit.shader_pass
        ).keywords or not self._shadows.casts(lamp):
            return lit
        values = self._shadows.values(lamp)
        if lamp.is_directional and not caster_of(self._world, item):

            def mask() -> Any:
                message = "with no ShadowCaster pass this has no depth, so it shows the shadows of what is behind it"
                self._world.report.warn("no-caster", message, item.material.shader.at, 'add Fallback "VertexLit"')
                return values["_ShadowMapTexture"]()

            return LitPass(lit.shader_pass, lit.values | values | {"_ShadowMapTexture": mask}, lit.keywords + keywords)
        return LitPass(lit.shader_pass, lit.values | values, lit.keywords + keywords)
