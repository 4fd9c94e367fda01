"""The methods of HLSL's texture objects."""

from shadeloupe.dialect.types import FLOAT, FLOAT2, FLOAT4, INT, SAMPLER_STATE, TEXTURE_AXES, Resource, Type
from shadeloupe.dialect.values import Converter, Value, numeric, type_error
from shadeloupe.model.diagnostics import Location, suggest, unsupported

TAKES_DERIVATIVE = ("Sample", "SampleBias")
_GATHERS = ("Gather", "GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha")


def _signatures(kind: Resource) -> dict[str, list[Type]]:
    coordinates, gradients = TEXTURE_AXES[kind.name]
    start: list[Type] = [SAMPLER_STATE, FLOAT.shaped(coordinates)]
    signatures: dict[str, list[Type]] = {
        "Sample": start,
        "SampleLevel": [*start, FLOAT],
        "SampleBias": [*start, FLOAT],
        "SampleGrad": [*start, FLOAT.shaped(gradients), FLOAT.shaped(gradients)],
    }
    if "Cube" not in kind.name:
        signatures["Load"] = [INT.shaped(coordinates + 1)]
    if kind.name != "Texture3D":
        signatures |= dict.fromkeys(_GATHERS, start)
    return signatures


def method(converter: Converter, texture: Value, name: str, arguments: list[Value], at: Location) -> Value:
    kind = texture.type
    assert isinstance(kind, Resource)
    signatures = _signatures(kind)
    if (
        name in ("SampleCmp", "SampleCmpLevelZero")
        and len(arguments) == 3
        and kind.name in ("Texture2D", "TextureCube")
    ):
        wanted = signatures["SampleLevel"]
        return _compared(
            converter, texture, [converter.implicit(*pair, at) for pair in zip(arguments, wanted, strict=True)]
        )
    if name.startswith(("SampleCmp", "GatherCmp", "CalculateLevelOfDetail")):
        raise unsupported(f"the texture method {name}", at)
    if name not in signatures:
        raise type_error(f"{kind} has no method '{name}'", at, suggest(name, signatures))
    wanted = signatures[name]
    offset = None
    if len(arguments) == len(wanted) + 1 and kind.name == "Texture2D":
        *arguments, offset = arguments
    if len(arguments) != len(wanted):
        raise type_error(f"{name} takes {len(wanted)} arguments, not {len(arguments)}", at)
    given = [converter.implicit(argument, target, at).code for argument, target in zip(arguments, wanted, strict=True)]
    if offset:  # WGSL wants a constant here; shifting the coordinate takes any value
        texels = converter.implicit(offset, INT.shaped(2), at).code
        if name == "Load":
            given[0] += f" + int3({texels}, 0)"
        else:
            given[1] += f" + (float2){texels} / {size(converter, texture).code}.xy"
    texel = Value(f"{texture.code}.{name}({', '.join(given)})", FLOAT4)
    return converter.cast(texel, kind.texel.shaped(4) if name in _GATHERS else kind.texel, at)


def _compared(converter: Converter, texture: Value, arguments: list[Value]) -> Value:
    """The share of the nearest texels that a reversed depth is in front of, as a comparison sampler gives it."""
    if isinstance(texture.type, Resource) and texture.type.name == "TextureCube":
        return converter.generate(FLOAT, [texture, *arguments], "return step(a0.SampleLevel(a1, a2, 0).x, a3);")
    depths = ", ".join(
        f"a0.SampleLevel(a1, (low + float2({x}, {y})) / a4, 0).x" for y in (0.5, 1.5) for x in (0.5, 1.5)
    )
    body = (
        f"float2 low = floor(a2 * a4 - 0.5), part = a2 * a4 - 0.5 - low; "
        f"float4 lit = step(float4({depths}), (float4)a3); "
        "return lerp(lerp(lit.x, lit.y, part.x), lerp(lit.z, lit.w, part.x), part.y);"
    )
    return converter.generate(FLOAT, [texture, *arguments, size(converter, texture)], body)


def texel_at(converter: Converter, texture: Value, index: Value, at: Location) -> Value:
    """`texture[index]`, which reads the largest mip level."""
    assert isinstance(texture.type, Resource)
    axes = TEXTURE_AXES[texture.type.name][0]
    numeric(index, at)
    position = converter.implicit(index, INT.shaped(axes), at)
    return method(converter, texture, "Load", [Value(f"int{axes + 1}({position.code}, 0)", INT.shaped(axes + 1))], at)


def size(converter: Converter, texture: Value) -> Value:
    """Width, height, and depth or layers where there are any."""
    assert isinstance(texture.type, Resource)
    if texture.type.name in ("Texture2D", "TextureCube"):
        return converter.generate(FLOAT2, [texture], "uint w, h; a0.GetDimensions(w, h); return float2(w, h);")
    body = "uint w, h, d; a0.GetDimensions(w, h, d); return float3(w, h, d);"
    return converter.generate(FLOAT.shaped(3), [texture], body)
