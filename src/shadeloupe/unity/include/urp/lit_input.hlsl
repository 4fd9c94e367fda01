// The properties of the Lit shader, and the surface that they describe.
#pragma once
#include "surface_input.hlsl"

float4 _BaseMap_ST, _BaseColor, _SpecColor, _EmissionColor;
float _Cutoff, _Smoothness, _Metallic, _BumpScale, _OcclusionStrength, _Surface;
Texture2D _OcclusionMap, _MetallicGlossMap, _SpecGlossMap;
SamplerState sampler_OcclusionMap, sampler_MetallicGlossMap, sampler_SpecGlossMap;

void InitializeStandardLitSurfaceData(float2 at, out SurfaceData s)
{
    half4 texel = _BaseMap.Sample(sampler_BaseMap, at);
#if defined(_METALLICSPECGLOSSMAP) && defined(_SPECULAR_SETUP)
    half4 finish = _SpecGlossMap.Sample(sampler_SpecGlossMap, at);
#elif defined(_METALLICSPECGLOSSMAP)
    half4 finish = _MetallicGlossMap.Sample(sampler_MetallicGlossMap, at);
#elif defined(_SPECULAR_SETUP)
    half4 finish = half4(_SpecColor.rgb, 1);
#else
    half4 finish = half4(_Metallic.rrr, 1);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    finish.a = texel.a;
#endif
    s.albedo = texel.rgb * _BaseColor.rgb;
    s.alpha = Alpha(texel.a, _BaseColor, _Cutoff);
    s.metallic = finish.r;
    s.specular = finish.rgb;
    s.smoothness = finish.a * _Smoothness;
    s.normalTS = SampleNormal(at, _BumpMap, sampler_BumpMap, _BumpScale);
    s.emission = SampleEmission(at, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
    s.occlusion = 1;
#ifdef _OCCLUSIONMAP
    s.occlusion = LerpWhiteTo(_OcclusionMap.Sample(sampler_OcclusionMap, at).g, _OcclusionStrength);
#endif
}
