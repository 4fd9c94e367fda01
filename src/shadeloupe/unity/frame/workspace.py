"""What stays the same from frame to frame: the project's settings, its shaders and their programs."""

import functools
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from shadeloupe.assets.store import Assets
from shadeloupe.dialect.build import Builder
from shadeloupe.model import scene
from shadeloupe.model.diagnostics import Location, Report, input_error, suggest, suggest_or_list
from shadeloupe.model.options import Options
from shadeloupe.model.values import Value
from shadeloupe.unity.frame import materials
from shadeloupe.unity.frame.materials import Material
from shadeloupe.unity.project.layout import enclosing
from shadeloupe.unity.source import catalog
from shadeloupe.unity.source.catalog import Catalog, Technique
from shadeloupe.unity.source.includes import Includes
from shadeloupe.unity.source.programs import Programs
from shadeloupe.unity.source.shader import TEXTURE_KINDS, Shader

_TEXTURE_SUFFIXES = ("_ST", "_TexelSize", "_HDR")


class Workspace:
    def __init__(self, path: Path, options: Options, assets: Assets, builder: Builder, report: Report) -> None:
        """`path` is a file of the project, if there is one."""
        self.assets, self.report = assets, report
        self.project = enclosing(path)
        self.linear = options.color_space == "linear"
        self.pipeline = options.pipeline or "builtin"
        includes = Includes(assets, self.project, options.include_dirs, options.unity_includes)
        self.programs = Programs(builder, includes, options.defines, self.linear)
        self.catalog = Catalog(assets, self.project, self.programs, self.pipeline, report)
        self.names = functools.cache(self._names)
        self._own = functools.cache(lambda name: self.material_of(catalog.own_shader(name), {}))

    def own_material(self, name: str) -> Material:
        """One of our built-in shaders, with its defaults."""
        return self._own(name)

    def shader_of(self, spec: scene.Material) -> Shader:
        return catalog.load(spec.shader, self.assets) if spec.shader else catalog.own_shader("Standard")

    def material(self, spec: scene.Material) -> Material:
        shader = self.shader_of(spec)
        material = self.material_of(shader, spec.values, spec.keywords)
        self.require_names(spec.values, self.names(material.technique), shader.properties, f"'{shader.name}'")
        if spec.queue is not None:
            material.queue = spec.queue
        return material

    def material_of(self, shader: Shader, given: Mapping[str, Value], enabled: Iterable[str] = ()) -> Material:
        keywords = list(enabled)
        for name, found in shader.properties.items():
            if found.attributes and isinstance(value := materials.entered(found, given.get(name)), np.ndarray):
                keywords += (keyword for keyword, is_on in materials.attribute_keywords(found, value[0]) if is_on)
        technique = self.catalog.technique(shader, tuple(keywords))
        queue = materials.queue_of(technique.tags, shader.at)
        if queue is None:
            self.report.warn(
                "shaderlab", f"there is no queue '{technique.tags['queue']}', so Geometry is used", shader.at
            )
        values = materials.property_values(shader, given, self.linear)
        return Material(technique, tuple(keywords), 2000 if queue is None else queue, values, technique.tags)

    def keywords_of(self, technique: Technique) -> list[str]:
        return list(dict.fromkeys(name for each in technique.passes for name in self.programs.pragmas(each).keywords))

    def _names(self, technique: Technique) -> "_Names":
        return _Names(technique, self.programs)

    def require_names(self, given: Mapping[str, Value], known: "_Names", likely: Iterable[str], owner: str) -> None:
        for name, value in given.items():
            if name not in known:
                hint = suggest(name, likely) or suggest(name, known.words) or suggest_or_list(name, likely)
                raise input_error("unknown-name", f"{owner} has no property or uniform '{name}'", value.at, hint)

    def warn_of_keywords(self, given: Iterable[str], known: list[str], at: Location) -> None:
        for keyword in given:
            if keyword not in known:
                message = f"no #pragma declares the keyword {keyword}, so it is not defined"
                self.report.warn(
                    "keyword", message, at, suggest(keyword, known, f"to define it anyway, use -D {keyword}")
                )


class _Names:
    """The names that a value may be given under. The code is read only for those that are not properties."""

    def __init__(self, technique: Technique, programs: Programs) -> None:
        self._technique, self._programs = technique, programs

    @functools.cached_property
    def words(self) -> set[str]:
        passes = self._technique.passes
        in_state = {
            setting.value for each in passes for setting in each.state.values() if isinstance(setting.value, str)
        }
        return in_state.union(*(self._programs.words(each) for each in passes))

    def __contains__(self, name: str) -> bool:
        properties = self._technique.shader.properties
        stem = next((name.removesuffix(suffix) for suffix in _TEXTURE_SUFFIXES if name.endswith(suffix)), "")
        is_of_texture = stem in properties and properties[stem].kind in TEXTURE_KINDS
        return name in properties or is_of_texture or name.partition(".")[0].partition("[")[0] in self.words
