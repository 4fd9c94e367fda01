"""Makes the texture and sampler that a value stands for."""

from collections.abc import Mapping
from typing import Any

import msgspec

from shadeloupe.assets import patterns
from shadeloupe.assets.store import plain_texture
from shadeloupe.assets.values import as_texture
from shadeloupe.model.diagnostics import (
    InputError,
    Location,
    input_error,
    skipped,
    suggest_or_list,
)
from shadeloupe.model.program import Dimension
from shadeloupe.model.texture import Sampled, Sampler
from shadeloupe.model.values import Numbers, TextureSpec
from shadeloupe.unity.frame.materials import Material
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.source.shader import TEXTURE_KINDS, Property

_GREY = (0.5, 0.5, 0.5, 0.5)
_DEFAULT_TEXTURES = {"white": (1, 1, 1, 1), "black": (0, 0, 0, 0), "red": (1, 0, 0, 0), "bump": (0.5, 0.5, 1, 1)}
_NOT_DECODED = ("bump", "lineargray", "lineargrey")


class Textures:
    def __init__(self, workspace: Workspace, results: Mapping[str, Sampled]) -> None:
        self._workspace, self._results = workspace, results
        self._assets, self._linear, self._report = workspace.assets, workspace.linear, workspace.report

    def sampled(self, value: Any, material: Material, name: str, dimension: Dimension | None = None) -> Sampled:
        found = material.shader.properties.get(name)
        dimension = dimension or TEXTURE_KINDS.get(found.kind if found else "", "2d")
        if isinstance(value, Sampled):
            return value
        if not isinstance(value, Numbers | TextureSpec):
            default = str(value.default).lower() if isinstance(value, Property) and dimension == "2d" else ""
            return Sampled(
                plain_texture(
                    _DEFAULT_TEXTURES.get(default, _GREY), dimension, self._linear and default not in _NOT_DECODED
                )
            )
        try:
            return self._loaded(as_texture(value), found, dimension)
        except InputError as error:
            if not material.optional:
                raise
            self._report.add(skipped(error, f"{name} is drawn with its default texture"))
            return self.sampled(found, material, name, dimension)

    def _result(self, name: str, at: Location, dimension: Dimension) -> Sampled:
        if name in self._results:
            return self._results[name]
        if name.lower().endswith(".rendertexture"):  # an asset of the project, which a script or a video would fill
            hint = "a [[texture_camera]] of that name can fill it"
            self._report.warn("unset", f"no camera has drawn into {name}, so it is empty", at, hint, subject=name)
            return Sampled(plain_texture(_DEFAULT_TEXTURES["black"], dimension))
        message = f"no earlier effect or camera is named '{name}'"
        raise input_error("scene", message, at, suggest_or_list(name, self._results))

    def _loaded(self, given: TextureSpec, found: Property | None, dimension: Dimension) -> Sampled:
        spec = self._workspace.imported(given)
        if spec.result:
            return self._result(spec.result, spec.at, dimension)
        if found and spec.type == "default" and (found.has("normal") or found.default == "bump") and spec.srgb is None:
            spec = msgspec.structs.replace(spec, type="normal")
        wrap = spec.wrap or ("clamp" if spec.file and spec.file.text.lower() in patterns.CLAMPED else "repeat")
        u, v = (wrap, wrap) if isinstance(wrap, str) else wrap
        return Sampled(
            self._assets.texture(spec, dimension, self._linear),
            Sampler(spec.filter or "bilinear", (u, v, u), spec.anisotropy),
        )
