"""Ends a loop that would hold a software driver for ever, and notices that it was cut short.

Older Mesa gives a shader's loops 65,535 turns in all. After that every loop ends at once, and nothing is said. Other
software drivers are given the same limit here. Each program with a loop then ends with a short one of ours. If that is
cut, the program writes its mark into a buffer that is read with the frame.
"""

import re

BINDING = 900
ALARM = "sl_alarm"
_LOOP = re.compile(r"for\(;;\)\s*\{")
_ENTRY = re.compile(r"^@(?:vertex|fragment)$.*?^\}", re.M | re.S)
# It takes four turns, since the driver may write out the first ones.
_SHORT_LOOP = "var sl_turns = 0.0; for(;;) { sl_turns += 1; if (sl_turns > 3 + globalParams_0.sl_zero_0) { break; } }"
_ZERO = "struct SlZero { sl_zero_0: f32 } @group(0) @binding(0) var<uniform> globalParams_0: SlZero;"


def needs_alarm(code: str) -> bool:
    return bool(_LOOP.search(code)) or ALARM in code


def with_alarm(code: str, mark: int, is_limited: bool) -> str:
    """WGSL as Slang writes it, with the check added, and the limit too unless the driver `is_limited`."""
    if _LOOP.search(code):
        check = f"{{ {_SHORT_LOOP} if (sl_turns < 4) {{ atomicStore(&{ALARM}, {mark}u); }} }} "
        code += "" if "globalParams_0" in code else _ZERO
        code = _ENTRY.sub(lambda entry: re.sub(r"\b(?=(return|discard)\b)", check, entry[0]), code)
        if not is_limited:
            code = _LOOP.sub(r"\g<0> sl_left--; if (sl_left < 0) { break; }", code) + "var<private> sl_left = 65535;"
    return code + f"@group(0) @binding({BINDING}) var<storage, read_write> {ALARM}: atomic<u32>;" * (ALARM in code)
