"""A texture's import settings, from the `.meta` file beside it."""

from typing import Any, TypeVar

from msgspec.structs import replace

from shadeloupe.assets.files import reading
from shadeloupe.assets.store import Assets
from shadeloupe.model.diagnostics import Report
from shadeloupe.model.texture import Filter, Wrap
from shadeloupe.model.values import TextureSpec
from shadeloupe.unity.project.serialized import parse_yaml

T = TypeVar("T")
_FILTERS: tuple[Filter, ...] = ("point", "bilinear", "trilinear")
_WRAPS: tuple[Wrap, ...] = ("repeat", "clamp", "mirror", "mirror")
_NORMAL_MAP, _SPRITE_TYPES = 1, (2, 8)


def _flat(section: dict[str, Any]) -> dict[str, str]:
    """Keys have moved between sections from one version to the next."""
    found: dict[str, str] = {}
    for key, value in section.items():
        found |= _flat(value) if isinstance(value, dict) else {key: value} if isinstance(value, str) else {}
    return found


def imported(spec: TextureSpec, assets: Assets, report: Report) -> TextureSpec:
    """Fills in what `spec` leaves open."""
    meta = spec.file and spec.file.path.with_name(f"{spec.file.path.name}.meta")
    if not meta or not meta.is_file():
        return spec
    with reading(meta, "import settings"):
        importer = parse_yaml(assets.text(meta), meta).get("TextureImporter") or {}
        keys = _flat(importer)
        for platform in importer.get("platformSettings") or ():
            if platform.get("buildTarget") == "DefaultTexturePlatform" or (
                platform.get("buildTarget") == "Standalone" and platform.get("overridden") == "1"
            ):
                keys |= {"maxTextureSize": platform.get("maxTextureSize", "-1")}

        def number(default: int, *names: str) -> int:
            return next((int(keys[name]) for name in names if keys.get(name, "-1") != "-1"), default)

        kind = number(0, "textureType")
        is_sprite, is_normal = kind in _SPRITE_TYPES, kind == _NORMAL_MAP or number(0, "externalNormalMap")
        wraps = [number(is_sprite, axis, "wrapMode") for axis in ("wrapU", "wrapV")]
        if 3 in wraps:
            report.warn("approximate", "Mirror Once is drawn as Mirror", meta)
        is_flat = number(1, "textureShape") == 1 and not number(0, "generateCubemap") * (kind == 3)
        found = TextureSpec(
            filter=_FILTERS[number(1, "filterMode")],
            wrap=(_WRAPS[wraps[0]], _WRAPS[wraps[1]]),
            anisotropy=min(max(number(1, "aniso"), 1), 16),
            mipmaps=bool(number(not is_sprite, "enableMipMap")),
            srgb=None if number(not number(0, "linearTexture"), "sRGBTexture") else False,
            type="default" if not is_normal else "height" if number(0, "convertToNormalMap") else "normal",
            grid=(number(1, "flipbookColumns"), number(1, "flipbookRows")) if number(1, "textureShape") > 2 else None,
            alpha=("none", "file", "grey")[number(1 + number(0, "grayScaleToAlpha"), "alphaUsage")],
            bleed=bool(number(0, "alphaIsTransparency")),
            max_size=max(number(2048, "maxTextureSize"), 1) if is_flat else None,
            power_of_two=("none", "nearest", "larger", "smaller")[number(1, "nPOTScale") * (is_flat and not is_sprite)],
        )
    unset = TextureSpec()
    return replace(
        spec,
        **{
            name: getattr(found, name) for name in spec.__struct_fields__ if getattr(spec, name) == getattr(unset, name)
        },
    )
