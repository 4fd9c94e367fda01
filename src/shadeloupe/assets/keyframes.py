"""Values that change over time: `{ keys = [[0, 1], [2, 5]] }` in a scene."""

import bisect
from typing import Any, Literal

import msgspec
import numpy as np

from shadeloupe.assets.values import numbers
from shadeloupe.model.diagnostics import Location, input_error


class Keyframes(msgspec.Struct, frozen=True):
    keys: list[tuple[float, Any]]
    ease: Literal["linear", "smooth", "step"] = "linear"
    loop: Literal["none", "repeat", "pingpong"] = "none"

    def value_at(self, time: float, at: Location) -> Any:
        """The value as it would be written without keys."""
        times = [moment for moment, _ in self.keys]
        if not times or times != sorted(set(times)):
            raise input_error("scene", "keys are [time, value] pairs, with rising times", at)
        elapsed, span = time - times[0], times[-1] - times[0]
        if self.loop == "repeat" and span:
            elapsed %= span
        elif self.loop == "pingpong" and span:
            elapsed = span - abs(elapsed % (2 * span) - span)
        time = times[0] + elapsed
        index = max(bisect.bisect_right(times, time) - 1, 0)
        if self.ease == "step" or len(times) == 1:
            return self.keys[index][1]

        index = min(index, len(times) - 2)
        first, second = (numbers(value, at) for _, value in self.keys[index : index + 2])
        if not first or not second or first.values.shape != second.values.shape:
            hint = 'with ease = "step", keys may hold any values'
            raise input_error("scene", "keys must hold numbers or colours, all of one length", at, hint)
        weight = float(np.clip((time - times[index]) / (times[index + 1] - times[index]), 0, 1))
        if self.ease == "smooth":
            weight = weight * weight * (3 - 2 * weight)
        mixed = first.values + (second.values - first.values) * weight
        return mixed.item() if mixed.size == 1 else mixed.tolist()
