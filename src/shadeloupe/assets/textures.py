"""Makes textures of images: layers, colour space and mip levels."""

from collections.abc import Sequence

import numpy as np

from shadeloupe.assets import cubemaps
from shadeloupe.model.color import to_bytes, to_floats, to_gamma, to_linear
from shadeloupe.model.diagnostics import Location, input_error
from shadeloupe.model.program import Dimension
from shadeloupe.model.texture import Texture

_LARGEST_HALF = float(np.finfo(np.float16).max)
_DECODED = to_linear(np.arange(256) / 255).astype(np.float32)


def layers_of(
    images: Sequence[np.ndarray], dimension: Dimension, grid: tuple[int, int] | None, at: Location
) -> np.ndarray:
    """Stacks images, or the cells of one from its top left, in the order of rows that the GPU wants."""
    if grid:
        height, width = images[0].shape[:2]
        if width % grid[0] or height % grid[1]:
            raise input_error("value", f"an image of {width}x{height} does not divide into {grid[0]}x{grid[1]}", at)
        images = [cell for row in np.split(images[0], grid[1]) for cell in np.split(row, grid[0], axis=1)]
    if len({image.shape for image in images}) > 1:
        raise input_error("value", "the images of one texture must all have one size", at)
    if len({image.dtype for image in images}) > 1:
        images = [to_floats(image) for image in images]
    if dimension in ("cube", "cube-array"):
        faces = cubemaps.faces_of(images[0]) if len(images) == 1 else np.array(images)
        if len(faces) % 6 or (dimension == "cube" and len(faces) > 6) or faces.shape[1] != faces.shape[2]:
            raise input_error("value", "a cube map needs six square faces: +X, −X, +Y, −Y, +Z, −Z", at)
        return faces
    if dimension == "2d" and len(images) > 1:
        raise input_error("value", f"the shader reads a 2D texture here, but there are {len(images)} layers", at)
    return np.array(images)[:, ::-1]


def _halved(values: np.ndarray, axis: int) -> np.ndarray:
    """Each new texel is the mean of what it covers: two old ones, or parts of three where the count is odd."""
    count = values.shape[axis]
    if count == 1:
        return values
    rows = np.moveaxis(values, axis, 0)
    if count % 2 == 0:
        return np.asarray(np.moveaxis((rows[0::2] + rows[1::2]) / 2, 0, axis))
    half = count // 2
    index = np.arange(half, dtype=np.float32).reshape(-1, 1, 1, 1)
    summed = rows[:-1:2] * (half - index) + rows[1::2] * half + rows[2::2] * (index + 1)
    return np.asarray(np.moveaxis(summed / count, 0, axis))


def make_texture(layers: np.ndarray, dimension: Dimension = "2d", srgb: bool = False, mipmaps: bool = False) -> Texture:
    """With `srgb`, the shader gets the colours decoded, and mip levels are averaged that way."""
    is_bytes = layers.dtype == np.uint8
    levels = [layers]
    if mipmaps or not is_bytes:
        values = to_floats(layers)
        if srgb:
            values[..., :3] = _DECODED[layers[..., :3]] if is_bytes else to_linear(values[..., :3])
        axes = (0, 1, 2) if dimension == "3d" else (1, 2)
        levels = [layers if is_bytes else values]
        while mipmaps and max(values.shape[axis] for axis in axes) > 1:
            for axis in axes:
                values = _halved(values, axis)
            encoded = np.concatenate([to_gamma(values[..., :3]), values[..., 3:]], -1) if srgb and is_bytes else values
            levels.append(to_bytes(encoded) if is_bytes else values)
    if not is_bytes:
        levels = [np.clip(level, -_LARGEST_HALF, _LARGEST_HALF).astype(np.float16) for level in levels]
    return Texture(tuple(map(np.ascontiguousarray, levels)), dimension, srgb and is_bytes)
