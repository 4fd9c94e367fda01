"""Draws frames, and reads them back."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
import wgpu

from shadeloupe.gpu import adapters
from shadeloupe.gpu.pipelines import Attachments, Pipelines
from shadeloupe.gpu.resources import FORMATS, Resources
from shadeloupe.model.diagnostics import device_error
from shadeloupe.model.frame import Copy, Draw, Frame, RenderPass
from shadeloupe.model.program import LOG_WORDS
from shadeloupe.model.texture import Target

_FEATURES = (
    *("float32-blendable", "float32-filterable", "depth-clip-control", "depth32float-stencil8"),
    "texture-adapter-specific-format-features",
)
_ELEMENTS: dict[str, type[np.generic]] = {FORMATS["half"]: np.float16, FORMATS["float"]: np.float32}
_ALIGNMENT = 256  # of a uniform block, and of a row that is read back


def _aligned(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT


@contextlib.contextmanager
def _driver_errors() -> Iterator[None]:
    try:
        yield
    except (wgpu.GPUError, RuntimeError) as error:
        raise device_error("driver", f"the graphics driver failed: {' '.join(str(error).split()):.600}") from error


class Pending:
    """A frame that the device may still be drawing."""

    def __init__(self, buffer: wgpu.GPUBuffer, size: tuple[int, int], element: type[np.generic]) -> None:
        self._buffer, self._size, self._element = buffer, size, element

    @contextlib.contextmanager
    def pixels(self) -> Iterator[np.ndarray]:
        """The target's values, which are valid only inside the block."""
        with _driver_errors():
            self._buffer.map_sync(wgpu.MapMode.READ)
        try:
            width, height = self._size
            rows = np.frombuffer(self._buffer.read_mapped(copy=False), self._element).reshape(height, -1, 4)
            yield rows[:, :width]
        finally:
            self._buffer.unmap()
            self._buffer.destroy()


class Gpu:
    def __init__(self, adapter: wgpu.GPUAdapter) -> None:
        self.adapter = adapters.describe(adapter)
        with _driver_errors():
            features = [feature for feature in _FEATURES if feature in adapter.features]
            self._device = adapter.request_device_sync(required_features=features)
        self._resources = Resources(self._device, self.adapter.backend == "OpenGL")
        self._pipelines = Pipelines(self._device)

    @property
    def has_float_targets(self) -> bool:
        """Without them, half floats stand in."""
        return self._resources.formats["float"] == FORMATS["float"]

    @functools.cached_property
    def _log(self) -> wgpu.GPUBuffer:
        usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST
        return self._device.create_buffer(size=4 * LOG_WORDS, usage=usage)

    def logged(self, frame: Frame) -> np.ndarray:
        """Draws a frame, and gives the words that its instrumented programs wrote."""
        with _driver_errors():
            self._device.queue.write_buffer(self._log, 0, bytes(4 * LOG_WORDS))
            with self.submit(frame).pixels():
                return np.frombuffer(self._device.queue.read_buffer(self._log), np.uint32)

    def submit(self, frame: Frame) -> Pending:
        with _driver_errors():
            self._resources.next_frame()
            blocks = [draw.uniforms.ljust(_aligned(len(draw.uniforms)), b"\0") for draw in frame.draws]
            content = b"".join(blocks) or bytes(_ALIGNMENT)
            uniforms = self._device.create_buffer_with_data(data=content, usage=wgpu.BufferUsage.UNIFORM)
            offsets = iter(np.cumsum([0, *map(len, blocks)]).tolist())
            groups: dict[object, wgpu.GPUBindGroup] = {}
            encoder = self._device.create_command_encoder()
            for step in frame.steps:
                if isinstance(step, Copy):
                    source, destination = ({"texture": self._resources.surface(target).resolved} for target in step)
                    encoder.copy_texture_to_texture(source, destination, (*step.source.size, 1))
                    continue
                commands, attachments = self._begin(encoder, step)
                for draw in step.draws:
                    pipeline, layout = self._pipelines.get(draw, attachments)
                    key = (layout, draw.textures, draw.samplers)
                    groups[key] = groups.get(key) or self._bind_group(draw, layout, uniforms)
                    commands.set_pipeline(pipeline)
                    commands.set_bind_group(0, groups[key], [next(offsets)])
                    self._draw(commands, draw)
                commands.end()
            pending = self._read_back(encoder, frame.output)
            self._device.queue.submit([encoder.finish()])
            return pending

    def _begin(
        self, encoder: wgpu.GPUCommandEncoder, step: RenderPass
    ) -> tuple[wgpu.GPURenderPassEncoder, Attachments]:
        load = "load" if step.clear is None else "clear"
        color, depth = (target and self._resources.surface(target) for target in (step.color, step.depth))
        colors: list[dict[str, Any]] = []
        depths: dict[str, Any] | None = None
        if color:
            colors.append({"view": color.view(False, step.layer), "load_op": load, "store_op": "store"})
            colors[0]["clear_value"] = tuple(map(float, step.clear or (0, 0, 0, 0)))
            if color.resolved is not color.drawn:
                colors[0]["resolve_target"] = color.view(True, step.layer)
        if depth:
            depths = {"view": depth.view(False, step.layer), "depth_clear_value": 0.0}
            for aspect in ("depth", "stencil") if "stencil" in depth.format else ("depth",):
                depths |= {f"{aspect}_load_op": load, f"{aspect}_store_op": "store"}
        samples = max(target.samples for target in (step.color, step.depth) if target)
        attachments = Attachments(color.format if color else None, depth.format if depth else None, samples)
        return encoder.begin_render_pass(color_attachments=colors, depth_stencil_attachment=depths), attachments

    def _bind_group(self, draw: Draw, layout: wgpu.GPUBindGroupLayout, uniforms: wgpu.GPUBuffer) -> wgpu.GPUBindGroup:
        bound: dict[int, Any] = {0: {"buffer": uniforms, "offset": 0, "size": len(draw.uniforms)}}
        for slot, texture in zip(draw.program.textures, draw.textures, strict=True):
            bound[slot.binding] = self._resources.view(texture)
        for sampler_slot, sampler in zip(draw.program.samplers, draw.samplers, strict=True):
            bound[sampler_slot.binding] = self._resources.sampler(sampler)
        if draw.program.log_binding is not None:
            bound[draw.program.log_binding] = {"buffer": self._log, "offset": 0, "size": self._log.size}
        entries = [{"binding": binding, "resource": resource} for binding, resource in bound.items()]
        return self._device.create_bind_group(layout=layout, entries=entries)

    def _draw(self, commands: wgpu.GPURenderPassEncoder, draw: Draw) -> None:
        for location, semantic in enumerate(draw.program.attributes):
            commands.set_vertex_buffer(location, self._resources.buffer(draw.mesh, semantic))
        commands.set_index_buffer(self._resources.buffer(draw.mesh), "uint32")
        commands.set_stencil_reference(draw.state.stencil.reference)
        commands.draw_indexed(3 * len(draw.triangles), first_index=3 * draw.triangles.start)

    def _read_back(self, encoder: wgpu.GPUCommandEncoder, target: Target) -> Pending:
        surface = self._resources.surface(target)
        element = _ELEMENTS.get(surface.format, np.uint8)
        row = _aligned(target.size[0] * 4 * np.dtype(element).itemsize)
        usage = wgpu.BufferUsage.COPY_DST | wgpu.BufferUsage.MAP_READ
        buffer = self._device.create_buffer(size=row * target.size[1], usage=usage)
        encoder.copy_texture_to_buffer(
            {"texture": surface.resolved}, {"buffer": buffer, "bytes_per_row": row}, (*target.size, 1)
        )
        return Pending(buffer, target.size, element)


_gpu_for = functools.cache(Gpu)


def open_gpu(name: str | None) -> Gpu:
    """A process opens each adapter once."""
    return _gpu_for(adapters.choose(name))
