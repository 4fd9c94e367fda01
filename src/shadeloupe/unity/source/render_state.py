"""Turns a pass's commands, with the material's values, into the state of a draw."""

from collections.abc import Callable, Mapping, Sequence
from weakref import WeakKeyDictionary

from shadeloupe.model.diagnostics import Location, shader_error, unsupported
from shadeloupe.model.state import Blend, ColorState, RenderState, Stencil, StencilFace
from shadeloupe.unity.source.commands import CHANNEL_BITS, COMPARISONS, CULLING, FACTORS, OPERATIONS, TARGETS, of_target
from shadeloupe.unity.source.shader import Pass, Setting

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
_KEEP = _STENCIL_OPERATIONS.index("keep")
_CULLING = ("none", "front", "back")
_LAST = WeakKeyDictionary[Pass, tuple[dict[Setting, float], RenderState]]()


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
        return Blend(
            self.word(f"{prefix}source", _FACTORS, FACTORS["One"]),
            self.word(f"{prefix}destination", _FACTORS, FACTORS["Zero"]),
            self.word(f"{prefix}operation", _OPERATIONS, OPERATIONS["Add"]),
        )

    def color(self, target: int) -> ColorState:
        read = _Reader(of_target(self._state, target), self._number_of)
        mask = int(read.number("colormask", sum(CHANNEL_BITS.values())))
        channels = "".join(channel for channel, bit in CHANNEL_BITS.items() if mask & bit)
        return ColorState(read.blend(""), read.blend("alpha_"), channels)

    def face(self, side: str) -> StencilFace:
        def key(name: str) -> str:
            return f"stencil_{name}{side}" if f"stencil_{name}{side}" in self._state else f"stencil_{name}"

        operations = (self.word(key(name), _STENCIL_OPERATIONS, _KEEP) for name in ("pass", "fail", "zfail"))
        return StencilFace(self.word(key("comp"), _COMPARISONS, COMPARISONS["Always"]), *operations)


def _resolve(state: Mapping[str, Setting], number_of: Callable[[Setting], float]) -> RenderState:
    """Depth is reversed, so its test and its offset turn round."""
    read = _Reader(state, number_of)
    if read.number("conservative", 0):
        raise unsupported("conservative rasterisation", state["conservative"].at)
    first = read.color(0)
    differs = any("@" in key for key in state)
    reference, read_mask, write_mask = (
        int(read.number(f"stencil_{name}", default)) & 255
        for name, default in (("ref", 0), ("readmask", 255), ("writemask", 255))
    )
    return RenderState(
        color_blend=first.color_blend,
        alpha_blend=first.alpha_blend,
        channels=first.channels,
        more_colors=tuple(map(read.color, range(1, TARGETS))) if differs else (),
        cull=read.word("cull", _CULLING, CULLING["Back"]),
        depth_write=bool(read.number("zwrite", 1)),
        depth_compare=read.word("ztest", _DEPTH_COMPARISONS, COMPARISONS["LEqual"]),
        depth_clip=bool(read.number("zclip", 1)),
        depth_bias=-round(max(-2e9, min(read.number("offset_units", 0), 2e9))),
        depth_slope_bias=-read.number("offset_factor", 0),
        stencil=Stencil(reference, read_mask, write_mask, read.face("front"), read.face("back")),
        alpha_to_coverage=bool(read.number("alphatomask", 0)),
    )


def of_pass(shader_pass: Pass, number_of: Callable[[Setting], float]) -> RenderState:
    """`number_of` reads a `[_Property]`. A pass is drawn many times, so its last state is kept while those hold."""
    last = _LAST.get(shader_pass)
    if not last or any(number_of(setting) != number for setting, number in last[0].items()):
        read: dict[Setting, float] = {}
        state = _resolve(shader_pass.state, lambda setting: read.setdefault(setting, number_of(setting)))
        last = _LAST[shader_pass] = read, state
    return last[1]
