"""Tells a changed picture from the same picture on another driver.

Drivers differ along edges, in their choice of mip level, and in the last bit. Such differences are
thin, or change sign from one pixel to the next, or stay within what the neighbours hold. A real change
is one of these, in any channel:

- a block of 4×4 pixels that are all higher, or all lower;
- a cluster of pixels that lie outside the range of their neighbours in the other picture;
- a shift of the whole picture.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

_BLOCK, _BLOCK_LEVELS = 4, 4
_STRAY_LEVELS, _STRAYS_IN_A_BLOCK = 24, 8
_LOPSIDED_LEVELS = 96
_SHIFT_LEVELS, _MEAN_LEVELS = 1.25, 2.0  # a flat 0.5 is 127 on one driver and 128 on another


class Mismatch(NamedTuple):
    reason: str
    pixel: tuple[int, int]  # the worst, from the top left


def _over(values: np.ndarray, side: int, combine: np.ufunc) -> np.ndarray:
    """Combines each square of pixels."""
    for axis in (0, 1):
        windows = sliding_window_view(values, min(side, values.shape[axis]), axis)
        values = windows[..., 0].copy()
        for shift in range(1, windows.shape[-1]):
            combine(values, windows[..., shift], out=values)
    return values


def _strays(picture: np.ndarray, other: np.ndarray) -> np.ndarray:
    framed = np.pad(other, ((1, 1), (1, 1), (0, 0)), "edge")
    return np.asarray(
        np.maximum(picture - _over(framed, 3, np.maximum), _over(framed, 3, np.minimum) - picture) > _STRAY_LEVELS
    )


def compare(expected: np.ndarray, actual: np.ndarray) -> Mismatch | None:
    if expected.shape != actual.shape:
        return Mismatch(
            f"the size is {actual.shape[1]}x{actual.shape[0]}, not {expected.shape[1]}x{expected.shape[0]}", (0, 0)
        )
    if np.array_equal(expected, actual):
        return None
    expected, actual = expected.astype(np.int16), actual.astype(np.int16)
    change = actual - expected
    blocks = np.maximum(_over(change, _BLOCK, np.minimum), -_over(change, _BLOCK, np.maximum)) > _BLOCK_LEVELS
    blocks |= np.abs(_over(change, _BLOCK, np.add)) > _LOPSIDED_LEVELS * _BLOCK**2
    blocks |= (
        _over((_strays(actual, expected) | _strays(expected, actual)).astype(np.uint8), _BLOCK, np.add)
        >= _STRAYS_IN_A_BLOCK
    )
    size = np.abs(change).max(-1)
    if blocks.any():
        if min(size.shape) >= _BLOCK:  # the worst pixel is looked for where the change is
            size = size * _over(np.pad(blocks.any(-1), _BLOCK - 1), _BLOCK, np.maximum)
    else:
        slight = np.clip(change, -_BLOCK_LEVELS, _BLOCK_LEVELS)  # so that an edge that moved counts for little
        if np.abs(slight.mean((0, 1))).max() <= _SHIFT_LEVELS and np.abs(change).mean((0, 1)).max() <= _MEAN_LEVELS:
            return None
    y, x = map(int, np.unravel_index(size.argmax(), size.shape))
    what = "alpha" if np.abs(change[..., :3]).max() <= _BLOCK_LEVELS < np.abs(change[..., 3]).max() else "the picture"
    return Mismatch(
        f"{what} differs: pixel {x},{y} is {tuple(actual[y, x].tolist())}, not {tuple(expected[y, x].tolist())}", (x, y)
    )
