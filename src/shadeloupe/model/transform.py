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


def euler_of(rotation: np.ndarray) -> tuple[float, float, float]:
    """The inverse of `euler`."""
    level = math.hypot(rotation[0, 2], rotation[2, 2])
    yaw, roll = math.atan2(rotation[0, 2], rotation[2, 2]), math.atan2(rotation[1, 0], rotation[1, 1])
    if level < 1e-7:
        yaw, roll = math.atan2(-rotation[2, 0], rotation[0, 0]), 0.0
    return math.degrees(math.atan2(-rotation[1, 2], level)), math.degrees(yaw), math.degrees(roll)


def from_quaternion(quaternion: ArrayLike) -> np.ndarray:
    x, y, z, w = unit(quaternion).tolist()
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)])
    return np.asarray(np.eye(3) + 2 * w * cross + 2 * cross @ cross)


def quaternion_of(rotation: np.ndarray) -> np.ndarray:
    """As x, y, z, w, with w not negative."""
    products = np.empty((4, 4))  # of each pair of components, times 4
    products[:3, :3] = rotation + rotation.T + np.eye(3) * (1 - np.trace(rotation))
    products[3, :3] = products[:3, 3] = (rotation - rotation.T)[(2, 0, 1), (1, 2, 0)]
    products[3, 3] = 1 + np.trace(rotation)
    found = unit(products[np.diag(products).argmax()])
    return -found if found[3] < 0 else found


def decompose(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rotation and the scale. Where there is shear, they do not make the matrix again."""
    scale = np.linalg.norm(matrix[:3, :3], axis=0)
    scale[0] *= -1 if np.linalg.det(matrix[:3, :3]) < 0 else 1
    return matrix[:3, :3] / scale if scale.all() else np.eye(3), scale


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
