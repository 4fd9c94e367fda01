"""Reads `.mat` files, of any age, with the materials that they are variants of."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from shadeloupe.assets import images
from shadeloupe.assets.files import reading
from shadeloupe.assets.store import Assets
from shadeloupe.model.diagnostics import Location, Report, input_error, shader_error, unsupported
from shadeloupe.model.values import Numbers, Reference, TextureSpec
from shadeloupe.unity.project.index import Index, guid_of
from shadeloupe.unity.project.serialized import BUILT_IN_GUIDS, entries, is_built_in, read_object

_BUILT_IN_SHADERS = {
    46: "Standard",
    45: "Standard (Specular setup)",
    10753: "Sprites/Default",
    10770: "UI/Default",
    2: "Bumped Diffuse",
    3: "Specular",
    4: "Bumped Specular",
    6: "VertexLit",
    7: "Diffuse",
    10: "Self-Illumin/Diffuse",
    20: "Reflective/Diffuse",
    24: "Reflective/VertexLit",
    **{
        30 + n: f"Transparent/{name}"
        for n, name in enumerate(("Diffuse", "Bumped Diffuse", "Specular", "Bumped Specular", "VertexLit"))
    },
    **{
        50 + n: f"Transparent/Cutout/{name}"
        for n, name in enumerate(("VertexLit", "Diffuse", "Bumped Diffuse", "Specular", "Bumped Specular"))
    },
    103: "Skybox/Cubemap",
    104: "Skybox/6 Sided",
    106: "Skybox/Procedural",
    108: "Skybox/Panoramic",
    200: "Particles/Additive",
    202: "Particles/Additive (Soft)",
    203: "Particles/Alpha Blended",
    205: "Particles/Multiply",
    207: "Particles/Alpha Blended Premultiply",
    211: "Particles/Standard Unlit",
    **dict.fromkeys((10600, 10604), "Diffuse"),
    **dict.fromkeys((10605, 10606), "Transparent/Cutout/Diffuse"),
    10701: "Mobile/VertexLit",
    10703: "Mobile/Diffuse",
    10704: "Mobile/Bumped Diffuse",
    10720: "Mobile/Particles/Additive",
    10721: "Mobile/Particles/Alpha Blended",
    10750: "Unlit/Transparent",
    10751: "Unlit/Transparent Cutout",
    10752: "Unlit/Texture",
    10755: "Unlit/Color",
}
_TREE_SHADERS = range(10600, 10607)
_PACKAGE_SHADERS = {
    "933532a4fcc9baf4fa0491de14d08ed7": "Universal Render Pipeline/Lit",
    "650dd9526735d5b46b79224bc6e94025": "Universal Render Pipeline/Unlit",
}
RESTORE = "restore it with its .meta file; if it is in a package, open the project in Unity once"
_HDRP_SHADERS = ("6e4ae4064600d784cac1e41a9e6f2e59", "c4edd00ff2db5b24391a4fcb1762e459")


@dataclass
class Saved:
    """It may hold values that are left from earlier shaders."""

    shader: Reference | None = None  # None: the pipeline's default
    numbers: dict[str, Numbers] = field(default_factory=dict)
    textures: dict[str, dict[str, Any]] = field(default_factory=dict)  # as they are saved
    keywords: list[str] = field(default_factory=list)
    queue: int | None = None
    tags: dict[str, str] = field(default_factory=dict)
    disabled_passes: frozenset[str] = frozenset()


def pointer_to_built_in(name: str) -> tuple[int, str] | None:
    """The file id and GUID by which a material names one of Unity's shaders."""
    own = ((number, BUILT_IN_GUIDS[1], known) for number, known in _BUILT_IN_SHADERS.items())
    packaged = ((4800000, guid, known) for guid, known in _PACKAGE_SHADERS.items())
    name = name.removeprefix("Legacy Shaders/")
    return next(((number, guid) for number, guid, known in (*own, *packaged) if known == name), None)


def _floats(*values: Any) -> np.ndarray:
    return np.asarray(np.nan_to_num([float(value) for value in values], posinf=3e38, neginf=-3e38))


class MaterialFiles:
    def __init__(self, index: Index | None, assets: Assets, report: Report) -> None:
        self._index, self._assets, self._report = index, assets, report

    def _path_of(self, guid: str, material: Path) -> Path | None:
        """Outside a project, only what lies beside the material can be found."""
        if self._index:
            return self._index.path_of(guid)
        beside = (meta.with_suffix("") for meta in material.parent.glob("*.meta"))
        return next((path for path in beside if guid and guid_of(path) == guid.lower()), None)

    def read(self, source: Reference, children: tuple[Path, ...] = ()) -> Saved:
        path, at = source.path, Location(str(source.path))
        if path in children:
            raise input_error("material", "this material is a variant of itself", path)
        self._assets.files.add(path)
        fields = read_object(source, "Material").fields
        with reading(path, "material"):
            saved = Saved()
            if int(fields.get("m_Parent", {}).get("fileID", 0)):
                parent = self._path_of(fields["m_Parent"]["guid"], path)
                if not parent:
                    raise input_error(
                        "not-found",
                        f"the parent of this variant, {fields['m_Parent']['guid']}, is not in the project",
                        path,
                    )
                saved = self.read(Reference(str(parent)), (*children, path))
            else:
                saved.shader = self._shader(fields.get("m_Shader", {}), at)
            properties = fields["m_SavedProperties"]
            saved.textures |= dict(entries(properties.get("m_TexEnvs")))
            for name, value in (
                pair for key in ("m_Floats", "m_Ints", "m_Colors") for pair in entries(properties.get(key))
            ):
                saved.numbers[name] = Numbers(
                    _floats(*(value[key] for key in "rgba") if isinstance(value, dict) else (value,)), at=at
                )
            listed = [fields.get(key) or () for key in ("m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords")]
            saved.keywords = [word for each in listed for word in (each.split() if isinstance(each, str) else each)]
            queue = int(fields.get("m_CustomRenderQueue", -1))
            saved.queue = saved.queue if queue < 0 else queue
            saved.tags |= {key.lower(): value for key, value in entries(fields.get("stringTagMap")) if value}
            saved.disabled_passes = frozenset(name.lower() for name in fields.get("disabledShaderPasses") or ())
        return saved

    def _shader(self, pointer: dict[str, Any], at: Location) -> Reference:
        guid, number = pointer.get("guid", ""), int(pointer.get("fileID", 0))
        if is_built_in(pointer) and number not in _BUILT_IN_SHADERS:
            raise unsupported(f"Unity's built-in shader number {number}", at)
        if is_built_in(pointer) and number in _TREE_SHADERS:
            self._report.warn("approximate", "a Tree Creator shader is drawn as plain diffuse, with no wind", at)
        if guid in _HDRP_SHADERS:
            raise unsupported("HDRP", at)
        name = (
            _BUILT_IN_SHADERS[number]
            if is_built_in(pointer)
            else _PACKAGE_SHADERS.get(guid) or self._path_of(guid, Path(at.file))
        )
        if not name:
            hint = "is its .meta file there?" if self._index else "a material must stand in its project's Assets folder"
            raise shader_error("not-found", f"the material's shader, {guid or 'none'}, is not in the project", at, hint)
        return Reference(str(name), at=at)

    def texture(self, name: str, entry: dict[str, Any], material: Path) -> tuple[TextureSpec | None, Numbers]:
        """A saved texture, if it can be had, and its tiling and offset."""
        with reading(material, "material"):
            pointer, at = entry["m_Texture"], Location(str(material))
            tiling = Numbers(_floats(*(entry[key][axis] for key in ("m_Scale", "m_Offset") for axis in "xy")), at=at)
            if not int(pointer["fileID"]):
                return None, tiling
            guid = pointer.get("guid", "")
        path = None if is_built_in(pointer) else self._path_of(guid, material)
        if path and path.suffix.lower() == ".rendertexture":
            return TextureSpec(result=path.name, at=at), tiling
        if path and path.suffix.lower() in images.TEXTURE_SUFFIXES:
            return TextureSpec(Reference(str(path), at=at), at=at), tiling
        why = (
            f"{path.name} is not an image file"
            if path
            else "it is one of Unity's own"
            if is_built_in(pointer)
            else f"{guid} is not in the project"
        )
        self._report.warn(
            "texture",
            f"{name} is drawn with its default texture: {why}",
            material,
            RESTORE * (not path and not is_built_in(pointer)),
        )
        return None, tiling
