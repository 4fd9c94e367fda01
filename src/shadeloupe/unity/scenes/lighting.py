"""A scene's lights, reflection probes and render settings."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from shadeloupe.model.color import to_gamma, to_linear
from shadeloupe.model.diagnostics import Error, input_error, skipped
from shadeloupe.model.scene import DEFAULT_AMBIENT, AmbientGradient, Fog, Light, ReflectionProbe, Sky
from shadeloupe.model.values import BLACK, WHITE, Color, Reference, TextureSpec
from shadeloupe.unity.project.store import Store
from shadeloupe.unity.scenes.hierarchy import Hierarchy
from shadeloupe.unity.scenes.omissions import Omissions
from shadeloupe.unity.scenes.preferences import Preferences
from shadeloupe.unity.scenes.renderers import material_of
from shadeloupe.unity.scenes.things import Thing

_TYPES: tuple[Literal["spot", "directional", "point"], ...] = ("spot", "directional", "point")
_RENDER_MODES: tuple[Literal["auto", "pixel", "vertex"], ...] = ("auto", "pixel", "vertex")
_FOG_MODES: tuple[Literal["linear", "exp", "exp2"], ...] = ("linear", "exp", "exp2")
_XYZ_TO_RGB = np.array([(3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.2040, 1.0570)])
_BAKED_LIGHT, _BAKED_PROBE, _CUSTOM_PROBE = 2, 0, 2
_SKY_AMBIENT, _GRADIENT_AMBIENT, _CLEARS_TO_SKY = 0, 1, 1


def _warmed(color: Color, kelvin: float) -> Color:
    """Times a black body's colour, by Krystek's fit of the Planckian locus."""
    u = (0.860117757 + 1.54118254e-4 * kelvin + 1.28641212e-7 * kelvin**2) / (
        1 + 8.42420235e-4 * kelvin + 7.08145163e-7 * kelvin**2
    )
    v = (0.317398726 + 4.22806245e-5 * kelvin + 4.20481691e-8 * kelvin**2) / (
        1 - 2.89741816e-5 * kelvin + 1.61456053e-7 * kelvin**2
    )
    glow = np.maximum(_XYZ_TO_RGB @ (3 * u, 2 * v, 4 - u - 10 * v), 0)
    return Color(*to_gamma(to_linear(color[:3]) * glow / glow.max()).tolist())


def clear_color(thing: Thing) -> Color:
    """The screen's alpha is never seen."""
    return thing.color("m_BackGroundColor", Color(49 / 255, 77 / 255, 121 / 255))._replace(a=1.0)


class Lighting:
    def __init__(self, hierarchy: Hierarchy, store: Store, preferences: Preferences, omissions: Omissions) -> None:
        self._hierarchy, self._store, self._preferences, self._omissions = hierarchy, store, preferences, omissions

    def lights(self, sun: Thing | None) -> Iterator[Light]:
        for node, light in self._hierarchy.active("Light"):
            kind, shadows = int(light.number("m_Type", 1, 0)), light.whole("m_Shadows.m_Type")
            if kind >= len(_TYPES):
                self._omissions.add("area lights", node.name)
                continue
            if light.pointer("m_Cookie"):
                self._omissions.add("light cookies", node.name)
            if light.whole("m_Lightmapping") == _BAKED_LIGHT:
                self._omissions.add("the baking of lights, which shine in real time", node.name)
            color = light.color("m_Color", WHITE)
            if self._preferences.has_temperatures and light.number("m_UseColorTemperature"):
                color = _warmed(color, light.number("m_ColorTemperature", 6570, 1000, 20_000))
            yield Light(
                _TYPES[kind],
                node.position,
                node.rotation,
                color=color,
                intensity=light.number("m_Intensity", 1, 0),
                range=light.number("m_Range", 10, 1e-4),
                spot_angle=light.number("m_SpotAngle", 30, 1, 179),
                shadows=bool(shadows) and self._preferences.has_shadows,
                soft_shadows=shadows != 1 and self._preferences.has_soft_shadows,
                shadow_strength=light.number("m_Shadows.m_Strength", 1, 0, 1),
                shadow_bias=light.number("m_Shadows.m_Bias", 0.05, 0),
                shadow_normal_bias=light.number("m_Shadows.m_NormalBias", 0.4, 0),
                render_mode=_RENDER_MODES[light.whole("m_RenderMode") % 3],
                layers=self._preferences.mask(light),
                sun=light is sun,
                at=light.at,
            )

    def _cube(self, holder: Thing, key: str) -> TextureSpec:
        try:
            if not (pointer := holder.pointer(key)):
                raise input_error("not-found", "no cube map is assigned", holder.at)
            source = Reference(str(self._store.file_of(pointer, "cube map", holder.at)))
            self._store.assets.image(source)
            return TextureSpec(source)
        except Error as error:
            self._store.report.add(skipped(error, "a reflection is black"))
            return TextureSpec(Reference("black"))

    def probes(self) -> Iterator[ReflectionProbe]:
        for node, probe in self._hierarchy.active("ReflectionProbe"):
            mode, near = probe.whole("m_Mode"), probe.number("m_NearClip", 0.3, 1e-3)
            yield ReflectionProbe(
                node.position,
                probe.vector("m_BoxSize", 10, 10, 10),
                probe.vector("m_BoxOffset", 0, 0, 0),
                box_projection=bool(probe.number("m_BoxProjection")),
                intensity=probe.number("m_IntensityMultiplier", 1, 0),
                importance=probe.whole("m_Importance", 1),
                texture=self._cube(probe, "m_CustomBakedTexture") if mode == _CUSTOM_PROBE else None,
                only_static=mode == _BAKED_PROBE,
                background=None if probe.whole("m_ClearFlags", 1) == _CLEARS_TO_SKY else clear_color(probe),
                near=near,
                far=probe.number("m_FarClip", 1000, 2 * near),
                layers=self._preferences.mask(probe),
                at=probe.at,
            )

    def sky(self, holder: Thing, key: str) -> Sky | None:
        if not (pointer := holder.pointer(key)):
            return None
        found = material_of(pointer, self._store, holder.at)
        return Sky(found.shader, found.material, is_optional=found.is_optional)

    def scene_keys(self, settings: Thing) -> dict[str, Any]:
        sky, mode = self.sky(settings, "m_SkyboxMaterial"), settings.whole("m_AmbientMode")
        above = settings.color("m_AmbientSkyColor", DEFAULT_AMBIENT)
        found: dict[str, Any] = {"sky": sky, "ambient": above}
        found["reflection_intensity"] = settings.number("m_ReflectionIntensity", 1, 0)
        if mode == _SKY_AMBIENT and sky:
            found |= {"ambient": "sky", "ambient_intensity": settings.number("m_AmbientIntensity", 1, 0)}
        elif mode == _GRADIENT_AMBIENT:
            found["ambient"] = AmbientGradient(
                above, *(settings.color(f"m_Ambient{part}Color", BLACK) for part in ("Equator", "Ground"))
            )
        if settings.number("m_DefaultReflectionMode"):
            has_cube = settings.pointer("m_CustomReflection")
            found["reflection"] = (
                self._cube(settings, "m_CustomReflection") if has_cube else TextureSpec(Reference("black"))
            )
        if settings.number("m_Fog"):
            found["fog"] = Fog(
                _FOG_MODES[(settings.whole("m_FogMode", 3) - 1) % 3],
                settings.color("m_FogColor", Fog().color),
                settings.number("m_FogDensity", 0.01, 0),
                settings.number("m_LinearFogStart"),
                settings.number("m_LinearFogEnd", 300),
            )
        return found
