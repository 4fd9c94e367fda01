// Reading the shadow maps of spot and point lights. 1 is lit, and `_LightShadowData.r` is full shadow.
#pragma once

#if defined(SHADOWS_DEPTH) && defined(SPOT)
UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
float4 _ShadowOffsets[4];

fixed UnitySampleShadowmap(float4 at)
{
    float lit = 0;
    for (int n = 0; n < 4; n++) lit += UNITY_SAMPLE_SHADOW(_ShadowMapTexture, at.xyz / at.w + _ShadowOffsets[n].xyz);
    return lerp(_LightShadowData.r, 1, lit / 4);
}
#endif

#ifdef SHADOWS_CUBE
UNITY_DECLARE_TEXCUBE_SHADOWMAP(_ShadowMapTexture);

// `ray` leads from the light. A face's depth is the distance along the ray's longest axis.
half UnitySampleShadowmap(float3 ray)
{
    float along = max(max(abs(ray.x), abs(ray.y)), abs(ray.z));
    float biased = max(along - _LightProjectionParams.z, 1e-5) * _LightProjectionParams.w;
    float depth = 1 + _LightProjectionParams.x - _LightProjectionParams.y / biased;
    float lit = 0;
    for (int n = 0; n < 8; n++)
    {
        float3 corner = float3(n & 1, n >> 1 & 1, n >> 2) - 0.5;
        lit += UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, float4(ray + corner * along / 256, depth));
    }
    return lerp(_LightShadowData.r, 1, lit / 8);
}
#endif

// Nothing is baked, and the screen-space mask has its fade in it.
float UnityComputeShadowFadeDistance(float3 position, float depth) { return depth; }
half UnityComputeShadowFade(float depth) { return saturate(depth * _LightShadowData.z + _LightShadowData.w); }
fixed UnitySampleBakedOcclusion(float2 at, float3 position) { return 1; }
half UnityMixRealtimeAndBakedShadows(half realtime, half baked, half fade) { return min(saturate(realtime + fade), baked); }
