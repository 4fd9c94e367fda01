"""Turns a pass's commands, with the material's values, into the state of a draw."""

from collections.abc import Callable, Mapping, Sequence

from shadeloupe.model.diagnostics import Location, shader_error, unsupported
from shadeloupe.model.state import Blend, RenderState, Stencil, StencilFace
from shadeloupe.unity.source.commands import CHANNEL_BITS, OPERATIONS
from shadeloupe.unity.source.shader import Setting

# Each by its number in Unity's enum.
_FACTORS = (
    *("zero", "one", "dst", "src", "one-minus-dst", "src-alpha", "one-minus-src", "dst-alpha"),
    *("one-minus-dst-alpha", "src-alpha-saturated", "one-minus-src-alpha"),
)
_OPERATIONS = ("add", "subtract", "reverse-subtract", "min", "max")
_COMPARISONS = ("always", "never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always")
_DEPTH_COMPARISONS = (
    "always",
    "never",
    "greater",
    "equal",
    "greater-equal",
    "less",
    "not-equal",
    "less-equal",
    "always",
)
_STENCIL_OPERATIONS = (
    *("keep", "zero", "replace", "increment-clamp", "decrement-clamp", "invert"),
    *("increment-wrap", "decrement-wrap"),
)
_CULLING = ("none", "front", "back")


class _Reader:
    def __init__(self, state: Mapping[str, Setting], number_of: Callable[[Setting], float]) -> None:
        self._state, self._number_of = state, number_of

    def number(self, key: str, default: float) -> float:
        setting = self._state.get(key, Setting(default, Location("")))
        if isinstance(setting.value, tuple):
            raise shader_error("shaderlab", "this command takes one number", setting.at)
        return self._number_of(setting) if isinstance(setting.value, str) else setting.value

    def word(self, key: str, words: Sequence[str], default: int) -> str:
        number = int(self.number(key, default))
        if words is _OPERATIONS and len(words) <= number < len(OPERATIONS):
            raise unsupported(
                f"BlendOp {list(OPERATIONS)[number]}", self._state[key].at, "use Add, Sub, RevSub, Min or Max"
            )
        if not 0 <= number < len(words):
            message = f"{number} is not a value of this command, which takes 0 to {len(words) - 1}"
            raise shader_error("shaderlab", message, self._state[key].at)
        return words[number]

    def blend(self, prefix: str) -> Blend:
        source, destination = self.word(f"{prefix}source", _FACTORS, 1), self.word(f"{prefix}destination", _FACTORS, 0)
        return Blend(source, destination, self.word(f"{prefix}operation", _OPERATIONS, 0))

    def face(self, side: str) -> StencilFace:
        def key(name: str) -> str:
            return f"stencil_{name}{side * (f'stencil_{name}{side}' in self._state)}"

        operations = (self.word(key(name), _STENCIL_OPERATIONS, 0) for name in ("pass", "fail", "zfail"))
        return StencilFace(self.word(key("comp"), _COMPARISONS, 8), *operations)


def resolve(state: Mapping[str, Setting], number_of: Callable[[Setting], float]) -> RenderState:
    """`number_of` reads a `[_Property]`. Depth is reversed, so its test and its offset turn round."""
    read = _Reader(state, number_of)
    if read.number("conservative", 0):
        raise unsupported("conservative rasterisation", state["conservative"].at)
    mask = int(read.number("colormask", 15))
    reference, read_mask, write_mask = (
        int(read.number(f"stencil_{name}", default)) & 255
        for name, default in (("ref", 0), ("readmask", 255), ("writemask", 255))
    )
    return RenderState(
        color_blend=read.blend(""),
        alpha_blend=read.blend("alpha_"),
        channels="".join(channel for channel, bit in CHANNEL_BITS.items() if mask & bit),
        cull=read.word("cull", _CULLING, 2),
        depth_write=bool(read.number("zwrite", 1)),
        depth_compare=read.word("ztest", _DEPTH_COMPARISONS, 4),
        depth_clip=bool(read.number("zclip", 1)),
        depth_bias=-round(max(-2e9, min(read.number("offset_units", 0), 2e9))),
        depth_slope_bias=-read.number("offset_factor", 0),
        stencil=Stencil(reference, read_mask, write_mask, read.face("front"), read.face("back")),
        alpha_to_coverage=bool(read.number("alphatomask", 0)),
    )
