"""Shadow maps, drawn with each object's ShadowCaster pass."""

import bisect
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
_COARSEST_SIDE = 256
_SOFT_TEXEL = 7 / 6  # our tent is six texels wide, and Unity's seven
_FADE = 0.8  # of the shadow distance
_NEAR = 0.1
_NORMAL_BIAS_TEXELS, _SLOPE_BIAS = 2.5, -3.0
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

    @functools.cached_property
    def _corners(self) -> np.ndarray:
        return np.array([item.corners for item, _ in self._casters])

    def casts(self, lamp: Lamp | None) -> bool:
        return bool(lamp and lamp.light.shadows and self._casters)

    def keywords(self, lamp: Lamp) -> tuple[str, ...]:
        kind = {"directional": "SHADOWS_SCREEN", "spot": "SHADOWS_DEPTH", "point": "SHADOWS_CUBE"}[lamp.light.type]
        return (kind, "SHADOWS_SOFT") if lamp.light.soft_shadows and not lamp.is_directional else (kind,)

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
        texel = (2 * views[0].half_extent(1) / views[0].size).max()
        normal_bias = lamp.light.shadow_normal_bias * _NORMAL_BIAS_TEXELS * texel * lamp.is_directional
        reach = views[0].far - views[0].near
        depth_bias = min(lamp.light.shadow_bias, reach / 20)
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
            for item, caster in itertools.compress(self._casters, view.sees(self._corners)):
                if lamp.reaches(item.bounds, item.source.layer):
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

    def sun_map(self, lamp: Lamp, near: float, far: float, texel: float = 0) -> dict[str, Any] | None:
        """A map that is fitted to the casters over one slice of the camera's view, if there are any.

        With `texel`, it has texels of that size, on a grid that does not move with the camera.
        """
        to_light = np.linalg.inv(lamp.to_world)
        seen = transform.apply(to_light, self._view.corners(near, far))
        solid = transform.apply(to_light, self._corners.reshape(-1, 3))
        margin = 0.1 * np.ptp(solid, axis=0).max() + 1e-3  # a vertex function may move things out of their bounds
        low, high = solid.min(0) - margin, solid.max(0) + margin
        low[:2], high[:2] = np.maximum(low, seen.min(0))[:2], np.minimum(high, seen.max(0))[:2]
        if (high <= low).any():
            return None
        width = height = _SUN_SIDE
        if texel:
            texel = min(max(texel, (high - low)[:2].max() / (2 * _SUN_SIDE)), (high - low)[:2].max() / _COARSEST_SIDE)
            low[:2] = (np.floor(low[:2] / texel) - 4) * texel
            width, height = (64 * np.ceil(((high - low)[:2] / texel + 4) / 64)).astype(int).tolist()
            high[:2] = low[:2] + np.array([width, height]) * texel
        view = View(lamp.to_world, orthographic(low, high), (width, height), low[2], high[2])
        return {"_ShadowMapTexture": self._map(lamp, [view]), "unity_WorldToShadow": _TO_TEXTURE @ view.to_clip}

    @functools.cached_property
    def _ends(self) -> list[float]:
        scene = self._world.scene
        return [split * min(scene.shadow_distance, self._view.far) for split in (0, *sorted(scene.shadow_splits), 1)]

    def _texel(self, depth: float) -> float:
        """Unity fits each cascade to a sphere round its slice. The texel's size decides how soft an edge is."""
        index = min(max(bisect.bisect(self._ends, depth), 1), len(self._ends) - 1)
        corners, scene = self._view.corners(*self._ends[index - 1 : index + 1]), self._world.scene
        radius = np.linalg.norm(corners - corners.mean(0), axis=1).max()
        return float(2 * radius / scene.shadow_map_size * (2 if scene.shadow_splits else 1))

    def _cascades(self) -> Iterator[tuple[float, float]]:
        """Slices of the view, left out where nothing is and joined where the scene is small."""
        depths = self._view.depth_of(np.reshape([item.corners for item in self._items], (-1, 3)))
        distance = self._ends[-1]
        margin = 0.1 * np.ptp(depths) + 1e-3
        first, last = max(depths.min() - margin, self._view.near), min(depths.max() + margin, distance)
        inner = [end for end in self._ends if 1.5 * first < end < last / 1.5]
        return itertools.pairwise([first, *inner, last] if first < last else [])

    def _mask(self, lamp: Lamp) -> Sampled:
        """A directional shadow reaches shaders as a mask over the picture, worked out from the camera's depth."""
        mask = Target(f"{self._name} shadow mask {lamp.number}", self._view.size, "rgba8")
        material = self._world.workspace.own_material("Hidden/ScreenSpaceShadows")
        self._steps.append(RenderPass(mask, clear=(1, 1, 1, 1)))
        for near, far in self._cascades():
            texel = self._texel((near + far) / 2) * (_SOFT_TEXEL if lamp.light.soft_shadows else 1)
            if own := self.sun_map(lamp, near, far, texel):
                own |= {
                    "_Slice": (near, far, lamp.light.shadow_strength),
                    "_Fade": (_FADE * self._world.scene.shadow_distance, self._world.scene.shadow_distance),
                    "_Radius": 3 if lamp.light.soft_shadows else 1,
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
