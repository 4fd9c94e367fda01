"""Checks one file, with no GPU."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from shadeloupe.assets import images
from shadeloupe.assets.store import Assets
from shadeloupe.check import halos, passes, variants
from shadeloupe.check.programs import Findings, examine
from shadeloupe.model import scene
from shadeloupe.model.diagnostics import DeviceError, Diagnostic, Error, Location, Report, ShaderError
from shadeloupe.model.options import Options
from shadeloupe.model.values import Reference, TextureSpec
from shadeloupe.pipeline.renderer import Pipeline
from shadeloupe.spritekit.engine import SpriteKit
from shadeloupe.spritekit.nodes import every_node
from shadeloupe.spritekit.planner import effect_nodes, shaders_of
from shadeloupe.spritekit.shaders import Shaders
from shadeloupe.spritekit.sprites import PLAIN, node_values
from shadeloupe.unity.engine import spec_of
from shadeloupe.unity.frame.materials import Material, drawer_keywords
from shadeloupe.unity.frame.staging import choose_stage, state_number
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.source.catalog import ERROR_SHADER
from shadeloupe.unity.source.shader import Pass, Shader

_FOR_PICTURES = ("assumed", "ambiguous-type", "stage", "materials", "atlas", "left-out", "no-camera")


@dataclass
class Result:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    variants: dict[tuple[Location, str], tuple[int, int]] = field(default_factory=dict)  # tried and existing, by pass
    has_input_errors: bool = False


@dataclass
class Checker:
    options: Options
    pipeline: Pipeline
    variant_limit: int = 0  # a pass with no more variants than this has all of them compiled
    _done: set[str] = field(default_factory=set)
    _result: Result = field(default_factory=Result)

    def check(self, source: Reference) -> Result:
        report = Report()
        self._result = Result()
        try:
            self._check(source, report)
        except DeviceError:
            raise
        except Error as error:
            self._result.has_input_errors = not isinstance(error, ShaderError)
            report.add(*_softened(error))
        self._result.diagnostics = [entry for entry in report.diagnostics if entry.code not in _FOR_PICTURES]
        return self._result

    def _check(self, source: Reference, report: Report) -> None:
        if source.suffix in images.SUFFIXES:
            report.add(*halos.halo(Assets().image(source), source.path))
            return
        subject = self.pipeline.load(source, self.options, report)
        whole = subject.scene(0, self.options) if subject.is_scene else None
        if isinstance(subject.engine, SpriteKit):
            self._check_sprites(source, whole, subject.engine.shaders, report)
            return
        workspace = subject.engine.workspace
        for spec in whole.materials if whole else [spec_of(source)]:
            if not spec.shader and not spec.material:
                continue
            if workspace.material(spec).shader.name == ERROR_SHADER and spec.is_optional:
                continue
            shader = workspace.shader_of(spec)
            if shader.authored and shader.at.file not in self._done:
                self._done.add(shader.at.file)
                self._check_shader(shader, workspace, report)
            if spec.values or spec.material or self.options.texture:
                report.add(*self._textures(spec, workspace))

    def _check_sprites(self, source: Reference, whole: scene.Scene | None, shaders: Shaders, report: Report) -> None:
        nodes = (*every_node(whole.sprites), *effect_nodes(whole)) if whole else ()
        uses = [(each, node.swift, node.values | node.attributes) for node in nodes for each in shaders_of(node)]
        for each, swift, values in uses if whole else [(source, self.options.swift, self.options.values)]:
            shader = shaders.load(each, swift)
            given = {name: values[name] for name in shaders.names(shader, values) if name in values}
            shaders.bind(shader, given, node_values(PLAIN))
            types = {name: found.type for name, found in shaders.analysis(shader, given).uniforms.items()}
            report.add(*examine(shaders.request(shader, types), self.pipeline.builder).diagnostics)

    def _textures(self, spec: scene.Material, workspace: Workspace) -> Iterator[Diagnostic]:
        material = workspace.material(spec)
        if any(state_number(material, each, "source", 1) == 5 for each in material.technique.passes):
            given = self.options.texture or material.values.get("_MainTex") or material.values.get("_BaseMap")
            if isinstance(given, TextureSpec) and given.file and given.file.path.is_file():
                texture = workspace.imported(given)
                if not texture.bleed and texture.filter != "point" and texture.alpha == "file":
                    yield from halos.halo(workspace.assets.image(given.file), given.file.path)

    def _check_shader(self, shader: Shader, workspace: Workspace, report: Report) -> None:
        """Every SubShader is compiled, not only the one that would be drawn."""
        keywords, words = tuple(drawer_keywords(shader, {})), set[str]()
        uniforms: dict[str, tuple[str, Location]] = {}
        material, is_whole = workspace.material_of(shader, {}, keywords), True
        for subshader in shader.subshaders:
            obstacle = workspace.catalog.obstacle(subshader)
            if obstacle and "in this pipeline" not in obstacle:
                report.note("unsupported", f"not checked: shadeloupe does not run {obstacle}", subshader.at)
                is_whole = False
                continue
            technique = workspace.catalog.technique_of(shader, subshader, keywords)
            words |= workspace.names(technique).words
            for each in (each for each in technique.passes if each.program):
                try:
                    for read, findings in self._compiled(material, each, workspace, report):
                        words |= read
                        uniforms |= findings.uniforms
                except ShaderError as error:
                    report.add(*_softened(error))
                    is_whole = False
        if choose_stage(material, words, True)[0] not in ("effect", "sky"):
            report.add(*passes.blending(material))
        report.add(*passes.not_in_urp(material) if workspace.pipeline == "urp" else ())
        report.add(*passes.properties(shader, words, uniforms) if is_whole and shader.subshaders else ())

    def _compiled(
        self, material: Material, shader_pass: Pass, workspace: Workspace, report: Report
    ) -> Iterator[tuple[set[str], Findings]]:
        programs, pragmas = workspace.programs, workspace.programs.pragmas(shader_pass)
        total = variants.count(pragmas)
        if total > self.variant_limit > 0:
            report.warn(
                "variants",
                f"this pass has {total:,} variants, past the limit of {self.variant_limit:,}; only some are compiled",
                shader_pass.at,
            )
        chosen = variants.every(pragmas) if total <= self.variant_limit else variants.covering(pragmas)
        for index, keywords in enumerate(chosen):
            self._result.variants[shader_pass.at, shader_pass.light_mode] = index + 1, total
            try:
                program = programs.program(shader_pass, keywords)
            except ShaderError as error:
                changed = " ".join(name for name in keywords if name and name not in chosen[0])
                suffix = f" (with {changed})" * bool(changed)
                raise ShaderError(
                    *(msgspec.structs.replace(entry, message=entry.message + suffix) for entry in error.diagnostics)
                ) from None
            findings = examine(programs.request(shader_pass, pragmas.variant(keywords)), programs.builder)
            report.add(*material.warnings_of(program), *findings.diagnostics)
            report.add(*passes.variant(material, shader_pass, program, findings, workspace.pipeline))
            yield {each.name for each in program.uniforms} | {each.name for each in program.textures}, findings


def _softened(error: Error) -> list[Diagnostic]:
    """A shader that we cannot run is not thereby wrong."""
    return [
        msgspec.structs.replace(entry, severity="warning", message=f"not checked: {entry.message}")
        if entry.code == "unsupported"
        else entry
        for entry in error.diagnostics
    ]
