"""Walks the node tree: transforms, alpha and z are inherited."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from shadeloupe.model.sprites import Node
from shadeloupe.model.values import Color


class Placed(NamedTuple):
    node: Node
    matrix: np.ndarray  # from its own points to those of the tree's root
    alpha: float
    z: float


def _descend(nodes: Sequence[Node], parent: np.ndarray, alpha: float, z: float) -> Iterator[Placed]:
    for node in (node for node in nodes if not node.hidden):
        cos, sin = math.cos(math.radians(node.rotation)), math.sin(math.radians(node.rotation))
        own = np.eye(3)
        own[:2, :2], own[:2, 2] = np.array([(cos, -sin), (sin, cos)]) * node.scale, node.position
        placed = Placed(node, parent @ own, alpha * min(max(node.alpha, 0), 1), z + node.z)
        yield placed
        if node.type != "effect":  # its children are a tree of their own
            yield from _descend(node.children, *placed[1:])


def in_drawing_order(nodes: Sequence[Node]) -> list[Placed]:
    """By z. Among equals a parent comes first, then its children in order."""
    return sorted(_descend(nodes, np.eye(3), 1, 0), key=lambda placed: placed.z)


def every_node(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from every_node(node.children)


def color_mix(color: Color, blend: float, alpha: float) -> np.ndarray:
    """`v_color_mix`: white, mixed with the node's colour, and premultiplied."""
    mixed = 1 + min(max(blend, 0), 1) * (np.array(color) - 1)
    return np.asarray(np.append(mixed[:3], 1) * mixed[3] * alpha)
