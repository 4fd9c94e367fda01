// The main light's shadows, from one map. Other lights cast none.
#pragma once
#include "spaces.hlsl"

#if !defined(_RECEIVE_SHADOWS_OFF) && (defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE))
#define MAIN_LIGHT_CALCULATE_SHADOWS
#ifndef _MAIN_LIGHT_SHADOWS_CASCADE
#define REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
#endif
#endif
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR

Texture2D _MainLightShadowmapTexture;
SamplerComparisonState sampler_MainLightShadowmapTexture;
float4x4 _MainLightWorldToShadow[5];
float4 _MainLightShadowParams, _MainLightShadowmapTexture_TexelSize, _ShadowBias;

float4 TransformWorldToShadowCoord(float3 position) { return float4(mul(_MainLightWorldToShadow[0], float4(position, 1)).xyz, 0); }
float4 GetShadowCoord(VertexPositionInputs vertex) { return TransformWorldToShadowCoord(vertex.positionWS); }
float4 GetMainLightShadowParams() { return _MainLightShadowParams; }
float GetMainLightShadowStrength() { return _MainLightShadowParams.x; }
float GetMainLightShadowFade(float3 position) { return 0; }
float ComputeCascadeIndex(float3 position) { return 0; }

float MainLightRealtimeShadow(float4 at)
{
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    float lit = 0;
    for (int n = 0; n < 4; n++)
    {
        float3 offset = float3((float2(n & 1, n >> 1) - 0.5) * _MainLightShadowmapTexture_TexelSize.xy, 0);
        lit += SAMPLE_TEXTURE2D_SHADOW(_MainLightShadowmapTexture, sampler_MainLightShadowmapTexture, max(at.xyz + offset, 0));
    }
    return any(at.xy != saturate(at.xy)) ? 1 : lerp(1, lit / 4, _MainLightShadowParams.x);
#else
    return 1;
#endif
}

float MainLightShadow(float4 at, float3 position, float4 mask, float4 channels) { return MainLightRealtimeShadow(at); }
float AdditionalLightRealtimeShadow(int light, float3 position, float3 direction = 0) { return 1; }

float3 ApplyShadowBias(float3 position, float3 normal, float3 towardsLight)
{
    return position + towardsLight * _ShadowBias.x + normal * _ShadowBias.y * (1 - saturate(dot(towardsLight, normal)));
}

float4 ApplyShadowClamping(float4 clipped) { return float4(clipped.xy, min(clipped.z, clipped.w), clipped.w); }
