"""Draws frames."""

import contextlib
import functools
from collections.abc import Iterator

import numpy as np
import wgpu

from shadeloupe.gpu import adapters, economy, opacity
from shadeloupe.gpu.errors import driver_errors
from shadeloupe.gpu.pipelines import Pipelines
from shadeloupe.gpu.readback import Pending, Readback
from shadeloupe.gpu.recording import Recording
from shadeloupe.gpu.resources import FORMATS, Resources
from shadeloupe.model.diagnostics import DeviceError
from shadeloupe.model.frame import Frame, Step

_FEATURES = (
    *("float32-blendable", "float32-filterable", "depth-clip-control", "depth32float-stencil8"),
    *("texture-adapter-specific-format-features", "vertex-writable-storage"),
)


class Gpu:
    def __init__(self, adapter: wgpu.GPUAdapter) -> None:
        self.adapter, self._adapter = adapters.describe(adapter), adapter
        self._open()

    def _open(self) -> None:
        with driver_errors():
            features = [feature for feature in _FEATURES if feature in self._adapter.features]
            self._device = self._adapter.request_device_sync(required_features=features)
        self._resources = Resources(self._device, self.adapter.backend == "OpenGL")
        counts_loops = self.adapter.kind == "software" and "vertex-writable-storage" in features
        self._pipelines = Pipelines(self._device, counts_loops)
        self._readback = Readback(self._device)
        self._last: tuple[list[Step], object, Recording, bool] | None = None
        self._has_failed = False

    @contextlib.contextmanager
    def _using(self) -> Iterator[None]:
        """After a failure the device may be lost, so the next frame gets a new one."""
        if self._has_failed:
            self._open()
        try:
            with driver_errors():
                yield
        except DeviceError:
            self._has_failed = True
            raise

    @functools.cached_property
    def twin(self) -> "Gpu":
        """A software driver clears and copies on one core. Meanwhile, a second device can draw on the others."""
        return Gpu(self._adapter) if self.adapter.kind == "software" and self.adapter.backend == "Vulkan" else self

    @property
    def has_float_targets(self) -> bool:
        """Without them, half floats stand in."""
        return self._resources.formats["float"] == FORMATS["float"]

    def logged(self, frame: Frame) -> np.ndarray:
        """Draws a frame, and gives the words that its instrumented programs wrote."""
        with self._using():
            self._device.queue.write_buffer(self._resources.log, 0, bytes(self._resources.log.size))
            self.submit(frame)
            return np.frombuffer(self._device.queue.read_buffer(self._resources.log), np.uint32)

    def submit(self, frame: Frame, opaque: bool = False) -> Pending:
        """With `opaque`, the device sets the output's alpha to 1 where that costs nothing."""
        with self._using():
            if not self._last or self._last[0] is not frame.steps or self._last[1] != (frame.output, opaque):
                self._last = None
                self._resources.next_frame()
                sealed = opacity.made_opaque(frame.steps, frame.output) if opaque else None
                steps = economy.with_lighter_depth(sealed or frame.steps)
                self._pipelines.next_frame()
                recording = Recording(steps, self._device, self._resources, self._pipelines)
                self._last = frame.steps, (frame.output, opaque), recording, bool(sealed)
            recording, encoder = self._last[2], self._device.create_command_encoder()
            recording.encode(encoder, frame.clock)
            overrun = self._resources.overrun if recording.counts_loops else None
            pending = self._readback.start(encoder, self._resources.surface(frame.output), overrun)
            pending.is_opaque = self._last[3]
            self._device.queue.submit([encoder.finish()])
            return pending


_opened: dict[wgpu.GPUAdapter, Gpu] = {}


def open_gpu(name: str | None) -> Gpu:
    """A process opens each adapter once."""
    adapter = adapters.choose(name)
    if adapter not in _opened:
        _opened[adapter] = Gpu(adapter)
    return _opened[adapter]
