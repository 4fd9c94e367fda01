"""Finds clear texels whose colour will show as a fringe."""

from collections.abc import Iterator

import numpy as np

from shadeloupe.model.color import to_floats
from shadeloupe.model.diagnostics import Diagnostic, Place, diagnostic

_VISIBLE_CONTRAST = 0.2


def halo(image: np.ndarray, at: Place) -> Iterator[Diagnostic]:
    values, contrasts = to_floats(image), []
    for first, second in ((values[:-1], values[1:]), (values[:, :-1], values[:, 1:])):
        on_edge = (first[..., 3] == 0) != (second[..., 3] == 0)
        contrasts.append(np.abs(first[on_edge] - second[on_edge])[:, :3].max(-1, initial=0))
    if (edge := np.concatenate(contrasts)).size and np.median(edge) > _VISIBLE_CONTRAST:
        message = "the clear texels beside the art have another colour, which filtering mixes in as a fringe"
        yield diagnostic(
            "warning", "alpha-halo", message, at, "turn on Alpha Is Transparency, or use shadeloupe bake --bleed"
        )
