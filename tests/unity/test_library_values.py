"""The functions of our includes, against their formulas in NumPy. One shader works out a whole table, a pixel each."""

import colorsys

import numpy as np
import pytest
from projects import manifest
from studio import gamma, linear

CORE = "Packages/com.unity.render-pipelines.core/ShaderLibrary"
URP = "Packages/com.unity.render-pipelines.universal/ShaderLibrary"
PI = np.pi


def unit(*ray):
    return np.array(ray) / np.linalg.norm(ray)


# The shader gets these as uniforms of the same names.
x, y, z = 0.3, 0.55, 0.8
c = np.array([x, y, z])
n, sun, eye = unit(0.2, 0.9, -0.4), unit(-0.3, 0.8, 0.1), unit(0.5, 0.6, -0.7)
m = np.array([[2, 0.5, 0, 1], [0.1, 3, 1, -2], [1, 0, 1.5, 0.3], [0.2, -0.4, 0, 1]])
half = unit(*(sun + eye))
nl, nv, nh, lh = n @ sun, n @ eye, n @ half, sun @ half


def check(studio, language, includes, table, defines="", target="4.5", **options):
    """A row is an expression and its value. Statements may come first, and end in the last semicolon."""
    rows = []
    for number, (text, expected) in enumerate(table):
        before, _, expression = text.rpartition(";")
        size = np.size(expected)
        padded = f"float4((float{size})({expression}){', 0' * (4 - size)})"
        rows.append(f"if (row == {number}) {{ {before}; found = {padded}; }}")
    lines = [
        *(f"#define {name.replace('=', ' ')}" for name in defines.split()),
        *(f'#include "{name}"' for name in includes),
        "float x, y, z; float3 c, n, sun, eye; float4x4 m;",
        "float4 place(float2 uv : TEXCOORD0) : SV_POSITION { return float4(2 * uv - 1, 0.5, 1); }",
        "float4 paint(float4 pixel : SV_POSITION) : SV_Target { int row = pixel.x; float4 found = 0;",
        *rows,
        "return found; }",
    ]
    code = f"#pragma vertex place\n#pragma fragment paint\n#pragma target {target}\n" + "\n".join(lines)
    text = f'Shader "a" {{ SubShader {{ Pass {{ Cull Off {language}PROGRAM\n{code}\nEND{language} }} }} }}'
    given = {"x": x, "y": y, "z": z, "c": c, "n": n, "sun": sun, "eye": eye, "m": m}
    options = {"floats": True, "background": "transparent", "msaa": 1, "color_space": "linear"} | options
    found = studio.screen(studio.write("a.shader", text), (len(table), 1), set=given, **options)[0]
    wrong = [
        f"{text} is {got[: np.size(expected)]}, not {expected}"
        for (text, expected), got in zip(table, found, strict=True)
        if not np.allclose(got[: np.size(expected)], expected, rtol=2e-3, atol=2e-4)
    ]
    assert not wrong, "\n".join(wrong)


def ggx(cosine, rough):
    return rough**2 / PI / (cosine**2 * (rough**2 - 1) + 1) ** 2


def smith(rough):
    def masking(cosine):
        return (np.sqrt(1 + rough**2 * (1 / cosine**2 - 1)) - 1) / 2

    return 1 / (1 + masking(nl) + masking(nv)) / (4 * nl * nv)


def fresnel(index, cosine):
    """Of unpolarised light, for a real or a complex index."""
    inside = np.sqrt(1 - (1 - cosine**2) / index**2 + 0j)
    across = (cosine - index * inside) / (cosine + index * inside)
    along = (index * cosine - inside) / (index * cosine + inside)
    return (abs(across) ** 2 + abs(along) ** 2) / 2


def jenkins(bits):
    for shift in (10, -6, 3, -11, 15):
        bits = (bits + (bits << shift) if shift > 0 else bits ^ bits >> -shift) & 0xFFFFFFFF
    return bits


def turned(ray, axis, angle):
    return ray * np.cos(angle) + np.cross(axis, ray) * np.sin(angle) + axis * (axis @ ray) * (1 - np.cos(angle))


def filmic(value):
    a, b, cc, d, e, f = 0.2, 0.29, 0.24, 0.272, 0.02, 0.3
    return (value * (a * value + cc * b) + d * e) / (value * (a * value + b) + d * f) - e / f


def test_arithmetic_and_packing(studio):
    octahedral = n[:2] / np.abs(n).sum()
    table = [
        ("Avg3(x, y, z)", c.mean()),
        ("Remap01(c, 2, 0.7)", np.clip(2 * c - 0.7, 0, 1)),
        ("Remap10(c, 2, 1.2)", np.clip(1.2 - 2 * c, 0, 1)),
        ("float a = x, b = y; Swap(a, b); float2(a, b)", (y, x)),
        ("IsNaN(asfloat(0x7FC00000 + row)), IsInf(x), IsFinite(x), SanitizePositiveFinite(-x)", (1, 0, 1, 0)),
        ("BitFieldExtract(0xABCD, 4, 8), BitFieldExtractSignExtend(0xF0, 4, 4), FastLog2(40)", (0xBC, -1, 5)),
        ("BitFieldInsert(0xF0, 0xAA, 0x55), IsBitSet(5, 2), IsPower2(12)", (0xA5, 1, 0)),
        ("CopySign(x, -y), FastSign(0.0), SafeDiv(x - x, x - x)", (-x, 1, 1)),
        ("Smootherstep(0.1, 0.9, x)", 6 * 0.25**5 - 15 * 0.25**4 + 10 * 0.25**3),
        ("RemapHalfTexelCoordTo01(Remap01ToHalfTexelCoord(c.xy, 8), 8)", (x, y)),
        ("abs(float3(FastACos(-x), FastASin(y), FastAtan2(z, -x)) - float3(acos(-x), asin(y), atan2(z, -x))) < 0.01", (1, 1, 1)),
        ("Orthonormalize(sun, n)", unit(*(sun - nl * n))),
        ("Inverse(m)[1]", np.linalg.inv(m)[1]),
        ("Inverse(m)[2]", np.linalg.inv(m)[2]),
        ("CubeMapFaceID(n), CubeMapFaceID(eye)", (2, 5)),
        ("LatlongToDirectionCoordinate(float2(0.25, 0.5))", (-1, 0, 0)),
        ("DirectionToLatLongCoordinate(n)", (1 - np.arctan2(n[0], -n[2]) / (2 * PI), 0.5 + np.arcsin(n[1]) / PI)),
        ("JenkinsHash(uint2(7, 9)) >> 12", jenkins(7 ^ jenkins(9)) >> 12),
        ("GenerateHashedRandomFloat(5u)", (jenkins(5) & 0x7FFFFF) / 2**23),
        ("GetQuadVertexPosition(1).xy, GetQuadTexCoord(3)", (0, 0, 1, 1)),
        ("Linear01DepthFromNear(1, float4(9, 1, 0, 0)), Linear01DepthFromNear(0, float4(9, 1, 0, 0))", (0, 1)),
        ("ComputeTextureLOD(float2(0.5, 0), float2(0, 0.25), float2(16, 16))", 3),
        ("PackNormalOctQuadEncode(n)", (1 - np.abs(octahedral[::-1])) * np.sign(octahedral)),
        *((f"UnpackNormal{kind}(PackNormal{kind}(n))", n) for kind in ("OctQuadEncode", "OctRectEncode", "MaxComponent")),
        ("UnpackNormalHemiOctEncode(PackNormalHemiOctEncode(sun))", sun),
        ("UnpackNormalAG(float4(0, y, 0, x), 2)", (-0.8, 0.2, np.sqrt(1 - 0.16 - 0.01))),
        ("Unpack888ToFloat2(PackFloat2To888(c.xy))", (x, y)),
        ("UnpackFromR10G10B10A2(PackToR10G10B10A2(float4(c, 1)))", (*c, 1)),
        ("UnpackFromR11G11B10f(PackToR11G11B10f(float3(1.5, 0.25, 6) + x - x))", (1.5, 0.25, 6)),
        ("UnpackFromR8G8B8A8(0xFF663300)", (0, 0.2, 0.4, 1)),
        ("float f; uint i; UnpackFloatInt16bit(PackFloatInt16bit(y, 5, 16), 16, f, i); f, i", (y, 5)),
        ("Unpack2Byte(Pack2Byte(float2(0.2, z))), UnpackFloatFromR8G8(PackFloatToR8G8(y))", (0.2, z, y)),
        ("Rotate(c, eye, 2 * n, z)", c + turned(eye - c, n, z)),
        ("float2 t; IntersectRaySphere(c, 2 * sun, 3, t); length(c + 2 * sun * t.x), length(c + 2 * sun * t.y), t.x < t.y", (3, 3, 1)),
        ("float a, b; IntersectRayAABB(-2 * c, c, -1, 1, 0, 9, a, b); a, b", (2 - 1 / z, 2 + 1 / z)),
        ("float2 r; SolveQuadraticEquation(2, -10, 12, r); r", (2, 3)),
        ("dot(IntersectRayPlane(c, sun, eye, n) - eye, n), DistancePointBox(c, -0.5, 0.5)", (0, np.hypot(0.05, 0.3))),
        ("RectangleSDF(c.xz, 0.5), EllipseSDF(float2(z, 0), float2(0.5, 2)), CircleSDF(c.xy, 1)", (0.3, 0.3, np.hypot(x, y) - 1)),
        ("Hammersley2d(6, 16)", (6 / 16, 3 / 8)),
        ("SampleHemisphereCosine(x, y)", (np.sqrt(x) * np.cos(2 * PI * y), np.sqrt(x) * np.sin(2 * PI * y), np.sqrt(1 - x))),
        ("BSpline3Leftmost(x) + BSpline3MiddleLeft(x) + BSpline3MiddleRight(x) + BSpline3Rightmost(x)", (1, 1)),
        ("SurfaceGradientResolveNormal(n, SurfaceGradientFromPerturbedNormal(n, sun))", sun),
    ]  # fmt: skip
    files = ("Common", "GeometricTools", "SDF2D", "Sampling/Sampling", "Filtering", "NormalSurfaceGradient")
    check(studio, "HLSL", [f"{CORE}/{name}.hlsl" for name in files], listed(table))


def listed(table):
    """An expression may be several, with commas between them."""
    rows = ((*text.rpartition(";"), value) for text, value in table)
    return [
        (f"{before};float{np.size(value)}({last})" if np.size(value) > 1 else f"{before};{last}", value)
        for before, _, last, value in rows
    ]


def test_colour_and_reflection(studio):
    rough = 0.4
    table = [
        ("SRGBToLinear(c)", linear(c)),
        ("LinearToSRGB(float4(c, x))", (*gamma(c), x)),
        ("abs(FastSRGBToLinear(c) - SRGBToLinear(c)) < 0.002", (1, 1, 1)),
        ("Gamma22ToLinear(c)", c**2.2),
        ("RgbToHsv(c)", colorsys.rgb_to_hsv(*c)),
        ("HsvToRgb(c)", colorsys.hsv_to_rgb(*c)),
        *((f"{back}({there}(c))", c) for there, back in (
            ("RGBToYCoCg", "YCoCgToRGB"), ("LinearToLMS", "LMSToLinear"), ("LinearToLogC", "LogCToLinear"),
            ("FastTonemap", "FastTonemapInvert"), ("EncodeRGBM", "DecodeRGBM"), ("unity_to_ACES", "ACES_to_unity"),
            ("unity_to_ACEScg", "ACEScg_to_unity"), ("ACES_to_ACEScc", "ACEScc_to_ACES"), ("XYZ_2_xyY", "xyY_2_XYZ"),
        )),
        ("ACES_to_ACEScg(unity_to_ACES(c)) - unity_to_ACEScg(c) < 0.001", (1, 1, 1)),
        ("ACES_to_ACEScc(0.18), LinearToLogC_Precise(0.18)", (0.4135884, 0.391007)),
        ("NeutralTonemap(c)", filmic(c / filmic(5.3)) / filmic(5.3)),
        ("AcesTonemap(0.18).g", ((0.18 * 0.2045786 - 0.000090537) / (0.18 * 0.6100222 + 0.238081)) ** 0.9811),
        ("rgb_2_hue(float3(0, 0, z)), rgb_2_saturation(c)", (240, 0.5 / 0.8)),
        ("SoftLight(c, c.zyx)", [2 * a * b + a * a * (1 - 2 * b) if b < 0.5 else a**0.5 * (2 * b - 1) + 2 * a * (1 - b) for a, b in zip(c, c[::-1], strict=True)]),
        ("MipmapLevelToPerceptualRoughness(PerceptualRoughnessToMipmapLevel(y))", y),
        ("BlendNormalWorldspaceRNM(sun, n, n)", sun),
        ("BlendNormalWorldspaceRNM(sun, eye, float3(0, 0, 1)) - BlendNormalRNM(sun, eye)", (0, 0, 0)),
        ("ComputeTriplanarWeights(eye)", (np.abs(eye) - 0.2) ** 3 / ((np.abs(eye) - 0.2) ** 3).sum()),
        ("F_Schlick(c, x)", c + (1 - c) * (1 - x) ** 5),
        ("F_FresnelDielectric(1.5, x), F_FresnelConductor(z, 4, y).x", (fresnel(1.5, x), fresnel(z + 2j, y))),
        ("IorToFresnel0(1.5), Fresnel0ToIor(0.04)", (0.04, 1.5)),
        (f"D_GGX({nh}, 0.4), V_SmithJointGGX({nl}, {nv}, 0.4)", (ggx(nh, rough), smith(rough))),
        (f"D_GGXAniso(0.6 * {np.sqrt(1 - nh**2)}, 0.8 * {np.sqrt(1 - nh**2)}, {nh}, 0.4, 0.4)", ggx(nh, rough)),
        ("D_Charlie(z, y), V_Ashikhmin(x, y)", ((2 + 1 / y) * 0.6 ** (1 / y) / (2 * PI), 0.25 / (x + y - x * y))),
        ("float3x3 f = GetLocalFrame(n); dot(f[0], f[1]), dot(f[0], n), length(f[1]), determinant(f)", (0, 0, 1, 1)),
        ("length(MapCubeToSphere(float3(1, x, -y))), ComputeWrappedDiffuseLighting(x, y)", (1, (x + y) / (1 + y) ** 2)),
        ("RefractionModelBox(n, c, n, 1.5, y).positionWS", c - n * y),
    ]  # fmt: skip
    files = ("Color", "ImageBasedLighting", "Refraction")
    check(studio, "HLSL", [f"{CORE}/{name}.hlsl" for name in files], listed(table))


def test_fog_exposure_and_codes(studio):
    heights = 1 + np.linspace(0, 6, 6001) * z
    height_fog = x * 6 * np.exp(-np.maximum(heights - 2, 0) / 4).mean()
    lobe = (1 - x * x) / (4 * PI * (1 + x * x - 2 * x * y) ** 1.5)
    table = [
        ("TransmittanceIntegralHomogeneousMedium(x, 2)", np.exp(-x * np.linspace(0, 2, 2001)).mean() * 2),
        ("OpticalDepthHeightFog(x, 2, float2(0.25, 4), z, 1, 6)", height_fog),
        ("OpticalDepthHeightFog(x, 2, float2(0.25, 4), -z, 1 + 6 * z, 6)", height_fog),
        ("OpticalDepthHeightFog(x, 2, float2(0.25, 4), z, 1)", x * (1 + 4) / z),
        ("HenyeyGreensteinPhaseFunction(x, y)", lobe),
        ("CornetteShanksPhaseFunction(x, y)", lobe * 1.5 * (1 + y * y) / (2 + x * x)),
        ("RayleighPhaseFunction(y)", 3 / (16 * PI) * (1 + y * y)),
        ("LinearizeRGBA(float4(c, y))", [*(c / y * -np.log(1 - y)), -np.log(1 - y)]),
        ("DelinearizeRGBA(LinearizeRGBA(float4(c, y)))", [*c, y]),
        ("float2(ComputeEV100(16, 0.01, 200), ComputeISO(4, 0.5, 3))", [np.log2(12800), 400]),
        ("ConvertEV100ToExposure(ComputeEV100FromAvgLuminance(y))", 1 / (9.6 * y)),
        ("float2(EncodeMorton2D(uint2(5, 3)), EncodeMorton3D(uint3(1, 2, 3)))", [0b011011, 0b110101]),
        ("DecodeMorton3D(EncodeMorton3D(uint3(1000, 7, 513)))", [1000, 7, 513]),
        ("LinearToPQ(float3(1, 10, 100))", [0.5081, 0.7518, 1]),  # the standard's codes for 100, 1,000 and 10,000 nits
        ("PQToLinear(LinearToPQ(c))", c),
        ("Fibonacci2d(3, 21)", [3.5 / 21, 3 * 13 / 21 % 1]),
        ("GetSpecularDominantDir(n, sun, 0, y)", sun),
    ]
    files = ["VolumeRendering", "PhysicalCamera", "SpaceFillingCurves", "Color", "ImageBasedLighting"]
    check(studio, "HLSL", [f"{CORE}/{name}.hlsl" for name in files], table)


def test_a_trees_dither_is_bayers(studio):
    ranks = np.zeros((1, 1))
    for _ in range(3):
        ranks = np.block([[4 * ranks, 4 * ranks + 2], [4 * ranks + 3, 4 * ranks + 1]])
    cells = [(0, 0), (1, 0), (2, 5), (7, 7), (12, 3)]
    table = [(f"ScreenDitherToAlpha({i}, {j}, y)", y + y * (1 - y) * (ranks[j, i % 8] + 11) / 64) for i, j in cells]
    check(studio, "CG", ["UnityBuiltin3xTreeLibrary.cginc"], table)


def cheap_ggx(rough):
    return rough**2 / ((nh**2 * (rough**2 - 1) + 1.00001) ** 2 * max(lh**2, 0.1) * (4 * rough + 2))


def test_urps_lighting(studio):
    surface = "half a = 1; BRDFData b; InitializeBRDFData(c, x, 0, y, a, b);"
    coated = f"{surface} BRDFData k; InitializeBRDFDataClearCoat(1, z, b, k);"
    diffuse, specular, rough = c * 0.96 * (1 - x), 0.04 + (c - 0.04) * x, (1 - y) ** 2
    under = np.sqrt(2 / ((2 / rough**2 - 2) / 1.5**2 + 2))
    seen = -0.0256868 + specular * (0.326846 + (0.978946 - 0.283835 * specular) * specular)
    through = 1 - (0.04 + 0.96 * (1 - nv) ** 4)
    axes = "float3x3 t = float3x3(sun, eye, 2 * n);"
    table = [
        (f"{surface} DirectBDRF(b, n, sun, eye, true)", diffuse),
        (f"{surface} DirectBDRF(b, n, sun, eye)", diffuse + specular * cheap_ggx(rough)),
        (f"{surface} LightingPhysicallyBased(b, c, sun, z, n, eye)", (diffuse + specular * cheap_ggx(rough)) * c * z * nl),
        (f"{surface} MetallicFromReflectivity(b.reflectivity)", x),
        (f"{coated} b.roughness, k.roughness", (under, (1 - z) ** 2)),
        (
            f"{coated} LightingPhysicallyBased(b, k, 1, sun, 1, n, eye, 1, false)",
            ((diffuse + np.clip(seen, 0, 1) * cheap_ggx(under)) * through + 0.04 * cheap_ggx((1 - z) ** 2)) * nl,
        ),
        ("AlphaModulate(c, y)", 1 + (c - 1) * y),
        (f"{axes} TransformWorldToTangent(TransformTangentToWorld(c, t), t, false)", c),
        ("MixParticleColor(half4(c, y), half4(c.zyx, x), 0)", (2 * x * z, 1 - 2 * (1 - y) ** 2, 1 - 2 * (1 - z) * (1 - x), x * y)),
        ("float4 rows[7] = { c, x, c, y, c, z, n, 0, n, 0, n, 0, c, 1 }; SampleSH9(rows, eye)",
         c @ eye + c + n @ (eye * eye[[1, 2, 2]]) + c * (eye[0] ** 2 - eye[1] ** 2)),
    ]  # fmt: skip
    includes = [f"{URP}/Lighting.hlsl", f"{URP}/Particles.hlsl"]
    check(studio, "HLSL", includes, listed(table), "_CLEARCOAT _ALPHAMODULATE_ON _COLOROVERLAY_ON")


def test_the_built_in_pipeline(studio):
    lit = "UnityLight l = { c, sun, 0 };"
    k = y * np.sqrt(2 / PI)
    table = [
        (f"{lit} BRDF2_Unity_PBS(c, x, 0.7, y, n, eye, l, (UnityIndirect)0).rgb", (c + x * cheap_ggx((1 - y) ** 2)) * c * nl),
        ("SmithBeckmannVisibilityTerm(x, z, y)", 0.25 / ((x * (1 - k) + k) * (z * (1 - k) + k))),
        ("PerceptualRoughnessToSpecPower(y), NDFBlinnPhongNormalizedTerm(z, 6)", (2 / y**4 - 2, z**6 * 8 / (2 * PI))),
        ("half4 e = UnityEncodeRGBM(4 * c, 8); e.rgb * e.a * 8", 4 * c),
        ("PerturbNormal(half3(0, 0, 1), half3(2, 0, 0), half3(0, 2, 0), x, y)", unit(-x / 2, -y / 2, 1)),
        ("float4 s, k; FastSinCos(y, s, k); s.x, k.x", (np.sin(6.408849 * y - PI), np.cos(6.408849 * y - PI))),
        ("SmoothTriangleWave(x).x", 3 * 0.6**2 - 2 * 0.6**3),
        ("CustomRenderTextureRotate2D(c.xy, z)", turned(c, np.array([0, 0, 1]), z)[:2]),
        ("sl_under_tent(float2(-1, 0.5), 3)", (0.5**2 / 2 / 2.25, 1 - 1 / 2 / 2.25)),
    ]  # fmt: skip
    files = ("UnityPBSLighting", "TerrainEngine", "UnityCustomRenderTexture")
    check(studio, "CG", [f"{name}.cginc" for name in files], listed(table), "SPOT SHADOWS_DEPTH")


@pytest.mark.parametrize("target", ["2.5", "3.0"])
def test_what_changes_at_shader_model_3(studio, target):
    is_low = target == "2.5"
    flat = np.array([-0.4, 0.1]) * (1 if is_low else 2)
    table = [
        ("UnpackScaleNormal(float4(1, y, 1, x), 2)", (*flat, np.sqrt(1 - flat @ flat))),
        ("SpecularStrength(c)", x if is_low else z),
        ("half a; PreMultiplyAlpha(c, x, y, a); a", x if is_low else 1 - y + x * y),
        ("DotClamped(3 * n, n), DotClamped(-n, n)", (1 if is_low else 3, 0)),
    ]
    check(studio, "CG", ["UnityPBSLighting.cginc"], listed(table), "_ALPHAPREMULTIPLY_ON", target)


@pytest.mark.parametrize(
    ("setting", "kept"), [("UNITY_CONSERVE_ENERGY", 1), ("UNITY_CONSERVE_ENERGY_MONOCHROME", 1 - c)]
)
def test_an_author_can_configure_standard(studio, setting, kept):
    table = [
        ("half u; EnergyConservationBetweenDiffuseAndSpecular(c, c, u)", c * kept),
        ("perceptualRoughnessToMipmapLevel(y)", 8 * y),
    ]
    check(studio, "CG", ["UnityPBSLighting.cginc"], table, f"{setting}=0 UNITY_SPECCUBE_LOD_STEPS=8")


def test_the_built_in_pipeline_tiles_only_the_last_term_of_a_sum(studio):
    text = "float4 map_ST = float4(2, 3, x, y); TRANSFORM_TEX(c.xy + n, map)"
    check(studio, "CG", ["UnityCG.cginc"], [(text, 2 * c[:2] + n[:2] * (2, 3))])
    check(
        studio,
        "HLSL",
        [f"{URP}/Core.hlsl"],
        [("float4 map_ST = float4(2, 3, x, y); TRANSFORM_TEX(c + c, map)", c[:2] * (5, 7))],
    )


SURFACE = "SurfaceData s = (SurfaceData)0; s.albedo = c; s.occlusion = y; InputData i = (InputData)0; i.bakedGI = z;"


def test_urps_cheaper_models_have_occlusion(studio):
    table = [(f"{SURFACE} UniversalFragment{model}(i, s).rgb", c * y * z) for model in ("BlinnPhong", "BakedLit")]
    check(studio, "HLSL", [f"{URP}/Lighting.hlsl"], table)


def test_urps_fog(studio):
    fog = "unity_FogParams = x; unity_FogColor = 0;"
    without = [(f"{fog} ComputeFogFactorZ0ToFar(5)", 0), ("ComputeFogIntensity(y)", 0), ("MixFog(c, y)", c)]
    check(studio, "HLSL", [f"{URP}/Lighting.hlsl"], without)
    # Baked Lit's fog coordinate is z in view space, here 2 beyond the near plane.
    baked = f"{fog} {SURFACE} i.fogCoord = -2 - _ProjectionParams.y; UniversalFragmentBakedLit(i, c, 1, n).rgb"
    check(studio, "HLSL", [f"{URP}/Lighting.hlsl"], [(baked, c * z * 2 ** (-2 * x))], "FOG_EXP")


@pytest.mark.parametrize(
    ("version", "has", "lacks"),
    [
        ("12.1.7", "GetMeshRenderingLightLayer()", "AlphaPremultiply(1, 1).x"),
        ("14.0.8", "AlphaPremultiply(1, 1).x", "EvaluateAmbientProbeL0().x"),
        ("17.0.3", "EvaluateAmbientProbeL0().x", "GetMeshRenderingLightLayer()"),
    ],
)
def test_a_name_exists_only_in_its_versions(game, version, has, lacks):
    studio, major = game.studio, int(version[:2])
    manifest(studio, {URP.split("/")[1]: version})

    def returning(value):
        return shader_with(studio, f"float4 paint() : SV_Target {{ return {value}; }}", "Game/Assets/a.shader")

    shown = studio.screen(returning(f"float4(VERSION_GREATER_EQUAL(14, 0), VERSION_MAJOR / 255.0, {has}, 1)"), 1)
    assert shown[0, 0, :2].tolist() == [255 if major >= 14 else 0, major]
    assert lacks.partition("(")[0] in studio.failure(returning(lacks)).message


@pytest.mark.parametrize(("version", "share"), [("12.1.7", 0.25), ("14.0.8", 1)])
@pytest.mark.parametrize("call", ["Unlit(i, s)", "Unlit(i, 0.8, 0.25)", "BakedLit(i, s)"])
def test_the_models_with_no_lights_premultiply_in_older_versions(game, version, share, call):
    studio = game.studio
    manifest(studio, {URP.split("/")[1]: version})
    code = f"""#pragma multi_compile _ALPHAPREMULTIPLY_ON
        #include "{URP}/Unlit.hlsl"
        float4 paint() : SV_Target {{
            SurfaceData s = (SurfaceData)0; s.albedo = 0.8; s.alpha = 0.25; s.occlusion = 1;
            InputData i = (InputData)0; i.bakedGI = 1; return UniversalFragment{call}; }}"""
    shown = studio.screen(shader_with(studio, code, "Game/Assets/a.shader"), 1, floats=True)
    np.testing.assert_allclose(shown[0, 0, :3], 0.8 * share, atol=1e-3)


def shader_with(studio, code, name="a.shader"):
    start = f'#pragma vertex place\n#pragma fragment paint\n#include "{URP}/Lighting.hlsl"\n'
    start += "float4 place(float3 p : POSITION) : SV_POSITION { return TransformObjectToHClip(p); }\n"
    return studio.write(name, f'Shader "a" {{ SubShader {{ Pass {{ HLSLPROGRAM\n{start}{code}\nENDHLSL }} }} }}')


def test_a_package_with_no_project_includes_itself_and_its_neighbour_by_name(studio):
    for folder, name in (("tools", "com.me.tools"), ("more tools", "com.me.more")):
        studio.write(f"{folder}/package.json", f'{{"name": "{name}"}}')
        studio.write(f"{folder}/Shaders/Lib.hlsl", f"static const float {name[7:]} = 0.5;")
    code = "".join(f'#include "Packages/com.me.{name}/Shaders/Lib.hlsl"\n' for name in ("tools", "more"))
    code += "float4 paint() : SV_Target { return tools * more; }"
    assert studio.screen(shader_with(studio, code, "tools/Samples~/a.shader"), 1)[0, 0, 0] == 64


def test_an_include_that_we_lack_is_read_from_the_projects_package(game):
    studio, folder = game.studio, "Game/Library/PackageCache/com.unity.render-pipelines.core@14.0.8"
    studio.write(f"{folder}/package.json", '{"name": "com.unity.render-pipelines.core"}')
    studio.write(f"{folder}/ShaderLibrary/Common.hlsl", "#error ours is used in its place")
    studio.write(f"{folder}/ShaderLibrary/Rare.hlsl", '#include "Common.hlsl"\nfloat Rare() { return Sq(0.5); }')
    code = f'#include "{CORE}/Rare.hlsl"\nfloat4 paint() : SV_Target {{ return Rare(); }}'
    assert studio.screen(shader_with(studio, code, "Game/Assets/a.shader"), 1)[0, 0, 0] == 64
