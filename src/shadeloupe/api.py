"""The Python interface."""

import functools
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Self, Unpack

import numpy as np
from numpy.typing import NDArray

from shadeloupe.assets.values import reference
from shadeloupe.model.diagnostics import Diagnostic, RenderWarning, Report
from shadeloupe.pipeline.options import PathLike, RenderOptions, read_options
from shadeloupe.pipeline.renderer import Pipeline

__all__ = ["RenderOptions", "Renderer", "frames", "render"]

_ONE_AT_A_TIME = threading.RLock()  # renderers share their device


def _warn(entry: Diagnostic) -> None:
    if entry.severity == "warning":
        warnings.warn(RenderWarning(entry), stacklevel=1)


class Renderer:
    """Draws with one adapter, and keeps its compiler running until it is closed.

    `report` is called with each warning and note. Without it, warnings go to Python's `warnings`.
    """

    def __init__(self, adapter: str | None = None, report: Callable[[Diagnostic], None] | None = None) -> None:
        self._pipeline, self._listener = Pipeline(adapter), report or _warn

    def render(self, path: PathLike, *, floats: bool = False, **options: Unpack[RenderOptions]) -> NDArray[np.uint8]:
        """One picture, height × width × 4. With `floats` it is float32 and unclamped, as in a `.npy` file."""
        options.pop("duration", None)
        return next(self.frames(path, floats=floats, **options))

    def frames(
        self, path: PathLike, *, copy: bool = True, floats: bool = False, **options: Unpack[RenderOptions]
    ) -> Iterator[NDArray[np.uint8]]:
        """The frames of an animation, drawn on demand. With `copy=False`, each is valid only until the next."""
        checked, report = read_options(options, floats), Report(self._listener)
        with _ONE_AT_A_TIME:
            pictures = self._pipeline.pictures(self._pipeline.load(reference(path), checked, report), checked, report)
        return _locked(pictures)

    def close(self) -> None:
        self._pipeline.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _locked(pictures: Iterator[np.ndarray]) -> Iterator[NDArray[np.uint8]]:
    while True:
        with _ONE_AT_A_TIME:
            picture = next(pictures, None)
        if picture is None:
            return
        yield picture


@functools.cache
def _renderer(adapter: str | None) -> Renderer:
    return Renderer(adapter)


def _shared(adapter: str | None) -> Renderer:
    return _renderer(adapter or os.environ.get("SHADELOUPE_ADAPTER"))


def render(
    path: PathLike, *, adapter: str | None = None, floats: bool = False, **options: Unpack[RenderOptions]
) -> NDArray[np.uint8]:
    """Draws a shader or a scene. The picture is height × width × 4, top row first, with straight alpha."""
    return _shared(adapter).render(path, floats=floats, **options)


def frames(
    path: PathLike,
    *,
    adapter: str | None = None,
    copy: bool = True,
    floats: bool = False,
    **options: Unpack[RenderOptions],
) -> Iterator[NDArray[np.uint8]]:
    """Draws an animation, whose frame k is at `time + k / fps`. Memory does not grow with its length."""
    return _shared(adapter).frames(path, copy=copy, floats=floats, **options)
