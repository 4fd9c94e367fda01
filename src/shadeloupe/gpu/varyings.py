"""Makes a software driver's pixels cheaper by what the vertex stage hands them. The bytes drawn stay the same.

Mesa divides every varying by w for every pixel, and older releases fetch a uniform once for each pixel too. A flat
varying is fetched once for eight, and one that is interpolated linearly is not divided.
"""

import re
from collections.abc import Callable

from msgspec.structs import replace

from shadeloupe.gpu import economy
from shadeloupe.gpu.loops import ALARM
from shadeloupe.gpu.opacity import UNIFORMS
from shadeloupe.model.frame import Draw, Step, with_each_draw
from shadeloupe.model.state import RenderState

_LOCATIONS = 15  # WebGPU has 16, of which the facing takes one
_MOST_TRIANGLES = 10_000  # each pays for the added varyings
_OUTPUTS = re.compile(r"struct SlVaryings\w*\s*\{[^}]*")
_INPUTS = re.compile(r"struct pixelInput\w*\s*\{[^}]*")
_SMOOTH = re.compile(r"(?<=\n) *@location\(\d+\)(?! @)")
_UNIFORM = re.compile(r"^ *@align\(\d+\) (\w+) : (f32|vec\d<f32>),", re.M)
_RESULT = re.compile(r"return (\w+);(?=\s*\}\s*\Z)")
_FRAGMENT_HEAD = re.compile(r"(@fragment\s*fn \w+\()([^{]*\{)")

_BITS_OF = """fn sl_bits_of(at: vec4f) -> u32 {
    let power = (bitcast<u32>(at.w) >> 23) - 120;
    let is_plain = bitcast<u32>(at.w) << 9 == 0 && power < 16 && all(abs(at.xyz) <= at.www) && at.z >= 0;
    return select(3u, 1u << power, is_plain);
}"""


def _carrying_uniforms(vertex: str, fragment: str) -> tuple[str, str]:
    outputs, declared = _OUTPUTS.search(vertex), UNIFORMS.search(vertex)
    if not outputs or not declared or not _RESULT.search(vertex):
        return vertex, fragment
    names = set(re.findall(r"globalParams_0\.(\w+)", fragment))
    read = [(name, kind) for name, kind in _UNIFORM.findall(declared[0]) if name in names]
    fields = stores = loads = variables = ""
    for location, (name, kind) in zip(range(outputs[0].count("@location"), _LOCATIONS), read, strict=False):
        fields += f"@location({location}) @interpolate(flat) sl_flat{location}: {kind}, "
        stores += rf"\1.sl_flat{location} = globalParams_0.{name}; "
        loads += f"sl_held{location} = sl_flat{location}; "
        variables += f"var<private> sl_held{location}: {kind}; "
        fragment = re.sub(rf"globalParams_0\.{name}\b", f"sl_held{location}", fragment)
    vertex = _RESULT.sub(rf"{stores}\g<0>", vertex.replace(outputs[0], outputs[0] + fields))
    return vertex, _FRAGMENT_HEAD.sub(rf"\1{fields}\2{loads}", fragment) + variables


def _linear(structure: re.Pattern[str], code: str) -> str:
    return structure.sub(lambda found: _SMOOTH.sub(r"\g<0> @interpolate(linear)", found[0]), code)


def _perspective_test(draw: Draw) -> Draw | None:
    """A draw that sets one bit of the alarm if dividing by w changes nothing, and several if it may.

    It changes nothing if no corner is clipped, and all have the same power of two as their w.
    """
    vertex = draw.program.vertex
    position = re.search(r"@builtin\(position\) (\w+)", vertex)
    if not position or not _RESULT.search(vertex) or economy.may_move(draw) or ": texture_" in vertex:
        return None
    vertex = _RESULT.sub(rf"atomicOr(&{ALARM}, sl_bits_of(\1.{position[1]})); \g<0>", vertex) + _BITS_OF
    program = replace(
        draw.program,
        key=f"{draw.program.key} corners",
        vertex=vertex,
        fragment="@fragment fn main() {}",
        writes_color=False,
        textures=(),
        samplers=(),
    )
    return Draw(program, RenderState(), draw.mesh, draw.triangles, draw.uniforms, (), ())


def _cheaper(draw: Draw, alarm_of: Callable[[Draw], int]) -> Draw:
    program = draw.program
    if len(draw.triangles) > _MOST_TRIANGLES:
        return draw
    key, (vertex, fragment) = f"{program.key} carrying", _carrying_uniforms(program.vertex, program.fragment)
    if (test := _perspective_test(draw)) and alarm_of(test).bit_count() == 1:
        key, vertex, fragment = f"{key} linear", _linear(_OUTPUTS, vertex), _linear(_INPUTS, fragment)
    return draw._replace(program=replace(program, key=key, vertex=vertex, fragment=fragment))


def cheaper(steps: list[Step], alarm_of: Callable[[Draw], int]) -> list[Step]:
    """For WGSL as Slang writes it. It costs further compilations, so it is for steps that are repeated many times."""
    return with_each_draw(steps, lambda draw: _cheaper(draw, alarm_of))
