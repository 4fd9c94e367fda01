"""Runs Unity and SpriteKit shaders, unmodified, without Unity or Xcode."""

from typing import TYPE_CHECKING, Any

from shadeloupe.model.diagnostics import DeviceError, Diagnostic, Error, InputError, RenderWarning, ShaderError

if TYPE_CHECKING:
    from shadeloupe.api import Renderer, RenderOptions, frames, render

__all__ = [
    "DeviceError",
    "Diagnostic",
    "Error",
    "InputError",
    "RenderOptions",
    "RenderWarning",
    "Renderer",
    "ShaderError",
    "frames",
    "render",
]


def __getattr__(name: str) -> Any:
    """The drawing half loads on first use, so that `--help` is quick."""
    if name == "__version__":
        import importlib.metadata

        return importlib.metadata.version("shadeloupe")
    if name not in __all__:
        raise AttributeError(f"module 'shadeloupe' has no attribute '{name}'")
    from shadeloupe import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
