// The ShadowCaster, DepthOnly and DepthNormals passes. With _ALPHATEST_ON, the shader supplies the base map.
#pragma once
#include "shadows.hlsl"

float3 _LightDirection, _LightPosition;

// Shaders that bring their own vertex function know the position by either name.
struct Attributes { float4 positionOS : POSITION, position : POSITION; float3 normalOS : NORMAL, normal : NORMAL; float2 texcoord : TEXCOORD0; };
struct Varyings { float2 uv : TEXCOORD0; float3 normalWS : TEXCOORD1; float4 positionCS : SV_POSITION; };

float4 GetShadowPositionHClip(Attributes v)
{
    float3 biased = ApplyShadowBias(TransformObjectToWorld(v.positionOS.xyz), TransformObjectToWorldNormal(v.normalOS), _LightDirection);
    return ApplyShadowClamping(TransformWorldToHClip(biased));
}

Varyings DepthNormalsVertex(Attributes v)
{
    Varyings passed = { v.texcoord, TransformObjectToWorldNormal(v.normalOS), TransformObjectToHClip(v.positionOS.xyz) };
#ifdef _ALPHATEST_ON
    passed.uv = TRANSFORM_TEX(v.texcoord, _BaseMap);
#endif
    return passed;
}

Varyings DepthOnlyVertex(Attributes v) { return DepthNormalsVertex(v); }

Varyings ShadowPassVertex(Attributes v)
{
    Varyings passed = DepthNormalsVertex(v);
    passed.positionCS = GetShadowPositionHClip(v);
    return passed;
}

half4 DepthNormalsFragment(Varyings pixel) : SV_Target
{
#ifdef _ALPHATEST_ON
    clip(_BaseMap.Sample(sampler_BaseMap, pixel.uv).a * _BaseColor.a - _Cutoff);
#endif
    return half4(normalize(pixel.normalWS), 0);
}

half4 DepthOnlyFragment(Varyings pixel) : SV_Target { return DepthNormalsFragment(pixel); }
half4 ShadowPassFragment(Varyings pixel) : SV_Target { return DepthNormalsFragment(pixel); }
