"""Takes work out of a frame's steps, where that cannot change the picture."""

import re
from collections import defaultdict
from dataclasses import replace

from shadeloupe.model.frame import Draw, RenderPass, Step, is_read
from shadeloupe.model.state import Stencil
from shadeloupe.model.texture import Target


def _needs_no_depth(draw: Draw) -> bool:
    """It is alone on a cleared target. Two triangles that share an edge overlap only if one faces away."""
    state, triangles = draw.state, draw.mesh.triangles[draw.triangles.start : draw.triangles.stop]
    if state.depth_compare not in ("greater-equal", "always") or "frag_depth" in draw.program.fragment:
        return False
    if not state.depth_write:
        return True
    if len(triangles) != 2 or state.cull == "none":
        return False
    first, second = ({(row[n], row[n - 1]) for n in range(3)} for row in triangles.tolist())
    return any(edge[::-1] in second for edge in first)


def with_lighter_depth(steps: list[Step]) -> list[Step]:
    """Leaves out the stencil, or the whole depth target, where nothing depends on it."""
    draws: dict[Target, list[Draw]] = defaultdict(list)
    for step in steps:
        if isinstance(step, RenderPass) and step.depth and step.depth.format == "depth-stencil":
            draws[step.depth] += step.draws
    lighter: dict[Target | None, Target | None] = {
        target: None if len(found) < 2 and all(map(_needs_no_depth, found)) else target._replace(format="depth")
        for target, found in draws.items()
        if all(draw.state.stencil == Stencil() for draw in found) and not is_read(target, steps)
    }
    return [
        replace(step, depth=lighter[step.depth]) if isinstance(step, RenderPass) and step.depth in lighter else step
        for step in steps
    ]


def may_move(draw: Draw) -> bool:
    return bool(re.search(r"(?i)globalParams_0\.\w*time", draw.program.vertex))


def can_skip_clear(steps: list[Step]) -> bool:
    """Whether each instant overwrites the same pixels, so that the rest keep their colour from the first."""
    step = steps[0]
    return (
        len(steps) == 1
        and isinstance(step, RenderPass)
        and not step.depth
        and not any(
            draw.state.blends or draw.state.alpha_to_coverage or "discard" in draw.program.fragment or may_move(draw)
            for draw in step.draws
        )
    )
