"""Writes still pictures."""

import struct
from collections.abc import Callable
from pathlib import Path

import numpy as np
from isal import isal_zlib

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
FLOAT_SUFFIXES = (".npy", ".exr")


def png_chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", isal_zlib.crc32(kind + content))


def png_header(picture: np.ndarray) -> bytes:
    return PNG_SIGNATURE + png_chunk(
        b"IHDR", struct.pack(">IIBBBBB", picture.shape[1], picture.shape[0], 8, 6, 0, 0, 0)
    )


def png_pixels(picture: np.ndarray) -> bytes:
    """Each row less the one above it, deflated. With ISA-L that is several times quicker than Pillow."""
    pixels = picture.reshape(len(picture), -1)
    rows = np.empty((len(pixels), 1 + pixels.shape[1]), np.uint8)
    rows[:, 0] = 2
    rows[0, 1:] = pixels[0]
    np.subtract(pixels[1:], pixels[:-1], out=rows[1:, 1:])
    return isal_zlib.compress(rows.data, 2)


def encode_png(picture: np.ndarray, **texts: str) -> bytes:
    notes = b"".join(png_chunk(b"tEXt", f"{key}\0{text}".encode("latin-1", "replace")) for key, text in texts.items())
    return png_header(picture) + notes + png_chunk(b"IDAT", png_pixels(picture)) + png_chunk(b"IEND", b"")


def write_png(picture: np.ndarray, path: Path) -> None:
    path.write_bytes(encode_png(picture))


def _write_npy(picture: np.ndarray, path: Path) -> None:
    with path.open("wb") as file:
        np.save(file, picture)


def _write_exr(picture: np.ndarray, path: Path) -> None:
    import OpenEXR

    header = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage}
    with OpenEXR.File(header, {"RGBA": np.ascontiguousarray(picture)}) as file, path.open("wb") as stream:
        file.write(stream)


WRITERS: dict[str, Callable[[np.ndarray, Path], None]] = {".png": write_png, ".npy": _write_npy, ".exr": _write_exr}
