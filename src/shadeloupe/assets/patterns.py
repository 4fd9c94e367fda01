"""The built-in images, made from formulas. Their names work wherever an image path does."""

import functools
from collections.abc import Callable

import numpy as np

from shadeloupe.model.color import to_bytes
from shadeloupe.model.transform import unit

_SIDE = 256


def _grid(side: int = _SIDE) -> tuple[np.ndarray, np.ndarray]:
    """U and V at each texel's centre, top row first."""
    centres = (np.arange(side) + 0.5) / side
    u, v = np.meshgrid(centres, centres[::-1])
    return u, v


def _opaque(color: np.ndarray) -> np.ndarray:
    color = np.dstack([color] * 3) if color.ndim == 2 else color
    return np.dstack([color, np.ones(color.shape[:2])])


def _checker() -> np.ndarray:
    u, v = _grid()
    return _opaque(np.where((u * 8 // 1 + v * 8 // 1) % 2, 0.9, 0.45))


def _clouds(seed: int, falloff: float) -> np.ndarray:
    """Noise from 0 to 1 that tiles. The hash keeps it the same in every NumPy."""
    bits = np.arange(_SIDE * _SIDE, dtype=np.uint32) + np.uint32(seed * _SIDE * _SIDE)
    for factor in (0x7FEB352D, 0x846CA68B, 0x9E3779B1):
        bits = (bits ^ bits >> 15) * np.uint32(factor)
    waves = np.fft.fftfreq(_SIDE, 1 / _SIDE)
    frequency = np.hypot(*np.meshgrid(waves, waves))
    spectrum = np.fft.fft2(bits.reshape(_SIDE, _SIDE) / 2**32) * frequency**2 / (frequency**2 + 12) ** (1 + falloff / 2)
    field = np.fft.ifft2(spectrum).real
    return np.asarray((field - field.min()) / np.ptp(field))


def normals_from_height(height: np.ndarray, strength: float) -> np.ndarray:
    """A tangent-space normal map, Y up, from heights that tile. `strength` is texels of rise for a height of 1."""
    across = (np.roll(height, -1, 1) - np.roll(height, 1, 1)) / 2
    upwards = (np.roll(height, 1, 0) - np.roll(height, -1, 0)) / 2
    return _opaque(unit(np.dstack([-across * strength, -upwards * strength, np.ones_like(height)])) / 2 + 0.5)


def _disc(u: np.ndarray, v: np.ndarray, x: float, y: float, radius: float) -> np.ndarray:
    return np.asarray(np.hypot(u - x, v - y) - radius)


def _sprite() -> np.ndarray:
    """A small ghost that waves: no two sides alike, with clear room around it."""
    u, v = _grid()
    hem = 0.2 + 0.035 * np.cos((u - 0.47) * 38)
    body = np.maximum(_disc(u, np.maximum(v, 0.58), 0.47, 0.58, 0.25), hem - v)
    reach = np.clip(((u - 0.68) * 0.13 + (v - 0.42) * 0.12) / 0.0313, 0, 1)
    body = np.minimum(body, _disc(u - 0.13 * reach, v - 0.12 * reach, 0.68, 0.42, 0.045))
    shade = np.clip((v - 0.15) / 0.7, 0, 1)[..., None]
    color = (1 - shade) * np.array([0.93, 0.36, 0.22]) + shade * np.array([1.0, 0.72, 0.28])
    smile = np.maximum(np.abs(_disc(u, v, 0.49, 0.53, 0.085)) - 0.012, v - 0.485)
    ink = (0.16, 0.1, 0.22)
    for distance, paint in (
        (np.minimum(_disc(u, v, 0.39, 0.61, 0.062), _disc(u, v, 0.58, 0.61, 0.062)), (1, 1, 1)),
        (np.minimum(_disc(u, v, 0.405, 0.605, 0.03), _disc(u, v, 0.595, 0.605, 0.03)), ink),
        (smile, ink),
    ):
        color += np.clip(0.5 - distance * _SIDE, 0, 1)[..., None] * (np.array(paint) - color)
    return np.dstack([color, np.clip(0.5 - body * _SIDE, 0, 1)])


def _uv() -> np.ndarray:
    u, v = _grid()
    return _opaque(np.dstack([u, v, np.full_like(u, 0.5)]) * (0.4 + 0.6 * _checker()[..., :3] / 0.9))


def _hues(turns: np.ndarray) -> np.ndarray:
    """Soft colours from around the colour wheel."""
    return np.asarray(0.62 + 0.22 * np.cos(2 * np.pi * (turns[..., None] - np.array([0, 0.33, 0.6]))))


def _brick_wall() -> tuple[np.ndarray, np.ndarray]:
    """Each texel's height, which is 0 in the mortar, and the number of its brick."""
    u, v = _grid()
    row, up = np.divmod(v * 8, 1)
    column, along = np.divmod((u * 4 + row / 2) % 4, 1)
    inside = np.minimum(2 * np.minimum(along, 1 - along), np.minimum(up, 1 - up))
    return np.clip((inside - 0.04) / 0.12, 0, 1), row * 4 + column


def _bricks() -> np.ndarray:
    height, number = _brick_wall()
    paint = _hues(number * 0.382) * (0.8 + 0.35 * _clouds(3, 1.2))[..., None]
    return _opaque(np.minimum(0.25 + np.minimum(height * 3, 1)[..., None] * (paint - 0.25), 1))


def _brick_normals() -> np.ndarray:
    return normals_from_height(_brick_wall()[0] + 0.8 * _clouds(2, 2.4), 4)


def _packed_normal() -> np.ndarray:
    """As Unity stores a normal map: (1, y, 1, x)."""
    x, y, _, one = np.moveaxis(_brick_normals(), -1, 0)
    return np.dstack([one, y, one, x])


def _spots() -> np.ndarray:
    """White discs on black, which fade at their rims. The alpha is the same."""
    u, v = _grid()
    cover = np.clip(0.5 - _disc(u * 4 % 1, v * 4 % 1, 0.5, 0.5, 0.3) * 6, 0, 1)
    return np.dstack([cover] * 4)


def _dots() -> np.ndarray:
    """Coloured discs with soft rims, and clear between them."""
    u, v = _grid()
    cover = np.clip(0.5 - _disc(u * 4 % 1, v * 4 % 1, 0.5, 0.5, 0.4) * 7, 0, 1)
    return np.dstack([np.minimum(1.15 * _hues((u * 4 // 1 + v * 4 // 1 * 4) * 0.382), 1), cover])


def _tuft() -> np.ndarray:
    """Blades of grass that fan out from the lower edge, and clear around them."""
    u, v = _grid()
    picture = np.dstack([0.2 + 0.5 * v, 0.42 + 0.45 * v, 0.12 + 0.15 * v, np.zeros_like(u)])
    for number, lean in enumerate(np.linspace(-1, 1, 13)):
        along = v / (0.55 + 0.4 * (number * 0.618 % 1))
        cover = np.clip((0.028 * (1 - along) - np.abs(u - 0.5 - lean * (0.17 + 0.28 * along**2))) * _SIDE, 0, 1)
        picture[..., 3] = np.maximum(picture[..., 3], cover)
    return picture


def _matcap() -> np.ndarray:
    """A glossy copper ball, lit from the upper left, with a blue rim."""
    x, y = (2 * each - 1 for each in _grid())
    normal = unit(np.dstack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))]))
    lit = np.maximum(normal @ unit(np.array([-0.45, 0.55, 0.7])), 0)[..., None]
    rim = (1 - normal[..., 2:]) ** 3 * np.array([0.2, 0.45, 0.8])
    return _opaque(np.minimum((0.15 + 0.8 * lit) * np.array([0.9, 0.5, 0.3]) + rim + 0.8 * lit**50, 1))


def _panorama() -> np.ndarray:
    """Clouds over hills and a ring of coloured pillars, twice as wide as high, so that it also makes a cube map."""
    u, v = (each[::2] for each in _grid(2 * _SIDE))
    clouds = np.tile(_clouds(4, 2.2), 2)
    haze = np.clip(2 - 2 * v + 1.5 * np.maximum(clouds - 0.55, 0), 0, 1)[..., None] ** 3
    color = (1 - haze) * np.array([0.2, 0.42, 0.85]) + haze * np.array([0.92, 0.93, 0.95])
    ground = (0.5 + 0.7 * clouds)[..., None] * np.array([0.33, 0.45, 0.2])
    color = np.where((v < 0.48 + 0.12 * clouds[0])[..., None], ground, color)
    is_pillar = (np.abs(u * 8 % 1 - 0.5) < 0.12) & (np.abs(v - 0.53) < 0.12)
    return _opaque(np.where(is_pillar[..., None], _hues(u * 8 // 1 * 0.382), color))


def _bands() -> np.ndarray:
    """A colour ramp in five steps, from a cool dark to a warm light."""
    steps = [(0.16, 0.12, 0.35), (0.45, 0.2, 0.5), (0.85, 0.35, 0.4), (1, 0.68, 0.35), (1, 0.96, 0.8)]
    return _opaque(np.tile(np.array(steps)[np.arange(_SIDE) * len(steps) // _SIDE], (4, 1, 1)))


def _weights() -> np.ndarray:
    """Patches of four layers, one in each channel, which add up to 1 as in a terrain's splat map."""
    shares = np.exp(24 * np.dstack([_clouds(seed, 3) for seed in range(5, 9)]))
    return np.asarray(shares / shares.sum(-1, keepdims=True))


def _voxels(side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, V and W from 0 to 1, for the slices of a 3D texture side by side."""
    across, down = np.meshgrid(np.arange(side * side), np.arange(side)[::-1])
    return across % side / (side - 1), down / (side - 1), across // side / (side - 1)


def _lut() -> np.ndarray:
    """A colour grade with cool shadows and warm lights."""
    color = np.dstack(_voxels(GRIDS["lut"][0]))
    return _opaque(np.clip(color + (color.mean(-1, keepdims=True) - 0.55) * np.array([0.5, 0.1, -0.5]), 0, 1))


def _volume() -> np.ndarray:
    """Blobs that tile in all three directions. The alpha is the same."""
    x, y, z = (4 * np.pi * each for each in _voxels(GRIDS["volume"][0]))
    return np.dstack([0.5 + (np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x)) / 3] * 4)


def _rings() -> np.ndarray:
    """Two linked rings in an empty volume. The alpha is the same."""
    x, y, z = (each - 0.5 for each in _voxels(GRIDS["rings"][0]))
    apart = np.minimum(np.hypot(np.hypot(x + 0.12, y) - 0.24, z), np.hypot(np.hypot(x - 0.12, z) - 0.24, y))
    return np.dstack([np.clip(1.6 - apart * 14, 0, 1)] * 4)


GRIDS = {"lut": (16, 1), "volume": (32, 1), "rings": (32, 1)}  # how these divide where a 3D texture is wanted
_MAKERS: dict[str, Callable[[], np.ndarray]] = {
    "checker": _checker,
    "noise": lambda: _opaque(_clouds(1, 1.9)),
    "ramp": lambda: _opaque(np.tile(np.linspace(0, 1, _SIDE), (4, 1))),
    "fade": lambda: np.dstack([np.tile(np.linspace(1, 0, _SIDE), (4, 1))] * 4),
    "normal": lambda: normals_from_height(_clouds(2, 2.8), 26),
    "uv": _uv,
    "sprite": _sprite,
    "bricks": _bricks,
    "bricks-normal": _brick_normals,
    "packed-normal": _packed_normal,
    "spots": _spots,
    "dots": _dots,
    "lines": lambda: _opaque(np.clip(np.abs(np.add(*_grid()) * 12 % 1 - 0.5) * 8 - 0.6, 0.1, 1)),
    "lut": _lut,
    "volume": _volume,
    "rings": _rings,
    "tuft": _tuft,
    "silhouette": lambda: np.dstack([_sprite()[..., 3]] * 4),
    "smoke": lambda: np.dstack([_clouds(1, 1.9)] * 4),
    "bands": _bands,
    "matcap": _matcap,
    "panorama": _panorama,
    "weights": _weights,
}
NAMES = tuple(_MAKERS)
# These hold data, so a linear project does not decode them.
NOT_COLOR = ("noise", "smoke", "volume", "rings", "normal", "bricks-normal", "packed-normal", "weights")
CLAMPED = ("bands", "fade")  # unless a scene says otherwise, so that one end does not bleed into the other


@functools.cache
def pattern(name: str) -> np.ndarray:
    image = to_bytes(_MAKERS[name]())
    image.flags.writeable = False
    return image
