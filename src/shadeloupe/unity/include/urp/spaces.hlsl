// URP's built-in values, the transforms between spaces, and fog.
#pragma once
#include "math.hlsl"
#include "../sl/frame_values.hlsl"

float4 _TimeParameters, _ScaledScreenParams, _ScreenSize, _MainLightPosition, _MainLightColor, unity_LightData;
float4x4 unity_MatrixInvP, unity_MatrixInvVP;
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP

float4x4 GetObjectToWorldMatrix() { return unity_ObjectToWorld; }
float4x4 GetWorldToObjectMatrix() { return unity_WorldToObject; }
float4x4 GetWorldToViewMatrix() { return unity_MatrixV; }
float4x4 GetViewToWorldMatrix() { return unity_MatrixInvV; }
float4x4 GetWorldToHClipMatrix() { return unity_MatrixVP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w; }

float3 sl_turned(float3x3 by, float3 ray, bool unit) { return unit ? SafeNormalize(mul(by, ray)) : mul(by, ray); }

#define SL_TRANSFORMS(name, by, unitByDefault) \
    float3 Transform##name(float3 position) { return mul(by, float4(position, 1)).xyz; } \
    float3 Transform##name##Dir(float3 ray, bool unit = unitByDefault) { return sl_turned((float3x3)by, ray, unit); }
SL_TRANSFORMS(ObjectToWorld, unity_ObjectToWorld, true)
SL_TRANSFORMS(WorldToObject, unity_WorldToObject, true)
SL_TRANSFORMS(WorldToView, unity_MatrixV, false)
SL_TRANSFORMS(ViewToWorld, unity_MatrixInvV, false)

float3 TransformObjectToWorldNormal(float3 normal, bool unit = true) { return sl_turned(transpose((float3x3)unity_WorldToObject), normal, unit); }
float3 TransformWorldToObjectNormal(float3 normal, bool unit = true) { return sl_turned(transpose((float3x3)unity_ObjectToWorld), normal, unit); }
float3 TransformWorldToViewNormal(float3 normal, bool unit = false) { return TransformWorldToViewDir(normal, unit); }
float3 TransformWorldToHClipDir(float3 ray, bool unit = false) { return sl_turned((float3x3)unity_MatrixVP, ray, unit); }
float3 TransformTangentToWorld(float3 ray, float3x3 axes, bool unit = false) { return sl_turned(transpose(axes), ray, unit); }
float3 TransformWorldToTangent(float3 ray, float3x3 axes, bool unit = true) { return sl_turned(axes, ray, unit); }
float4 TransformWorldToHClip(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 TransformWViewToHClip(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }
float4 ComputeScreenPos(float4 clipped) { return sl_across_picture(clipped, _ProjectionParams.x); }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScaledScreenParams.xy; }
float4 GetScaledScreenParams() { return _ScaledScreenParams; }
float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float handedness)
{
    return float3x3(tangent, cross(normal, tangent) * handedness * GetOddNegativeScale(), normal);
}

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
float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetViewForwardDir() { return -unity_MatrixV[2].xyz; }
float3 GetWorldSpaceViewDir(float3 position) { return IsPerspectiveProjection() ? _WorldSpaceCameraPos - position : -GetViewForwardDir(); }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return normalize(GetWorldSpaceViewDir(position)); }
float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return SafeNormalize(normal); }
float LinearDepthToEyeDepth(float stored) { return lerp(_ProjectionParams.z, _ProjectionParams.y, stored); }

void AlphaDiscard(float alpha, float cutoff, float offset = 0)
{
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff + offset);
#endif
}

float OutputAlpha(float alpha, bool isTransparent = false) { return isTransparent ? alpha : 1; }

// A fog factor is how much shows for linear fog, and the distance in units of density for the others.
float ComputeFogFactorZ0ToFar(float z)
{
#if defined(FOG_LINEAR)
    return saturate(sl_through_fog(z));
#else
    return z * unity_FogParams.x;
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
    return 1;
#endif
}

float ComputeFogFactor(float z) { return ComputeFogFactorZ0ToFar(UNITY_Z_0_FAR_FROM_CLIPSPACE(z)); }
float InitializeInputDataFog(float4 world, float carried) { return ComputeFogFactorZ0ToFar(max(-TransformWorldToView(world.xyz).z - _ProjectionParams.y, 0)); }
float3 MixFogColor(float3 color, float3 fog, float factor) { return lerp(fog, color, ComputeFogIntensity(factor)); }
float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }

struct InputData
{
    float3 positionWS;
    float4 positionCS;
    float3 normalWS, viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting, bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
};
