// Constants, and functions that read no uniform.
#pragma once
#include "language.hlsl"

#define PI 3.14159265358979
#define TWO_PI (2 * PI)
#define FOUR_PI (4 * PI)
#define HALF_PI (PI / 2)
#define INV_PI (1 / PI)
#define INV_TWO_PI (1 / TWO_PI)
#define INV_HALF_PI (1 / HALF_PI)
#define FLT_EPS 5.960464478e-8
#define FLT_MIN 1.175494351e-38
#define FLT_MAX 3.402823466e38
#define HALF_EPS 4.8828125e-4
#define HALF_MIN 6.103515625e-5
#define HALF_MIN_SQRT 0.0078125
#define HALF_MAX 65504.0
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define REAL_EPS FLT_EPS

#define SL_PER_COMPONENT(T) \
    T Sq(T x) { return x * x; } \
    T Pow4(T x) { return pow(x, 4); } \
    T Min3(T a, T b, T c) { return min(a, min(b, c)); } \
    T Max3(T a, T b, T c) { return max(a, max(b, c)); } \
    T PositivePow(T x, T power) { return pow(abs(x), power); } \
    T SafePositivePow(T x, T power) { return pow(max(abs(x), FLT_EPS), power); } \
    T Smoothstep01(T x) { return smoothstep(0, 1, x); } \
    T DegToRad(T angle) { return radians(angle); } \
    T RadToDeg(T angle) { return degrees(angle); }
SL_PER_COMPONENT(float)
SL_PER_COMPONENT(float2)
SL_PER_COMPONENT(float3)
SL_PER_COMPONENT(float4)

float Length2(float3 ray) { return dot(ray, ray); }
float3 SafeNormalize(float3 ray) { return ray / sqrt(max(dot(ray, ray), FLT_MIN)); }
float SafeDiv(float a, float b) { return a == b ? 1 : a / b; }
float SafeSqrt(float x) { return sqrt(max(x, 0)); }
float Remap(float from, float to, float low, float high, float x) { return lerp(low, high, (x - from) / (to - from)); }
float RangeRemap(float from, float to, float x) { return saturate((x - from) / (to - from)); }
float InterleavedGradientNoise(float2 pixel, int frame)
{
    return frac(52.9829189 * frac(dot(pixel + frame * float2(32.665, 11.815), float2(0.06711056, 0.00583715))));
}

float3 SRGBToLinear(float3 c) { return c <= 0.04045 ? c / 12.92 : pow(abs(c + 0.055) / 1.055, 2.4); }
float3 LinearToSRGB(float3 c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1 / 2.4) - 0.055; }
#define SL_FOR_OTHER_WIDTHS(name) \
    float name(float c) { return name(c.xxx).x; } \
    float4 name(float4 c) { return float4(name(c.rgb), c.a); }
SL_FOR_OTHER_WIDTHS(SRGBToLinear)
SL_FOR_OTHER_WIDTHS(LinearToSRGB)
#define FastSRGBToLinear SRGBToLinear
#define FastLinearToSRGB LinearToSRGB
float Luminance(float3 c) { return dot(c, float3(0.2126729, 0.7151522, 0.072175)); }

float3 HsvToRgb(float3 hsv)
{
    float3 pure = saturate(abs(6 * frac(hsv.x - float3(0, 1, 2) / 3) - 3) - 1);
    return hsv.z * lerp(1, pure, hsv.y);
}

float3 RgbToHsv(float3 c)
{
    float top = Max3(c.r, c.g, c.b), span = top - Min3(c.r, c.g, c.b);
    float3 sextants = (c.gbr - c.brg) / max(span, 1e-6) + float3(0, 2, 4);
    return float3(frac((top == c.r ? sextants.x : top == c.g ? sextants.y : sextants.z) / 6), span / max(top, 1e-4), top);
}

float3 UnpackNormalScale(float4 texel, float scale)
{
    float2 flat = 2 * float2(texel.r * texel.a, texel.g) - 1;
    return float3(flat * scale, max(sqrt(1 - saturate(dot(flat, flat))), 1e-16));
}

float3 UnpackNormal(float4 texel) { return UnpackNormalScale(texel, 1); }
float3 UnpackNormalmapRGorAG(float4 texel, float scale = 1) { return UnpackNormalScale(texel, scale); }
float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float3 BlendNormalRNM(float3 a, float3 b)
{
    float3 lifted = a + float3(0, 0, 1), turned = b * float3(-1, -1, 1);
    return lifted * dot(lifted, turned) / lifted.z - turned;
}

float LerpWhiteTo(float to, float amount) { return lerp(1, to, amount); }
float3 LerpWhiteTo(float3 to, float amount) { return lerp(1, to, amount); }
float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float perceptual) { return Sq(perceptual); }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
float PerceptualRoughnessToMipmapLevel(float perceptual) { return 6 * perceptual * (1.7 - 0.7 * perceptual); }
float3 DecodeHDREnvironment(float4 texel, float4 how) { return texel.rgb * how.x * pow(max(lerp(1, texel.a, how.w), 0), how.y); }
float2 ParallaxOffset1Step(float height, float scale, float3 towardsEye)
{
    return (height - 0.5) * scale * normalize(towardsEye).xy / (normalize(towardsEye).z + 0.42);
}

float Linear01Depth(float stored, float4 zBuffer) { return rcp(stored * zBuffer.x + zBuffer.y); }
float LinearEyeDepth(float stored, float4 zBuffer) { return rcp(stored * zBuffer.z + zBuffer.w); }
float LinearEyeDepth(float3 world, float4x4 view) { return abs(mul(view, float4(world, 1)).z); }
float4 ComputeClipSpacePosition(float2 across, float stored) { return float4((2 * across - 1) * float2(1, -1), stored, 1); }

float3 ComputeWorldSpacePosition(float2 across, float stored, float4x4 fromClip)
{
    float4 position = mul(fromClip, ComputeClipSpacePosition(across, stored));
    return position.xyz / position.w;
}

float3 ComputeViewSpacePosition(float2 across, float stored, float4x4 fromClip)
{
    return ComputeWorldSpacePosition(across, stored, fromClip) * float3(1, 1, -1);
}

float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip)
{
    float4 clipped = mul(toClip, float4(position, 1));
    return clipped.xyz / clipped.w * float3(0.5, -0.5, 1) + float3(0.5, 0.5, 0);
}

float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip)
{
    return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip).xy;
}

// One triangle that covers the screen, from the numbers of its vertices.
float2 GetFullScreenTriangleTexCoord(uint vertex) { return float2(vertex == 1 ? 2 : 0, vertex == 2 ? -1 : 1); }
float4 GetFullScreenTriangleVertexPosition(uint vertex, float z = 1)
{
    return ComputeClipSpacePosition(GetFullScreenTriangleTexCoord(vertex), z);
}
