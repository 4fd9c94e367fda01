"""A model file as the tree of nodes that Unity makes of it, each with its mesh in its own space."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from shadeloupe.assets import meshes
from shadeloupe.assets.files import reading
from shadeloupe.model.mesh import Mesh
from shadeloupe.model.values import NOWHERE

_HELPER = "_$AssimpFbx$_"  # Assimp makes a node of each step of an FBX transform


@dataclass(eq=False)
class ModelNode:
    name: str
    matrix: np.ndarray  # to its parent, left-handed
    parts: dict[int, list[tuple[Any, np.ndarray]]] = field(default_factory=dict)  # by material number
    children: list["ModelNode"] = field(default_factory=list)

    @functools.cached_property
    def mesh(self) -> Mesh:
        return meshes.joined(self.parts.values())


def _nodes(scene: Any, node: Any, before: np.ndarray, flip: np.ndarray) -> Iterator[ModelNode]:
    """A node's origin is its rotation pivot. The pivot's offset and the geometric transform go into the vertices."""
    pivot, geometric = np.eye(4), np.eye(4)
    while (step := node.name.partition(_HELPER)[2]) and len(node.children) == 1:
        matrix = np.reshape(node.transformation, (4, 4))
        pivot = matrix if step == "RotationPivot" else pivot
        if step.startswith("Geometric") and not step.endswith("Inverse"):
            geometric = geometric @ matrix
        else:
            before = before @ matrix
        node = node.children[0]
    own = before @ np.reshape(node.transformation, (4, 4))
    if _HELPER in node.name:
        yield from (found for child in node.children for found in _nodes(scene, child, own, flip))
        return
    inner = np.linalg.inv(pivot) @ geometric
    yield ModelNode(
        node.name,
        flip @ own @ pivot @ np.linalg.inv(flip),
        meshes.by_material(scene, [(node, flip @ inner)]),
        [found for child in node.children for found in _nodes(scene, child, inner, flip)],
    )


def _obj_groups(scene: Any, path: Path, flip: np.ndarray) -> list[ModelNode]:
    """Unity splits an OBJ file at `g` and not at `o`."""
    has_groups = re.search(rb"^g[ \t]+\S", path.read_bytes(), re.M)
    groups: dict[str, list[tuple[Any, np.ndarray]]] = {}
    for node in (node for node in scene.root_node.children if node.mesh_indices):
        groups.setdefault(node.name if has_groups else "default", []).append((node, flip))
    return [ModelNode(name, np.eye(4), meshes.by_material(scene, placed)) for name, placed in groups.items()]


def read_hierarchy(
    path: Path, scale: float, in_metres: bool, keeps_root: bool
) -> tuple[ModelNode, list[dict[str, Any]]]:
    """The root, and the materials as Assimp describes them. A file's only top node becomes the root."""
    scene, flip = meshes.import_file(path, NOWHERE, in_metres), meshes.to_left_handed(scale)
    with reading(path, "mesh"):
        top = scene.root_node
        if path.suffix.lower() == ".obj":
            return ModelNode("", np.eye(4), children=_obj_groups(scene, path, flip)), scene.materials
        before = np.reshape(top.transformation, (4, 4))
        tops = [(top, np.eye(4))] if top.mesh_indices else [(child, before) for child in top.children]
        nodes = [found for node, matrix in tops for found in _nodes(scene, node, matrix, flip)]
    root = nodes[0] if len(nodes) == 1 and not keeps_root else ModelNode("", np.eye(4), children=nodes)
    return root, scene.materials


def has_skin(path: Path) -> bool:
    """Whether any mesh of an FBX or glTF file has bones. Assimp's binding does not say which."""
    return bool(re.search(rb'Link_DeformAcuracy|"skins"\s*:', path.read_bytes()))
