"""Repeats a loop's test at its end. Older Mesa leaves a loop only there, so it would run one more turn idle."""

import re

_LOOP = re.compile(
    r"^(?P<indent> +)for\(;;\)\s*\{(?P<start>(?P<steps>(?:\s*(?:var \w+ : [^=;]+ = [^;]+|\w+ = \w+);)*)"
    r"\s*if(?P<test>\(.*\))\s*\{\s*\}\s*else\s*\{\s*break;\s*\})(?P<body>(?s:.*?))(?=^(?P=indent)\})",
    re.M,
)
_CALL = re.compile(r"_\d+\(|\btexture")  # a call that may change something, or be dear
_SHORT = re.compile(r" <=? (?:[iu]32\()?(?:[12]?\d|3[0-2])\b")  # the driver writes such a loop out


def _with_exit(loop: re.Match[str]) -> str:
    start, whole = loop["start"], loop[0].removesuffix(loop["body"]) + tested_at_end(loop["body"])
    assigned = re.findall(r"^\s*(\w+) = ", loop["steps"], re.M)
    can_repeat = not _CALL.search(start) and all(len(re.findall(rf"\b{name}\b", start)) == 1 for name in assigned)
    return f"{whole}{loop['indent']} {{ {start} }}\n" if can_repeat and not _SHORT.search(loop["test"]) else whole


def tested_at_end(code: str) -> str:
    """WGSL as Slang writes it."""
    return _LOOP.sub(_with_exit, code)
