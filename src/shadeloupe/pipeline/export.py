"""Writes each pass of a shader in another shading language, with its layout and render state."""

import json
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from shadeloupe.assets.files import refuse_input, replacing
from shadeloupe.compiler.reflection import Declared
from shadeloupe.dialect.build import Builder, Request
from shadeloupe.dialect.stages import ENTRY_POINTS
from shadeloupe.model.diagnostics import input_error
from shadeloupe.model.options import Options
from shadeloupe.model.state import RenderState
from shadeloupe.model.values import Numbers, Reference
from shadeloupe.pipeline.subject import Subject
from shadeloupe.spritekit.engine import SpriteKit
from shadeloupe.spritekit.planner import BLENDS
from shadeloupe.unity.engine import spec_of
from shadeloupe.unity.source import render_state

_SUFFIXES = {"wgsl": "{}.wgsl", "glsl": "{}", "msl": "{}.metal", "spirv": "{}.spv"}
_UNSET = {"unity_GUIZTestMode": 4}


def _passes(
    subject: Subject, source: Reference, options: Options
) -> Iterator[tuple[dict[str, Any], Request | None, RenderState]]:
    engine = subject.engine
    if isinstance(engine, SpriteKit):
        shader = engine.shaders.load(source, options.swift)
        types = {name: found.type for name, found in engine.shaders.analysis(shader, options.values).uniforms.items()}
        yield {"name": ""}, engine.shaders.request(shader, types), RenderState(BLENDS["alpha"], BLENDS["alpha"])
        return
    programs = engine.workspace.programs
    material = engine.workspace.material(replace(spec_of(source), values=options.values, keywords=options.keywords))

    def number_of(name: object) -> float:
        value = material.values.get(str(name))
        numbers = value.values if isinstance(value, Numbers) else value
        return float(numbers.flat[0]) if isinstance(numbers, np.ndarray) else _UNSET.get(str(name), 0)

    for each in material.technique.passes:
        variant = programs.pragmas(each).variant(material.keywords)
        facts = {
            "name": each.name,
            "tags": each.tags,
            "queue": material.queue,
            "keywords": [n for n, v in variant if v == "1"],
            "grab": each.grab,
        }
        state = render_state.resolve(each.state, lambda setting: number_of(setting.value))
        yield facts, programs.request(each, variant) if each.program else None, state


def _as_file(code: bytes, target: str) -> bytes:
    if target != "spirv":
        return code.rstrip(b"\0")
    # OpSource names Slang as the language, by a number that tools from before 2024 refuse.
    return code.replace(struct.pack("<2I", 3 << 16 | 3, 11), struct.pack("<2I", 3 << 16 | 3, 0), 1)


def _plain(value: Any) -> Any:
    return {key: _plain(item) for key, item in value._asdict().items()} if hasattr(value, "_asdict") else value


def _parameters(reflected: list[dict[str, Any]], declared: Mapping[str, Declared]) -> list[dict[str, Any]]:
    """Slang's own account of each parameter, under the author's name for it."""
    return [
        {**parameter, "name": declared[parameter["name"]].name, "symbol": parameter["name"]} for parameter in reflected
    ]


def export(
    subject: Subject, source: Reference, options: Options, builder: Builder, target: str, folder: Path
) -> list[Path]:
    if subject.is_scene:
        raise input_error("format", "export takes a shader or a material, not a scene", source.path)
    files: dict[Path, bytes] = {}
    stem, passes = source.path.stem, []
    for index, (facts, request, state) in enumerate(_passes(subject, source, options)):
        passes.append(facts | {"state": _plain(state)})
        if request is None:
            continue
        module, linked, assembly = builder.assemble(request)
        passes[-1] |= {"attributes": linked.attributes, "stages": {}}
        for stage, entry in ENTRY_POINTS.items():
            answer = builder.translate(request, module, assembly.source(), {stage: entry}, target)
            name = f"{stem}.{index}.{_SUFFIXES[target].format(stage[:4])}"
            files[folder / name] = _as_file(answer.code[stage].encode("latin-1"), target)
            passes[-1]["stages"][stage] = {"file": name, "entry_point": entry if target in ("wgsl", "msl") else "main"}
            passes[-1]["layout"] = _parameters(answer.parameters, assembly.parameters)
    files[folder / f"{stem}.json"] = json.dumps({"version": 1, "target": target, "passes": passes}, indent=1).encode()
    for path in files:
        refuse_input(path, subject.assets.files)
    for path, content in files.items():
        with replacing(path) as partial:
            partial.write_bytes(content)
    return list(files)
