// The main light, and the further lights that reach the object.
#pragma once
#include "shadows.hlsl"

float4 _AdditionalLightsCount;
float4 _AdditionalLightsPosition[8], _AdditionalLightsColor[8], _AdditionalLightsAttenuation[8], _AdditionalLightsSpotDir[8];

struct Light { float3 direction, color; float distanceAttenuation, shadowAttenuation; uint layerMask; };
struct AmbientOcclusionFactor { float indirectAmbientOcclusion, directAmbientOcclusion; };

#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < count; lightIndex++) {
#define LIGHT_LOOP_END }

Light GetMainLight()
{
    Light light = { _MainLightPosition.xyz, _MainLightColor.rgb, 1, 1, ~0u };
    return light;
}

Light GetMainLight(float4 inShadowMap, float3 position = 0, float4 mask = 1)
{
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(inShadowMap);
    return light;
}

// The inverse square, brought smoothly to zero at the range.
float DistanceAttenuation(float squared, float2 reach) { return Sq(saturate(1 - Sq(squared * reach.x))) / squared; }
float AngleAttenuation(float3 axis, float3 towardsLight, float2 cone) { return Sq(saturate(dot(axis, towardsLight) * cone.x + cone.y)); }

int GetAdditionalLightsCount() { return unity_LightData.y; }
int GetPerObjectLightIndex(uint n) { return n; }

Light GetAdditionalLight(uint n, float3 position, float4 mask = 1)
{
    float3 ray = _AdditionalLightsPosition[n].xyz - position * _AdditionalLightsPosition[n].w;
    float squared = max(dot(ray, ray), HALF_MIN);
    Light light = { ray * rsqrt(squared), _AdditionalLightsColor[n].rgb, DistanceAttenuation(squared, _AdditionalLightsAttenuation[n].xy), 1, ~0u };
    light.distanceAttenuation *= AngleAttenuation(_AdditionalLightsSpotDir[n].xyz, light.direction, _AdditionalLightsAttenuation[n].zw);
    return light;
}

#define GetAdditionalPerObjectLight GetAdditionalLight
float4 CalculateShadowMask(InputData given) { return 1; }
AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 across) { return (AmbientOcclusionFactor)1; }
