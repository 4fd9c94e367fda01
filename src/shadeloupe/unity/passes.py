"""A material's shader and its passes, as `check`, `export` and `info` read them."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from shadeloupe.dialect.build import Request
from shadeloupe.engine import Aim, Examined, Keywords, Outcome, ShaderPass
from shadeloupe.model import scene
from shadeloupe.model.diagnostics import Diagnostic, Location, diagnostic
from shadeloupe.model.program import Program
from shadeloupe.model.simulation import Update
from shadeloupe.model.state import RenderState
from shadeloupe.model.values import Numbers, Reference, TextureSpec
from shadeloupe.unity import rules
from shadeloupe.unity.checks.platforms import D3D11, Platform
from shadeloupe.unity.checks.shaders import Review, require_checkable
from shadeloupe.unity.checks.situation import Situation
from shadeloupe.unity.enums import CompareFunction
from shadeloupe.unity.frame import updates
from shadeloupe.unity.frame.materials import Material, drawer_keywords
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.source import render_state
from shadeloupe.unity.source.catalog import Technique
from shadeloupe.unity.source.pragmas import INSTANCING, PROCEDURAL_INSTANCING
from shadeloupe.unity.source.programs import Programs
from shadeloupe.unity.source.shader import Pass, Property, SubShader

if TYPE_CHECKING:
    from shadeloupe.analysis.stages import Analysis

_SET_BY_THE_ENGINE = {"unity_GUIZTestMode": CompareFunction.LESS_EQUAL}
_AT_THE_PROJECT = Aim()


@dataclass
class MaterialPass:
    source: Pass
    material: Material
    workspace: Workspace
    reviewer: Review
    platform: Platform = D3D11
    aim: Aim = _AT_THE_PROJECT

    @property
    def at(self) -> Location:
        return self.source.at

    @property
    def _programs(self) -> Programs:
        return self.reviewer.programs(self.platform)

    def _number(self, name: str) -> float:
        value = self.material.values.get(name)
        numbers = value.values if isinstance(value, Numbers) else value
        return float(numbers.flat[0]) if isinstance(numbers, np.ndarray) else _SET_BY_THE_ENGINE.get(name, 0)

    @property
    def state(self) -> RenderState:
        return render_state.of_pass(self.source, lambda setting: self._number(str(setting.value)))

    def _defines(self, keywords: Keywords | None) -> tuple[tuple[str, str], ...]:
        pragmas = self._programs.pragmas(self.source)
        return pragmas.variant(self.material.keywords if keywords is None else keywords)

    @property
    def facts(self) -> dict[str, Any]:
        return {
            "name": self.source.name,
            "tags": self.source.tags,
            "queue": self.material.queue,
            "keywords": [name for name, value in self._defines(None) if value == "1"],
            "grab": self.source.grab,
        } | ({} if self.platform == D3D11 else {"platform": self.platform.name})

    @property
    def variants(self) -> list[list[Keywords]]:
        pragmas = self._programs.pragmas(self.source)
        modes: list[Keywords] = [("",), (INSTANCING,)]
        modes += [(PROCEDURAL_INSTANCING,)] if pragmas.procedural_function else []
        return [*pragmas.variants(), modes] if pragmas.has_instancing else pragmas.variants()

    def request(self, keywords: Keywords | None = None) -> Request | None:
        require_checkable(self.source, self._programs.pragmas(self.source))
        return self._programs.request(self.source, self._defines(keywords)) if self.source.program else None

    def program(self, keywords: Keywords) -> Program:
        return self._programs.program(self.source, keywords)

    def situation(self, keywords: Keywords) -> Situation:
        return self.reviewer.situation(self.source, keywords, self.platform, self.aim)

    def examine(self, analysis: "Analysis", keywords: Keywords) -> Iterable[Diagnostic]:
        from shadeloupe.unity.checks.programs import findings  # which loads the compiler

        return findings(analysis, self.situation(keywords))

    def review(self, examined: Examined) -> Iterator[Diagnostic]:
        refused = {(each.file, each.line, each.column) for each in examined.warnings if each.code == "engine-rejects"}
        for entry in examined.warnings:
            is_given = entry.code == "ignored-initializer" and entry.subject in self.material.values
            is_asked_for = entry.code == "texture-off" and self.reviewer.settings.asks_for_texture(entry.subject)
            is_refused = entry.code == "redefinition" and (entry.file, entry.line, entry.column) in refused
            if not (is_given or is_asked_for or is_refused):
                yield entry
        yield from self.reviewer.of_variant(self.source, examined)


def _on_platforms(
    techniques: list[Technique], material: Material, workspace: Workspace, reviewer: Review, aim: Aim
) -> list[ShaderPass]:
    return [
        MaterialPass(each, material, workspace, reviewer, platform, aim)
        for platform in reviewer.platforms(aim)
        for technique in techniques
        for each in technique.passes
        if each.program and platform.is_allowed_by(reviewer.programs(platform).pragmas(each))
    ]


def _described(found: Property) -> dict[str, Any]:
    is_one_number = len(found.default) == 1 and not isinstance(found.default, str)
    return {
        "name": found.name,
        "label": found.label,
        "type": found.kind,
        "range": found.range,
        "default": found.default[0] if is_one_number else found.default,
        "attributes": [
            f"{name}({', '.join(arguments)})" if arguments else name for name, arguments in found.attributes
        ],
    }


class MaterialShader:
    def __init__(self, spec: scene.Material, texture: TextureSpec | None, workspace: Workspace) -> None:
        """`texture` stands in for the material's main texture."""
        self._spec, self._texture, self._workspace = spec, texture, workspace
        self._material, self._shader = workspace.material(spec), workspace.shader_of(spec)
        self.key = self._shader.at.file if self._shader.authored else ""
        source = workspace.source_of(spec)
        self._graph = source.path if source.suffix == ".shadergraph" else None

    def takes(self, name: str) -> bool:
        return name in self._workspace.names(self._material.technique)

    def description(self) -> dict[str, Any]:
        material, workspace = self._material, self._workspace
        passes = [
            {
                "name": "GrabPass" if each.grab is not None else each.name,
                "light_mode": each.tags.get("lightmode", ""),
                "line": each.at.line,
                "keywords": workspace.programs.pragmas(each).keywords,
            }
            for each in material.technique.passes
        ]
        users = workspace.index.materials_using(Path(material.shader.at.file)) if workspace.index else []
        return {
            "name": material.shader.name,
            "queue": material.queue,
            "properties": list(map(_described, material.shader.properties.values())),
            "passes": passes,
            "keywords": workspace.keywords_of(material.technique),
            "pipeline": workspace.render_pipeline,
            "color_space": "linear" if workspace.linear else "gamma",
            "materials": list(map(str, users)),
        }

    def passes(self) -> list[ShaderPass]:
        return [
            MaterialPass(each, self._material, self._workspace, self._reviewer)
            for each in self._material.technique.passes
        ]

    @functools.cached_property
    def _with_defaults(self) -> Material:
        return self._workspace.material_of(self._shader, {}, tuple(drawer_keywords(self._shader, {})))

    def _obstacle(self, subshader: SubShader) -> str:
        """Why a SubShader cannot be compiled. One for the other render pipeline can, though it is not drawn."""
        wanted = subshader.tags.get("renderpipeline", "").lower()
        is_for_urp = wanted.startswith(("universal", "lightweight")) and self._workspace.render_pipeline != "urp"
        is_for_custom = bool(wanted) and not wanted.startswith(("universal", "lightweight", "hd"))
        return "" if is_for_urp or is_for_custom else self._workspace.catalog.obstacle(subshader)

    @functools.cached_property
    def _techniques(self) -> list[Technique]:
        shader, keywords = self._shader, self._with_defaults.keywords
        usable = (each for each in shader.subshaders if not self._obstacle(each))
        return [self._workspace.catalog.technique_of(shader, each, keywords) for each in usable]

    @functools.cached_property
    def _reviewer(self) -> Review:
        return Review(self._with_defaults, self._workspace)

    def every_pass(self, aim: Aim) -> list[ShaderPass]:
        return _on_platforms(self._techniques, self._with_defaults, self._workspace, self._reviewer, aim)

    def review(self, outcome: Outcome) -> Iterator[Diagnostic]:
        shader, workspace, is_whole = self._shader, self._workspace, outcome.is_whole
        yield from self._reviewer.on_platforms(self._techniques, outcome.aim)
        if self._graph:  # the rules below are about written ShaderLab
            from shadeloupe.unity import graph

            yield from graph.findings(self._graph, workspace.assets)
            return
        for subshader in shader.subshaders:
            if obstacle := self._obstacle(subshader):
                is_whole = False
                yield diagnostic(
                    "note", "unsupported", f"not checked: shadeloupe does not run {obstacle}", subshader.at
                )
        yield from self._reviewer.in_project(outcome)
        if is_whole and shader.subshaders:
            words = set(outcome.reads).union(*(workspace.names(technique).words for technique in self._techniques))
            yield from self._reviewer.properties(words, outcome)

    def generated_files(self) -> dict[str, str]:
        from shadeloupe.unity import graph

        return graph.exported(self._graph, self._workspace.assets) if self._graph else {}

    def review_material(self) -> Iterator[Diagnostic]:
        if self._graph and self._spec.material:
            from shadeloupe.unity import graph

            saved = self._workspace.store.material(self._spec.material)
            yield from graph.unsaved(self._shader, {*saved.numbers, *saved.textures}, self._spec.material.path)

    def blended_images(self) -> Iterator[Reference]:
        material = self._material
        given = self._texture or material.values.get("_MainTex") or material.values.get("_BaseMap")
        if isinstance(given, TextureSpec) and given.file and given.file.path.is_file() and rules.blends_alpha(material):
            texture = self._workspace.imported(given)
            if not texture.bleed and texture.filter != "point" and texture.alpha == "file":
                yield given.file


class KernelShader:
    """A compute shader, whose passes are its kernels."""

    def __init__(self, update: Update, workspace: Workspace) -> None:
        self._material, self._workspace = updates.material_of(update, workspace), workspace
        self.key, self._reviewer = self._material.shader.at.file, Review(self._material, workspace, is_kernel=True)

    def takes(self, name: str) -> bool:
        return name in self._workspace.names(self._material.technique)

    def description(self) -> dict[str, Any]:
        material, programs = self._material, self._workspace.programs
        kernels, resources = list[dict[str, Any]](), dict[str, dict[str, object]]()
        for kernel in material.technique.passes:
            program = programs.program(kernel, material.keywords)
            used: list[tuple[str, str, str, bool]] = []
            used += [(slot.name, slot.kind, slot.element, slot.is_writable) for slot in program.declared_buffers]
            used += [(slot.name, slot.dimension, "", False) for slot in program.textures]
            used += [(each.name, "value", each.scalar, False) for each in program.uniforms if each.authored]
            kernels.append({"name": kernel.name, "line": kernel.at.line, "threads": program.group_size})
            kernels[-1]["uses"] = [name for name, *_ in used]
            resources |= {row[0]: dict(zip(("name", "type", "element", "writable"), row, strict=True)) for row in used}
        keywords = self._workspace.keywords_of(material.technique)
        return {
            "name": material.shader.name,
            "kernels": kernels,
            "resources": [*resources.values()],
            "keywords": keywords,
        }

    def passes(self) -> list[ShaderPass]:
        return [
            MaterialPass(each, self._material, self._workspace, self._reviewer)
            for each in self._material.technique.passes
        ]

    def every_pass(self, aim: Aim) -> list[ShaderPass]:
        return _on_platforms([self._material.technique], self._material, self._workspace, self._reviewer, aim)

    def review(self, outcome: Outcome) -> Iterator[Diagnostic]:
        return self._reviewer.on_platforms([self._material.technique], outcome.aim)

    def generated_files(self) -> dict[str, str]:
        return {}

    def review_material(self) -> Iterator[Diagnostic]:
        yield from ()

    def blended_images(self) -> Iterator[Reference]:
        yield from ()
