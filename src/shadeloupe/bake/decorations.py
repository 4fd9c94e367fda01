"""What is put round a sprite. Lengths are pixels."""

import math
from typing import NamedTuple

import numpy as np

from shadeloupe.bake.distance import signed_distance
from shadeloupe.model import limits
from shadeloupe.model.color import premultiply, to_bytes, to_floats, unpremultiply
from shadeloupe.model.diagnostics import input_error
from shadeloupe.model.values import BLACK, WHITE, Color


class Margins(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class Decorations(NamedTuple):
    pad: float = 0
    outline: float = 0
    outline_color: Color = BLACK
    glow: float = 0
    glow_color: Color = WHITE
    shadow: tuple[float, float] | None = None  # to the right, and down
    shadow_blur: float = 0
    shadow_color: Color = Color(0, 0, 0, 0.5)
    distance_field: float = 0

    def scaled(self, factor: int) -> "Decorations":
        lengths = {
            name: getattr(self, name) * factor for name in ("pad", "outline", "glow", "shadow_blur", "distance_field")
        }
        return self._replace(**lengths, shadow=self.shadow and (self.shadow[0] * factor, self.shadow[1] * factor))

    @property
    def margins(self) -> Margins:
        """How far the canvas grows, so that nothing is cut off."""
        x, y = self.shadow or (0, 0)
        reaches = (
            max(self.glow, self.shadow_blur + shift if self.shadow else 0, self.distance_field)
            for shift in (-x, -y, x, y)
        )
        return Margins(*(math.ceil(self.pad) + math.ceil(self.outline + reach) for reach in reaches))


def _behind(front: np.ndarray, coverage: np.ndarray, color: Color) -> None:
    front += ((1 - front[..., 3]) * coverage)[..., None] * premultiply(np.array(color))


def _shadow(alpha: np.ndarray, offset: tuple[float, float], blur: float) -> np.ndarray:
    from scipy import ndimage

    moved = ndimage.shift(alpha, offset[::-1], order=1, mode="grid-constant")
    return np.asarray(ndimage.gaussian_filter(moved, blur / 2.5, mode="constant", radius=int(blur)) if blur else moved)


def decorate(image: np.ndarray, wanted: Decorations) -> np.ndarray:
    left, top, right, bottom = wanted.margins
    width, height = image.shape[1] + left + right, image.shape[0] + top + bottom
    if max(width, height) > limits.PICTURE_SIDE:
        raise input_error(
            "limit", f"the sprite would be {width}x{height}; the limit is {limits.PICTURE_SIDE} on a side"
        )
    grown = np.pad(to_bytes(image), ((top, bottom), (left, right), (0, 0)))
    if not (wanted.outline or wanted.glow or wanted.shadow or wanted.distance_field):
        return grown
    distance = signed_distance(to_floats(grown[..., 3])) - wanted.outline
    if wanted.distance_field:
        grown[..., :3], grown[..., 3] = 255, to_bytes(0.5 - distance / (2 * wanted.distance_field))
        return grown
    picture = premultiply(grown)
    if wanted.outline:
        _behind(picture, np.clip(0.5 - distance, 0, 1), wanted.outline_color)
    silhouette = picture[..., 3].copy()
    if wanted.glow:
        _behind(picture, np.clip(1 - distance / wanted.glow, 0, 1) ** 2, wanted.glow_color)
    if wanted.shadow:
        _behind(picture, _shadow(silhouette, wanted.shadow, wanted.shadow_blur), wanted.shadow_color)
    return to_bytes(unpremultiply(picture))
