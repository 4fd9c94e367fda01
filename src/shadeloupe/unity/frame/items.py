"""The things that a camera draws: each a submesh with its material, placed in the world."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from shadeloupe.model import scene, transform
from shadeloupe.model.color import in_working_space
from shadeloupe.model.diagnostics import input_error
from shadeloupe.model.mesh import Mesh
from shadeloupe.unity.frame.bindings import Geometry
from shadeloupe.unity.frame.materials import Material
from shadeloupe.unity.frame.views import View
from shadeloupe.unity.frame.workspace import Workspace


def object_values(to_world: np.ndarray) -> dict[str, Any]:
    sign = -1 if np.linalg.det(to_world) < 0 else 1
    return {
        "unity_ObjectToWorld": to_world,
        "unity_WorldToObject": transform.inverse(to_world),
        "unity_WorldTransformParams": (0, 0, 0, sign),
    }


@dataclass(eq=False)
class Item:
    source: scene.Object
    material: Material
    mesh: Mesh
    triangles: range
    to_world: np.ndarray

    @functools.cached_property
    def values(self) -> dict[str, Any]:
        return object_values(self.to_world)

    @functools.cached_property
    def corners(self) -> np.ndarray:
        return transform.apply(self.to_world, transform.box_corners(self.mesh.bounds))

    @functools.cached_property
    def bounds(self) -> np.ndarray:
        return np.array([self.corners.min(0), self.corners.max(0)])

    def geometry(self, mirrored_view: bool = False) -> Geometry:
        return Geometry(self.mesh, self.triangles, (self.values["unity_WorldTransformParams"][3] < 0) != mirrored_view)

    def order(self, view: View) -> tuple[int, float]:
        """By queue; then opaque things from the front, and transparent ones from the back."""
        centre = self.bounds.mean(0)
        distance = float(view.depth_of(centre) if view.is_orthographic else np.linalg.norm(centre - view.position))
        return self.material.queue, round(distance if self.material.is_opaque else -distance, 6)


def is_screen(source: scene.Object) -> bool:
    return source.mesh.text.lower() == "screen"


def placed(source: scene.Object) -> np.ndarray:
    return transform.compose(source.position, transform.euler(source.rotation), source.scale)


def _filling(view: View, source: scene.Object) -> np.ndarray:
    """Stands the `screen` mesh across the view, as far off as the object's position is."""
    depth = float(view.depth_of(source.position))
    if not view.near < depth < view.far:
        depth = view.near + min(1, (view.far - view.near) / 2)
    return np.asarray(view.to_world @ transform.compose((0, 0, depth), np.eye(3), (*view.half_extent(depth), 1)))


@functools.lru_cache(64)
def _painted(mesh: Mesh, color: tuple[float, ...]) -> Mesh:
    return replace(mesh, attributes=mesh.attributes | {"COLOR0": mesh.stream("COLOR0") * color})


def items_of(source: scene.Object, view: View, workspace: Workspace) -> Iterator[Item]:
    """A submesh with no material of its own takes the object's."""
    mesh = workspace.assets.mesh(source.mesh, source.node)
    if len(source.submeshes) > len(mesh.submeshes):
        message = f"there are {len(source.submeshes)} submesh materials, but the mesh has {len(mesh.submeshes)}"
        raise input_error("scene", message, source.submeshes[len(mesh.submeshes)].at)
    if source.color:
        mesh = _painted(mesh, tuple(in_working_space(source.color, workspace.linear)))
    to_world = _filling(view, source) if is_screen(source) else placed(source)
    for index, triangles in enumerate(mesh.submeshes):
        spec = source.submeshes[index] if index < len(source.submeshes) else source
        if spec is not source and not spec.shader and not spec.material:
            values, keywords = source.values | spec.values, (*spec.keywords, *source.keywords)
            queue = source.queue if spec.queue is None else spec.queue
            spec = scene.Material(source.shader, source.material, values, keywords, queue, spec.at)
        yield Item(source, workspace.material(spec), mesh, triangles, to_world)
