"""Conversions between gamma and linear values, and between straight and premultiplied alpha."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def to_linear(gamma: ArrayLike) -> np.ndarray:
    """The sRGB curve, which Unity continues above 1 as a power of 2.2."""
    value = np.asarray(gamma)
    above = np.maximum(value, 0.04045)
    curve = np.where(value < 1, ((above + 0.055) / 1.055) ** 2.4, above**2.2)
    return np.asarray(np.where(value <= 0.04045, value / 12.92, curve))


def to_gamma(linear: ArrayLike) -> np.ndarray:
    value = np.asarray(linear)
    above = np.maximum(value, 0.0031308)
    curve = np.where(value < 1, 1.055 * above ** (1 / 2.4) - 0.055, above ** (1 / 2.2))
    return np.asarray(np.where(value <= 0.0031308, value * 12.92, curve))


def in_working_space(color: ArrayLike, linear: bool) -> np.ndarray:
    """A colour as entered, made into what a shader gets. Alpha is never converted."""
    value = np.array(color, np.float64)
    if linear:
        value[..., :3] = to_linear(value[..., :3])
    return value


def to_bytes(values: np.ndarray) -> NDArray[np.uint8]:
    """Clamps and rounds as an 8-bit target does. NaN becomes 0."""
    if values.dtype == np.uint8:
        return values
    return np.asarray(np.fmin(np.fmax(values, 0), 1).astype(np.float32) * 255 + 0.5).astype(np.uint8)


def to_floats(values: np.ndarray) -> NDArray[np.float32]:
    """A new float array, with 255 as 1."""
    floats = values.astype(np.float32)
    if values.dtype == np.uint8:
        floats /= 255
    return floats


def premultiply(straight: np.ndarray) -> NDArray[np.float32]:
    result = to_floats(straight)
    result[..., :3] *= result[..., 3:]
    return result


def unpremultiply(premultiplied: np.ndarray) -> NDArray[np.float32]:
    result = to_floats(premultiplied)
    alpha = np.minimum(result[..., 3:], 1)
    np.divide(result[..., :3], alpha, out=result[..., :3], where=alpha > 0)
    return result
