"""Applies the rules about a shader as a whole, and works out the situation of each of its passes."""

import functools
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec.structs import replace

from shadeloupe.engine import Aim, Examined, Keywords, Outcome
from shadeloupe.model.diagnostics import Diagnostic, Location, diagnostic, unsupported
from shadeloupe.model.options import Staging
from shadeloupe.unity import rules
from shadeloupe.unity.checks import srp_batcher, stripping, urp_passes
from shadeloupe.unity.checks.platforms import PLATFORMS, Platform
from shadeloupe.unity.checks.settings import ProjectSettings
from shadeloupe.unity.checks.situation import Situation, plain_situation, uses_dxc
from shadeloupe.unity.frame.materials import Material
from shadeloupe.unity.frame.stage_choice import choose_stage
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.project.packages import URP
from shadeloupe.unity.source.catalog import Technique
from shadeloupe.unity.source.pragmas import Pragmas
from shadeloupe.unity.source.programs import Programs
from shadeloupe.unity.source.shader import Pass

_ON_MESHES = ("object", "backdrop")
_OTHER_READERS = re.compile(r'^[ \t]*(CustomEditor|Dependency|UsePass)\w*\s*"', re.M | re.I)
_GLSL, _SIZED_TYPE = re.compile(r"^[ \t]*(GLSLPROGRAM)", re.M), re.compile(r"\b(?:u?int|float)(?:8|16|64)_t\w*")
_OFF_SCREEN = ("shadowcaster", "meta", "sceneselectionpass", "picking", "scenepickingpass")
_SECONDARY_TEXTURES = ("_MainTex", "_AlphaTex", "_MaskTex", "_NormalMap")
# Nothing in a shader says what will draw it, but its name often does.
_NOT_FOR_MESHES = re.compile(r"particle|sprite|trail|textmesh|\b(?:ui|lines?|text)\b", re.I)
_FOR_SCRIPTS = re.compile(r"^Hidden/|blit|blur|filter|post.?process", re.I)


def require_checkable(shader_pass: Pass, pragmas: Pragmas) -> None:
    """Unity accepts these programs, which our compiler would take for mistakes."""
    if "raytracing" in pragmas.named:
        raise unsupported("ray tracing passes", pragmas.named["raytracing"].at)
    for source in (each.without_comments() for each in shader_pass.sources):
        if "compute" in pragmas.entry_points and (found := _GLSL.search(source.text)):
            raise unsupported("kernels that are written in GLSL", source.location(found.start(1)))
        if uses_dxc(pragmas) and (found := _SIZED_TYPE.search(source.text)):
            raise unsupported(f"shader model 6's {found[0]}", source.location(found.start()))


class Review:
    """One shader in its project. `material` has the shader's defaults."""

    def __init__(self, material: Material, workspace: Workspace, is_kernel: bool = False) -> None:
        self._material, self._workspace, self._is_kernel = material, workspace, is_kernel
        self._is_written = not material.shader.at.file.lower().endswith(".shadergraph")  # Unity writes a graph's passes
        self.settings = workspace.assets.keep("project settings", lambda: ProjectSettings(workspace.store))

    def platforms(self, aim: Aim) -> list[Platform]:
        return [PLATFORMS[name] for name in aim.platforms] or self.settings.platforms

    def programs(self, platform: Platform) -> Programs:
        programs = self._workspace.programs
        return programs if platform.macros == PLATFORMS["d3d11"].macros else programs.on_platform(platform.macros)

    @functools.cached_property
    def _staging(self) -> Staging | None:
        """None for what no renderer draws: a kernel, or a shader that scripts use."""
        if self._is_kernel:
            return None
        staging = choose_stage(self._material, self._workspace.names(self._material.technique).words, True)[0]
        return None if staging in _ON_MESHES and _FOR_SCRIPTS.search(self._material.shader.name) else staging

    @functools.cached_property
    def _features(self) -> dict[str, Location]:
        return stripping.features_of(self._material.shader, self._material.technique.passes)

    @functools.cached_property
    def has_other_readers(self) -> bool:
        """Whether its properties may be meant for its own inspector, a script or a shader that stands in for it."""
        shader = self._material.shader
        text = self._workspace.assets.text(Path(shader.at.file)) if shader.authored and self._is_written else ""
        return shader.name.startswith("Hidden/") or bool(_OTHER_READERS.search(text))

    def properties(self, words: Collection[str], outcome: Outcome) -> Iterator[Diagnostic]:
        for each in rules.properties(self._material.shader, words, outcome.uniforms, self.has_other_readers):
            if not each.subject or not any(each.subject in script.strings for script in self.settings.scripts):
                yield each

    def of_variant(self, shader_pass: Pass, examined: Examined) -> Iterator[Diagnostic]:
        """The rules that need a pass's state, or what it is drawn on."""
        material = self._material
        if not (self.has_other_readers and rules.is_blended_by_properties(shader_pass)):
            yield from rules.double_alpha(material, shader_pass, examined)
        if self._workspace.render_pipeline == "builtin" and self._staging not in ("sky", None):  # a sky gets the sun
            yield from rules.light_mode(shader_pass, examined)

    def _is_default(self, pragmas: Pragmas, keywords: Keywords) -> bool:
        return pragmas.variant(keywords) == pragmas.variant(self._material.keywords)

    def situation(self, shader_pass: Pass, keywords: Keywords, platform: Platform, aim: Aim) -> Situation:
        material, settings, staging = self._material, self.settings, self._staging
        pragmas, properties = self.programs(platform).pragmas(shader_pass), material.shader.properties
        urp, universal = self._workspace.packages.version(URP), settings.universal
        is_seen, is_on_mesh = shader_pass.light_mode not in _OFF_SCREEN, staging in _ON_MESHES
        may_batch = {key: value.lower() for key, value in material.tags.items()}.get("disablebatching") != "true"
        may_batch = may_batch and not pragmas.procedural_function  # a script draws that
        is_for_meshes = not _NOT_FOR_MESHES.search(material.shader.name)
        is_for_urp = not any(each.light_mode == "forwardbase" for each in material.technique.passes)
        return plain_situation(shader_pass, pragmas, platform, urp.major if urp else 0)._replace(
            defaults=tuple(
                (name, () if isinstance(each.default, str) else each.default) for name, each in properties.items()
            ),
            sprite_textures=(
                *_SECONDARY_TEXTURES,
                *(name for name, each in properties.items() if each.has("perrendererdata")),
            ),
            is_default=self._is_default(pragmas, keywords),
            mixes_features=len(self._features.keys() & set(keywords).difference(material.keywords)) > 1,
            minds_half=platform.has_half or aim.expects_phones,
            is_batched=self._is_written
            and is_seen
            and may_batch
            and (staging == "sprite" or (is_on_mesh and settings.batches_dynamically)),
            is_in_atlas=staging == "sprite" and is_seen and settings.has_sprite_atlas,
            is_stereo=self._is_written
            and is_seen
            and staging in (*_ON_MESHES, "sprite", "sky")
            and settings.draws_both_eyes_at_once,
            shows_linear_colors=self._workspace.linear and is_on_mesh and is_for_meshes and material.is_opaque,
            has_srp_batcher=self._is_written
            and is_on_mesh
            and is_for_meshes
            and is_for_urp
            and bool(universal and universal.has_batcher),
            lacking_textures=universal.lacking if universal and staging and is_seen and is_for_urp else (),
        )

    def _lack(self, technique: Technique, platform: Platform) -> Diagnostic | None:
        """What keeps a SubShader from running on a platform."""
        for each in (each for each in technique.passes if each.program):
            pragmas = self.programs(platform).pragmas(each)
            if not platform.is_allowed_by(pragmas):
                return diagnostic("note", "platform", f"this pass rules out {platform.title}", each.at)
            for stage, pragma in pragmas.entry_points.items():
                if stage in platform.missing_stages:
                    hint = f"add a SubShader that does without it, or '#pragma exclude_renderers {platform.renderer}'"
                    return diagnostic("error", "platform", f"{platform.title} has no {stage} stage", pragma.at, hint)
            if pragmas.target > platform.highest_target:
                message = f"{platform.title} does not reach #pragma target {pragmas.target / 10}"
                return diagnostic("error", "platform", message, pragmas.named["target"].at, "try #pragma target 3.5")
        return None

    def on_platforms(self, techniques: list[Technique], aim: Aim) -> Iterator[Diagnostic]:
        """Unity takes the first SubShader that runs, so it is a fault only if none does."""
        for platform in self.platforms(aim):
            lacks = [self._lack(each, platform) for each in techniques]
            if lacks and all(lacks) and (first := lacks[0]):
                has_fallback = self._material.shader.fallback and first.severity == "error"
                outcome = f"{first.message}, so the fallback is drawn"
                yield replace(first, severity="warning", message=outcome) if has_fallback else first

    def in_project(self, outcome: Outcome) -> Iterator[Diagnostic]:
        material, workspace, settings = self._material, self._workspace, self.settings
        yield from stripping.stripped_variants(material.shader, self._features, settings)
        if self._staging not in ("effect", "sky", None):
            yield from rules.blending(material, self.has_other_readers)
        if workspace.render_pipeline == "urp":
            yield from rules.not_in_urp(material)
        if workspace.render_pipeline == "urp" and self._staging in _ON_MESHES:
            yield from urp_passes.never_drawn(material, settings)
            yield from urp_passes.depth_priming(material, settings, workspace.catalog)
            if settings.universal and settings.universal.has_batcher:
                drawn = {each.at for each in material.technique.passes}
                sized = ((at, size) for at, name, size in outcome.buffers if name == srp_batcher.BUFFER and at in drawn)
                yield from srp_batcher.sizes(sized)
