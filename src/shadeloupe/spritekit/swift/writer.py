"""Writes the Swift that gives a shader its uniforms."""

import json
from collections.abc import Mapping
from pathlib import Path

from shadeloupe.assets.values import spell
from shadeloupe.model.values import Numbers, Value


def _vector(numbers: list[str]) -> str:
    return f"vector_float{len(numbers)}({', '.join(numbers)})"


def _argument(kind: str, value: Value) -> str:
    if not isinstance(value, Numbers) or kind == "sampler2D":
        return f"texture: SKTexture(imageNamed: {json.dumps(Path(spell(value)).stem, ensure_ascii=False)})"
    numbers, width = [*spell(value).split(","), "1"], int(kind[-1]) if kind != "float" else 1
    if kind.startswith("mat"):
        columns = ", ".join(_vector(numbers[n * width : (n + 1) * width]) for n in range(width))
        return f"matrixFloat{width}x{width}: matrix_float{width}x{width}({columns})"
    return f"vectorFloat{width}: {_vector(numbers[:width])}" if width > 1 else f"float: {numbers[0]}"


def swift_for(shader: Path, uniforms: Mapping[str, tuple[str, Value]]) -> str:
    """`uniforms` holds each one's type and value."""
    listed = "".join(f'    SKUniform(name: "{name}", {_argument(*pair)}),\n' for name, pair in uniforms.items())
    name = json.dumps(shader.name, ensure_ascii=False)
    return f"let shader = SKShader(fileNamed: {name})\nshader.uniforms = [\n{listed}]\n"
