"""What the user has chosen on the page. It names no file: the page cannot reach one that was not opened."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from shadeloupe.assets import patterns, primitives
from shadeloupe.assets.values import spell
from shadeloupe.model.diagnostics import input_error
from shadeloupe.model.options import Stage
from shadeloupe.model.scene import ColorSpace
from shadeloupe.model.sprites import BlendMode
from shadeloupe.model.values import Numbers
from shadeloupe.preview.opened import Opened

Image = int | str  # the number of an upload, or a built-in image
Vector = tuple[float, ...]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each is the option of that name. What is None stays as the command line has it."""

    size: tuple[int, int] | None = None
    mesh: str | None = None
    stage: Stage | None = None
    background: Vector | Literal["sky"] | None = None
    color_space: ColorSpace | None = None
    texture: Image | None = None
    orbit: Vector | None = None
    pan: Vector | None = None
    zoom: float | None = None
    light: Vector | None = None
    light_color: Vector | None = None
    tint: Vector | None = None
    alpha: float | None = None
    blend: BlendMode | None = None
    in_atlas: bool | None = None


class Watch(msgspec.Struct, frozen=True):
    file: str
    line: int
    expression: Annotated[str, msgspec.Meta(pattern=r"^[^#;{}\r\n]+$", max_length=1000)]


class Choices(msgspec.Struct, frozen=True):
    source: str
    time: Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)] = 0
    settings: Settings = Settings()
    values: dict[str, Vector | Image] = {}
    keywords: dict[str, bool] = {}
    view: Literal["picture", "alpha", "depth", "wireframe"] = "picture"
    until: Annotated[int, msgspec.Meta(ge=0)] | None = None  # the number of draws that are shown
    watch: Watch | None = None


def _spelled(value: Vector | float) -> str:
    return spell(Numbers(np.array(value)))


def _image(image: Image, opened: Opened) -> str:
    if isinstance(image, int) and 0 <= image < len(opened.uploads):
        return str(opened.uploads[image])
    if isinstance(image, str) and image in patterns.NAMES:
        return image
    raise input_error("option", "this image is neither built in nor one that was dropped on the page")


def _setting(name: str, value: Any, opened: Opened) -> str | bool:
    if name == "mesh" and value not in primitives.NAMES:
        raise input_error("option", "the page can choose only a built-in mesh")
    if name == "texture":
        return _image(value, opened)
    if name == "size":
        return "{}x{}".format(*value)
    return value if isinstance(value, str | bool) else _spelled(value)


def as_given(choices: Choices, opened: Opened, widths: Mapping[str, int]) -> dict[str, Any]:
    """The command line's options with the page's over them, but for the time.

    `widths` has the count of numbers in each control, and 0 for an image. A value that an edit has left with no
    such control lies unused until the control is back.
    """
    settings = msgspec.structs.asdict(choices.settings)
    given: dict[str, Any] = opened.given | {
        name: _setting(name, value, opened) for name, value in settings.items() if value is not None
    }
    values = (
        f"{name}={_spelled(value) if isinstance(value, tuple) else _image(value, opened)}"
        for name, value in choices.values.items()
        if widths.get(name) == (len(value) if isinstance(value, tuple) else 0)
    )
    switched = {name: is_on for name, is_on in choices.keywords.items() if f"keyword {name}" in widths}
    kept = (name for name in given.get("keywords", ()) if name.removesuffix("=off") not in switched)
    keywords = (*(name + "=off" * (not is_on) for name, is_on in switched.items()), *kept)
    return given | {"set": (*given.get("set", ()), *values), "keywords": keywords, "time": None}
