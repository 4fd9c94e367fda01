"""Unity, as the pipeline sees it: a lone shader or a scene goes in, and frames come out."""

from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from shadeloupe.assets.store import Assets
from shadeloupe.dialect.build import Builder
from shadeloupe.model import transform
from shadeloupe.model.diagnostics import Location, Report, input_error, suggest, suggest_or_list
from shadeloupe.model.frame import Frame
from shadeloupe.model.options import Options
from shadeloupe.model.scene import Material, Object, Scene
from shadeloupe.model.values import Reference
from shadeloupe.unity.frame import planner, staging
from shadeloupe.unity.frame.materials import main_texture
from shadeloupe.unity.frame.views import placement
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.frame.world import Capture

M = TypeVar("M", bound=Material)
_MATERIALS_NAMED = 8


def spec_of(source: Reference) -> Material:
    return Material(material=source) if source.suffix == ".mat" else Material(source)


class Unity:
    def __init__(
        self,
        source: Reference,
        first: Scene,
        options: Options,
        assets: Assets,
        builder: Builder,
        report: Report,
        capture: Capture,
    ) -> None:
        """`first` is a scene file's first frame, and is empty for a lone shader."""
        specs = first.materials if source.suffix == ".toml" else [spec_of(source)]
        self.workspace, self._capture = Workspace(source.path, specs, options, assets, builder, report), capture
        for name in ("swift", "frag_coord", "in_atlas"):
            if getattr(options, name):
                report.warn("unused", f"the option '{name}' is for SpriteKit, and does nothing in Unity")

    def staged(self, source: Reference, options: Options) -> Scene:
        workspace, values = self.workspace, options.values
        if options.only_known:
            known = workspace.names(workspace.material(spec_of(source)).technique)
            values = {name: value for name, value in values.items() if name in known}
        if source.suffix == ".shader" and workspace.index and (users := workspace.index.materials_using(source.path)):
            listed = ", ".join(map(str, users[:_MATERIALS_NAMED])) + ", …" * (len(users) > _MATERIALS_NAMED)
            workspace.report.note(
                "materials", f"this shows the shader's defaults; these materials use it: {listed}", source.path
            )
        spec = replace(spec_of(source), values=values, keywords=options.keywords)
        return replace(staging.staged(spec, options, workspace), at=Location(str(source.path)))

    def adjusted(self, scene: Scene, options: Options) -> Scene:
        """A scene, with the values and keywords of the options given to every material that has them."""
        workspace = self.workspace
        for name in ("mesh", "stage"):
            if getattr(options, name):
                workspace.report.warn(
                    "unused", f"the option '{name}' is for a lone shader, and does nothing in a scene"
                )
        if options.texture and (scene.image or not scene.objects):
            scene, options = replace(scene, image=options.texture), replace(options, texture=None)
        if not options.values and not options.keywords and not options.texture:
            return scene
        properties, words, keywords = set[str](), set[str](), list[str]()

        def changed(spec: M) -> M:
            if isinstance(spec, Object):
                spec = replace(spec, submeshes=tuple(map(changed, spec.submeshes)))
            if not spec.shader and not spec.material and not isinstance(spec, Object):
                return spec
            technique = workspace.material(spec).technique
            own, declared = technique.shader.properties, workspace.keywords_of(technique)
            given = {
                name: value
                for name, value in options.values.items()
                if name.removesuffix("_ST") in own or name in spec.values
            }
            if (
                options.texture
                and technique.shader.authored
                and isinstance(spec, Object)
                and main_texture(technique.shader) in own
            ):
                given.setdefault(main_texture(technique.shader), options.texture)
            properties.update(own, given)
            words.update(workspace.names(technique).words)
            keywords.extend(declared)
            return replace(
                spec,
                values=spec.values | given,
                keywords=(*(k for k in options.keywords if k in declared), *spec.keywords),
            )

        scene = replace(scene, objects=tuple(map(changed, scene.objects)), effects=tuple(map(changed, scene.effects)))
        scene = replace(scene, sky=scene.sky and changed(scene.sky))
        workspace.warn_of_keywords(options.keywords, keywords, scene.at)
        shared = {name: value for name, value in options.values.items() if name not in properties}
        for name in shared.keys() - words:
            hint = (
                suggest(name, [*properties, *scene.globals])
                or suggest(name, words)
                or suggest_or_list(name, sorted(properties))
            )
            raise input_error(
                "unknown-name", f"no shader in this scene has a property or uniform '{name}'", scene.at, hint
            )
        return replace(scene, globals=scene.globals | shared)

    def plan(self, scene: Scene, time: float, options: Options) -> Frame:
        if options.turntable:
            scene = _turned(scene, 360 * (time - options.time) * options.fps / options.frame_count)
        return planner.plan(scene, time, 1 / options.fps, options.floats, self.workspace, self._capture)


def _turned(scene: Scene, degrees: float) -> Scene:
    """The camera goes round what it looks at, or else round the middle of the objects."""
    camera = scene.camera
    pivot = np.array(
        camera.look_at or (np.mean([each.position for each in scene.objects], 0) if scene.objects else camera.position)
    )
    position = pivot + transform.euler((0, degrees, 0)) @ (camera.position - pivot)
    pitch, yaw, roll = camera.rotation or transform.euler_towards(placement(camera)[:3, 2])
    return replace(
        scene,
        camera=replace(camera, position=tuple(position.tolist()), rotation=(pitch, yaw + degrees, roll), look_at=None),
    )
