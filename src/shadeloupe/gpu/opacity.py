"""Makes an opaque picture on the device, so that its pixels need not be touched afterwards.

A software driver reads the target back under a write mask or a blend. So where it can, the program does their work.
"""

import dataclasses
import functools
import re

import numpy as np
from msgspec.structs import replace

from shadeloupe.model.color import to_bytes, to_floats
from shadeloupe.model.frame import Draw, RenderPass, Step, is_read
from shadeloupe.model.state import Blend, RenderState
from shadeloupe.model.texture import Target

_READ_ALPHA = ("dst-alpha", "one-minus-dst-alpha", "src-alpha-saturated")
_OVER = Blend("one", "one-minus-src-alpha")
_COLOR = re.compile(r"struct SlPixel\w*\s*\{\s*@location\(0\) (\w+) : vec4<f32>,\s*\}")
UNIFORMS = re.compile(r"struct GlobalParams_std140_0\s*\{[^}]*")
_LAID_OVER = "c = select(vec4f(0), min(c, vec4f(1)), c > vec4f(0)); c += globalParams_0.sl_beneath * (1 - c.w);"


@functools.lru_cache(64)
def _ending_with(statements: str, fragment: str) -> str | None:
    """WGSL as Slang writes it, whose colour `c` goes through `statements` and gets an alpha of 1."""
    color, (head, _, entry) = _COLOR.search(fragment), fragment.rpartition("@fragment")
    field = f"sl_one.{color and color[1]}"
    ending = rf"var sl_one = \1; {{ var c = {field}; {statements} {field} = vec4f(c.xyz, 1); }}"
    changed, count = re.subn(r"return (\w+);", f"{ending} return sl_one;", entry)
    return f"{head}@fragment{changed}" if color and count == entry.count("return") else None


def _leaving_alpha(draw: Draw) -> Draw:
    program, state = draw.program, draw.state
    if not state.blends and not state.alpha_to_coverage and (fragment := _ending_with("", program.fragment)):
        return draw._replace(program=replace(program, key=f"{program.key} opaque", fragment=fragment))
    return draw._replace(state=state._replace(channels=state.channels.replace("a", "")))


def _over_clear(draw: Draw, clear: tuple[float, ...]) -> Draw | None:
    """A target's only draw knows what lies beneath it, and gets that as one more uniform."""
    program = draw.program
    if not draw.covers_once or draw.state != RenderState(_OVER, _OVER) or not UNIFORMS.search(program.fragment):
        return None
    vertex, fragment = (
        UNIFORMS.sub(r"\g<0> @align(16) sl_beneath : vec4<f32>, ", code) for code in (program.vertex, program.fragment)
    )
    if not (changed := _ending_with(_LAID_OVER, fragment)):
        return None
    return draw._replace(
        program=replace(program, key=f"{program.key} over", vertex=vertex, fragment=changed),
        state=RenderState(),
        uniforms=draw.uniforms + to_floats(to_bytes(np.array(clear))).tobytes(),
    )


def _opaque(step: RenderPass) -> RenderPass:
    is_alone = len(step.draws) == 1 and step.color and step.color.format == "rgba8"
    folded = _over_clear(step.draws[0], step.clear) if is_alone and step.clear else None
    draws = [folded] if folded else list(map(_leaving_alpha, step.draws))
    return dataclasses.replace(step, clear=step.clear and (*step.clear[:3], 1), draws=draws)


def made_opaque(steps: list[Step], output: Target) -> list[Step] | None:
    """Steps that leave the output's alpha at 1, or None if something reads the alpha that is written."""
    passes = [step for step in steps if isinstance(step, RenderPass) and step.color == output]
    factors = {factor for step in passes for draw in step.draws for factor in draw.state.color_blend}
    if not passes or not passes[0].clear or factors.intersection(_READ_ALPHA) or is_read(output, steps):
        return None
    return [_opaque(step) if isinstance(step, RenderPass) and step.color == output else step for step in steps]
