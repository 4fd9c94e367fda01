"""Rules about a Unity shader's passes, state and properties."""

import re
from collections.abc import Collection, Iterator, Mapping

from shadeloupe.engine import Examined
from shadeloupe.model.diagnostics import Diagnostic, Location, diagnostic, suggest
from shadeloupe.unity.frame.materials import LAST_OPAQUE_QUEUE, QUEUES, Material, attribute_keywords, state_number
from shadeloupe.unity.source.commands import CHANNEL_BITS, COMPARISONS, FACTORS, of_target
from shadeloupe.unity.source.shader import TEXTURE_KINDS, Pass, Shader

_BASE_MODES = ("", "always", "forwardbase", "vertex", "universalforward", "srpdefaultunlit")
_LIGHT_VALUES = ("_WorldSpaceLightPos0", "_LightColor0", "unity_SHAr", "unity_4LightPosX0")
_ZERO, _ONE, _SOURCE_ALPHA = FACTORS["Zero"], FACTORS["One"], FACTORS["SrcAlpha"]
_ALL_CHANNELS = sum(CHANNEL_BITS.values())
_ALPHA_TEST_QUEUE = QUEUES["AlphaTest"]
_WHERE_HIDDEN = COMPARISONS["Greater"], COMPARISONS["GEqual"]  # such a pass draws over objects, never over the sky
# Any other attribute belongs to a script, such as a package's drawer of a help box, which may use the property.
_PLAIN_ATTRIBUTES = (
    *("header", "space", "hdr", "gamma", "normal", "noscaleoffset", "maintexture", "maincolor", "tooltip"),
    *("enum", "intrange", "powerslider", "toggleui"),
)
_READ_BY_THE_ENGINE = ("_MainTex", "_Color", "_Cutoff")  # by fallbacks, replacement shaders and the lightmapper


def blends_alpha(material: Material) -> bool:
    return any(state_number(material, each, "source", _ONE) == _SOURCE_ALPHA for each in material.technique.passes)


def is_blended_by_properties(shader_pass: Pass) -> bool:
    state = of_target(shader_pass.state, 0)
    return "source" in state and isinstance(state["source"].value, str)


def blending(material: Material, has_inspector: bool) -> Iterator[Diagnostic]:
    """Only the first pass that draws colour counts: later ones often add to it."""
    if material.is_opaque and re.search(r"geometry\s*\+", material.tags.get("queue", ""), re.I):
        return  # it is placed on purpose over other opaque things, as eyes are over a face
    drawn = (each for each in material.technique.passes if each.program and each.light_mode in _BASE_MODES)
    base = next((each for each in drawn if state_number(material, each, "colormask", _ALL_CHANNELS)), None)
    if not base or state_number(material, base, "ztest", COMPARISONS["LEqual"]) in _WHERE_HIDDEN:
        return
    if has_inspector and is_blended_by_properties(base):  # which sets the queue with them
        return
    factors = state_number(material, base, "source", _ONE), state_number(material, base, "destination", _ZERO)
    if factors in ((_ONE, _ZERO), (_ZERO, _ONE)):  # it replaces, or it changes no colour
        return
    at = of_target(base.state, 0)["source"].at
    if material.is_opaque and not (material.queue >= _ALPHA_TEST_QUEUE and state_number(material, base, "zwrite", 1)):
        message = f"this blends in queue {material.queue}, before the sky is drawn, and is sorted from the front"
        yield diagnostic(
            "warning", "blend-in-opaque-queue", message, at, 'give the SubShader Tags { "Queue" = "Transparent" }'
        )
    if state_number(material, base, "zwrite", 1) and not _ALPHA_TEST_QUEUE <= material.queue <= LAST_OPAQUE_QUEUE:
        message = "this blends and writes depth, so it hides transparent things that are drawn behind it later"
        yield diagnostic("warning", "blend-writes-depth", message, at, "add ZWrite Off")


def double_alpha(material: Material, shader_pass: Pass, examined: Examined) -> Iterator[Diagnostic]:
    if examined.premultiplies and state_number(material, shader_pass, "source", _ONE) == _SOURCE_ALPHA:
        message = "the colour is multiplied by alpha here, and again by Blend SrcAlpha"
        yield diagnostic("warning", "double-alpha", message, examined.premultiplies, "use Blend One OneMinusSrcAlpha")


def light_mode(shader_pass: Pass, examined: Examined) -> Iterator[Diagnostic]:
    read = [name for name in _LIGHT_VALUES if name in examined.reads]
    if read and shader_pass.light_mode in ("", "always"):
        message = f"this pass reads {read[0]}, but has no LightMode for which the engine sets it"
        yield diagnostic(
            "warning", "lighting-without-lightmode", message, shader_pass.at, 'add Tags { "LightMode" = "ForwardBase" }'
        )


def not_in_urp(material: Material) -> Iterator[Diagnostic]:
    passes = material.technique.passes
    has_own = any(each.light_mode.startswith(("universal", "lightweight")) for each in passes)
    for each in passes:
        if each.grab is not None:
            yield diagnostic("warning", "not-in-urp", "URP runs no GrabPass", each.at, "read _CameraOpaqueTexture")
        elif each.light_mode == "forwardbase" and not has_own:
            what = "surface shaders" if each.after else "ForwardBase passes"
            yield diagnostic(
                "warning", "not-in-urp", f"URP shows {what} in magenta", each.at, "write a UniversalForward pass"
            )


def properties(
    shader: Shader, words: Collection[str], uniforms: Mapping[str, tuple[str, Location]], has_other_readers: bool
) -> Iterator[Diagnostic]:
    """`words` are all the names in the shader's code and state, and those of ours that its programs read.

    `has_other_readers` says that an inspector, a script or another shader may read a property which the code does not.
    """
    spare = [
        name for name in uniforms if name not in shader.properties and not name.endswith(("_ST", "_TexelSize", "_HDR"))
    ]
    for name, found in shader.properties.items():
        if name in uniforms:
            kind, at = uniforms[name]
            is_texture, is_single = kind.lower().startswith(("sampler", "texture")), not kind[-1].isdigit()
            if is_texture != (found.kind in TEXTURE_KINDS) or (
                not is_texture and is_single != (len(found.default) == 1)
            ):
                message = f"{name} is a {found.kind.title()} property, but a {kind} here"
                yield diagnostic("warning", "property-mismatch", message, at, "make the two agree")
        elif name not in words and f"{name}_ST" not in words and not found.has("hideininspector"):
            nearest = suggest(name, spare)
            is_for_others = (
                has_other_readers
                or any(attribute_keywords(found, 0))
                or any(attribute.drawer not in _PLAIN_ATTRIBUTES for attribute in found.attributes)
                or (shader.fallback and name in _READ_BY_THE_ENGINE)
            )
            if not is_for_others or (nearest and name.lower() in map(str.lower, spare)):
                hint = nearest or "declare a variable of that name, or remove the property"
                yield diagnostic(
                    "warning",
                    "property-mismatch",
                    f"no variable is named {name}, so this property does nothing",
                    found.at,
                    hint,
                    subject="" if nearest else name,  # a script may read it, unless this looks like a slip
                )
