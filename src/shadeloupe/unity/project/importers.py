"""A texture's import settings, from the `.meta` file beside it."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from shadeloupe.assets.files import reading
from shadeloupe.assets.store import Assets
from shadeloupe.model.diagnostics import Report
from shadeloupe.model.texture import Filter, Wrap
from shadeloupe.model.values import TextureSpec
from shadeloupe.unity.project.serialized import entries, meta_of, parse_yaml

_FILTERS: tuple[Filter, ...] = ("point", "bilinear", "trilinear")
_WRAPS: tuple[Wrap, ...] = ("repeat", "clamp", "mirror", "mirror")
_NORMAL_MAP, _SPRITE_TYPES = 1, (2, 8)


def flattened(section: dict[str, Any]) -> dict[str, str]:
    """Keys have moved between sections from one version to the next."""
    found: dict[str, str] = {}
    for key, value in section.items():
        found |= flattened(value) if isinstance(value, dict) else {key: value} if isinstance(value, str) else {}
    return found


def importer_of(asset: Path, kind: str, assets: Assets) -> dict[str, Any]:
    """A section of the asset's `.meta` file. It is empty if there is none."""
    meta = meta_of(asset)
    found = assets.keep(("meta", meta), lambda: parse_yaml(assets.text(meta), meta) if meta.is_file() else {}).get(kind)
    return found if isinstance(found, dict) else {}


def names_by_id(importer: dict[str, Any]) -> dict[int, str]:
    """The ids that an importer has on record. Since 2019 most are hashes of names, and are not written down."""
    found = {int(key): name for key, name in entries(importer.get("fileIDToRecycleName"))}
    return found | {int(*key.values()): name for key, name in entries(importer.get("internalIDToNameTable"))}


def imported(spec: TextureSpec, assets: Assets, report: Report) -> TextureSpec:
    """Fills in what `spec` leaves open."""
    meta = spec.file and meta_of(spec.file.path)
    if not spec.file or not meta or not meta.is_file():
        return spec
    with reading(meta, "import settings"):
        importer = importer_of(spec.file.path, "TextureImporter", assets)
        keys = flattened(importer)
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
