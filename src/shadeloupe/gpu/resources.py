"""Textures, render targets, samplers and mesh buffers on the device."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
import wgpu

from shadeloupe.model.diagnostics import input_error
from shadeloupe.model.mesh import Mesh
from shadeloupe.model.program import LOG_WORDS
from shadeloupe.model.texture import Sampler, Target, TargetFormat, Texture

FORMATS: dict[TargetFormat, str] = {
    "rgba8": "rgba8unorm",
    "srgb8": "rgba8unorm-srgb",
    "half": "rgba16float",
    "float": "rgba32float",
    "depth": "depth32float",
    "depth-stencil": "depth32float-stencil8",
}
_WRAPS = {"repeat": "repeat", "clamp": "clamp-to-edge", "mirror": "mirror-repeat"}
_USAGE = wgpu.TextureUsage
_STORAGE = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC | wgpu.BufferUsage.COPY_DST
_ALIGNMENT = 256  # of a uniform block, and of a row that is read back


def aligned(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT


@dataclass
class Surface:
    """A target's textures. A multisampled colour target is resolved at the end of each pass."""

    format: str
    drawn: wgpu.GPUTexture
    resolved: wgpu.GPUTexture
    _views: dict[tuple[bool, int | None], wgpu.GPUTextureView] = field(default_factory=dict)

    def view(self, resolved: bool, layer: int | None) -> wgpu.GPUTextureView:
        """One layer to draw into or, with None, the whole to sample."""
        if (resolved, layer) not in self._views:
            texture = self.resolved if resolved else self.drawn
            is_cube = layer is None and texture.size[2] == 6
            is_depth_alone = layer is None and "stencil" in self.format
            self._views[resolved, layer] = texture.create_view(
                dimension="cube" if is_cube else "2d",
                **{"aspect": "depth-only", "format": self.format.removesuffix("-stencil8")} if is_depth_alone else {},
                base_array_layer=layer or 0,
                array_layer_count=6 if is_cube else 1,
            )
        return self._views[resolved, layer]


class Resources:
    def __init__(self, device: wgpu.GPUDevice, is_opengl: bool) -> None:
        self._device, self._is_opengl = device, is_opengl
        self.formats = dict(FORMATS)
        if not {"float32-blendable", "float32-filterable"} <= device.features:
            self.formats["float"] = FORMATS["half"]
        if "depth32float-stencil8" not in device.features:
            self.formats["depth-stencil"] = "depth24plus-stencil8"
        self._surfaces: dict[Target, Surface] = {}
        self._earlier_surfaces: dict[Target, Surface] = {}
        self._samplers: dict[Sampler, wgpu.GPUSampler] = {}
        self._textures: WeakKeyDictionary[Texture, wgpu.GPUTextureView] = WeakKeyDictionary()
        self._buffers: WeakKeyDictionary[Mesh, dict[str, wgpu.GPUBuffer]] = WeakKeyDictionary()

    @cached_property
    def log(self) -> wgpu.GPUBuffer:
        """What instrumented programs write."""
        return self._device.create_buffer(size=4 * LOG_WORDS, usage=_STORAGE)

    @cached_property
    def alarm(self) -> wgpu.GPUBuffer:
        """One word, by which a program on a software driver says that something has happened."""
        return self._device.create_buffer(size=4, usage=_STORAGE)

    def next_frame(self) -> None:
        """Lets go of the targets that the last frame did not use."""
        self._earlier_surfaces, self._surfaces = self._surfaces, {}

    def surface(self, target: Target) -> Surface:
        if target not in self._surfaces:
            earlier = self._earlier_surfaces.pop(target, None)
            self._surfaces[target] = earlier or self._new_surface(target)
        return self._surfaces[target]

    def _new_surface(self, target: Target) -> Surface:
        size, kind = (*target.size, 6 if target.dimension == "cube" else 1), self.formats[target.format]
        self._check_size(size, "2d")

        def create(samples: int) -> wgpu.GPUTexture:
            usage = _USAGE.RENDER_ATTACHMENT
            if samples == 1:
                usage |= _USAGE.TEXTURE_BINDING | (_USAGE.COPY_SRC | _USAGE.COPY_DST) * (not target.is_depth)
            return self._device.create_texture(size=size, format=kind, sample_count=samples, usage=usage)

        drawn = create(target.samples)
        return Surface(kind, drawn, create(1) if target.samples > 1 and not target.is_depth else drawn)

    def _check_size(self, size: tuple[int, ...], dimension: str) -> None:
        side = self._device.limits[f"max-texture-dimension-{dimension}"]
        layers = side if dimension == "3d" else self._device.limits["max-texture-array-layers"]
        if max(size[:2]) > side or size[2] > layers:
            message = f"a texture of {size[0]}x{size[1]}x{size[2]} is past this adapter's {side}x{side}x{layers}"
            raise input_error("limit", message)

    def view(self, source: Texture | Target) -> wgpu.GPUTextureView:
        if isinstance(source, Target):
            return self.surface(source).view(True, None)
        if source not in self._textures:
            self._textures[source] = self._upload(source)
        return self._textures[source]

    def _upload(self, source: Texture) -> wgpu.GPUTextureView:
        levels = source.levels
        # OpenGL fixes a texture's kind by its shape: one layer makes it 2D, and a multiple of six a cube.
        if self._is_opengl and source.dimension == "2d-array" and (len(levels[0]) == 1 or len(levels[0]) % 6 == 0):
            levels = tuple(np.concatenate([level, level[-1:]]) for level in levels)
        size, dimension = levels[0].shape[2::-1], "3d" if source.dimension == "3d" else "2d"
        self._check_size(size, dimension)
        texture = self._device.create_texture(
            size=size,
            dimension=dimension,
            format=FORMATS["half" if levels[0].dtype != np.uint8 else "srgb8" if source.srgb else "rgba8"],
            mip_level_count=len(levels),
            usage=_USAGE.TEXTURE_BINDING | _USAGE.COPY_DST,
        )
        for number, level in enumerate(levels):
            layout = {"bytes_per_row": level[0, 0].nbytes, "rows_per_image": level.shape[1]}
            place = {"texture": texture, "mip_level": number}
            self._device.queue.write_texture(place, level.view(np.uint8), layout, level.shape[2::-1])
        return texture.create_view(dimension=source.dimension)

    def sampler(self, sampler: Sampler) -> wgpu.GPUSampler:
        if sampler not in self._samplers:
            smooth = "nearest" if sampler.filter == "point" else "linear"
            anisotropy = 1 if sampler.filter == "point" else sampler.anisotropy
            u, v, w = (_WRAPS[wrap] for wrap in sampler.wrap)
            self._samplers[sampler] = self._device.create_sampler(
                address_mode_u=u,
                address_mode_v=v,
                address_mode_w=w,
                mag_filter=smooth,
                min_filter=smooth,
                mipmap_filter="linear" if sampler.filter == "trilinear" or anisotropy > 1 else "nearest",
                max_anisotropy=anisotropy,
            )
        return self._samplers[sampler]

    def _buffer(self, mesh: Mesh, name: str, usage: int, content: Callable[[], np.ndarray]) -> wgpu.GPUBuffer:
        buffers = self._buffers.setdefault(mesh, {})
        if name not in buffers:
            buffers[name] = self._device.create_buffer_with_data(data=np.ascontiguousarray(content()), usage=usage)
        return buffers[name]

    def vertices(self, mesh: Mesh, semantic: str) -> wgpu.GPUBuffer:
        return self._buffer(mesh, semantic, wgpu.BufferUsage.VERTEX, lambda: mesh.stream(semantic))

    def indices(self, mesh: Mesh, as_lines: bool) -> wgpu.GPUBuffer:
        corners = [0, 1, 1, 2, 2, 0] if as_lines else slice(None)
        return self._buffer(mesh, f"indices {as_lines}", wgpu.BufferUsage.INDEX, lambda: mesh.triangles[:, corners])
