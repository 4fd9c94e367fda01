"""Writes out the turns of a small loop that divides, so that a GPU's driver can work out the divisions beforehand.

OpenGL drivers do so by themselves, and NVIDIA's Vulkan driver only for a few dozen turns. Every copy keeps the loop's
test, and the loop itself follows them, so their number cannot change the result.
"""

import re

_COUNTED = re.compile(
    r"^(?P<indent> +)for\(;;\)\s*\{(?P<turn>\s*if\(\(?\w+\)? <=? (?:i32\(|u32\()?(?P<last>\d+)(?:\)|\.0f)\)"
    r"\s*\{\s*\}\s*else\s*\{\s*break;\s*\}(?P<body>.*?))^(?P=indent)\}",
    re.M | re.S,
)
_NOT_SMALL = re.compile(r"\b(?:for|if|switch|texture\w+)\(|\dv_\d+\(")  # the last is a call of an author's function
_FEWEST_TURNS, _MOST_TEXT = 48, 200_000  # that much takes the driver about half a second


def unrolled(code: str) -> str:
    """WGSL as Slang writes it."""
    room = _MOST_TEXT

    def written_out(loop: re.Match[str]) -> str:
        nonlocal room
        turns, turn = int(loop["last"]), " ".join(loop["turn"].split())
        pays = turns >= _FEWEST_TURNS and "sl_divide" in loop["body"] and not _NOT_SMALL.search(loop["body"])
        if not pays or turns * len(turn) > room:
            return loop[0]
        room -= turns * len(turn)
        return "loop { " + f"{{ {turn} }}\n" * turns + f"{loop[0]} break; }}"

    return _COUNTED.sub(written_out, code)
