"""Checks the options of a render, as Python values or as typed on a command line."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict, get_args

import numpy as np

from shadeloupe.assets.files import missing
from shadeloupe.assets.values import as_texture, numbers, parse_color, parse_value, reference
from shadeloupe.model import limits
from shadeloupe.model.diagnostics import InputError, input_error, suggest_or_list
from shadeloupe.model.options import Options, Stage, Sweep
from shadeloupe.model.scene import Background, ColorSpace
from shadeloupe.model.sprites import BlendMode
from shadeloupe.model.values import TextureSpec, Value

PathLike = str | os.PathLike[str]
_TURNTABLE_SECONDS = 4
_FLAGS = {"keywords": "--keyword", "include_dirs": "-I", "defines": "-D"}


class RenderOptions(TypedDict, total=False):
    """The keywords of `render` and `frames`. Each is the command line's option of the same name."""

    size: tuple[int, int] | str | None
    time: float | None
    duration: float | None
    fps: float | None
    set: Mapping[str, object] | Sequence[str] | None
    keywords: Sequence[str] | None
    include_dirs: Sequence[PathLike] | None
    defines: Mapping[str, object] | Sequence[str] | None
    mesh: PathLike | None
    stage: Stage | None
    turntable: bool | None
    sweep: str | tuple[str, object, object, int] | None
    texture: PathLike | np.ndarray | None
    background: str | Sequence[float] | None
    color_space: ColorSpace | None
    msaa: Literal[1, 4] | None
    pipeline: Literal["builtin", "urp"] | None
    unity_includes: PathLike | None
    swift: PathLike | None
    in_atlas: bool | None
    frag_coord: Literal["metal", "opengl"] | None
    camera: str | None
    orbit: str | Sequence[float] | None
    pan: str | Sequence[float] | None
    zoom: float | None
    light: str | Sequence[float] | None
    light_color: str | Sequence[float] | None
    tint: str | Sequence[float] | None
    alpha: float | None
    blend: BlendMode | None
    rect: tuple[int, int] | str | None
    clip_rect: str | Sequence[float] | None
    mask: PathLike | np.ndarray | None


def _bad(raw: object, wanted: str, hint: str = "") -> InputError:
    return input_error("option", f"expected {wanted}, not {raw!r:.80}", hint=hint)


def _listed(raw: Any) -> list[Any]:
    return [raw] if isinstance(raw, str | os.PathLike) else list(raw)


def _size(raw: Any) -> tuple[int, int]:
    sides = (
        re.split(r"\s*[x×,]\s*", raw.strip().lower()) if isinstance(raw, str) else [raw] if np.isscalar(raw) else raw
    )
    if not 0 < len(sides) <= 2 or not all(re.fullmatch(r"0*[1-9][0-9]{0,12}(\.0)?", str(side)) for side in sides):
        raise _bad(raw, "a width and a height, such as 640x360")
    width, height = int(float(str(sides[0]))), int(float(str(sides[-1])))
    if max(width, height) > limits.PICTURE_SIDE:
        raise input_error("limit", f"a picture is at most {limits.PICTURE_SIDE} pixels on a side, not {width}x{height}")
    return width, height


def _number(raw: Any) -> float:
    if not abs(value := float(raw)) < 1e30:
        raise _bad(raw, "a finite number")
    return value


def _positive(raw: Any) -> float:
    if _number(raw) < 1e-6:
        raise _bad(raw, "a number above 0")
    return float(raw)


def _pairs(raw: Any, default: str | None) -> Iterable[tuple[str, Any]]:
    if isinstance(raw, Mapping):
        yield from raw.items()
        return
    for text in _listed(raw):
        name, equals, value = text.partition("=")
        if not name.strip() or not (equals or default):
            raise _bad(text, "NAME=VALUE")
        yield name.strip(), value if equals else default


def _values(raw: Any) -> dict[str, Value]:
    return {name: parse_value(value) for name, value in _pairs(raw, None)}


def _defines(raw: Any) -> tuple[tuple[str, str], ...]:
    pairs = tuple((name, str(int(value) if isinstance(value, bool) else value)) for name, value in _pairs(raw, "1"))
    for name, value in pairs:
        if not name.isidentifier() or re.search(r"[\r\n\\]", value):
            raise _bad(f"{name}={value}", "a name and a value on one line")
    return pairs


def _folder(raw: Any) -> Path:
    if not Path(raw).is_dir():
        raise _bad(os.fspath(raw), "a folder") if Path(raw).exists() else missing(Path(raw))
    return Path(raw)


def _choice(*choices: object) -> Callable[[Any], Any]:
    def read(raw: Any) -> Any:
        named = {str(choice): choice for choice in choices}
        if str(raw).lower() not in named:
            raise _bad(raw, " or ".join(named), suggest_or_list(str(raw), named) * (len(named) > 2))
        return named[str(raw).lower()]

    return read


def _vector(count: int) -> Callable[[Any], tuple[float, ...]]:
    def read(raw: Any) -> tuple[float, ...]:
        found = numbers(raw)
        if not found or found.is_color or found.values.shape != (count,):
            raise _bad(raw, f"{count} numbers with commas between them")
        return tuple(found.values.tolist())

    return read


def _texture(raw: Any) -> TextureSpec:
    return as_texture(parse_value(raw))


def _keywords(raw: Any) -> tuple[str, ...]:
    """One for a named object stays whole, since that name may hold spaces."""
    return tuple(word for text in _listed(raw) for word in ([text] if ":" in text else re.findall(r"[^\s,]+", text)))


def _background(raw: Any) -> Background:
    return "sky" if isinstance(raw, str) and raw.lower() == "sky" else parse_color(raw)


def _sweep(raw: Any) -> Sweep:
    parts = re.split("[=:]", raw) if isinstance(raw, str) else raw
    ends = [numbers(end) for end in parts[1:3]]
    if (
        len(parts) != 4
        or not ends[0]
        or not ends[1]
        or ends[0].values.shape != ends[1].values.shape
        or not str(parts[3]).isdecimal()
    ):
        raise _bad(raw, "NAME=FIRST:LAST:COUNT, such as _Gloss=0:1:5")
    if not 0 < int(parts[3]) <= limits.SWEEP_STEPS:
        raise input_error("limit", f"a sweep has 1 to {limits.SWEEP_STEPS} pictures")
    return Sweep(
        parts[0], tuple(map(tuple, np.linspace(ends[0].values.ravel(), ends[1].values.ravel(), int(parts[3])).tolist()))
    )


_READERS: dict[str, Callable[[Any], Any]] = {
    "size": _size,
    "time": _number,
    "duration": _positive,
    "fps": _positive,
    "set": _values,
    "keywords": _keywords,
    "include_dirs": lambda raw: tuple(map(_folder, _listed(raw))),
    "defines": _defines,
    "mesh": reference,
    "stage": _choice(*get_args(Stage)),
    "turntable": bool,
    "sweep": _sweep,
    "texture": _texture,
    "background": _background,
    "color_space": _choice(*get_args(ColorSpace)),
    "msaa": _choice(1, 4),
    "pipeline": _choice("builtin", "urp"),
    "unity_includes": _folder,
    "swift": reference,
    "in_atlas": bool,
    "frag_coord": _choice("metal", "opengl"),
    "camera": str,
    "orbit": _vector(2),
    "pan": _vector(2),
    "zoom": _positive,
    "light": _vector(2),
    "light_color": parse_color,
    "tint": parse_color,
    "alpha": _number,
    "blend": _choice(*get_args(BlendMode)),
    "rect": _size,
    "clip_rect": _vector(4),
    "mask": _texture,
}


def read_options(given: Mapping[str, Any], floats: bool = False) -> Options:
    found: dict[str, Any] = {}
    for name, raw in given.items():
        if name not in _READERS:
            raise input_error("option", f"there is no option '{name}'", hint=suggest_or_list(name, _READERS))
        try:
            found |= {} if raw is None else {"values" if name == "set" else name: _READERS[name](raw)}
        except InputError as error:
            first = error.diagnostics[0]
            raise input_error(first.code, f"{name}: {first.message}", hint=first.hint) from None
        except (TypeError, ValueError, AttributeError, OSError):
            raise input_error("option", f"{name}: {raw!r:.80} is not a value that it takes") from None
    if found.get("turntable"):
        found.setdefault("duration", _TURNTABLE_SECONDS)
    options = Options(**found, floats=floats)
    if math.ceil((options.duration or 0) * options.fps) > limits.FRAMES:
        raise input_error("limit", f"an animation has at most {limits.FRAMES:,} frames")
    return options


def as_words(given: Mapping[str, Any]) -> list[str]:
    """Options that are text, as a command line has them."""
    words: list[str] = []
    for name, value in given.items():
        flag = _FLAGS.get(name, f"--{name.replace('_', '-')}")
        for item in value if isinstance(value, tuple) else [value] * bool(value):
            words += [flag] if item is True else [flag, item]
    return words
