"""Chooses a scene's camera, and reads those that draw into render textures."""

from collections.abc import Iterator

from shadeloupe.model import limits
from shadeloupe.model.diagnostics import Error, Place, input_error, skipped, suggest_or_list
from shadeloupe.model.scene import Background, Camera, TextureCamera
from shadeloupe.model.values import BLACK, Reference
from shadeloupe.unity.project.serialized import read_object
from shadeloupe.unity.project.store import Store
from shadeloupe.unity.scenes.hierarchy import Hierarchy, Node
from shadeloupe.unity.scenes.lighting import clear_color
from shadeloupe.unity.scenes.omissions import Omissions
from shadeloupe.unity.scenes.preferences import Preferences
from shadeloupe.unity.scenes.things import Thing

_SKYBOX, _SOLID, _DEFERRED = 1, 2, 3
_VIEWPORT = {"x": 0, "y": 0, "width": 1, "height": 1}


def choose_camera(hierarchy: Hierarchy, name: str, omissions: Omissions, at: Place) -> tuple[Node, Thing] | None:
    """One that is named may be switched off. Otherwise it is the main camera, or the first to draw."""
    if name:
        cameras = list(hierarchy.every("Camera"))
        named = [pair for pair in cameras if f"/{pair[0].name}".casefold().endswith(f"/{name}".casefold())]
        if not named:
            hint = suggest_or_list(name, (node.name.rpartition("/")[2] for node, _ in cameras))
            raise input_error("not-found", f"there is no camera '{name}'", at, hint)
        return max(named, key=lambda pair: pair[0].is_active)
    shown = [pair for pair in hierarchy.active("Camera") if not pair[1].pointer("m_TargetTexture")]
    shown.sort(key=lambda pair: (pair[0].thing.get("m_TagString") != "MainCamera", pair[1].number("m_Depth")))
    for node, _ in shown[1:]:
        omissions.add("other cameras, which --camera picks", node.name)
    return shown[0] if shown else None


def camera_of(node: Node, camera: Thing, preferences: Preferences, omissions: Omissions) -> Camera:
    if any(camera.number(f"m_NormalizedViewPortRect.{key}", full) != full for key, full in _VIEWPORT.items()):
        omissions.add("the camera's viewport rectangle", node.name)
    if any(camera.vector("m_LensShift", 0, 0)):
        omissions.add("lens shift", node.name)
    if camera.whole("m_RenderingPath") == _DEFERRED:
        omissions.add("deferred shading, for which the forward path stands in")
    is_flat = camera.number("orthographic")
    near = camera.number("near clip plane", 0.3, -1e9 if is_flat else 1e-5)
    return Camera(
        node.position,
        node.rotation,
        fov=camera.number("field of view", 60, 1e-3, 179),
        ortho_size=camera.number("orthographic size", 5, 1e-5) if is_flat else None,
        near=near,
        far=camera.number("far clip plane", 1000, max(near, 0) + 0.01),
        hdr=bool(camera.number("m_HDR")) and preferences.allows_hdr,
        layers=preferences.mask(camera),
        at=camera.at,
    )


def background_of(camera: Thing, has_sky: bool) -> Background:
    flags = camera.whole("m_ClearFlags", _SKYBOX)
    return "sky" if flags == _SKYBOX and has_sky else clear_color(camera) if flags <= _SOLID else BLACK


def texture_cameras(
    hierarchy: Hierarchy, has_sky: bool, store: Store, preferences: Preferences, omissions: Omissions
) -> Iterator[TextureCamera]:
    """Each is named after its render texture's file, as the materials that read it know it."""
    for node, camera in sorted(hierarchy.active("Camera"), key=lambda pair: pair[1].number("m_Depth")):
        if not (pointer := camera.pointer("m_TargetTexture")):
            continue
        try:
            path = store.file_of(pointer, "render texture", camera.at)
            saved = read_object(Reference(str(path)), "RenderTexture")
            texture = Thing(saved.kind, saved.fields, saved.at)
            width, height = (int(texture.number(key, 256, 1, limits.PICTURE_SIDE)) for key in ("m_Width", "m_Height"))
        except Error as error:
            store.report.add(skipped(error, "a camera is left out"))
            continue
        view, background = camera_of(node, camera, preferences, omissions), background_of(camera, has_sky)
        yield TextureCamera(path.name, view, (width, height), background, at=camera.at)
