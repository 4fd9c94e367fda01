"""Lays pictures of one size out in a grid."""

import math
from collections.abc import Sequence

import numpy as np

from shadeloupe.model import limits
from shadeloupe.model.color import to_floats
from shadeloupe.model.diagnostics import input_error

_PAPER, _INK = (24, 24, 27, 255), (235, 235, 235, 255)
_ONE_ROW = 6


def check_sheet(count: int, columns: int, size: tuple[int, int]) -> None:
    width, height = columns * size[0], math.ceil(count / columns) * size[1]
    if max(width, height) > limits.TEXTURE_SIDE or width * height > limits.TEXTURE_TEXELS:
        message = f"a sheet of {count} pictures would be {width}x{height}, past the limit of {limits.TEXTURE_SIDE}"
        raise input_error("limit", message, hint="use fewer or smaller pictures")


def grid(pictures: Sequence[np.ndarray], columns: int) -> np.ndarray:
    """Rows from the top left. Cells left over are clear."""
    height, width = pictures[0].shape[:2]
    sheet = np.zeros((math.ceil(len(pictures) / columns) * height, columns * width, 4), pictures[0].dtype)
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        sheet[row * height : (row + 1) * height, column * width : (column + 1) * width] = picture
    return sheet


def columns_for(count: int) -> int:
    return count if count <= _ONE_ROW else math.ceil(math.sqrt(count))


def labelled(picture: np.ndarray, label: str) -> np.ndarray:
    """The picture with a caption beneath it."""
    from PIL import Image, ImageDraw, ImageFont

    width = picture.shape[1]
    height = max(18, width // 14)
    size = min(height * 0.62, 0.92 * width * 20 / max(ImageFont.load_default(20).getlength(label), 1))
    strip = Image.new("RGBA", (width, height), _PAPER)
    ImageDraw.Draw(strip).text((width / 2, height / 2), label, _INK, ImageFont.load_default(max(size, 6)), anchor="mm")
    caption = np.asarray(strip)
    return np.concatenate([picture, caption if picture.dtype == np.uint8 else to_floats(caption)])
