"""Matrices in Unity's left-handed world: +X right, +Y up, +Z forward."""

import math

import numpy as np
from numpy.typing import ArrayLike


def unit(vectors: ArrayLike) -> np.ndarray:
    """Normalises along the last axis. Zero stays zero."""
    values = np.asarray(vectors, np.float64)
    return np.asarray(values / np.maximum(np.linalg.norm(values, axis=-1, keepdims=True), 1e-30))


def euler(degrees: ArrayLike) -> np.ndarray:
    """The 3×3 rotation about Z, then X, then Y."""
    angles = np.radians(degrees)
    (sx, sy, sz), (cx, cy, cz) = np.sin(angles), np.cos(angles)
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return np.asarray(about_y @ about_x @ about_z)


def euler_towards(direction: ArrayLike) -> tuple[float, float, float]:
    """The Euler angles that turn +Z to `direction`, with no roll."""
    x, y, z = np.asarray(direction, np.float64)
    return math.degrees(math.atan2(-y, math.hypot(x, z))), math.degrees(math.atan2(x, z)), 0.0


def compose(position: ArrayLike, rotation: np.ndarray, scale: ArrayLike = 1.0) -> np.ndarray:
    matrix = np.eye(4)
    matrix[:3, :3] = rotation * np.asarray(scale)
    matrix[:3, 3] = position
    return matrix


def apply(matrix: np.ndarray, points: ArrayLike) -> np.ndarray:
    """Moves points by an affine matrix, in two or three dimensions."""
    return np.asarray(np.asarray(points) @ matrix[:-1, :-1].T + matrix[:-1, -1])


def inverse(matrix: np.ndarray) -> np.ndarray:
    """The inverse, or the nearest thing to one where an axis is scaled to zero."""
    return np.linalg.inv(matrix) if np.linalg.det(matrix) else np.linalg.pinv(matrix)


def box_corners(bounds: np.ndarray) -> np.ndarray:
    """The eight corners of a box given by its lowest and highest."""
    picks = np.indices((2, 2, 2)).reshape(3, 8).T
    return np.asarray(bounds[picks, np.arange(3)])
