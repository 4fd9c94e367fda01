"""Builds the scene around a lone shader or material."""

import functools
import math
import re
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from shadeloupe.assets.scenes import SceneFile
from shadeloupe.model import transform
from shadeloupe.model.diagnostics import input_error
from shadeloupe.model.options import Options
from shadeloupe.model.scene import DEFAULT_AMBIENT, DEFAULT_SIZE, STAGE_BACKGROUND, Camera, Object, Scene, Sky
from shadeloupe.model.scene import Material as MaterialSpec
from shadeloupe.model.values import Numbers, Reference, TextureSpec, Value
from shadeloupe.unity.blits import effects_of
from shadeloupe.unity.frame.flat_stages import flat_stage
from shadeloupe.unity.frame.materials import UV_STREAMS, entered_texture, main_texture
from shadeloupe.unity.frame.stage_choice import makes_own_vertices, staging_for
from shadeloupe.unity.frame.workspace import Workspace
from shadeloupe.unity.source.commands import CHANNEL_BITS, FACTORS, of_target

_FOV = 30
_ANGLES = {
    "cube": (22, 32),
    "plane": (50, 0),
    "grid": (40, 0),
    "cylinder": (18, 0),
    "capsule": (8, 0),
    "sphere": (0, 0),
    "painted": (0, 0),
    "quad": (0, 0),
    "tube": (35, 0),
    "torus": (50, 0),
}
_DISTANCE_TO_SCREEN = 4.0  # dividing by a power of two is exact, so a driver can be spared it


@functools.cache
def props_of(name: str) -> Scene:
    scene = SceneFile(Path(__file__).parents[1] / "stages" / f"{name}.toml").at(0)
    return replace(scene, objects=tuple(replace(each, is_prop=True) for each in scene.objects))


def framing(corners: np.ndarray, name: str, aspect: float) -> Camera:
    """A camera that has the points in view."""
    pitch, yaw = _ANGLES.get(name, (15, 205))  # a model faces +Z
    turn, centre = transform.euler((pitch, yaw, 0)), (corners.min(0) + corners.max(0)) / 2
    seen, slope = (corners - centre) @ turn, math.tan(math.radians(_FOV / 2)) / 1.15
    distance = max((np.maximum(np.abs(seen[:, 0]) / aspect, np.abs(seen[:, 1])) / slope - seen[:, 2]).max(), 1e-4)
    position = centre - turn[:, 2] * distance
    near, far = min(0.3, distance / 8), max(1000, distance * 8)
    return Camera(position=tuple(position.tolist()), look_at=tuple(centre.tolist()), fov=_FOV, near=near, far=far)


def _object(spec: MaterialSpec, mesh: Reference, options: Options) -> Object:
    subject = Object(spec.shader, spec.material, spec.values, spec.keywords, spec.queue, mesh=mesh, color=options.tint)
    return replace(
        subject, vertices=options.vertices, instances=options.instances, topology=options.topology or "triangles"
    )


def _with_visible_state(spec: MaterialSpec, workspace: Workspace) -> MaterialSpec:
    """A blend or a colour mask that is left to a script reads as zero, which would show nothing of the shader."""
    material = workspace.material(spec)
    usual = {
        "source": FACTORS["One"],
        "destination": FACTORS["Zero" if material.is_opaque else "OneMinusSrcAlpha"],
        "colormask": sum(CHANNEL_BITS.values()),
    }
    guesses: dict[str, Value] = {}
    for shader_pass in material.technique.passes:
        for key, (name, at) in of_target(shader_pass.state, 0).items():
            if key in usual and isinstance(name, str) and name not in material.values and name not in guesses:
                guesses[name] = Numbers(np.array([usual[key]], float), at=at)
                message = f"nothing sets {name}, so it is taken to be {usual[key]}, which lets the shader show"
                workspace.report.warn("unset", message, at, f"use --set {name}=…", subject=name)
    return replace(spec, values=guesses | spec.values)


def _with_uv_rectangle(spec: MaterialSpec, workspace: Workspace) -> MaterialSpec:
    """A Canvas effect whose script sets its blend also adds a UV set, which most often holds the image's bounds."""
    material = workspace.material(spec)
    programs = (
        workspace.programs.program(each, material.keywords) for each in material.technique.passes if each.program
    )
    added = {name for program in programs for name in program.attributes if name in UV_STREAMS[1:]}
    if not added or max(added) in spec.values:
        return spec
    name, at = max(added), material.shader.at
    message = f"a Canvas supplies no {name}, so it is taken to be the image's rectangle of UVs, (0, 0, 1, 1)"
    workspace.report.warn("unset", message, at, f"use --set {name}=…", subject=name)
    return replace(spec, values={name: Numbers(np.array([0.0, 0.0, 1.0, 1.0]), at=at)} | spec.values)


def _effect_stage(spec: MaterialSpec, options: Options) -> Scene:
    image = options.texture
    if options.compare and not image:  # a filter for a mesh is compared with the image that it was given
        image = entered_texture(options.values.get("_MainTex"))
        spec = replace(spec, values={name: value for name, value in spec.values.items() if name != "_MainTex"})
    effects = effects_of(spec, options.blits, options.compare)
    if image:
        return Scene(image=image, effects=effects)
    sample = props_of("props")
    ball = Object(Reference("Specular"), values={"_MainTex": TextureSpec(Reference("uv"))}, is_prop=True)
    return replace(sample, objects=(*sample.objects, ball), effects=effects)


def staged(spec: MaterialSpec, options: Options, workspace: Workspace) -> Scene:
    as_given, spec = spec, _with_visible_state(spec, workspace)
    material, is_left_to_script = workspace.material(spec), spec.values.keys() != as_given.values.keys()
    words, main = workspace.names(material.technique).words, main_texture(material.shader)
    staging = staging_for(material, options, workspace)
    has_main = main in workspace.names(material.technique)
    if staging == "effect":
        return _effect_stage(spec, options)
    if options.texture and (has_main or not options.only_known):
        textures = [name for name, found in material.shader.properties.items() if isinstance(found.default, str)]
        if not has_main and not textures:
            raise input_error("unknown-name", "the shader has no texture for --texture to set", material.shader.at.file)
        spec = replace(spec, values={main if has_main else textures[0]: options.texture} | spec.values)
    if staging == "sky":
        camera = Camera(position=(0, 1, 0), rotation=(-16, 150, 0), fov=85)  # the sun is in view
        return Scene(camera=camera, sky=Sky(spec.shader, spec.material, spec.values, spec.keywords))
    if staging == "ui" and is_left_to_script:
        spec = _with_uv_rectangle(spec, workspace)
    if staging in ("sprite", "ui"):
        return flat_stage(
            _object(spec, Reference("sphere"), Options(tint=options.tint)), options, workspace, staging == "ui"
        )

    preview = material.tags.get(
        "previewtype", "plane" if makes_own_vertices(material.shader, words) else "sphere"
    ).lower()
    if staging == "backdrop":
        is_water = re.search(
            "water|ocean|pond|lake|river|foam", material.shader.name + Path(material.shader.at.file).stem, re.I
        )
        mesh = options.mesh or Reference("grid" if is_water else "quad" if preview == "plane" else "sphere")
        is_level = mesh.text.lower() in ("grid", "plane")
        props, (low, high) = props_of("pond" if is_level else "props"), workspace.store.mesh(mesh).bounds
        scale = 1.6 if is_level else float(1 / max((high - low).max(), 1e-9))
        subject = replace(
            _object(spec, mesh, options), scale=scale, position=tuple((-(low + high) / 2 * scale).tolist())
        )
        return replace(props, objects=(*props.objects, subject))
    mesh = options.mesh or Reference({"plane": "quad", "cube": "cube"}.get(preview, "sphere"))
    (width, height), scale = options.size or DEFAULT_SIZE, options.mesh_scale or 1.0
    camera = Camera(position=(0, 0, -_DISTANCE_TO_SCREEN), look_at=(0, 0, 0), fov=_FOV)
    if mesh.text.lower() != "screen":
        camera = framing(workspace.store.mesh(mesh).positions * scale, mesh.text.lower(), width / height)
    # The sky is not shown, but is there for a shiny surface to reflect.
    scene = Scene(
        camera=camera, objects=(replace(_object(spec, mesh, options), scale=scale),), background=STAGE_BACKGROUND
    )
    return scene if options.background == "sky" else replace(scene, sky=Sky(), ambient=DEFAULT_AMBIENT)
