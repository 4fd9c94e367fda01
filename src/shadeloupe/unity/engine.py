"""Unity, as the pipeline sees it: a lone shader or a scene goes in, and frames come out."""

import numpy as np
from msgspec.structs import replace

from shadeloupe.assets.store import Assets
from shadeloupe.dialect.build import Builder
from shadeloupe.model import transform
from shadeloupe.model.diagnostics import Location, Report
from shadeloupe.model.frame import Frame
from shadeloupe.model.options import Options
from shadeloupe.model.scene import DEFAULT_SIZE, Material, Scene
from shadeloupe.model.values import Reference, content_of
from shadeloupe.unity.frame import changes, planner, staging
from shadeloupe.unity.frame.items import placed, shape_of
from shadeloupe.unity.frame.steering import steered, turned
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.frame.world import Capture, time_values
from shadeloupe.unity.project.store import Store
from shadeloupe.unity.scenes.conversion import convert, laid_over
from shadeloupe.unity.source.catalog import ERROR_SHADER

LONE_SUFFIXES = (".shader", ".mat")
_MATERIALS_NAMED = 8
_FOR_SPRITEKIT = ("swift", "frag_coord", "alpha", "blend")
_FOR_A_LONE_SHADER = ("mesh", "stage", "tint", "in_atlas", "rect", "clip_rect", "mask")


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
        specs = [spec_of(source)] if source.suffix in LONE_SUFFIXES else first.materials
        used = (each.path for spec in specs if (each := spec.material or spec.shader) and each.path.exists())
        store = Store((*([first.base.path] if first.base else []), source.path, *used), assets, report)
        self._base, has_camera = None, True
        if first.base:
            self._base, has_camera = convert(first.base.path, options.camera or first.base_camera, store)
            specs += self._base.materials
        if first.probes or (self._base and self._base.probes):  # otherwise a second probe would only cost time
            options = replace(options, defines=(*options.defines, ("SL_TWO_PROBES", "1")))
        self.workspace, self._capture = Workspace(store, specs, options, builder), capture
        if self._base and self._base.objects and not has_camera:
            self._base = self._framed(self._base, options.size or first.size or DEFAULT_SIZE)
        self._warn_of(options, _FOR_SPRITEKIT, "is for SpriteKit, and does nothing in Unity")
        self._warn_of(
            options, () if first.base else ("camera",), "picks a camera of a .unity file, and does nothing here"
        )
        self._last: tuple[Scene, object, Scene] | None = None

    def _warn_of(self, options: Options, names: tuple[str, ...], reason: str) -> None:
        for name in (name for name in names if getattr(options, name)):
            self.workspace.report.warn("unused", f"the option '{name}' {reason}")

    def _framed(self, scene: Scene, size: tuple[int, int]) -> Scene:
        shapes = [(shape_of(each, self.workspace)[0], placed(each)) for each in scene.objects]
        corners = np.concatenate(
            [transform.apply(matrix, transform.box_corners(mesh.bounds)) for mesh, matrix in shapes]
        )
        is_flat = all(each.sprite or each.mesh.text == "quad" for each in scene.objects)
        return replace(scene, camera=staging.framing(corners, "quad" * is_flat, size[0] / size[1]))

    def staged(self, source: Reference, options: Options) -> Scene:
        workspace, values = self.workspace, options.values
        if options.only_known:
            known = workspace.names(workspace.material(spec_of(source)).technique)
            values = {name: value for name, value in values.items() if name in known}
        if source.suffix == ".shader" and workspace.index:
            index = workspace.index
            if users := workspace.assets.keep("users", lambda: index.materials_using(source.path)):
                listed = ", ".join(map(str, users[:_MATERIALS_NAMED])) + ", …" * (len(users) > _MATERIALS_NAMED)
                workspace.report.note(
                    "materials", f"this shows the shader's defaults; these materials use it: {listed}", source.path
                )
        spec = replace(spec_of(source), values=values, keywords=options.keywords)
        return steered(replace(staging.staged(spec, options, workspace), at=Location(str(source.path))), options)

    def adjusted(self, scene: Scene, options: Options) -> Scene:
        """A scene over its base, with its changes and the options. What these leave alone stays the same object."""
        self._warn_of(options, _FOR_A_LONE_SHADER, "is for a lone shader, and does nothing in a scene")
        key = (content_of(options.values), options.keywords, options.texture)
        if not self._last or self._last[0] is not scene or self._last[1] != key:
            whole = laid_over(self._base, scene) if self._base else scene
            for change in whole.changes:
                whole = changes.applied(whole, change, self.workspace)
            if options.texture and (whole.image or not whole.objects):
                whole, options = replace(whole, image=options.texture), replace(options, texture=None)
            self._last = scene, key, changes.with_options(replace(whole, changes=()), options, self.workspace)
        return steered(self._last[2], options)

    def standalone(self, scene: Scene) -> Scene:
        """The scene with what the project decided, and with the materials that failed in magenta."""
        workspace = self.workspace

        def mended(spec: Material, *_: object) -> Material:
            is_broken = spec.material in workspace.broken
            return replace(spec, shader=Reference(ERROR_SHADER), material=None, values={}) if is_broken else spec

        return replace(
            changes.mapped(scene, mended),
            color_space="linear" if workspace.linear else "gamma",
            pipeline="urp" if workspace.pipeline == "urp" else "builtin",
        )

    clock = staticmethod(time_values)

    def plan(self, scene: Scene, time: float, options: Options) -> Frame:
        if options.turntable:
            scene = turned(scene, 360 * (time - options.time) * options.fps / options.frame_count)
        return planner.plan(scene, scene.time + time, 1 / options.fps, options.floats, self.workspace, self._capture)
