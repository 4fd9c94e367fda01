"""Costs that must not grow with the input, each as a ratio within one run."""

import hashlib
import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

import shadeloupe
from shadeloupe.bake.decorations import Decorations, decorate
from shadeloupe.effects import FOLDER

MATERIAL = """--- !u!21 &2100000
Material:
  m_Shader: {{fileID: 4800000, guid: {}, type: 3}}
  m_SavedProperties:
    m_Floats: []
"""


def median_seconds(action, runs=9):
    action()
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def add_asset(path, text):
    guid = hashlib.md5(str(path).encode()).hexdigest()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.with_name(f"{path.name}.meta").write_text(f"guid: {guid}\n")
    return guid


def opening_a_material(root, count):
    shader = add_asset(root / "Assets/uv.shader", (FOLDER / "uv.shader").read_text())
    for number in range(count):
        add_asset(root / f"Assets/{number % 50}/{number}.mat", MATERIAL.format(shader))
    return median_seconds(lambda: shadeloupe.render(root / "Assets/0/0.mat", size=32))


def outlining_a_pixel(width):
    y, x = np.indices((512, 512))
    art = np.full((512, 512, 4), 255, np.uint8)
    art[..., 3] = (
        np.clip((200 + 40 * np.sin(7 * np.arctan2(y - 256, x - 256)) - np.hypot(x - 256, y - 256)), 0, 1) * 255
    )
    return median_seconds(lambda: decorate(art, Decorations(outline=width)), 5) / (512 + 2 * width) ** 2


with tempfile.TemporaryDirectory() as folder:
    os.environ["SHADELOUPE_CACHE"] = f"{folder}/cache"
    large, small = (opening_a_material(Path(folder, str(count)), count) for count in (10_000, 100))
print(f"opening a material, 10,000 assets against 100: {large / small:.2f}")
print(f"baking one output pixel, an outline of 128 against 4: {outlining_a_pixel(128) / outlining_a_pixel(4):.2f}")
