"""What is drawn: an input file, with the engine that it belongs to."""

from msgspec.structs import replace

from shadeloupe.assets.files import missing
from shadeloupe.assets.scenes import SceneFile
from shadeloupe.assets.store import Assets
from shadeloupe.dialect.build import Builder
from shadeloupe.model.diagnostics import Report, input_error, unsupported
from shadeloupe.model.frame import Frame
from shadeloupe.model.options import Options
from shadeloupe.model.scene import Scene
from shadeloupe.model.values import Reference
from shadeloupe.spritekit.engine import SpriteKit
from shadeloupe.unity.engine import Unity
from shadeloupe.unity.frame.world import Capture

SPRITEKIT_SUFFIXES = (".fsh", ".swift")
UNITY_SUFFIXES = (".shader", ".mat")
_REFUSED = {
    ".shadergraph": "Shader Graph",
    ".compute": "compute shaders",
    ".unity": "Unity scenes",
    ".prefab": "Unity prefabs",
}


def check_input(source: Reference) -> None:
    if not source.path.exists():
        raise missing(source.path)
    if source.suffix in _REFUSED:
        raise unsupported(_REFUSED[source.suffix], source.path)
    known = (*UNITY_SUFFIXES, *SPRITEKIT_SUFFIXES, ".toml")
    if source.suffix not in known:
        raise input_error(
            "format", "this is not a kind of file that can be drawn", source.path, f"give a {', '.join(known)} file"
        )


class Subject:
    def __init__(self, source: Reference, options: Options, builder: Builder, report: Report, capture: Capture) -> None:
        check_input(source)
        self.path, self.assets = source.path, Assets()
        self.assets.files.add(source.path)
        self._source, self._file = source, SceneFile(source.path) if source.suffix == ".toml" else None
        first = self._file.at(options.time) if self._file else Scene()
        options = replace(options, color_space=options.color_space or first.color_space)
        self.engine: SpriteKit | Unity
        if first.is_spritekit or source.suffix in SPRITEKIT_SUFFIXES:
            self.engine = SpriteKit(options, first.frag_coord, self.assets, builder, report)
        else:
            self.engine = Unity(source, first, options, self.assets, builder, report, capture)

    @property
    def is_scene(self) -> bool:
        return self._file is not None

    def scene(self, time: float, options: Options) -> Scene:
        scene = (
            self.engine.adjusted(self._file.at(time), options)
            if self._file
            else self.engine.staged(self._source, options)
        )
        return replace(
            scene, **{name: value for name in ("size", "background", "msaa") if (value := getattr(options, name))}
        )

    def frame(self, time: float, options: Options) -> Frame:
        return self.engine.plan(self.scene(time, options), time, options)
