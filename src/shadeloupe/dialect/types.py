"""The types of values, and how Slang spells them."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from shadeloupe.dialect import syntax

# In rising rank: arithmetic on two of them gives the later. `half` is computed as `float`, as on desktop.
BASES = ("bool", "int", "uint", "half", "float")
_SYNONYMS = {
    **dict.fromkeys(("min16float", "min10float"), "half"),
    **dict.fromkeys(("min16int", "min12int", "short"), "int"),
    **dict.fromkeys(("min16uint", "dword", "ushort"), "uint"),
    "double": "float",
}
_HLSL_NAME = re.compile(rf"({'|'.join([*BASES, *_SYNONYMS])})(?:([1-4])(?:x([1-4]))?)?")
_GLSL_NAME = re.compile(r"([biu]?)vec([2-4])|mat([2-4])(?:x([2-4]))?")


class Numeric(NamedTuple):
    """A scalar (no shape), a vector, or a matrix (rows, columns). A GLSL column is held as a row."""

    base: str
    shape: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_float(self) -> bool:
        return self.base in ("half", "float")

    @property
    def is_matrix(self) -> bool:
        return len(self.shape) == 2

    @property
    def slang(self) -> str:
        return ("float" if self.is_float else self.base) + "x".join(map(str, self.shape))

    def of(self, base: str) -> "Numeric":
        return Numeric(base, self.shape)

    def shaped(self, *shape: int) -> "Numeric":
        """Vectors of one and matrices of one row or column act as the simpler type."""
        return Numeric(self.base, tuple(side for side in shape if side > 1))

    def __str__(self) -> str:
        return self.base + "x".join(map(str, self.shape))


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int

    @property
    def slang(self) -> str:
        return f"Array<{self.element.slang}, {self.length}>"

    def __str__(self) -> str:
        return f"{self.element}[{self.length}]"


class Field(NamedTuple):
    type: "Type"
    declaration: syntax.Variable

    @property
    def slang(self) -> str:
        return f"{self.declaration.name}_"


@dataclass(eq=False)
class Struct:
    name: str
    slang: str
    fields: dict[str, Field] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Resource:
    """A texture or a sampler state. Every texture is read as float4, then narrowed to `texel`."""

    name: str
    texel: Numeric = Numeric("float", (4,))  # noqa: RUF009

    @property
    def is_texture(self) -> bool:
        return self.name in TEXTURE_AXES

    @property
    def slang(self) -> str:
        return f"{self.name}<float4>" if self.is_texture else "SamplerState"

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Void:
    slang: str = "void"

    def __str__(self) -> str:
        return "void"


Type = Numeric | Array | Struct | Resource | Void

VOID = Void()
BOOL, INT, UINT, FLOAT = Numeric("bool"), Numeric("int"), Numeric("uint"), Numeric("float")
FLOAT2, FLOAT3, FLOAT4 = FLOAT.shaped(2), FLOAT.shaped(3), FLOAT.shaped(4)
SAMPLER_STATE = Resource("SamplerState")

# The components of a coordinate, and of a gradient, for each kind of texture.
TEXTURE_AXES = {
    "Texture2D": (2, 2),
    "Texture2DArray": (3, 2),
    "Texture3D": (3, 3),
    "TextureCube": (3, 3),
    "TextureCubeArray": (4, 3),
}
SAMPLER_NAMES = ("SamplerState", "SamplerComparisonState", "sampler")
UNSUPPORTED_TYPES = {
    **dict.fromkeys(
        (
            *("StructuredBuffer", "RWStructuredBuffer", "AppendStructuredBuffer", "ConsumeStructuredBuffer"),
            *("Buffer", "RWBuffer", "ByteAddressBuffer", "RWByteAddressBuffer"),
        ),
        "structured buffers",
    ),
    **dict.fromkeys(("RWTexture1D", "RWTexture2D", "RWTexture2DArray", "RWTexture3D"), "writable textures"),
    **dict.fromkeys(("PointStream", "LineStream", "TriangleStream"), "geometry stages"),
    **dict.fromkeys(("InputPatch", "OutputPatch"), "tessellation stages"),
    **dict.fromkeys(("Texture2DMS", "Texture2DMSArray"), "multisampled textures"),
    **dict.fromkeys(("Texture1D", "Texture1DArray"), "one-dimensional textures"),
}


def numeric_named(name: str, glsl: bool) -> Numeric | None:
    if match := _HLSL_NAME.fullmatch(name):
        sides = (int(side) for side in match.groups()[1:] if side)
        return Numeric(_SYNONYMS.get(match[1], match[1])).shaped(*sides)
    if glsl and (match := _GLSL_NAME.fullmatch(name)):
        if match[2]:
            return Numeric({"": "float", "b": "bool", "i": "int", "u": "uint"}[match[1]], (int(match[2]),))
        return FLOAT.shaped(int(match[3]), int(match[4] or match[3]))
    return None


def is_builtin_type(name: str, glsl: bool) -> bool:
    if numeric_named(name, glsl) or name == "void":
        return True
    others = (TEXTURE_AXES, SAMPLER_NAMES, UNSUPPORTED_TYPES, ("vector", "matrix"))
    return not glsl and any(name in names for names in others)


def higher_base(*types: Numeric) -> str:
    return max((kind.base for kind in types), key=BASES.index)


def parts(kind: Type) -> list[tuple[str, Type]]:
    """How to reach each direct part of a value, and that part's type. A scalar has none."""
    if isinstance(kind, Struct):
        return [(f".{member.slang}", member.type) for member in kind.fields.values()]
    if isinstance(kind, Array):
        return [(f"[{index}]", kind.element) for index in range(kind.length)]
    if isinstance(kind, Numeric) and kind.shape:
        return [(f"[{index}]", kind.shaped(*kind.shape[1:])) for index in range(kind.shape[0])]
    return []


def holds_resource(kind: Type) -> bool:
    if isinstance(kind, Array):
        return holds_resource(kind.element)
    if isinstance(kind, Struct):
        return any(holds_resource(member.type) for member in kind.fields.values())
    return isinstance(kind, Resource)


def component_count(kind: Type) -> int:
    if isinstance(kind, Array):
        return kind.length * component_count(kind.element)
    if isinstance(kind, Struct):
        return sum(component_count(member.type) for member in kind.fields.values())
    return kind.size if isinstance(kind, Numeric) else 1
