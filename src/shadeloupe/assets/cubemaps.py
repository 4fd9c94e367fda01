"""Cube maps. Faces run +X, −X, +Y, −Y, +Z, −Z, and each has its top row first, as every GPU wants."""

import numpy as np

from shadeloupe.model.color import to_bytes, to_floats
from shadeloupe.model.transform import unit

# For each face, seen from inside: the directions to the right, upwards and ahead.
FACE_AXES = np.array(
    [
        [(0, 0, -1), (0, 1, 0), (1, 0, 0)],
        [(0, 0, 1), (0, 1, 0), (-1, 0, 0)],
        [(1, 0, 0), (0, 0, -1), (0, 1, 0)],
        [(1, 0, 0), (0, 0, 1), (0, -1, 0)],
        [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
        [(-1, 0, 0), (0, 1, 0), (0, 0, -1)],
    ],
    np.float64,
)
# The column and row of each face, by the layout's columns and rows.
_LAYOUTS = {
    (4, 3): ((2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)),
    (3, 4): ((2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (1, 3)),
    (6, 1): tuple((n, 0) for n in range(6)),
    (1, 6): tuple((0, n) for n in range(6)),
}
_LARGEST_FROM_PANORAMA = 1024


def directions(side: int) -> np.ndarray:
    """The direction of each texel, 6 × side × side × 3, ending on the cube from −1 to 1."""
    steps = (np.arange(side) + 0.5) / side * 2 - 1
    across, down = np.meshgrid(steps, steps)
    return np.asarray(np.dstack([across, -down, np.ones_like(down)]) @ FACE_AXES[:, None])


def faces_of(image: np.ndarray) -> np.ndarray:
    """Six faces from one image, by its proportions: a cross, a strip, a square for every face, or a panorama."""
    height, width = image.shape[:2]
    for (columns, rows), cells in _LAYOUTS.items():
        if width * rows == height * columns:
            side = width // columns
            faces = [image[y * side : (y + 1) * side, x * side : (x + 1) * side] for x, y in cells]
            if (columns, rows) == (3, 4):  # unfolded downwards, the back face ends upside down
                faces[5] = faces[5][::-1, ::-1]
            return np.array(faces)
    return np.array([image] * 6) if width == height else _from_panorama(image)


def _from_panorama(image: np.ndarray) -> np.ndarray:
    """The middle of a panorama lies towards +X, as in Unity's Skybox/Panoramic."""
    height, width = image.shape[:2]
    x, y, z = np.moveaxis(unit(directions(min(max(height // 2, 16), _LARGEST_FROM_PANORAMA))), -1, 0)
    column = (0.5 - np.arctan2(z, x) / (2 * np.pi)) * width - 0.5
    row = np.clip(np.arccos(y) / np.pi * height - 0.5, 0, height - 1)
    faces = np.zeros((*x.shape, 4), np.float32)
    for near_row in (np.floor(row), np.floor(row) + 1):
        for near_column in (np.floor(column), np.floor(column) + 1):
            weight = (1 - np.abs(row - near_row)) * (1 - np.abs(column - near_column))
            texels = image[np.minimum(near_row, height - 1).astype(int), near_column.astype(int) % width]
            faces += to_floats(texels) * weight[..., None].astype(np.float32)
    return to_bytes(faces) if image.dtype == np.uint8 else faces
