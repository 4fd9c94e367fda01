"""Reflection probes: what each one sees, and which of them an object gets."""

import functools
from typing import Any

import numpy as np

from shadeloupe.model.frame import Frame
from shadeloupe.model.scene import ReflectionProbe, is_on
from shadeloupe.model.texture import Sampled, Target
from shadeloupe.model.values import BLACK
from shadeloupe.unity.frame.camera import CameraPlan
from shadeloupe.unity.frame.environment import PROBE_SIDE, Environment, Probe, cube_views, decoding, probe_of
from shadeloupe.unity.frame.items import Item
from shadeloupe.unity.frame.world import World

_THINNEST = 1e-4


def _box(probe: ReflectionProbe) -> np.ndarray:
    return np.asarray(np.add(probe.position, probe.offset) + np.outer((-0.5, 0.5), np.abs(probe.size)))


def _share_inside(bounds: np.ndarray, box: np.ndarray) -> float:
    low, high = bounds[0] - _THINNEST, bounds[1] + _THINNEST
    return float(np.prod(np.maximum(np.minimum(high, box[1]) - np.maximum(low, box[0]), 0) / (high - low)))


class Probes:
    def __init__(self, world: World) -> None:
        self._world, scene = world, world.scene
        inputs = (world.items, scene.lights, scene.probes, scene.globals, scene.sky, scene.ambient, scene.fog)
        self._drawn: dict[int, Sampled] = world.workspace.assets.keep_last("probes", inputs, dict)

    def _sampled(self, number: int) -> Sampled:
        """Drawn at time 0 when a program first reads it. What it sees reflects the sky alone: there is one bounce."""
        main, probe = self._world, self._world.scene.probes[number]
        if probe.texture:
            return probe_of(probe.texture, main).sampled
        if number not in self._drawn:
            world = World(main.scene, 0, main.step, main.workspace, main.capture)
            items = [
                item
                for item in world.items
                if is_on(item.source.layer, probe.layers) and (item.source.static or not probe.only_static)
            ]
            environment, target, faces = Environment(world), Target("probe", (PROBE_SIDE, PROBE_SIDE), "half"), []
            for view in cube_views(np.array(probe.position), PROBE_SIDE, probe.near, max(probe.far, 2 * probe.near)):
                plan = CameraPlan(world, environment, view, items, target)
                plan.draw(probe.background or ("sky" if world.scene.sky else world.scene.background or BLACK))
                faces.append(world.capture(Frame(plan.all_steps(), target, False, False)))
            self._drawn[number] = Probe(np.array(faces), world.linear).sampled
        return self._drawn[number]

    def _values(self, number: int, name: str, item: Item, weight: float) -> dict[str, Any]:
        probe = self._world.scene.probes[number]
        box = _box(probe)
        return {
            name: functools.partial(self._sampled, number),
            f"{name}_HDR": decoding(probe.intensity, self._world.linear),
            f"{name}_ProbePosition": (*probe.position, probe.box_projection),
            f"{name}_BoxMin": (*np.minimum(box[0], item.bounds[0]), weight),  # the box grows to hold the object
            f"{name}_BoxMax": (*np.maximum(box[1], item.bounds[1]), 1),
        }

    def values_for(self, item: Item) -> dict[str, Any]:
        """The most important probe that the object is in, mixed with the next by how much of it each holds."""
        probes, use = self._world.scene.probes, item.source.probes
        shares = {n: share for n, probe in enumerate(probes) if (share := _share_inside(item.bounds, _box(probe)))}
        order = sorted(shares, key=lambda n: (-probes[n].importance, -round(shares[n], 6), np.prod(probes[n].size)))
        if not order or use == "off":
            return {}
        first, second = order[0], order[1] if len(order) > 1 and use != "simple" else None
        if second is None:
            return self._values(first, "unity_SpecCube0", item, shares[first] if use == "blend_with_sky" else 1)
        is_nested = (
            probes[first].importance > probes[second].importance
            or _share_inside(_box(probes[first]), _box(probes[second])) > 0.999
        )
        weight = shares[first] / (1 if is_nested else shares[first] + shares[second])
        return self._values(first, "unity_SpecCube0", item, weight) | self._values(second, "unity_SpecCube1", item, 1)
