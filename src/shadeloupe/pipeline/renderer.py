"""Runs the stages, and keeps the compiler and the device between pictures."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from shadeloupe.assets import sheets
from shadeloupe.dialect.build import Builder
from shadeloupe.model.diagnostics import Report
from shadeloupe.model.frame import Frame
from shadeloupe.model.options import Options
from shadeloupe.model.values import Numbers, Reference
from shadeloupe.pipeline.finishing import finish, review
from shadeloupe.pipeline.subject import Subject

if TYPE_CHECKING:
    from shadeloupe.gpu.device import Gpu, Pending

_FRAMES_IN_FLIGHT = 3


def _open(adapter: str | None) -> "Gpu":
    from shadeloupe.gpu.device import open_gpu

    return open_gpu(adapter)


class Pipeline:
    def __init__(self, adapter: str | None = None) -> None:
        self.builder = Builder()
        self._adapter = adapter
        self._opening: Future[Gpu] | None = None

    def start_gpu(self) -> "Future[Gpu]":
        """The device takes as long to start as a shader does to compile, so the two run side by side."""
        if self._opening is None or (self._opening.done() and self._opening.exception()):
            threads = ThreadPoolExecutor(1)
            self._opening = threads.submit(_open, self._adapter)
            threads.shutdown(wait=False)
        return self._opening

    @property
    def gpu(self) -> "Gpu":
        return (self._opening or self.start_gpu()).result()

    @property
    def renderer(self) -> str:
        return f"{self.gpu.adapter}, {self.gpu.adapter.driver}"

    def capture(self, frame: Frame) -> np.ndarray:
        with self.gpu.submit(frame).pixels() as pixels:
            return pixels.copy()

    def load(self, source: Reference, options: Options, report: Report) -> Subject:
        return Subject(source, options, self.builder, report, self.capture)

    def pictures(self, subject: Subject, options: Options, report: Report) -> Iterator[np.ndarray]:
        """Every frame that the options ask for."""
        self.start_gpu()
        if not options.sweep:
            yield from self._draw(subject, options, report)
            return
        name, steps = options.sweep
        variants = (replace(options, values=options.values | {name: Numbers(np.array(step))}) for step in steps)
        labels = [f"{name} = {', '.join(f'{number:.4g}' for number in step)}" for step in steps]
        columns = sheets.columns_for(len(steps))
        sheets.check_sheet(len(steps), columns, subject.frame(options.time, options).output.size)
        for cells in zip(*(self._draw(subject, variant, report) for variant in variants), strict=True):
            yield sheets.grid(list(map(sheets.labelled, cells, labels)), columns)

    def _draw(self, subject: Subject, options: Options, report: Report) -> Iterator[np.ndarray]:
        """The device draws the next frames while the caller has this one."""
        in_flight: deque[tuple[int, Frame, Pending]] = deque()

        def oldest() -> np.ndarray:
            index, frame, pending = in_flight.popleft()
            with pending.pixels() as pixels:
                if index == 0 and not options.sweep:
                    review(pixels, frame, subject.path, report)
                return finish(pixels, frame, options.floats)

        for index in range(options.frame_count):
            frame = subject.frame(options.time + index / options.fps, options)
            if options.floats and not self.gpu.has_float_targets:
                report.warn("approximate", f"{self.gpu.adapter} cannot draw 32-bit floats, so the values have 16 bits")
            in_flight.append((index, frame, self.gpu.submit(frame)))
            if len(in_flight) == _FRAMES_IN_FLIGHT:
                yield oldest()
        while in_flight:
            yield oldest()

    def close(self) -> None:
        self.builder.slang.close()
