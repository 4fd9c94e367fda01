"""What stays the same from frame to frame: the project's settings, its shaders and their programs."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from shadeloupe.assets.store import Assets
from shadeloupe.dialect.build import Builder
from shadeloupe.model import scene
from shadeloupe.model.diagnostics import Location, Report, input_error, suggest, suggest_or_list
from shadeloupe.model.options import Options
from shadeloupe.model.values import Reference, Value
from shadeloupe.unity.frame import materials
from shadeloupe.unity.frame.materials import Material
from shadeloupe.unity.project.importers import imported
from shadeloupe.unity.project.index import Index
from shadeloupe.unity.project.layout import enclosing
from shadeloupe.unity.project.material_files import MaterialFiles
from shadeloupe.unity.project.settings import read_settings
from shadeloupe.unity.source import catalog
from shadeloupe.unity.source.catalog import Catalog, Technique
from shadeloupe.unity.source.includes import Includes
from shadeloupe.unity.source.programs import Programs
from shadeloupe.unity.source.shader import TEXTURE_KINDS, Shader

_TEXTURE_SUFFIXES = ("_ST", "_TexelSize", "_HDR")


class Workspace:
    def __init__(
        self,
        path: Path,
        specs: Sequence[scene.Material],
        options: Options,
        assets: Assets,
        builder: Builder,
        report: Report,
    ) -> None:
        """The project is that of `path` or, for a scene that stands outside any, of the first of `specs` in one."""
        self.assets, self.report = assets, report
        used = (source.path for spec in specs if (source := spec.material or spec.shader) and source.path.exists())
        self.project = next(filter(None, map(enclosing, (path, *used))), None)
        self.index = self.project and Index(self.project)
        self._files = MaterialFiles(self.index, assets, report)
        self._saved = functools.cache(self._files.read)
        self.imported = functools.cache(lambda spec: imported(spec, assets, report))

        settings = read_settings(self.project, assets, report)
        self.linear = (options.color_space or settings.color_space) == "linear"
        if not options.pipeline and settings.pipeline == "hdrp":
            report.warn("approximate", "this is an HDRP project; it is drawn with the built-in pipeline", path)
        asked = (catalog.asks_for_urp(self.shader_of(spec)) for spec in specs if spec.shader or spec.material)
        chosen = options.pipeline or settings.pipeline
        self.pipeline = "urp" if chosen == "urp" or (not chosen and any(asked)) else "builtin"
        self.linear_intensity = settings.linear_intensity or self.pipeline == "urp"

        includes = Includes(assets, self.project, options.include_dirs, options.unity_includes)
        self.programs = Programs(builder, includes, options.defines, self.linear)
        self.catalog = Catalog(assets, self.project, self.programs, self.pipeline, report)
        self.names = functools.cache(self._names)
        self._own = functools.cache(lambda name: self.material_of(catalog.own_shader(name), {}))

    def own_material(self, name: str) -> Material:
        """One of our built-in shaders, with its defaults."""
        return self._own(name)

    def shader_of(self, spec: scene.Material) -> Shader:
        source = self._saved(spec.material).shader if spec.material else spec.shader
        if not source:
            return catalog.own_shader("Universal Render Pipeline/Lit" if self.pipeline == "urp" else "Standard")
        return catalog.load(source, self.assets)

    def material(self, spec: scene.Material) -> Material:
        shader = self.shader_of(spec)
        if spec.material:
            material = self._from_file(spec, spec.material, shader)
        else:
            material = self.material_of(
                shader, spec.values, (*spec.keywords, *materials.drawer_keywords(shader, spec.values))
            )
        self.require_names(spec.values, self.names(material.technique), shader.properties, f"'{shader.name}'")
        if spec.queue is not None:
            material.queue = spec.queue
        return material

    def _from_file(self, spec: scene.Material, source: Reference, shader: Shader) -> Material:
        """Its saved keywords count, not its toggles, unless a toggle is set anew."""
        saved, values = self._saved(source), dict[str, Value]()
        for name, found in shader.properties.items():
            if found.kind in TEXTURE_KINDS and name in saved.textures:
                texture, values[f"{name}_ST"] = self._files.texture(name, saved.textures[name], source.path)
                values |= {name: texture} if texture else {}
            elif (
                name in saved.numbers
                and not isinstance(found.default, str)
                and saved.numbers[name].values.size == len(found.default)
            ):
                values[name] = saved.numbers[name]
        toggled = [found for name, found in shader.properties.items() if name in spec.values]
        looked_after = {keyword for found in toggled for keyword, _ in materials.attribute_keywords(found, 0)}
        anew = (keyword for keyword in materials.drawer_keywords(shader, spec.values) if keyword in looked_after)
        kept = (keyword for keyword in saved.keywords if keyword not in looked_after)
        material = self.material_of(shader, values | spec.values, (*spec.keywords, *anew, *kept))
        material.queue = material.queue if saved.queue is None else saved.queue
        material.tags, material.disabled_passes = material.tags | saved.tags, saved.disabled_passes
        return material

    def material_of(self, shader: Shader, given: Mapping[str, Value], keywords: tuple[str, ...] = ()) -> Material:
        technique = self.catalog.technique(shader, keywords)
        queue = materials.queue_of(technique.tags, shader.at)
        if queue is None:
            message = f"there is no queue '{technique.tags['queue']}', so Geometry is used"
            self.report.warn("shaderlab", message, shader.at)
        values = materials.property_values(shader, given, self.linear)
        return Material(technique, keywords, 2000 if queue is None else queue, values, technique.tags)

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
