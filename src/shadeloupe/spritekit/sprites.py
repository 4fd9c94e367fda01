"""A sprite's texture, and which part of it goes where."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from shadeloupe.assets.atlases import Cutout
from shadeloupe.assets.packing import among_neighbours
from shadeloupe.assets.store import Assets, plain_texture
from shadeloupe.assets.textures import make_texture
from shadeloupe.model.color import premultiply, to_bytes
from shadeloupe.model.diagnostics import input_error
from shadeloupe.model.texture import Target, Texture
from shadeloupe.model.values import WHITE, Reference, TextureSpec

UNIT_RECT = (0.0, 0.0, 1.0, 1.0)
Rect = tuple[float, float, float, float]  # the lowest corner, then the size


def stretch(corner: ArrayLike, size: ArrayLike) -> np.ndarray:
    """The matrix that lays the unit square over a rectangle."""
    matrix = np.eye(3)
    matrix[:2, :2], matrix[:2, 2] = np.diag(np.asarray(size, np.float64)), corner
    return matrix


class Art(NamedTuple):
    """Rectangles here are fractions, from the bottom left."""

    texture: Texture | Target
    size: tuple[float, float] | None = None  # in points
    rect: Rect = UNIT_RECT  # on the page
    trim: Rect = UNIT_RECT  # the part of the sprite that the page holds
    rotated: bool = False

    @property
    def to_texture(self) -> np.ndarray:
        """Stored clockwise, going up the sprite goes right on the page, and going right goes down."""
        turn = np.array([(0, 1, 0), (-1, 0, 1), (0, 0, 1)]) if self.rotated else np.eye(3)
        return np.asarray(stretch(self.rect[:2], self.rect[2:]) @ turn)


PLAIN = Art(plain_texture(WHITE))
SAMPLE = TextureSpec(Reference("sprite"))


def node_values(art: Art, size: Sequence[float] = (), resolution: Sequence[float] = ()) -> dict[str, Sequence[float]]:
    """What an application would work out for a node of `size` points, in a picture of `resolution` pixels."""
    size = size or art.size or art.texture.size
    texels = size if art.texture.size == (1, 1) else art.texture.size
    return {
        "size": size,
        "resolution": resolution or size,
        "texel": [1 / (count or 1) for count in texels],
        "texture_rect": art.rect,
        "atlas_rect": art.rect,
        "atlas_trim": art.trim,
        "atlas_rotated": (float(art.rotated),),
    }


def _premultiplied(page: np.ndarray, mipmaps: bool) -> Texture:
    return make_texture(to_bytes(premultiply(page))[None, ::-1], mipmaps=mipmaps)


def _art(cutout: Cutout, texture: Texture) -> Art:
    (x, y, width, height), rotated, (left, top), (full_width, full_height) = cutout.placement
    (page_height, page_width), (kept_width, kept_height) = cutout.page.shape[:2], cutout.placement.trimmed_size
    rect = (x / page_width, 1 - (y + height) / page_height, width / page_width, height / page_height)
    trim = (
        left / full_width,
        1 - (top + kept_height) / full_height,
        kept_width / full_width,
        kept_height / full_height,
    )
    return Art(texture, (full_width / cutout.scale, full_height / cutout.scale), rect, trim, rotated)


def load_art(spec: TextureSpec, scale: float, in_atlas: bool, assets: Assets) -> Art:
    source = spec.pixels or spec.file
    if not source:
        raise input_error("value", "a SpriteKit texture is one image, so it needs 'file'", spec.at)

    def make() -> Art:
        cutout = assets.cutout(source, scale)
        cutout = among_neighbours(cutout) if in_atlas else cutout
        # The page is kept with its texture, so that its id is not used again.
        _, texture = assets.keep(
            ("page", id(cutout.page), spec.mipmaps),
            lambda: (cutout.page, _premultiplied(cutout.page, bool(spec.mipmaps))),
        )
        return _art(cutout, texture)

    return assets.keep(("art", source, scale, in_atlas, spec.mipmaps), make)
