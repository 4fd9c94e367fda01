"""Notices a loop that a software driver cuts short.

Mesa gives a shader's loops 65,535 turns in all. After that every loop ends on its first turn, and nothing is said.
So on a software driver each program with a loop ends with a short one of ours. If that is cut, the program writes
its mark into a buffer that is read with the frame.
"""

import re

BINDING = 900
ALARM = "sl_alarm"
_ENTRY = re.compile(r"^@(?:vertex|fragment)$.*?^\}", re.M | re.S)
_SHORT_LOOP = "var sl_turns = 0.0; loop { sl_turns += 1; if (sl_turns > 3 + globalParams_0.sl_zero_0) { break; } }"
_ZERO = "struct SlZero { sl_zero_0: f32 } @group(0) @binding(0) var<uniform> globalParams_0: SlZero;"


def needs_alarm(code: str) -> bool:
    return "for(;;)" in code or ALARM in code


def with_alarm(code: str, mark: int) -> str:
    """WGSL as Slang writes it, with the check added."""
    if "for(;;)" in code:
        check = f"{{ {_SHORT_LOOP} if (sl_turns < 4) {{ atomicStore(&{ALARM}, {mark}u); }} }} "
        code += "" if "globalParams_0" in code else _ZERO
        code = _ENTRY.sub(lambda entry: re.sub(r"\b(?=(return|discard)\b)", check, entry[0]), code)
    return code + f"@group(0) @binding({BINDING}) var<storage, read_write> {ALARM}: atomic<u32>;" * (ALARM in code)
