"""The options of a render, once they have been checked."""

from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from shadeloupe.model.scene import Background, ColorSpace
from shadeloupe.model.sprites import BlendMode
from shadeloupe.model.values import Color, Reference, TextureSpec, Value, Vector2

Stage = Literal["object", "backdrop", "effect", "sky", "sprite", "ui"]


class Sweep(NamedTuple):
    name: str
    values: tuple[tuple[float, ...], ...]


class Options(msgspec.Struct, frozen=True):
    size: tuple[int, int] | None = None
    time: float = 0.0
    duration: float | None = None
    fps: float = 30.0
    values: dict[str, Value] = {}
    keywords: tuple[str, ...] = ()
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[tuple[str, str], ...] = ()
    mesh: Reference | None = None
    stage: Stage | None = None
    turntable: bool = False
    sweep: Sweep | None = None
    texture: TextureSpec | None = None
    background: Background | None = None
    color_space: ColorSpace | None = None
    msaa: Literal[1, 4] | None = None
    pipeline: Literal["builtin", "urp"] | None = None
    unity_includes: Path | None = None
    swift: Reference | None = None
    in_atlas: bool = False
    frag_coord: Literal["metal", "opengl"] | None = None
    camera: str | None = None
    orbit: Vector2 | None = None
    pan: Vector2 | None = None
    zoom: float | None = None
    light: Vector2 | None = None
    light_color: Color | None = None
    tint: Color | None = None
    alpha: float | None = None
    blend: BlendMode | None = None
    rect: tuple[int, int] | None = None
    clip_rect: tuple[float, float, float, float] | None = None
    mask: TextureSpec | None = None
    only_known: bool = False  # a value that the shader has no name for is left out, not an error
    shard: tuple[int, int] = (0, 1)  # the first frame that is drawn, and the step to the next
    floats: bool = False  # draw into a float target, and give its values unclamped

    @property
    def frame_count(self) -> int:
        return max(1, round((self.duration or 0) * self.fps))

    @property
    def frame_numbers(self) -> range:
        return range(self.shard[0], self.frame_count, self.shard[1])
