"""Notices a loop that a software driver cuts short.

Mesa ends a shader's loops after 65,535 turns in all, and says nothing. So on a software driver each program with
a loop counts its turns, and one that comes near the limit writes its mark into a buffer that is read with the frame.
"""

import re

BINDING = 900
_NEAR_THE_LIMIT = 65_000
_LOOP = re.compile(r"for\(;;\)\s*\{")
_ENTRY = re.compile(r"^@(?:vertex|fragment)$.*?^\}", re.M | re.S)


def has_loop(code: str) -> bool:
    return "for(;;)" in code


def counting(code: str, mark: int) -> str:
    """WGSL as Slang writes it, with the count added."""
    if not has_loop(code):
        return code
    check = f"if (sl_turns > {_NEAR_THE_LIMIT}u) {{ sl_overrun = {mark}u; }} "
    code = _ENTRY.sub(lambda entry: re.sub(r"\b(?=(return|discard)\b)", check, entry[0]), code)
    declared = f"var<private> sl_turns: u32; @group(0) @binding({BINDING}) var<storage, read_write> sl_overrun: u32;"
    return _LOOP.sub(r"\g<0> sl_turns++;", code) + declared
