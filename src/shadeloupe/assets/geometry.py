"""Normals and tangents for meshes that lack them."""

import numpy as np

from shadeloupe.model.transform import unit


def _summed(count: int, triangles: np.ndarray, per_triangle: np.ndarray) -> np.ndarray:
    """For each vertex, the sum over the triangles that it is in."""
    columns = (np.bincount(triangles.ravel(), np.repeat(column, 3), count) for column in per_triangle.T)
    return np.stack(list(columns), -1)


def face_normals(positions: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Each as long as twice its triangle's area."""
    a, b, c = positions[triangles.T]
    return np.cross(b - a, c - a)


def smooth_normals(positions: np.ndarray, triangles: np.ndarray, degrees: float) -> np.ndarray:
    """A normal for each corner of each triangle. Faces that meet at more than `degrees` keep their edge."""
    faces = face_normals(positions, triangles)
    facing = unit(faces)
    point = np.unique(positions, axis=0, return_inverse=True)[1].ravel()[triangles.ravel()]
    order = np.argsort(point, kind="stable")
    point, face = point[order], order // 3
    total = faces[face]
    # After sorting, the corners at one point stand together; each round pairs those `gap` apart.
    first, gap = np.arange(len(point) - 1), 1
    while len(first := first[point[first] == point[first + gap]]):
        alike = first[(facing[face[first]] * facing[face[first + gap]]).sum(-1) >= np.cos(np.radians(degrees)) - 1e-6]
        total[alike] += faces[face[alike + gap]]
        total[alike + gap] += faces[face[alike]]
        gap += 1
        first = first[first + gap < len(point)]
    normals = np.empty_like(total)
    normals[order] = unit(total)
    return normals


def tangents(positions: np.ndarray, normals: np.ndarray, uvs: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """The direction of rising U. In w is the sign that makes cross(normal, tangent) the direction of rising V."""
    edges = positions[triangles[:, 1:]] - positions[triangles[:, :1]]
    (du1, dv1), (du2, dv2) = np.moveaxis(uvs[triangles[:, 1:], :2] - uvs[triangles[:, :1], :2], 0, -1)[..., None]
    turn = np.sign(du1 * dv2 - du2 * dv1)
    along_u = _summed(len(positions), triangles, unit((edges[:, 0] * dv2 - edges[:, 1] * dv1) * turn))
    along_v = _summed(len(positions), triangles, unit((edges[:, 1] * du1 - edges[:, 0] * du2) * turn))
    flat = along_u - normals * (normals * along_u).sum(-1, keepdims=True)
    any_side = np.cross(normals, np.where(np.abs(normals[:, 1:2]) < 0.9, (0, 1, 0), (1, 0, 0)))
    tangent = unit(np.where(np.linalg.norm(flat, axis=-1, keepdims=True) > 1e-6, flat, any_side))
    return np.column_stack([tangent, np.where((np.cross(normals, tangent) * along_v).sum(-1) > 0, 1, -1)])
