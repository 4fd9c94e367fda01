"""Shadow maps, drawn with each object's ShadowCaster pass."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from shadeloupe.model import transform
from shadeloupe.model.frame import RenderPass, Step
from shadeloupe.model.texture import Sampled, Sampler, Target
from shadeloupe.unity.frame.bindings import Values
from shadeloupe.unity.frame.environment import cube_views
from shadeloupe.unity.frame.items import Item
from shadeloupe.unity.frame.lights import Lamp
from shadeloupe.unity.frame.views import View, orthographic, perspective
from shadeloupe.unity.frame.world import World
from shadeloupe.unity.source.shader import Pass

DEPTH_SAMPLER = Sampler("point", ("clamp", "clamp", "clamp"))
_SUN_SIDE, _SPOT_SIDE, _POINT_SIDE = 2048, 1024, 512
_SPLITS = (0, 1 / 15, 3 / 15, 7 / 15, 1)  # of the shadow distance, as in Unity's four cascades
_NEAR = 0.1
_DEPTH_BIAS, _NORMAL_BIAS_TEXELS, _SLOPE_BIAS = 0.05, 1.0, -3.0
_TO_TEXTURE = np.array([[0.5, 0, 0, 0.5], [0, -0.5, 0, 0.5], [0, 0, 1, 0], [0, 0, 0, 1]])


def caster_of(world: World, item: Item, light_mode: str = "shadowcaster") -> Pass | None:
    material = item.material
    if light_mode in material.disabled_passes:
        return None
    return world.workspace.catalog.borrowed(material.technique, light_mode, material.keywords)


class Shadows:
    """The shadows that one camera sees. A map is drawn when a program first reads it."""

    def __init__(
        self, world: World, view: View, items: list[Item], shared: Values, steps: list[Step], name: str
    ) -> None:
        self._world, self._view, self._items, self._shared, self._steps, self._name = (
            world,
            view,
            items,
            shared,
            steps,
            name,
        )
        self.values = functools.cache(self._values)

    @functools.cached_property
    def _casters(self) -> list[tuple[Item, Pass]]:
        casting = (
            item
            for item in self._items
            if item.source.cast_shadows and item.material.tags.get("forcenoshadowcasting", "").lower() != "true"
        )
        return [(item, caster) for item in casting if (caster := caster_of(self._world, item))]

    def casts(self, lamp: Lamp | None) -> bool:
        return bool(lamp and lamp.light.shadows and self._casters)

    def keywords(self, lamp: Lamp) -> tuple[str, ...]:
        kinds = {
            "directional": ("SHADOWS_SCREEN",),
            "spot": ("SHADOWS_DEPTH", "SHADOWS_SOFT"),
            "point": ("SHADOWS_CUBE", "SHADOWS_SOFT"),
        }
        return kinds[lamp.light.type]

    def _values(self, lamp: Lamp) -> dict[str, Any]:
        """For a pass that receives this lamp's shadow."""
        light, far = lamp.light, max(lamp.light.range, 2 * _NEAR)
        found: dict[str, Any] = {"_LightShadowData": (1 - light.shadow_strength, 1, 0, -1e6)}
        draw: Callable[[], Sampled] = functools.partial(self._mask, lamp)
        if light.type == "spot":
            view = View(
                lamp.to_world, perspective(light.spot_angle, 1, _NEAR, far), (_SPOT_SIDE, _SPOT_SIDE), _NEAR, far
            )
            found["unity_WorldToShadow"] = _TO_TEXTURE @ view.to_clip
            found["_ShadowOffsets"] = np.array([(x, y, 0, 0) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]) / _SPOT_SIDE
            draw = functools.partial(self._map, lamp, [view])
        elif light.type == "point":
            found["_LightProjectionParams"] = (far / (_NEAR - far), _NEAR * far / (_NEAR - far), 0.01, 0.97)
            draw = functools.partial(self._map, lamp, cube_views(lamp.position, _POINT_SIDE, _NEAR, far))
        return found | {"_ShadowMapTexture": functools.cache(draw)}

    def _map(self, lamp: Lamp, views: list[View]) -> Sampled:
        is_cube = len(views) > 1
        target = Target(
            f"{self._name} shadows {lamp.number}", views[0].size, "depth", dimension="cube" if is_cube else "2d"
        )
        normal_bias = _NORMAL_BIAS_TEXELS * 2 * views[0].half_extent(1).max() / views[0].size[0] * lamp.is_directional
        reach = views[0].far - views[0].near
        depth_bias = min(_DEPTH_BIAS, reach / 20)
        bias = {
            "unity_LightShadowBias": (-depth_bias / reach, 1, normal_bias, 0)
            if lamp.is_directional
            else (-1e-4, 0, 0, 0),
            "_ShadowBias": (-depth_bias, -normal_bias, 0, 0),
            "_LightDirection": lamp.backward,
            "_LightPosition": lamp.position,
        }
        for layer, view in enumerate(views):
            step = RenderPass(None, target, clear=(), layer=layer)
            shared = {**self._shared, **view.matrices(), **lamp.values, **bias}
            for item, caster in self._casters:
                if lamp.reaches(item.bounds):
                    keywords = ("SHADOWS_CUBE" if is_cube else "SHADOWS_DEPTH",)
                    draw = self._world.binder.draw(
                        item.material, caster, item.geometry(view.is_mirrored), item.values, shared, keywords
                    )
                    step.draws.append(
                        draw._replace(
                            state=draw.state._replace(depth_slope_bias=draw.state.depth_slope_bias + _SLOPE_BIAS)
                        )
                    )
            self._steps.append(step)
        return Sampled(target, DEPTH_SAMPLER)

    def sun_map(self, lamp: Lamp, near: float, far: float) -> dict[str, Any] | None:
        """A map that is fitted to the casters over one slice of the camera's view, if there are any."""
        to_light = np.linalg.inv(lamp.to_world)
        seen = transform.apply(to_light, self._view.corners(near, far))
        solid = transform.apply(to_light, np.concatenate([item.corners for item, _ in self._casters]))
        margin = 0.1 * np.ptp(solid, axis=0).max() + 1e-3  # a vertex function may move things out of their bounds
        low, high = solid.min(0) - margin, solid.max(0) + margin
        low[:2], high[:2] = np.maximum(low, seen.min(0))[:2], np.minimum(high, seen.max(0))[:2]
        if (high <= low).any():
            return None
        view = View(lamp.to_world, orthographic(low, high), (_SUN_SIDE, _SUN_SIDE), low[2], high[2])
        return {"_ShadowMapTexture": self._map(lamp, [view]), "unity_WorldToShadow": _TO_TEXTURE @ view.to_clip}

    def _cascades(self) -> Iterator[tuple[float, float]]:
        """Slices of the view, left out where nothing is and joined where the scene is small."""
        depths = self._view.depth_of(np.concatenate([item.corners for item, _ in self._casters]))
        distance = min(self._world.scene.shadow_distance, self._view.far)
        margin = 0.1 * np.ptp(depths) + 1e-3
        first, last = max(depths.min() - margin, self._view.near), min(depths.max() + margin, distance)
        inner = [split * distance for split in _SPLITS if 1.5 * first < split * distance < last / 1.5]
        return itertools.pairwise([first, *inner, last] if first < last else [])

    def _mask(self, lamp: Lamp) -> Sampled:
        """A directional shadow reaches shaders as a mask over the picture, worked out from the camera's depth."""
        mask = Target(f"{self._name} shadow mask {lamp.number}", self._view.size, "rgba8")
        material = self._world.workspace.own_material("Hidden/ScreenSpaceShadows")
        self._steps.append(RenderPass(mask, clear=(1, 1, 1, 1)))
        for near, far in self._cascades():
            if own := self.sun_map(lamp, near, far):
                own |= {
                    "_Slice": (near, far, lamp.light.shadow_strength),
                    "_ClipToWorld": np.linalg.inv(self._view.to_clip),
                }
                draw = self._world.blit(material, material.technique.passes[0], own, self._shared)
                self._steps.append(RenderPass(mask, draws=[draw]))
        return Sampled(mask)

    @property
    def distance(self) -> tuple[float, float]:
        """The depths between which directional shadows fall."""
        ends = [end for cascade in self._cascades() for end in cascade]
        return (ends[0], ends[-1]) if ends else (0, math.ulp(1))
