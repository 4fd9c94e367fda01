"""Chooses the staging of a lone shader or material, from its tags, its render state and the names in its code."""

from shadeloupe.model.options import Options, Staging
from shadeloupe.unity.frame.materials import Material, state_number
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.source.commands import COMPARISONS, FACTORS
from shadeloupe.unity.source.shader import Shader

SEES_THE_SCENE = {
    "_CameraDepthTexture",
    "_CameraDepthNormalsTexture",
    "_CameraOpaqueTexture",
    "SampleSceneDepth",
    "SampleSceneColor",
    "SampleSceneNormals",
}
_MESH_POSITION = {"POSITION", "POSITION0", "appdata_base", "appdata_tan", "appdata_full"}
_PLACES_THE_OBJECT = {
    *("UnityObjectToClipPos", "unity_ObjectToWorld", "UNITY_MATRIX_M", "UNITY_MATRIX_MVP"),
    *("TransformObjectToHClip", "TransformObjectToWorld", "GetVertexPositionInputs"),
}
_MANY_PROPERTIES = 60
_IGNORES_DEPTH = {COMPARISONS["Disabled"], COMPARISONS["Always"]}
_DRAWS_BEHIND = {COMPARISONS["Greater"], COMPARISONS["GEqual"]}
_LETS_THROUGH = {FACTORS["SrcColor"], FACTORS["OneMinusSrcAlpha"]}  # as the destination's factor
_STAGING_OPTIONS = {
    "tint": ("object", "backdrop", "ui", "sprite"),
    "in_atlas": ("ui", "sprite"),
    **dict.fromkeys(("blits", "compare"), ("effect",)),
    **dict.fromkeys(("vertices", "instances", "topology"), ("backdrop", "object")),
    "mesh_scale": ("object",),
    **dict.fromkeys(("rect", "clip_rect", "mask"), ("ui",)),
}


def is_all_purpose(shader: Shader) -> bool:
    """As those of large packages are. Their code names much that belongs to features which are off."""
    return len(shader.properties) > _MANY_PROPERTIES


def _is_solid(material: Material) -> bool:
    """Opaque, lit and in the depth texture itself, so the camera's textures show it nothing of what is behind."""
    modes = {each.light_mode for each in material.technique.passes}
    return material.is_opaque and "shadowcaster" in modes and bool(modes & {"forwardbase", "universalforward"})


def makes_own_vertices(shader: Shader, words: set[str]) -> bool:
    """From their numbers, so that each of a sphere's triangles might fill the picture. A graph only moves its mesh."""
    uses_the_mesh = (words & _MESH_POSITION and words & _PLACES_THE_OBJECT) or shader.at.file.endswith(".shadergraph")
    return not uses_the_mesh and "sv_vertexid" in map(str.lower, words)


def _takes_a_picture(material: Material, workspace: Workspace) -> bool:
    """Not so a shader that copies cube maps or the layers of an array."""
    programs = (workspace.programs.program(each, material.keywords) for each in material.color_passes)
    slots = (slot for program in programs for slot in program.textures)
    return all(slot.dimension == "2d" for slot in slots if slot.name == "_MainTex")


def choose_stage(material: Material, words: set[str], has_background: bool) -> tuple[Staging, str]:
    """The staging that suits a shader, and why."""
    tags = {key: value.lower() for key, value in material.tags.items()}
    passes = [
        each
        for each in material.technique.passes
        if each.light_mode in ("", "always", "forwardbase", "universalforward")
    ]
    tests = {state_number(material, each, "ztest", COMPARISONS["LEqual"]) for each in passes}
    main = material.shader.properties.get("_MainTex")
    if tags.get("shadergraphtargetid", "").endswith("fullscreensubtarget"):
        return "effect", "it is a Fullscreen graph"
    if words & {"CustomRenderTextureVertexShader", "InitCustomRenderTextureVertexShader"}:
        return "effect", "it updates a Custom Render Texture"
    if tags.get("previewtype") == "skybox" or tags.get("rendertype") == tags.get("queue") == "background":
        return "sky", "its tags are those of a skybox"
    if words & {"unity_GUIZTestMode", "_ClipRect"}:
        return "ui", "it reads the values of a Canvas"
    if tags.get("canusespriteatlas") == "true" or (main and main.has("perrendererdata")):
        return "sprite", "it takes its texture from a sprite"
    if any(each.grab is not None for each in material.technique.passes):
        return "backdrop", "it has a GrabPass"
    if "FragBlit" in words or ("Vert" in words and "Blit" in words):
        return "effect", "it includes Blit.hlsl"
    if words & {"VertDefault", "FullscreenVert"}:
        return "effect", "it has the vertex function of a full-screen pass"
    is_blit = bool(passes) and tests <= _IGNORES_DEPTH and material.is_opaque
    reads_picture = words & ({"_MainTex", "_BlitTexture"} | SEES_THE_SCENE)
    if (
        (is_blit and reads_picture)
        or "_BlitTexture" in words
        or ("vert_img" in words and reads_picture and material.is_opaque)
    ):
        return "effect", "it reads a picture and ignores depth"
    if words & SEES_THE_SCENE and not (is_all_purpose(material.shader) and _is_solid(material)):
        return "backdrop", "it reads the camera's textures"
    if tests & _DRAWS_BEHIND:
        return "backdrop", "it draws where it is hidden"
    if (
        not has_background
        and not material.is_opaque
        and any(state_number(material, each, "destination", FACTORS["Zero"]) in _LETS_THROUGH for each in passes)
    ):
        return "backdrop", "it is seen through"
    return "object", "nothing in it asks for surroundings"


def staging_for(material: Material, options: Options, workspace: Workspace) -> Staging:
    """The one that the options ask for, or else the one that suits. It warns of options that do nothing there."""
    staging = options.stage or options.implied_stage
    if not staging:
        staging, reason = choose_stage(
            material, workspace.names(material.technique).words, options.background is not None
        )
        if staging == "effect" and not _takes_a_picture(material, workspace):
            staging, reason = "object", "its main texture is not a flat picture"
        if options.rect or options.clip_rect or options.mask:
            staging, reason = "ui", "the options are those of a Canvas"
        workspace.report.note(
            "stage",
            f"drawn on the '{staging}' stage: {reason}",
            material.shader.at.file,
            "--showcase dresses it with sample inputs" if staging == "object" else "--stage picks another",
        )
    for name in (
        name for name, stagings in _STAGING_OPTIONS.items() if getattr(options, name) and staging not in stagings
    ):
        workspace.report.warn(
            "unused",
            f"the option '{options.spelled(name)}' does nothing on the '{staging}' stage",
            hint=f"use --stage {_STAGING_OPTIONS[name][-1]}",
        )
    return staging
