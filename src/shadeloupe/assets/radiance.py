"""Reads Radiance `.hdr` images, which Pillow does not."""

import re
from pathlib import Path

import numpy as np

from shadeloupe.model import limits

_HEADER = re.compile(rb"#\?.*?\n\n-Y (\d{1,5}) \+X (\d{1,5})\n", re.S)


def read(path: Path) -> np.ndarray:
    content = path.read_bytes()
    header = _HEADER.match(content)
    if not header:
        raise ValueError("it has no Radiance header with rows from the top")
    height, width, position = int(header[1]), int(header[2]), header.end()
    if height * width > limits.TEXTURE_TEXELS:
        raise ValueError(f"{width}x{height} is past the limit")
    rows = []
    for _ in range(height):
        if content[position : position + 4] == bytes([2, 2, width >> 8 & 255, width & 255]):
            planes, position = _expand_runs(content, position + 4, 4 * width)
            rows.append(np.frombuffer(planes, np.uint8).reshape(4, width).T)
        else:
            rows.append(np.frombuffer(content, np.uint8, 4 * width, position).reshape(width, 4))
            position += 4 * width
    texels = np.array(rows)
    exponents = texels[..., 3:].astype(np.int32)
    return np.where(exponents > 0, np.ldexp(texels[..., :3].astype(np.float32), exponents - 136), 0)


def _expand_runs(content: bytes, position: int, length: int) -> tuple[bytearray, int]:
    """A count above 128 repeats the next byte; a lower one is followed by that many bytes."""
    planes = bytearray()
    while len(planes) < length:
        count = content[position] if position < len(content) else 0
        if not count:
            raise ValueError("it is cut short")
        taken, repeats = (1, count - 128) if count > 128 else (count, 1)
        planes += content[position + 1 : position + 1 + taken] * repeats
        position += 1 + taken
    return planes, position
