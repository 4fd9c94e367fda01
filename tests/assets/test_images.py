import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from studio import assert_picture

import shadeloupe

GREY = np.random.default_rng(5).integers(0, 4, (9, 11)) * 85
ALPHA = np.where(GREY == 85, 0, 255)
RGBA = np.dstack([GREY, GREY, GREY, ALPHA])
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))


def png(samples, kind, depth=8, interlaced=False, **extra):
    samples = (samples * 257).astype(">u2") if depth == 16 else samples.astype(np.uint8)
    passes = [samples[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [samples]
    chunks = {"IHDR": struct.pack(">IIBBBBB", 11, 9, depth, kind, 0, 0, interlaced), **extra}
    chunks |= {"IDAT": zlib.compress(b"".join(b"\0" + row.tobytes() for rows in passes for row in rows)), "IEND": b""}
    parts = (
        struct.pack(">I", len(v)) + k.encode() + v + struct.pack(">I", zlib.crc32(k.encode() + v))
        for k, v in chunks.items()
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


KINDS = {
    "palette": png(GREY // 85, 3, PLTE=bytes(np.repeat([0, 85, 170, 255], 3).tolist()), tRNS=b"\xff\0"),
    "grey with a clear value": png(GREY, 0, tRNS=struct.pack(">H", 85)),
    "grey and alpha": png(np.dstack([GREY, ALPHA]), 4),
    "16-bit grey": png(GREY, 0, 16, tRNS=struct.pack(">H", 85 * 257)),
    "16-bit grey and alpha": png(np.dstack([GREY, ALPHA]), 4, 16),
    "16-bit RGB": png(RGBA[..., :3], 2, 16, tRNS=struct.pack(">3H", *[85 * 257] * 3)),
    "16-bit RGBA": png(RGBA, 6, 16),
    "interlaced": png(RGBA, 6, interlaced=True),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_png_gives_the_same_sprite(studio, kind):
    path = studio.fsh("gl_FragColor = SKDefaultShading();")
    picture = studio.render(path, texture=studio.write("a.png", KINDS[kind]), background="transparent")
    assert_picture(picture, RGBA * (ALPHA[..., None] > 0) / 255, 0)


@pytest.mark.parametrize("suffix", ["tga", "tif", "webp"])
def test_other_formats(studio, suffix):
    Image.fromarray(RGBA.astype(np.uint8)).save(f"a.{suffix}", lossless=True)
    picture = studio.render(studio.fsh("gl_FragColor = SKDefaultShading();"), texture=f"a.{suffix}", background="black")
    assert_picture(picture, RGBA[..., :3] * ALPHA[..., None] / 255**2, 0)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.png", KINDS["interlaced"][:80], "cannot read"),
        ("a.png", b"", "cannot read"),
        ("a.png", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("a.hdr", b"#?RADIANCE\n\n-Y 9 +X 9\n\x02\x02\x00\x09", "cut short"),
        ("a.exr", b"v/1\x01", "cannot read"),
    ],
)
def test_a_broken_image_is_named(studio, name, content, words):
    found = studio.failure(
        studio.fsh("gl_FragColor = vec4(1.0);"), shadeloupe.InputError, texture=Path(studio.write(name, content))
    )
    assert (found.file, words in found.message) == (name, True)
