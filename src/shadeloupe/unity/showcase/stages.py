"""The stage and the mesh that suit what a shader's programs do."""

from collections.abc import Iterator

from shadeloupe.showcase.choices import Choice, Showcase
from shadeloupe.unity.frame.stage_choice import SEES_THE_SCENE, choose_stage
from shadeloupe.unity.showcase.slots import Slots
from shadeloupe.unity.source.commands import COMPARISONS, FACTORS

_SOLID = {"normal", "light", "view", "place"}  # what only a shape in space has
_OF_THE_TARGET = {FACTORS["DstColor"], FACTORS["OneMinusDstColor"]}
_TINTING = {FACTORS["SrcAlpha"], FACTORS["OneMinusDstColor"]}  # as the destination's factor
_AFTER_THE_SKY = Choice("queue", "3000", "what is behind it has to be drawn before it")
_SEVERAL_TAPS = 3
_LEAST_FOR_RAYS, _LEAST_FOR_A_LIT_MARCH = 30, 600  # operations for one pixel


def staged(stage: str, mesh: str, reason: str) -> Showcase:
    return Showcase((Choice("stage", stage, reason), *([Choice("mesh", mesh, reason)] if mesh else [])))


def without_stage(showcase: Showcase) -> Showcase:
    return showcase.without("mesh", "mesh_scale", "texture", "blits", "zoom", "light")


def as_placed(guessed: Showcase, stage: str, mesh: str, reason: str) -> Showcase:
    """Where the project has it. On the backdrop a plane is a pond, so that is for water alone."""
    if stage or guessed.text_of("stage") != "backdrop":
        return staged(stage or "object", mesh, reason)
    if guessed.text_of("mesh") == "grid":
        return guessed
    return staged("backdrop", "quad" if mesh == "plane" else mesh, reason)


def _is_effect(slots: Slots) -> str:
    """Why a shader that has none of the usual marks is an image effect all the same."""
    uses, picture = slots.uses, slots.uses.inputs.get("_MainTex")
    if (
        not picture
        or picture.type != "Texture2D"
        or uses.color_from & {"normal", "light"}
        or uses.position_from & {"time", "texture", "normal"}
    ):
        return ""
    if "uv" in uses.position_from or "_MainTex_ST" in uses.inputs or not slots.material.is_opaque:
        return ""
    if slots.sees_the_scene:
        return "it reads a picture and the camera's depth"
    if picture.taps >= _SEVERAL_TAPS and "place" not in picture.sampled_at:
        return "it filters a picture"
    if slots.shader.name.startswith("Hidden/"):
        return "it reads a picture, and no material can choose it"
    if "_MainTex" not in slots.shader.properties or not uses.is_projected:
        return "it reads a picture that no material gives it"
    return ""


def _is_water(slots: Slots) -> bool:
    """It moves, and either its vertices rise and fall, or it looks at the depth of what lies behind it."""
    uses = slots.uses
    is_heaving = "time" in uses.position_from and "normal" not in uses.position_from
    is_shell = {"normal", "view"} <= uses.color_from and "light" not in uses.color_from
    return is_heaving or ("time" in uses.color_from and "_CameraDepthTexture" in uses.inputs and not is_shell)


def _multiplies(slots: Slots) -> bool:
    """In its first pass, and so not by an earlier pass of its own."""
    return not _OF_THE_TARGET.isdisjoint(slots.states("source", FACTORS["One"])[:1])


def _needs_props(slots: Slots) -> str:
    """Why a dark background would hide what it does. Light that is only added shows best on one."""
    is_opaque, tests = slots.material.is_opaque, slots.states("ztest", COMPARISONS["LEqual"])
    if _multiplies(slots) or (not is_opaque and _OF_THE_TARGET & {*slots.states("source", FACTORS["One"])}):
        return "it multiplies what is behind it"
    if not is_opaque and {*slots.states("destination", FACTORS["Zero"])} & _TINTING:
        return "it is seen through"
    if "light" in slots.uses.color_from and tests[:1] == [COMPARISONS["LEqual"]] and COMPARISONS["Always"] in tests:
        return "a later pass draws where it is hidden"
    return ""


def recedes(slots: Slots) -> bool:
    """Whether its colour depends on how far off it is, and on nothing else of its shape."""
    uses = slots.uses
    measures_it = uses.color_from & {*_SOLID, "uv", "texture"} == {"place", "view"} and uses.work < _LEAST_FOR_RAYS
    is_by_depth = not uses.color_from & _SOLID
    return "distance" in uses.color_from and (measures_it or is_by_depth) and slots.material.is_opaque


def _mesh(slots: Slots) -> tuple[str, str]:
    uses, preview = slots.uses, slots.material.tags.get("previewtype", "").lower()
    if not uses.is_projected and "uv" in uses.position_from:
        return ("painted" if "color" in uses.color_from else "sphere"), "it lays a mesh out by its UVs"
    if not uses.is_projected:
        return "screen", "its vertices are in clip space already"
    if not uses.inputs and not uses.color_from:
        return "sphere", ""
    is_cut_open = "place" in uses.color_from and any(
        "alpha" in each.sinks and "term" in each.handling for each in uses.inputs.values()
    )
    if "facing" in uses.color_from and "texture" not in uses.color_from and not is_cut_open:
        return "tube", "its two sides differ"
    if slots.is_a_plant:
        return "quad", "its tag is that of a terrain's plants"
    if "view" in uses.position_from and "uv" in uses.color_from and "normal" not in uses.position_from:
        return "quad", "it turns to face the camera"
    if uses.position_from & {"time", "texture"}:
        if "normal" in uses.position_from:
            return "sphere", "it moves vertices along their normals"
        if uses.waves_from & {"place", "uv"} and "height" not in uses.waves_from:
            return "grid", "it moves the vertices of a surface, which takes many of them"
        return "sphere", ""
    if "color" in uses.color_from and "texture" not in uses.color_from and slots.material.is_opaque:
        return "painted", "it shows vertex colours"
    if recedes(slots):
        return "plane", "its colour depends on the distance from the camera"
    if uses.color_from - {"input", "time", "texture"} == {"screen"} and slots.material.is_opaque:
        if any(name.endswith("_ST") for name in uses.inputs) and not slots.grabs:
            return "sphere", "its image lies flat on the screen, whatever the shape"
        return "quad", "its colour depends on the place on the screen"
    shaded_by = {"light"} if uses.work > _LEAST_FOR_A_LIT_MARCH else set()
    if (uses.color_from & _SOLID) - shaded_by == {"place", "view"} and (
        "uv" not in uses.color_from or "unity_WorldToObject" in uses.inputs
    ):
        return "cube", "it follows rays through a volume"
    if uses.color_from & _SOLID == {"place"} and any(
        "[" in each.type and each.is_authored for each in uses.inputs.values()
    ):
        return ("quad" if "height" in uses.color_from else "plane"), "it is drawn around points that a script gives"
    if uses.color_from & _SOLID == {"place"} and "height" not in uses.color_from:
        return "plane", "its pattern lies on the ground"
    if preview in ("plane", "cube"):
        return ("quad" if preview == "plane" else "cube"), "its PreviewType says so"
    if "uv" in uses.color_from and not uses.color_from & _SOLID and not uses.position_from & {"normal", "input"}:
        return "quad", "its colour depends on the UVs, and not on a shape"
    return "sphere", ""


def stage_for(slots: Slots) -> Showcase:
    is_blind = slots.uses.inputs and not slots.sees_the_scene
    stage, reason = choose_stage(slots.material, slots.words - SEES_THE_SCENE if is_blind else slots.words, False)
    if (main := slots.uses.inputs.get("_MainTex")) and main.type != "Texture2D" and stage == "effect":
        stage = "object"
    if stage == "effect" and "color" in slots.uses.color_from and "_MainTex" in slots.uses.inputs:
        return staged("object", "quad", "it reads vertex colours, which a blit does not have")
    if stage == "object" and slots.casts_own_shadow and slots.uses.inputs and not slots.uses.color_from:
        return staged("backdrop", "sphere", "its shadow shows more than its colour")
    if stage == "object" and "SHADOW_COORDS" in slots.words and "texture" not in slots.uses.color_from:
        return staged("backdrop", "sphere", "it has shadows, which need a floor")
    if stage == "object" and any(
        each.type == "TextureCube" and "direction" in each.sampled_at for each in slots.uses.inputs.values()
    ):
        return staged("sky", "", "it reads a cube map by its UVs, which only a sky's are directions")
    if stage in ("object", "backdrop") and (found := _is_effect(slots)):
        return staged("effect", "", found)
    if stage not in ("object", "backdrop"):
        return staged(stage, "", reason)
    mesh, why = _mesh(slots)
    sources = {*slots.states("source", FACTORS["One"])}
    if stage == "object" and (found := _needs_props(slots)):
        stage, reason = "backdrop", found
    is_on_the_ground = (
        mesh == "plane" and not slots.sees_the_scene and not slots.uses.color_from & {"screen", "distance"}
    )
    marches_the_world = "view" in slots.uses.color_from and "unity_WorldToObject" not in slots.uses.inputs
    hides_the_props = slots.material.is_opaque or (marches_the_world and not slots.grabs)
    is_a_window = mesh == "cube" and hides_the_props and not slots.sees_the_scene
    if stage == "object" or mesh == "screen" or is_a_window or (is_on_the_ground and not sources & _OF_THE_TARGET):
        return staged("object", mesh, why)
    if _is_water(slots):
        return staged(stage, "grid", "it moves as a water surface does")
    showcase = staged(stage, "sphere" if mesh in ("grid", "plane") else mesh, reason)
    is_too_early = slots.material.is_opaque and (slots.grabs or _multiplies(slots))
    return showcase.adding(_AFTER_THE_SKY) if is_too_early else showcase


def other_stages(slots: Slots) -> Iterator[Showcase]:
    """For a shader that shows nothing where it was put first."""
    reason, is_opaque = "it shows more there", slots.material.is_opaque
    for mesh in dict.fromkeys((_mesh(slots)[0], "sphere", "quad", "cube", "plane")):
        yield staged("object", mesh, reason)
    if is_opaque and "_MainTex" in slots.uses.inputs and "light" not in slots.uses.color_from:
        yield staged("effect", "", reason)
    if slots.blends() or not is_opaque:
        yield staged("backdrop", "sphere", reason)
