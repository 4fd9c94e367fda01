"""Stops the driver's exceptions at the boundary."""

import contextlib
from collections.abc import Iterator

import wgpu

from shadeloupe.model.diagnostics import device_error


@contextlib.contextmanager
def driver_errors() -> Iterator[None]:
    try:
        yield
    except (wgpu.GPUError, RuntimeError) as error:
        hint = (
            "a GPU is reset when a shader runs too long or memory runs out; try a smaller size, or --adapter software"
        )
        message = f"the graphics driver failed: {' '.join(str(error).split()):.600}"
        raise device_error("driver", message, hint=hint) from error
