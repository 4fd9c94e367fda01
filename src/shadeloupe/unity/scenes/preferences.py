"""The project's settings that a scene is drawn under: layers, quality, and URP's asset."""

import contextlib
from typing import Any

from shadeloupe.assets.files import read_text
from shadeloupe.model.diagnostics import Error, Location, skipped
from shadeloupe.model.scene import Layers
from shadeloupe.model.values import NOWHERE
from shadeloupe.unity.project.serialized import is_binary, parse_yaml, read_documents
from shadeloupe.unity.project.store import Store
from shadeloupe.unity.scenes.things import Thing

_BUILT_IN_LAYERS = ("default", "TransparentFX", "Ignore Raycast", "", "Water", "UI")
_ALL_LAYERS = (1 << 32) - 1
_NO_SHADOWS, _HARD_SHADOWS, _ALL_SHADOWS = range(3)


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store = store
        tags = self._read("TagManager")
        names = tags.listed("layers") or _BUILT_IN_LAYERS
        self._layers = [
            "default",
            *(str(names[n] if n < len(names) and names[n] else f"layer {n}") for n in range(1, 32)),
        ]
        ids = [Thing(tags.kind, each, tags.at).whole("uniqueID") for each in tags.listed("m_SortingLayers")]
        self._sorting = {
            number & _ALL_LAYERS: place - (ids.index(0) if 0 in ids else 0) for place, number in enumerate(ids)
        }
        levels, graphics = self._read("QualitySettings"), self._read("GraphicsSettings")
        listed = levels.listed("m_QualitySettings") or [{}]
        self._quality = Thing(
            levels.kind, listed[int(levels.number("m_CurrentQuality", 0, 0, len(listed) - 1))], levels.at
        )
        self._urp = self._pipeline_asset(
            self._quality.pointer("customRenderPipeline") or graphics.pointer("m_CustomRenderPipeline")
        )
        self.has_temperatures = bool(graphics.number("m_LightsUseColorTemperature")) or store.settings.pipeline == "urp"
        self.allows_hdr = not self._urp or bool(self._urp.number("m_SupportsHDR", 1))
        shadows = self._quality.whole("shadows", _ALL_SHADOWS)
        if self._urp:
            shadows = self._urp.whole("m_MainLightShadowsSupported", 1) * (
                1 + self._urp.whole("m_SoftShadowsSupported")
            )
        self.has_shadows, self.has_soft_shadows = shadows > _NO_SHADOWS, shadows > _HARD_SHADOWS
        self.samples = self._urp.whole("m_MSAA", 1) if self._urp else self._quality.whole("antiAliasing", 4)

    def _read(self, kind: str) -> Thing:
        path = self._store.project and self._store.project.root / "ProjectSettings" / f"{kind}.asset"
        if not path or not path.exists():
            return Thing(kind, {}, NOWHERE)
        self._store.assets.files.add(path)
        try:
            found = [each.fields for each in read_documents(path, kind)]
            if not found and not is_binary(path):
                found = [parse_yaml(read_text(path), path).get(kind, {})]
            return Thing(kind, found[0] if found else {}, Location(str(path)))
        except Error as error:
            self._store.report.add(skipped(error, "Unity's defaults are used"))
            return Thing(kind, {}, NOWHERE)

    def _pipeline_asset(self, pointer: dict[str, Any] | None) -> Thing | None:
        with contextlib.suppress(Error):  # then the quality settings stand in
            path = pointer and self._store.file_of(pointer, "pipeline asset", NOWHERE)
            for document in read_documents(path, "MonoBehaviour") if path else ():
                return Thing(document.kind, document.fields, document.at)
        return None

    def layer(self, game_object: Thing) -> str:
        return self._layers[int(game_object.number("m_Layer", 0, 0, 31))]

    def mask(self, thing: Thing) -> Layers:
        bits = thing.whole("m_CullingMask.m_Bits", _ALL_LAYERS) & _ALL_LAYERS
        return None if bits == _ALL_LAYERS else tuple(name for n, name in enumerate(self._layers) if bits >> n & 1)

    def sorting(self, renderer: Thing) -> tuple[int, int]:
        layer = self._sorting.get(renderer.whole("m_SortingLayerID") & _ALL_LAYERS, renderer.whole("m_SortingLayer"))
        return layer, renderer.whole("m_SortingOrder")

    def scene_keys(self) -> dict[str, Any]:
        quality, cascades = self._quality, self._quality.whole("shadowCascades", 4)
        splits = quality.vector("shadowCascade4Split", 1 / 15, 3 / 15, 7 / 15) if cascades > 2 else ()
        splits = (quality.number("shadowCascade2Split", 1 / 3),) if cascades == 2 else splits
        distance = quality.number("shadowDistance", 150, 1e-3)
        return {
            "pixel_lights": int(quality.number("pixelLightCount", 4, 0)),
            "shadow_distance": self._urp.number("m_ShadowDistance", distance, 1e-3) if self._urp else distance,
            "shadow_splits": tuple(min(max(split, 0), 1) for split in splits),
            "shadow_map_size": 1024 << int(quality.number("shadowResolution", 2, 0, 2)),
        }
