"""The mesh and the texture that a SpriteRenderer or a Canvas makes of a sprite."""

import numpy as np
from msgspec.structs import replace

from shadeloupe.assets.atlases import whole
from shadeloupe.assets.packing import among_neighbours
from shadeloupe.model.diagnostics import input_error
from shadeloupe.model.mesh import Mesh
from shadeloupe.model.scene import Sprite
from shadeloupe.model.values import Pixels, Reference, TextureSpec
from shadeloupe.unity.frame.workspace import Workspace

SAMPLE = TextureSpec(Reference("sprite"))


def _grid(xs: np.ndarray, ys: np.ndarray, us: np.ndarray, vs: np.ndarray) -> Mesh:
    x, y, u, v = (plane.ravel() for pair in ((xs, ys), (us, vs)) for plane in np.meshgrid(*pair))
    corners = np.arange(x.size).reshape(len(ys), -1)[:-1, :-1].reshape(-1, 1)
    triangles = (corners + np.array([0, len(xs), len(xs) + 1, 0, len(xs) + 1, 1])).reshape(-1, 3)
    attributes = {"POSITION0": np.column_stack([x, y, 0 * x]), "TEXCOORD0": np.column_stack([u, v])}
    attributes |= {"NORMAL0": np.array([0, 0, -1]), "TANGENT0": np.array([1, 0, 0, -1])}
    return Mesh(attributes, triangles.astype(np.uint32))


def image_of(texture: TextureSpec, workspace: Workspace) -> np.ndarray:
    if not (source := texture.pixels or texture.file):
        raise input_error("value", "a sprite's texture is one image, so it needs 'file'", texture.at)
    return workspace.assets.image(source)


def sprite_mesh(sprite: Sprite, workspace: Workspace) -> tuple[Mesh, TextureSpec]:
    """Vertices are in units, or on a Canvas in pixels. In an atlas, the mesh covers only what trimming leaves."""
    texture = workspace.imported(sprite.texture or SAMPLE)
    texture = replace(texture, wrap=texture.wrap or "clamp", mipmaps=bool(texture.mipmaps), power_of_two="none")
    image = image_of(texture, workspace)
    page = np.array(image.shape[1::-1], np.float64)
    start, extent = np.reshape(sprite.rect or (0, 0, *page), (2, 2))
    kept, shift = np.array([(0, 0), extent]), start
    if sprite.in_atlas:
        (left, bottom), (right, top) = np.clip([start, start + extent], 0, page).astype(int)
        if left >= right or bottom >= top:
            raise input_error("value", "this sprite's rect lies outside its texture", texture.at)
        packed = among_neighbours(whole(image[::-1][bottom:top, left:right][::-1]), rotated=False)
        (x, y, width, height), corner = packed.placement.rect, packed.placement.corner
        low = np.array([corner[0], extent[1] - corner[1] - height])
        kept, page = np.array([low, low + np.array([width, height])]), np.array(packed.page.shape[1::-1])
        shift = np.array([x, page[1] - y - height]) - low
        texture = replace(texture, file=None, pixels=Pixels(packed.page), max_size=None)
    size, lines = np.array(sprite.size or extent / sprite.pixels_per_unit), []
    for axis in (0, 1):
        borders = np.array(sprite.border[axis::2]) * bool(sprite.size)
        ends = borders / max(sprite.pixels_per_unit, borders.sum() / max(abs(size[axis]), 1e-9))
        texels = [0, borders[0], extent[axis] - borders[1], extent[axis]]
        cuts = np.clip(texels if borders.any() else texels[::3], *kept[:, axis])
        places = (
            np.interp(cuts, texels, [0, ends[0], size[axis] - ends[1], size[axis]]) - sprite.pivot[axis] * size[axis]
        )
        lines.append((-places if sprite.flip[axis] else places, (cuts + shift[axis]) / page[axis]))
    (xs, us), (ys, vs) = lines
    return _grid(xs, ys, us, vs), texture
