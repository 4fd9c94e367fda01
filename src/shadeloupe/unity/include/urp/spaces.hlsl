// What Core.hlsl gives: the camera's point of view, alpha, and fog.
#pragma once
#include "values.hlsl"
#include "transforms.hlsl"
#include "screen.hlsl"
#include "random.hlsl"
#include "packing.hlsl"
#include "color.hlsl"
#include "material.hlsl"
#if SL_SINCE(15)
#include "samplers.hlsl"
#endif

#define _FOG_FRAGMENT 1
#define kDieletricSpec kDielectricSpec

float4 ComputeScreenPos(float4 clipped) { return sl_across_picture(clipped, _ProjectionParams.x); }
float4 GetScaledScreenParams() { return _ScaledScreenParams; }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScaledScreenParams.xy; }
float2 GetNormalizedScreenSpaceUV(float4 pixel) { return GetNormalizedScreenSpaceUV(pixel.xy); }
// These turn the picture over only when it goes straight to the screen.
void TransformScreenUV(inout float2 pixel, float height = 0) {}
void TransformNormalizedScreenUV(inout float2 across) {}
float2 TransformStereoScreenSpaceTex(float2 across, float w) { return across; }

struct VertexPositionInputs { float3 positionWS, positionVS; float4 positionCS, positionNDC; };
struct VertexNormalInputs { float3 tangentWS, bitangentWS, normalWS; };

VertexPositionInputs GetVertexPositionInputs(float3 position)
{
    float3 world = TransformObjectToWorld(position);
    float4 clipped = TransformWorldToHClip(world);
    VertexPositionInputs found = { world, TransformWorldToView(world), clipped, ComputeScreenPos(clipped) };
    return found;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal)
{
    VertexNormalInputs found = { 1, 0, 0, 0, 1, 0, TransformObjectToWorldNormal(normal) };
    return found;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent)
{
    return (VertexNormalInputs)CreateTangentToWorld(TransformObjectToWorldNormal(normal), TransformObjectToWorldDir(tangent.xyz), tangent.w);
}

bool IsPerspectiveProjection() { return !unity_OrthoParams.w; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -unity_MatrixV[2].xyz; }
float3 GetWorldSpaceViewDir(float3 position) { return IsPerspectiveProjection() ? _WorldSpaceCameraPos - position : -GetViewForwardDir(); }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return normalize(GetWorldSpaceViewDir(position)); }
float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return SafeNormalize(normal); }
float LinearDepthToEyeDepth(float stored) { return lerp(_ProjectionParams.z, _ProjectionParams.y, stored); }
float3 GetObjectSpaceNormalizeViewDir(float3 position) { return TransformWorldToObjectDir(GetWorldSpaceViewDir(TransformObjectToWorld(position))); }

void GetLeftHandedViewSpaceMatrices(out float4x4 view, out float4x4 projection)
{
    float4x4 mirror = k_identity4x4;
    mirror[2][2] = -1;
    view = mul(mirror, UNITY_MATRIX_V);
    projection = mul(UNITY_MATRIX_P, mirror);
}

float AlphaDiscard(float alpha, float cutoff, float offset = 0)
{
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff + offset);
#endif
    return alpha;
}

float OutputAlpha(float alpha, bool isTransparent = false) { return isTransparent ? alpha : 1; }

// The Multiply blend mode fades towards white.
float3 AlphaModulate(float3 albedo, float alpha)
{
#ifdef _ALPHAMODULATE_ON
    albedo = lerp(1, albedo, alpha);
#endif
    return albedo;
}

float3 sl_premultiplied(float3 albedo, float alpha)
{
#ifdef _ALPHAPREMULTIPLY_ON
    albedo *= alpha;
#endif
    return albedo;
}

// Before version 13, the models with no lights premultiply. Later, that is left to whoever calls them.
float3 sl_unlit_albedo(float3 albedo, float alpha)
{
#if !SL_SINCE(13)
    albedo = sl_premultiplied(albedo, alpha);
#endif
    return albedo;
}

// The planner gives an object only the lights of its own layers.
#if SL_BEFORE(14)
uint GetMeshRenderingLightLayer() { return 255; }
#endif
#if SL_SINCE(13)
static const float kSurfaceTypeOpaque = 0, kSurfaceTypeTransparent = 1;
bool IsSurfaceTypeOpaque(float type) { return type == kSurfaceTypeOpaque; }
bool IsSurfaceTypeTransparent(float type) { return type == kSurfaceTypeTransparent; }
bool IsAlphaToMaskAvailable() { return false; }
float SharpenAlphaStrict(float alpha, float cutoff) { return saturate(1 + (alpha - cutoff - fwidth(alpha) / 2) / max(fwidth(alpha), 1e-4)); }
float AlphaClip(float alpha, float cutoff) { clip(alpha - cutoff); return alpha; }
float3 AlphaPremultiply(float3 albedo, float alpha) { return sl_premultiplied(albedo, alpha); }
uint GetMeshRenderingLayer() { return max(asuint(unity_RenderingLayer.x), 1); }
float EncodeMeshRenderingLayer(uint layers = 1) { return PackShort(layers & 0xFFFF); }
uint DecodeMeshRenderingLayer(float encoded) { return UnpackShort(encoded); }
uint Select4(uint4 four, uint n) { return four[n & 3]; }
#define FIRST_BIT_LOW firstbitlow
#endif
#if SL_SINCE(15)
bool IsAlphaDiscardEnabled() { return true; }
float2 ClampUVForBilinear(float2 across, float2 texel, float2 scale = 1) { return min(across, scale - texel / 2); }
float2 ClampAndScaleUV(float2 across, float2 texel, float margin, float2 scale = 1) { return min(across, 1 - margin * texel) * scale; }
float2 ClampAndScaleUVForBilinear(float2 across, float2 texel = _ScreenSize.zw) { return ClampAndScaleUV(across, texel, 0.5); }
float2 ClampAndScaleUVForPoint(float2 across) { return min(across, 1); }
#endif

// A fog factor is how much shows for linear fog, and the distance in units of density for the others.
float ComputeFogFactorZ0ToFar(float z)
{
#if defined(FOG_LINEAR)
    return saturate(sl_through_fog(z));
#elif defined(FOG_EXP) || defined(FOG_EXP2)
    return z * unity_FogParams.x;
#else
    return 0;
#endif
}

float ComputeFogIntensity(float factor)
{
#if defined(FOG_LINEAR)
    return factor;
#elif defined(FOG_EXP)
    return saturate(exp2(-factor));
#elif defined(FOG_EXP2)
    return saturate(exp2(-factor * factor));
#else
    return 0;  // as in URP, though with no fog everything shows
#endif
}

float ComputeFogFactor(float z) { return ComputeFogFactorZ0ToFar(UNITY_Z_0_FAR_FROM_CLIPSPACE(z)); }
float InitializeInputDataFog(float4 world, float carried) { return ComputeFogFactorZ0ToFar(max(-TransformWorldToView(world.xyz).z - _ProjectionParams.y, 0)); }
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
float3 MixFogColor(float3 color, float3 fog, float factor) { return lerp(fog, color, ComputeFogIntensity(factor)); }
#else
float3 MixFogColor(float3 color, float3 fog, float factor) { return color; }
#endif
float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }
