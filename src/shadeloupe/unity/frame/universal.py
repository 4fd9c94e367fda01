"""The Universal Render Pipeline's forward path: one pass for each object, which loops over the lights."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from shadeloupe.unity.frame import lights
from shadeloupe.unity.frame.environment import Environment
from shadeloupe.unity.frame.forward import ALWAYS, Forward, LitPass, harmonic_values
from shadeloupe.unity.frame.items import Item
from shadeloupe.unity.frame.lights import Lamp
from shadeloupe.unity.frame.shadows import Shadows, caster_of
from shadeloupe.unity.frame.views import View
from shadeloupe.unity.frame.world import World
from shadeloupe.unity.source.catalog import ERROR_SHADER
from shadeloupe.unity.source.shader import Pass

_DRAWN = (ALWAYS[::2], ("universalforward", "lightweightforward"), ("universalforwardonly",))
_BUILT_IN_ONLY = ("always", "forwardbase", "vertex")
_LIGHTS_PER_OBJECT = 8
_INNER_CONE = 46 / 64  # of the tangent of a spot's half angle


def _additional_values(lamps: Sequence[Lamp]) -> dict[str, Any]:
    rows = np.zeros((4, _LIGHTS_PER_OBJECT, 4))
    for index, lamp in enumerate(lamps):
        rows[:, index] = (
            lamp.vector,
            lamp.color,
            (0 if lamp.is_directional else lamp.light.range**-2, 0, 0, 1),
            (*lamp.backward, 0),
        )
        if lamp.light.type == "spot":
            half = math.radians(lamp.light.spot_angle) / 2
            outer, inner = math.cos(half), math.cos(math.atan(math.tan(half) * _INNER_CONE))
            rows[2, index, 2:] = np.array([1, -outer]) / max(inner - outer, 0.001)
    names = (f"_AdditionalLights{name}" for name in ("Position", "Color", "Attenuation", "SpotDir"))
    return dict(zip(names, rows, strict=True)) | {
        "_AdditionalLightsCount": len(lamps),
        "unity_LightData": (0, len(lamps), 1, 0),
    }


def _drawn_passes(item: Item) -> list[Pass]:
    """The first of each LightMode that is drawn."""
    passes = [each for each in item.material.technique.passes if each.grab is None]
    return [found for modes in _DRAWN if (found := next((each for each in passes if each.light_mode in modes), None))]


class Universal(Forward):
    def __init__(self, world: World, environment: Environment, view: View, shadows: Shadows) -> None:
        super().__init__(world, environment, view, shadows)
        sun = world.sun.values if world.sun else lights.DARKNESS
        self.values = {"_MainLightPosition": sun["_WorldSpaceLightPos0"], "_MainLightColor": sun["_LightColor0"]}

    def depth_pass(self, item: Item) -> Pass | None:
        """With no DepthOnly pass, the depth that the ordinary pass writes is copied."""
        return (
            caster_of(self._world, item, "depthonly")
            or next(iter(_drawn_passes(item)), None)
            or super().depth_pass(item)
        )

    def passes(self, item: Item) -> Iterator[LitPass]:
        world, shader, passes = self._world, item.material.shader, item.material.technique.passes
        if any(each.grab is not None for each in passes):
            world.report.warn("not-in-urp", "URP runs no GrabPass", shader.at, "read _CameraOpaqueTexture")
        if not _drawn_passes(item) and any(each.light_mode in _BUILT_IN_ONLY for each in passes):
            if not item.source.is_prop:
                message = f"'{shader.name}' is for the built-in pipeline, so URP shows it in magenta"
                world.report.warn(
                    "not-in-urp", message, shader.at if shader.authored else item.source.at, "try --pipeline builtin"
                )
            error = world.workspace.own_material(ERROR_SHADER).technique.passes[0]
            yield from super().passes(item) if item.source.is_prop else [LitPass(error, {})]
        lamps = [
            lamp for lamp in lights.reaching(world.lamps, item.bounds, item.source.layer) if lamp is not world.sun
        ][:_LIGHTS_PER_OBJECT]
        values = _additional_values(lamps) | harmonic_values(self._environment, item, [])
        if world.sun and not world.sun.reaches(item.bounds, item.source.layer):
            values["_MainLightColor"] = (0, 0, 0, 0)
        for shader_pass in _drawn_passes(item):
            declared = world.workspace.programs.pragmas(shader_pass).keywords
            if "_ADDITIONAL_LIGHT_SHADOWS" in declared and any(lamp.light.shadows for lamp in lamps):
                world.report.warn("approximate", "in URP, only the main light's shadows are drawn", world.scene.at)
            keywords = ("_ADDITIONAL_LIGHTS",) * bool(lamps)
            wanted = [name for name in ("_MAIN_LIGHT_SHADOWS", "_MAIN_LIGHT_SHADOWS_CASCADE") if name in declared]
            soft = ("_SHADOWS_SOFT",) * bool(world.sun and world.sun.light.soft_shadows)
            if wanted and item.source.receive_shadows and self._sun_shadows:
                yield LitPass(shader_pass, values | self._sun_shadows, (*keywords, *wanted, *soft))
            else:
                yield LitPass(shader_pass, values, keywords)

    @functools.cached_property
    def _sun_shadows(self) -> dict[str, Any]:
        sun = self._world.sun
        found = self._shadows.sun_map(sun, *self._shadows.distance) if sun and self._shadows.casts(sun) else None
        if not sun or not found:
            return {}
        return {
            "_MainLightShadowmapTexture": found["_ShadowMapTexture"],
            "_MainLightWorldToShadow": np.array([found["unity_WorldToShadow"]] * 5),
            "_MainLightShadowParams": (sun.light.shadow_strength, sun.light.soft_shadows, 0, 0),
        }
