"""Writes pictures to the file or files that `-o` names, in the format that its ending picks."""

import contextlib
import re
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from shadeloupe.assets import clips, pictures
from shadeloupe.assets.files import refuse_input, replacing
from shadeloupe.model.diagnostics import Report, input_error

_NUMBER = re.compile(r"%(0\d)?d")


class Output:
    def __init__(self, path: Path, animated: bool, numbered: bool = True) -> None:
        """Refuses what cannot be written, before anything is drawn."""
        self._path, self._suffix = path, path.suffix.lower()
        self._is_numbered = numbered and bool(_NUMBER.search(path.name)) and self._suffix in pictures.WRITERS
        self._is_still = self._suffix in pictures.WRITERS and not animated
        known = dict.fromkeys([*pictures.WRITERS, *clips.WRITERS])
        if self._suffix not in known:
            raise input_error("format", "the ending names no format", path, f"use one of {', '.join(known)}")
        if not (self._is_still or self._is_numbered or self._suffix in clips.WRITERS):
            hint = f"use frame_%04d{self._suffix}, or one of {', '.join(clips.WRITERS)}"
            raise input_error("format", f"a {self._suffix} file holds one picture, not an animation", path, hint)
        clips.require_encoder(path)

    @property
    def floats(self) -> bool:
        return self._suffix in pictures.FLOAT_SUFFIXES

    def _numbered(self, index: int) -> Path:
        if not self._is_numbered:
            return self._path
        return self._path.with_name(_NUMBER.sub(lambda match: match[0] % index, self._path.name, count=1))

    def write(
        self, frames: Iterator[np.ndarray], count: int, fps: float, inputs: Collection[Path], report: Report
    ) -> None:
        """A sequence takes its names only once every frame is drawn, so a failure leaves the earlier one whole."""
        clip = clips.Clip(next(frames), frames, count, fps)
        if not self._is_still and not self._is_numbered:
            refuse_input(self._path, inputs)
            clips.report_losses(clip, self._path, report)
            with replacing(self._path, inputs) as partial:
                clips.WRITERS[self._suffix](clip, partial)
            return
        with contextlib.ExitStack() as pending:
            for index, frame in enumerate(clip.frames()):
                path = self._numbered(index)
                refuse_input(path, inputs)
                pictures.WRITERS[self._suffix](frame, pending.enter_context(replacing(path, inputs)))
