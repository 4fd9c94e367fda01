"""What is drawn: an input file, with the engine that it belongs to."""

import dataclasses

from msgspec.structs import replace

from shadeloupe.assets.files import missing
from shadeloupe.assets.scenes import SceneFile
from shadeloupe.assets.store import Assets
from shadeloupe.dialect.build import Builder
from shadeloupe.model.diagnostics import Location, Report, input_error, unsupported
from shadeloupe.model.frame import Frame
from shadeloupe.model.options import Options
from shadeloupe.model.scene import Scene
from shadeloupe.model.values import Reference
from shadeloupe.pipeline.options import read_options
from shadeloupe.spritekit.engine import SpriteKit
from shadeloupe.unity.engine import LONE_SUFFIXES, Unity
from shadeloupe.unity.frame.world import Capture
from shadeloupe.unity.scenes import conversion
from shadeloupe.unity.source.catalog import REFUSED_SUFFIXES

SPRITEKIT_SUFFIXES = (".fsh", ".swift")
SCENE_SUFFIXES = (".toml", *conversion.SUFFIXES)


def check_input(source: Reference) -> None:
    if not source.path.exists():
        raise missing(source.path)
    if source.suffix in REFUSED_SUFFIXES:
        raise unsupported(REFUSED_SUFFIXES[source.suffix], source.path)
    known = (*LONE_SUFFIXES, *SPRITEKIT_SUFFIXES, *SCENE_SUFFIXES)
    if source.suffix not in known:
        hint = f"give a {', '.join(known)} file"
        raise input_error("format", "this is not a kind of file that can be drawn", source.path, hint)


def _with_settings_of(scene: Scene, options: Options) -> Options:
    """What a scene says of how its shaders are compiled. An option wins."""
    includes = scene.unity_includes and scene.unity_includes.path
    own = read_options(
        {
            "defines": scene.defines,
            "include_dirs": [each.path for each in scene.include_dirs],
            "unity_includes": includes,
        }
    )
    return replace(
        options,
        color_space=options.color_space or scene.color_space,
        pipeline=options.pipeline or scene.pipeline,
        defines=(*own.defines, *options.defines),
        include_dirs=(*options.include_dirs, *own.include_dirs),
        unity_includes=options.unity_includes or own.unity_includes,
    )


class Subject:
    def __init__(
        self, source: Reference, options: Options, assets: Assets, builder: Builder, report: Report, capture: Capture
    ) -> None:
        assets.files.add(source.path)
        check_input(source)
        self.path, self.assets, self.is_scene = source.path, assets, source.suffix in SCENE_SUFFIXES
        self.source, self._file = source, SceneFile(source.path) if source.suffix == ".toml" else None
        plain = Scene(base=source if self.is_scene else None, at=Location(str(source.path)))
        self._first = self._file.at(options.time) if self._file else plain
        if self._file and not self._first.given - {"version"}:
            report.warn("empty", "this scene file is empty", source.path)
        self._settings = _with_settings_of(self._first, options)
        self.engine: SpriteKit | Unity
        if self._first.is_spritekit or source.suffix in SPRITEKIT_SUFFIXES:
            self.engine = SpriteKit(self._settings, self._first.frag_coord, self.assets, builder, report)
        else:
            self.engine = Unity(source, self._first, self._settings, self.assets, builder, report, capture)

    def scene(self, time: float, options: Options) -> Scene:
        whole = self._file.at(time) if self._file else self._first

        def make() -> Scene:
            scene = self.engine.adjusted(whole, options) if self.is_scene else self.engine.staged(self.source, options)
            return replace(
                scene, **{name: value for name in ("size", "background", "msaa") if (value := getattr(options, name))}
            )

        return self.assets.keep_last(f"scene {options.floats}", (whole, options), make)

    def frame(self, time: float, options: Options) -> Frame:
        """It is planned again only when more than the time has changed. The preview asks for floats in between."""
        scene = self.scene(time, options)
        inputs = (scene, options, options.turntable and time)
        planned = self.assets.keep_last(
            f"frame {options.floats}", inputs, lambda: self.engine.plan(scene, time, options)
        )
        return dataclasses.replace(planned, clock=self.engine.clock(scene.time + time))

    def standalone(self, options: Options) -> Scene:
        """The scene at one instant, which draws the same picture with no options."""
        size, settings = self.frame(options.time, options).output.size, self._settings
        scene = self.engine.standalone(self.scene(options.time, options))
        return replace(
            scene,
            size=size,
            time=scene.time + options.time,
            defines=tuple(f"{name}={value}" for name, value in settings.defines),
            include_dirs=tuple(Reference(str(folder)) for folder in settings.include_dirs),
            unity_includes=settings.unity_includes and Reference(str(settings.unity_includes)),
        )
