"""Takes over a second out of wgpu's start.

wgpu names each C type as text when it first needs it, and for each one cffi parses all the header's type names again.
Here cffi is shown only those that the text uses. That reaches into cffi, so with an unknown one it is left out.
"""

import re
from typing import Any


def shorten_type_lookups() -> None:
    from wgpu.backends.wgpu_native import ffi

    parser = getattr(ffi, "_parser", None)
    if not parser or not hasattr(parser, "_parse") or not hasattr(parser, "_declarations"):
        return
    parse = parser._parse

    def with_few_names(text: str) -> Any:
        known, used = parser._declarations, (f"typedef {word}" for word in re.findall(r"\w+", text))
        parser._declarations = {name: known[name] for name in used if name in known}
        try:
            return parse(text)
        finally:
            parser._declarations = known

    parser._parse = with_few_names
