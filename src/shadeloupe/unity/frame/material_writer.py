"""Writes a material's values as a `.mat` file, in the form that every Unity since 2017 reads."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from shadeloupe.model.diagnostics import Report, input_error
from shadeloupe.model.values import Reference, TextureSpec
from shadeloupe.unity.frame.materials import Material, entered, queue_of, tiling_of
from shadeloupe.unity.project.material_files import pointer_to_built_in
from shadeloupe.unity.source.shader import TEXTURE_KINDS

_HEAD = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  serializedVersion: 6\n"
_IMAGE_IDS = {"2d": 2800000, "cube": 8900000, "3d": 11700000, "2d-array": 18700000, "cube-array": 18800000}
_SECTIONS = {"color": "m_Colors", "vector": "m_Colors", "integer": "m_Ints"} | dict.fromkeys(TEXTURE_KINDS, "m_TexEnvs")


def _fields(keys: str, values: np.ndarray) -> str:
    return f"{{{', '.join(f'{key}: {value:.9g}' for key, value in zip(keys, values, strict=True))}}}"


def _entries(material: Material, guid_of: Callable[[Path], str], report: Report) -> Iterator[tuple[str, str]]:
    for name, found in material.shader.properties.items():
        value, section = entered(found, material.given.get(name)), _SECTIONS.get(found.kind, "m_Floats")
        if isinstance(value, np.ndarray):
            yield section, f"{name}: {_fields('rgba', value) if value.size > 1 else f'{value[0]:.9g}'}"
            continue
        pointer, tiling = "{fileID: 0}", tiling_of(material, name)
        if isinstance(value, TextureSpec) and value.file and value.file.path.is_file():
            pointer = f"{{fileID: {_IMAGE_IDS[TEXTURE_KINDS[found.kind]]}, guid: {guid_of(value.file.path)}, type: 3}}"
        elif value:
            report.warn("texture", f"the image of {name} is not a file, so the material has the default there")
        lines = (
            f"m_Texture: {pointer}",
            f"m_Scale: {_fields('xy', tiling[:2])}",
            f"m_Offset: {_fields('xy', tiling[2:])}",
        )
        yield section, "\n        ".join((f"{name}:", *lines))


def material_text(
    name: str, material: Material, shader: Reference, guid_of: Callable[[Path], str], report: Report
) -> bytes:
    pointer = (4800000, guid_of(shader.path)) if material.shader.authored else pointer_to_built_in(shader.text)
    if not pointer:
        raise input_error("value", f"it is not known how a material names the shader '{shader.text}'")
    tags = {
        "RenderType" if key == "rendertype" else key: tag
        for key, tag in material.tags.items() - material.technique.tags.items()
    }
    is_moved = material.queue != queue_of(material.technique.tags, material.shader.at)
    lines = [
        f"  m_Name: {json.dumps(name)}",
        f"  m_Shader: {{fileID: {pointer[0]}, guid: {pointer[1]}, type: {3 * (pointer[0] == 4800000)}}}",
        f"  m_ShaderKeywords: {' '.join(dict.fromkeys(material.keywords))}",
        f"  m_CustomRenderQueue: {material.queue if is_moved else -1}",
        f"  stringTagMap: {json.dumps(tags)}",
        f"  disabledShaderPasses: {json.dumps(sorted(map(str.upper, material.disabled_passes)))}",
        "  m_SavedProperties:\n    serializedVersion: 3",
    ]
    entries = list(_entries(material, guid_of, report))
    for section in ("m_TexEnvs", "m_Ints", "m_Floats", "m_Colors"):
        listed = [f"    - {text}" for kind, text in entries if kind == section]
        lines += [f"    {section}:{'' if listed else ' []'}", *listed]
    return (_HEAD + "\n".join(lines) + "\n").encode()
