"""Writes a material's values as a `.mat` file, in the form that every Unity since 2017 reads."""

import json
import re
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from shadeloupe.assets import images
from shadeloupe.assets.files import reading
from shadeloupe.model import scene
from shadeloupe.model.diagnostics import Report, input_error
from shadeloupe.model.values import Reference, TextureSpec
from shadeloupe.unity.frame.materials import Material, entered, queue_of, tiling_of
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.project.material_files import Saved
from shadeloupe.unity.project.serialized import is_binary, read_object, text_documents
from shadeloupe.unity.project.shader_ids import pointer_to_built_in
from shadeloupe.unity.source.shader import TEXTURE_KINDS

_HEAD = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  serializedVersion: 6\n"
_SHADER_ID, _GRAPH_ID = 4800000, -6465566751694194690  # the file ids of the shader in a .shader and in a graph
_FLAGS = ("m_LightmapFlags", "m_EnableInstancingVariants", "m_DoubleSidedGI")  # kept from the file that was opened
_TEXTURE_IMPORTER = """TextureImporter:
  serializedVersion: 4
  mipmaps:
    enableMipMap: 1
    sRGBTexture: {srgb}
  maxTextureSize: 16384
  textureSettings:
    filterMode: 1
    aniso: 1
    wrapMode: {wrap}
  nPOTScale: 0
  alphaUsage: 1
  textureType: 0
  textureShape: {shape}
  generateCubemap: 6
  platformSettings:
  - buildTarget: DefaultTexturePlatform
    maxTextureSize: 16384
    textureCompression: 0
"""
_IMAGE_IDS = {"2d": 2800000, "cube": 8900000, "3d": 11700000, "2d-array": 18700000, "cube-array": 18800000}
_SECTIONS = {"color": "m_Colors", "vector": "m_Colors", "integer": "m_Ints"} | dict.fromkeys(TEXTURE_KINDS, "m_TexEnvs")


def _fields(keys: str, values: np.ndarray) -> str:
    return f"{{{', '.join(f'{key}: {value:.9g}' for key, value in zip(keys, values, strict=True))}}}"


def _saved_pointer(entry: dict[str, Any] | None) -> str:
    """It is kept as it is, also where the texture is not in this checkout: Unity may well have it."""
    pointer = entry.get("m_Texture") if entry else None
    if not isinstance(pointer, dict) or not re.fullmatch("[0-9a-fA-F]{32}", str(pointer.get("guid"))):
        return "{fileID: 0}"
    return f"{{fileID: {int(pointer['fileID'])}, guid: {pointer['guid']}, type: {pointer.get('type', 3)}}}"


def _number_entry(name: str, value: np.ndarray) -> str:
    return f"{name}: {_fields('rgba', value) if value.size > 1 else f'{value[0]:.9g}'}"


def _texture_entry(name: str, pointer: str, tiling: np.ndarray) -> str:
    lines = f"m_Texture: {pointer}", f"m_Scale: {_fields('xy', tiling[:2])}", f"m_Offset: {_fields('xy', tiling[2:])}"
    return "\n        ".join((f"{name}:", *lines))


def _left_over(saved: Saved, known: Container[str]) -> Iterator[tuple[str, str]]:
    """Unity keeps the values of a material's earlier shaders, for when it gets one of them back."""
    for name, entry in saved.textures.items():
        if name not in known and name.isidentifier():
            tiling = [float(entry[key][axis]) for key in ("m_Scale", "m_Offset") for axis in "xy"]
            yield "m_TexEnvs", _texture_entry(name, _saved_pointer(entry), np.array(tiling))
    for name, numbers in saved.numbers.items():
        if name not in known and name.isidentifier():
            yield "m_Colors" if numbers.values.size > 1 else "m_Floats", _number_entry(name, numbers.values)


def _companions(source: Reference | None) -> Iterator[str]:
    """The other objects of a material's file. Without URP's, which holds a version, URP would upgrade it again."""
    if source and source.suffix == ".mat" and not is_binary(source.path):
        for document, text in text_documents(source.path):
            if document.kind == "MonoBehaviour":
                yield f"--- !u!114 &{document.file_id}\n{text.rstrip()}"


def _entries(
    material: Material,
    saved: dict[str, dict[str, Any]],
    changed: Container[str],
    guid_of: Callable[[Path], str],
    report: Report,
) -> Iterator[tuple[str, str]]:
    for name, found in material.shader.properties.items():
        value, section = entered(found, material.given.get(name)), _SECTIONS.get(found.kind, "m_Floats")
        if isinstance(value, np.ndarray):
            yield section, _number_entry(name, value)
            continue
        pointer = "{fileID: 0}"
        if name in saved and name not in changed:
            pointer = _saved_pointer(saved[name])
        elif isinstance(value, TextureSpec) and value.file and value.file.path.is_file():
            pointer = f"{{fileID: {_IMAGE_IDS[TEXTURE_KINDS[found.kind]]}, guid: {guid_of(value.file.path)}, type: 3}}"
        elif isinstance(value, TextureSpec) and not value.result:
            report.warn("texture", f"the image of {name} is not a file, so the material has the default there")
        yield section, _texture_entry(name, pointer, tiling_of(material, name))


def material_text(
    name: str, spec: scene.Material, workspace: Workspace, guid_of: Callable[[Path], str], report: Report
) -> bytes:
    material, shader = workspace.material(spec), workspace.source_of(spec)
    saved = workspace.store.material(spec.material) if spec.material else Saved()
    fields = read_object(spec.material, "Material").fields if spec.material and spec.material.suffix == ".mat" else {}
    file_id = _GRAPH_ID if shader.suffix == ".shadergraph" else _SHADER_ID
    pointer = (file_id, guid_of(shader.path)) if material.shader.authored else pointer_to_built_in(shader.text)
    if not pointer:
        raise input_error("value", f"it is not known how a material names the shader '{shader.text}'")
    tags = {
        "RenderType" if key == "rendertype" else key: tag
        for key, tag in sorted(material.tags.items() - material.technique.tags.items())
    }
    is_moved = material.queue != queue_of(material.technique.tags, material.shader.at)
    lines = [
        f"  m_Name: {json.dumps(name)}",
        f"  m_Shader: {{fileID: {pointer[0]}, guid: {pointer[1]}, type: {3 if pointer[0] == file_id else 0}}}",
        f"  m_ShaderKeywords: {' '.join(dict.fromkeys(material.keywords))}",
        *(f"  {key}: {fields[key]}" for key in _FLAGS if str(fields.get(key)).isdecimal()),
        f"  m_CustomRenderQueue: {material.queue if is_moved else -1}",
        f"  stringTagMap: {json.dumps(tags)}",
        f"  disabledShaderPasses: {json.dumps(sorted(map(str.upper, material.disabled_passes)))}",
        "  m_SavedProperties:\n    serializedVersion: 3",
    ]
    entries = list(_entries(material, saved.textures, spec.values, guid_of, report))
    with reading(spec.material.path if spec.material else shader.path, "material"):
        entries += _left_over(saved, material.shader.properties)
    for section in ("m_TexEnvs", "m_Ints", "m_Floats", "m_Colors"):
        listed = [f"    - {text}" for kind, text in entries if kind == section]
        lines += [f"    {section}:{'' if listed else ' []'}", *listed]
    return (_HEAD + "\n".join([*lines, *_companions(spec.material)]) + "\n").encode()


def meta_text(asset: Path, guid: str, is_cube: bool = False, is_color: bool = True, is_clamped: bool = False) -> bytes:
    """A `.meta` file with which an image is imported as it is drawn without one: at its own size, with mip maps."""
    head = f"fileFormatVersion: 2\nguid: {guid}\n"
    importer = _TEXTURE_IMPORTER.format(srgb=int(is_color), wrap=int(is_clamped), shape=2 if is_cube else 1)
    return (head + importer if asset.suffix.lower() in images.TEXTURE_SUFFIXES else head).encode()
