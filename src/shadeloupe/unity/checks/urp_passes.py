"""Which of a shader's passes URP draws, and which it needs."""

from collections.abc import Iterator

from shadeloupe.model.diagnostics import Diagnostic, diagnostic
from shadeloupe.unity.checks.settings import ProjectSettings
from shadeloupe.unity.frame.materials import Material, state_number
from shadeloupe.unity.source.catalog import Catalog
from shadeloupe.unity.source.commands import COMPARISONS

_UNTAGGED = "srpdefaultunlit"
_FORWARD = (_UNTAGGED, "universalforward", "universalforwardonly", "lightweightforward")
# URP, its renderer features or the editor ask for these. The last are the built-in pipeline's.
_KNOWN = (
    *(*_FORWARD, "universal", "lightweight", "shadowcaster", "depth", "meta", "motionvectors", "xrmotionvectors"),
    *("normalsrendering", "scene", "picking", "decal", "dbuffer", "never", "always", "forwardbase", "deferred"),
    *("prepass", "vertex", "shadowcollector"),
)


def never_drawn(material: Material, settings: ProjectSettings) -> Iterator[Diagnostic]:
    seen, passes = set[str](), [each for each in material.technique.passes if each.program]
    is_for_built_in = any(each.light_mode == "forwardbase" for each in passes)
    # Scripts draw the passes of such a shader one by one, over a whole texture.
    is_blit = all(state_number(material, each, "ztest", 0) == COMPARISONS["Always"] for each in passes)
    for each in () if is_for_built_in or (is_blit and material.is_opaque) else passes:
        mode, written = each.light_mode or _UNTAGGED, each.tags.get("lightmode") or "SRPDefaultUnlit"
        universal = settings.universal
        if mode in seen and mode in _FORWARD:
            names = {material.shader.name, each.name}
            is_picked = (universal and "MaterialPassIndex: 1" in universal.renderers) or any(
                names & script.strings.keys() for script in settings.scripts
            )
            if not is_picked:
                message = f"this pass is never drawn: URP takes the first whose LightMode is {written}"
                hint = 'give the passes different LightModes, such as "UniversalForward" and "SRPDefaultUnlit"'
                yield diagnostic("warning", "never-drawn", message, each.at, hint)
        elif universal and not mode.startswith(_KNOWN):
            strings = (string.lower() for script in settings.scripts for string in script.strings)
            if mode not in universal.renderers.lower() and mode not in strings:
                message = f"this pass is never drawn: no renderer of the project asks for the LightMode {written}"
                yield diagnostic(
                    "warning", "never-drawn", message, each.at, "add a Render Objects feature that names it"
                )
        seen.add(mode)


def depth_priming(material: Material, settings: ProjectSettings, catalog: Catalog) -> Iterator[Diagnostic]:
    universal, technique = settings.universal, material.technique
    drawn = next((each for each in technique.passes if (each.light_mode or _UNTAGGED) in _FORWARD), None)
    if not (universal and universal.primes_depth and drawn and material.is_opaque):
        return
    fallback = material.shader.fallback
    if fallback and not catalog.named(str(fallback.value), fallback.at):
        return
    # A feature such as ambient occlusion has the prepass drawn with normals.
    modes = ("depthonly", "depthnormals", "depthnormalsonly") if universal.has_features else ("depthonly",)
    if not any(catalog.borrowed(technique, mode, material.keywords) for mode in modes):
        message = "the project's renderer forces depth priming, and with no DepthOnly pass this shader is invisible"
        hint = "add a DepthOnly pass that places its vertices as this one does"
        yield diagnostic("warning", "depth-priming", message, drawn.at, hint)
