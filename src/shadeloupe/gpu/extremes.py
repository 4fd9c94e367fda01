"""Makes `min` and `max` pass over NaN, as Direct3D's do. Shaders count on it, as in `saturate(sqrt(x))`.

Vulkan leaves that open, and recent Mesa keeps the NaN. Other drivers are spared the cost.
"""

import re

_HELPER = re.compile(r"(fn sl_(min|max)_float\w*\( (\w+) : (\S+),  (\w+) : [^{]*\{)[^}]*")


def _passing_over_nan(helper: re.Match[str]) -> str:
    head, name, first, kind, second = helper.groups()
    bits = kind.replace("f32", "u32")
    is_nan = [f"(bitcast<{bits}>({value}) & {bits}(0x7fffffff)) > {bits}(0x7f800000)" for value in (first, second)]
    return f"{head} return select(select({name}({first}, {second}), {first}, {is_nan[1]}), {second}, {is_nan[0]}); "


def passing_over_nan(code: str) -> str:
    """WGSL as Slang writes it."""
    return _HELPER.sub(_passing_over_nan, code)
