"""A scene at one instant. Each field is a key of the scene file, but for `at` and `is_prop`."""

from typing import Annotated, Literal

import msgspec

from shadeloupe.model import limits
from shadeloupe.model.diagnostics import Location
from shadeloupe.model.sprites import Node
from shadeloupe.model.values import (
    NOWHERE,
    WHITE,
    Color,
    Count,
    Fraction,
    NotNegative,
    Positive,
    Reference,
    TextureSpec,
    Value,
    Vector3,
)

VERSION = 1
DEFAULT_SIZE = (512, 512)
Side = Annotated[int, msgspec.Meta(ge=1, le=limits.PICTURE_SIDE)]
Angle = Annotated[float, msgspec.Meta(gt=0, lt=180)]
Background = Color | Literal["sky"]
ColorSpace = Literal["gamma", "linear"]


class Material(msgspec.Struct, frozen=True):
    shader: Reference | None = None
    material: Reference | None = None
    values: dict[str, Value] = msgspec.field(default_factory=dict, name="set")
    keywords: tuple[str, ...] = ()
    queue: int | None = None
    at: Location = NOWHERE


class Object(Material, frozen=True):
    mesh: Reference = Reference("sphere")
    node: str = ""
    position: Vector3 = (0.0, 0.0, 0.0)
    rotation: Vector3 = (0.0, 0.0, 0.0)
    scale: float | Vector3 = 1.0
    color: Color | None = None  # every vertex gets it, as from a SpriteRenderer or a UI Image
    layer: str = "default"
    cast_shadows: bool = True
    receive_shadows: bool = True
    submeshes: tuple[Material, ...] = msgspec.field(default=(), name="submesh")
    is_prop: bool = False  # part of a stage, which is drawn whatever the pipeline


class Effect(Material, frozen=True):
    only_pass: int | str | None = msgspec.field(default=None, name="pass")
    name: str = ""
    input: str = ""
    downsample: Count = 1


class Sky(Material, frozen=True):
    """With no shader and no texture, it is the procedural sky."""

    texture: TextureSpec | None = None


class Camera(msgspec.Struct, frozen=True):
    position: Vector3 = (0.0, 1.0, -10.0)
    rotation: Vector3 | None = None
    look_at: Vector3 | None = None
    fov: Angle = 60.0
    ortho_size: Positive | None = None
    near: float = 0.3
    far: float = 1000.0
    hdr: bool = False
    layers: tuple[str, ...] | None = None
    at: Location = NOWHERE


class Mirror(msgspec.Struct, frozen=True):
    position: Vector3 = (0.0, 0.0, 0.0)
    normal: Vector3 = (0.0, 1.0, 0.0)


class TextureCamera(msgspec.Struct, frozen=True):
    """A further camera, which draws into a global texture."""

    name: str
    camera: Camera | None = None  # None: the scene's own
    size: tuple[Side, Side] | None = None
    background: Background | None = None
    hdr: bool | None = None
    layers: tuple[str, ...] | None = None
    mirror: Mirror | None = None
    replacement: Reference | None = None
    replacement_tag: str = "RenderType"
    at: Location = NOWHERE


class Light(msgspec.Struct, frozen=True):
    type: Literal["directional", "point", "spot"] = "directional"
    position: Vector3 = (0.0, 0.0, 0.0)
    rotation: Vector3 | None = None
    look_at: Vector3 | None = None
    color: Color = WHITE
    intensity: NotNegative = 1.0
    range: Positive = 10.0
    spot_angle: Angle = 30.0
    shadows: bool = False
    shadow_strength: Fraction = 1.0
    render_mode: Literal["auto", "pixel", "vertex"] = "auto"
    at: Location = NOWHERE


DEFAULT_LIGHT = Light(color=Color(1, 244 / 255, 214 / 255), shadows=True)


class Fog(msgspec.Struct, frozen=True):
    mode: Literal["linear", "exp", "exp2"] = "exp2"
    color: Color = Color(0.5, 0.5, 0.5)
    density: NotNegative = 0.01
    start: float = 0.0
    end: float = 300.0


class AmbientGradient(msgspec.Struct, frozen=True):
    sky: Color
    equator: Color
    ground: Color


class Scene(msgspec.Struct, frozen=True):
    version: int = VERSION
    size: tuple[Side, Side] | None = None
    background: Background | None = None
    color_space: ColorSpace | None = None
    msaa: Literal[1, 4] | None = None
    effects: tuple[Effect, ...] = msgspec.field(default=(), name="effect")
    globals: dict[str, Value] = {}
    image: TextureSpec | None = None  # a screenshot, for the effects to work on

    camera: Camera = Camera()
    texture_cameras: tuple[TextureCamera, ...] = msgspec.field(default=(), name="texture_camera")
    objects: tuple[Object, ...] = msgspec.field(default=(), name="object")
    lights: tuple[Light, ...] = msgspec.field(default=(DEFAULT_LIGHT,), name="light")
    ambient: Color | Literal["sky"] | AmbientGradient | None = None
    sky: Sky | None = None
    fog: Fog | None = None
    pixel_lights: Annotated[int, msgspec.Meta(ge=0)] = 4
    shadow_distance: Positive = 150.0

    sprites: tuple[Node, ...] = msgspec.field(default=(), name="sprite")
    scale: Positive = 1.0  # pixels to a point
    frag_coord: Literal["metal", "opengl"] = "metal"
    at: Location = NOWHERE

    @property
    def is_spritekit(self) -> bool:
        shaders = (effect.shader for effect in self.effects if effect.shader)
        return bool(self.sprites) or any(shader.suffix in (".fsh", ".swift") for shader in shaders)

    @property
    def materials(self) -> list[Material]:
        submeshes = (submesh for each in self.objects for submesh in each.submeshes)
        return [*self.objects, *submeshes, *self.effects, *filter(None, [self.sky])]
