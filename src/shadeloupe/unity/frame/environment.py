"""The light that comes from all around: ambient light, and the reflection probe."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from shadeloupe.assets import cubemaps
from shadeloupe.assets.store import plain_texture
from shadeloupe.assets.textures import make_texture
from shadeloupe.model import transform
from shadeloupe.model.color import in_working_space, to_floats, to_gamma, to_linear
from shadeloupe.model.frame import Frame, RenderPass
from shadeloupe.model.scene import DEFAULT_AMBIENT, AmbientGradient
from shadeloupe.model.texture import Sampled, Sampler, Target, Texture
from shadeloupe.model.values import Color, TextureSpec
from shadeloupe.unity.frame import harmonics
from shadeloupe.unity.frame.items import Item
from shadeloupe.unity.frame.sky import sky_draws, sky_material
from shadeloupe.unity.frame.views import View, perspective
from shadeloupe.unity.frame.world import World, time_values

PROBE_SIDE, _ROUGH_SIDE, _ROUGHEST_LEVEL = 128, 16, 6
_PROBE_SAMPLER = Sampler("trilinear", ("clamp", "clamp", "clamp"))


def cube_views(position: np.ndarray, side: int, near: float, far: float) -> list[View]:
    """A view for each face. Each is upside down, since a cube map holds its top row first and a target its last."""
    projection = perspective(90, 1, near, far)
    return [
        View(transform.compose(position, axes.T, (1, -1, 1)), projection, (side, side), near, far)
        for axes in cubemaps.FACE_AXES
    ]


def _rays(side: int) -> tuple[np.ndarray, np.ndarray]:
    """The direction and solid angle of each texel of a cube."""
    points = cubemaps.directions(side).reshape(-1, 3)
    angles = np.linalg.norm(points, axis=1) ** -3
    return transform.unit(points), angles * 4 * np.pi / angles.sum()


class Probe:
    """Surroundings as linear values, blurred further at each mip level as rougher surfaces reflect them."""

    def __init__(self, faces: np.ndarray, linear: bool) -> None:
        faces = np.clip(np.nan_to_num(faces.astype(np.float32), posinf=100), 0, 100)
        faces[..., 3] = 1
        levels = list(make_texture(faces if linear else to_linear(faces), "cube", mipmaps=True).levels)
        first_rough = next(n for n, level in enumerate(levels) if level.shape[1] <= _ROUGH_SIDE)
        source = levels[first_rough].reshape(-1, 4).astype(np.float32)
        directions, angles = _rays(levels[first_rough].shape[1])
        self.harmonics = harmonics.of_lights(directions, source[:, :3] * angles[:, None] / np.pi)
        for number in range(first_rough, len(levels)):
            # A shader reads level 6 r (1.7 − 0.7 r) for perceptual roughness r.
            roughness = ((1.7 - np.sqrt(2.89 - 2.8 * min(number / _ROUGHEST_LEVEL, 1))) / 1.4) ** 2
            cosines = np.maximum(_rays(levels[number].shape[1])[0] @ directions.T, 0)
            weights = cosines * angles / ((1 + cosines) / 2 * (roughness**2 - 1) + 1) ** 2
            levels[number] = (weights @ source / weights.sum(1, keepdims=True)).reshape(levels[number].shape)
        stored = (level if linear else to_gamma(level.astype(np.float32)) for level in levels)
        self.sampled = Sampled(Texture(tuple(level.astype(np.float16) for level in stored), "cube"), _PROBE_SAMPLER)


def probe_of(spec: TextureSpec, world: World) -> Probe:
    """A cube map file, blurred as a probe is."""

    def make() -> Probe:
        texture = world.workspace.assets.texture(spec, "cube", world.linear)
        picks = (np.arange(PROBE_SIDE) + 0.5) / PROBE_SIDE
        faces = next((level for level in reversed(texture.levels) if level.shape[1] >= PROBE_SIDE), texture.levels[0])
        rows = (picks * faces.shape[1]).astype(int)
        faces = to_floats(faces[:, rows][:, :, rows])
        return Probe(to_linear(faces) if texture.srgb else faces, world.linear)

    return world.workspace.assets.keep(("probe", spec, world.linear), make)


def decoding(intensity: float, linear: bool) -> tuple[float, ...]:
    """The `_HDR` value of a probe."""
    return (float(to_linear(intensity)) if linear else intensity, 1, 0, 0)


class Environment:
    def __init__(self, world: World) -> None:
        self.reflections_for: Callable[[Item], dict[str, Any]] = lambda _: {}  # those that differ from `values`
        self._world, scene = world, world.scene
        self._has_sky = bool(scene.sky) or "sky" in (scene.background, scene.ambient)
        self._ambient = scene.ambient or ("sky" if self._has_sky else DEFAULT_AMBIENT)
        flat = self._ambient if isinstance(self._ambient, Color) else DEFAULT_AMBIENT
        gradient = self._ambient if isinstance(self._ambient, AmbientGradient) else AmbientGradient(flat, flat, flat)
        self._colors = np.array([gradient.sky, gradient.equator, gradient.ground])

    @functools.cached_property
    def harmonics(self) -> np.ndarray:
        found = (
            self._probe.harmonics if self._ambient == "sky" else harmonics.of_gradient(*to_linear(self._colors[:, :3]))
        )
        return np.asarray(found * to_linear(self._world.scene.ambient_intensity))

    def _as_shader_color(self, light: np.ndarray) -> np.ndarray:
        return np.append(light if self._world.linear else to_gamma(light), 1)

    def _mean_ambient(self) -> np.ndarray:
        """What URP reflects where a material has reflections switched off."""
        return self._as_shader_color(harmonics.mean(self.harmonics) * self._world.scene.reflection_intensity)

    def _mean_reflection(self) -> np.ndarray:
        """What the built-in pipeline reflects there."""
        mean = harmonics.mean(self._reflected.harmonics) if self._reflected else to_linear(self._colors[1, :3])
        return self._as_shader_color(mean * to_linear(self._world.scene.reflection_intensity))

    @functools.cached_property
    def _reflected(self) -> Probe | None:
        """None where there is neither a sky nor a cube map in its place."""
        if self._world.scene.reflection:
            return probe_of(self._world.scene.reflection, self._world)
        return self._probe if self._has_sky else None

    @property
    def values(self) -> dict[str, Any]:
        sky, equator, ground = in_working_space(self._colors, self._world.linear)
        found = {"unity_AmbientSky": sky, "unity_AmbientEquator": equator, "unity_AmbientGround": ground}

        def reflection() -> Sampled:
            return self._reflected.sampled if self._reflected else Sampled(plain_texture(tuple(equator), "cube"))

        return found | {
            "glstate_lightmodel_ambient": sky / 2,
            "unity_SpecCube0": reflection,
            "unity_SpecCube1": reflection,
            "_GlossyEnvironmentCubeMap": reflection,
            "_GlossyEnvironmentColor": self._mean_ambient,
            "unity_IndirectSpecColor": self._mean_reflection,
            **dict.fromkeys(
                ("unity_SpecCube0_HDR", "unity_SpecCube1_HDR", "_GlossyEnvironmentCubeMap_HDR"),
                decoding(self._world.scene.reflection_intensity, self._world.linear),
            ),
        }

    @functools.cached_property
    def _probe(self) -> Probe:
        """The sky at time 0 and without its sun, as Unity bakes it. It is drawn again only when it changes."""
        world, material = self._world, sky_material(self._world)
        shared = world.values | time_values(0) | world.globals
        keywords = () if material.shader.authored else ("_SUNDISK_NONE",)
        views = cube_views(np.zeros(3), PROBE_SIDE, 0.3, 1000)
        others = (sky_draws(world, material, view, shared | view.camera_values(), keywords) for view in views)
        first = next(others)  # which is enough to tell a change
        key = [(draw.program.key, draw.uniforms, draw.textures) for draw in first]
        last: list[tuple[object, Probe]] = world.workspace.assets.keep(("probe", "sky"), list)
        if not last or last[0][0] != key:
            target = Target("probe", (PROBE_SIDE, PROBE_SIDE), "half")
            frames = (
                Frame([RenderPass(target, clear=(0, 0, 0, 1), draws=draws)], target, False, False)
                for draws in (first, *others)
            )
            last[:] = [(key, Probe(np.array([world.capture(frame) for frame in frames]), world.linear))]
        return last[0][1]
