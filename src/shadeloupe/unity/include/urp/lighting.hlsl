// URP's lighting models: physically based, Blinn-Phong and baked.
#pragma once
#include "indirect.hlsl"
#include "decals.hlsl"

half3 sl_arriving(Light light) { return light.color * light.distanceAttenuation * light.shadowAttenuation; }
half3 LightingLambert(half3 color, half3 towardsLight, half3 normal) { return color * saturate(dot(normal, towardsLight)); }
half3 LightingSpecular(half3 color, half3 towardsLight, half3 normal, half3 towardsEye, half4 specular, half exponent)
{
    return color * specular.rgb * pow(saturate(dot(normal, SafeNormalize(towardsLight + towardsEye))), exponent);
}

half3 LightingPhysicallyBased(
    BRDFData surface, BRDFData coat, half3 color, half3 towardsLight, half attenuation, half3 normal, half3 towardsEye, half mask, bool highlightsOff)
{
    half3 reflected = DirectBRDF(surface, normal, towardsLight, towardsEye, highlightsOff || SL_HIGHLIGHTS_OFF);
#if defined(SL_CLEAR_COAT) && !defined(_SPECULARHIGHLIGHTS_OFF)
    half fresnel = lerp(kDielectricSpec.r, 1, Pow4(1 - saturate(dot(normal, towardsEye))));
    half ofCoat = kDielectricSpec.r * DirectBRDFSpecular(coat, normal, towardsLight, towardsEye);
    if (!highlightsOff && mask > 0) reflected = reflected * (1 - mask * fresnel) + mask * ofCoat;
#endif
    return reflected * LightingLambert(color * attenuation, towardsLight, normal);
}

half3 LightingPhysicallyBased(BRDFData surface, BRDFData coat, Light light, half3 normal, half3 towardsEye, half mask, bool highlightsOff)
{
    return LightingPhysicallyBased(surface, coat, sl_arriving(light), light.direction, 1.0, normal, towardsEye, mask, highlightsOff);
}

half3 LightingPhysicallyBased(BRDFData surface, Light light, half3 normal, half3 towardsEye, bool highlightsOff = false)
{
    return LightingPhysicallyBased(surface, surface, light, normal, towardsEye, 0.0, highlightsOff);
}

half3 LightingPhysicallyBased(BRDFData surface, half3 color, half3 towardsLight, half attenuation, half3 normal, half3 towardsEye, bool highlightsOff = false)
{
    return LightingPhysicallyBased(surface, surface, color, towardsLight, attenuation, normal, towardsEye, 0.0, highlightsOff);
}

half3 CalculateBlinnPhong(Light light, InputData given, SurfaceData s)
{
    half3 color = sl_premultiplied(s.albedo, s.alpha) * LightingLambert(sl_arriving(light), light.direction, given.normalWS);
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
    color += LightingSpecular(sl_arriving(light), light.direction, given.normalWS, given.viewDirectionWS, half4(s.specular, 1), exp2(10 * s.smoothness + 1));
#endif
    return color;
}

half3 VertexLighting(float3 position, half3 normal)
{
    half3 sum = 0;
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    for (int n = 0; n < GetAdditionalLightsCount(); n++)
    {
        Light light = GetAdditionalLight(n, position);
        sum += LightingLambert(light.color * light.distanceAttenuation, light.direction, normal);
    }
#endif
    return sum;
}

struct LightingData { half3 giColor, mainLightColor, additionalLightsColor, vertexLightingColor, emissionColor; };

LightingData CreateLightingData(InputData given, SurfaceData s)
{
    LightingData parts = { given.bakedGI, (half3)0, (half3)0, (half3)0, s.emission };
    return parts;
}

half3 CalculateLightingColor(LightingData parts, half3 albedo)
{
    return albedo * (parts.giColor + parts.mainLightColor + parts.additionalLightsColor + parts.vertexLightingColor) + parts.emissionColor;
}

half4 CalculateFinalColor(LightingData parts, half alpha) { return half4(CalculateLightingColor(parts, 1), alpha); }

// This form's fog coordinate is z in view space, and not a fog factor.
half4 CalculateFinalColor(LightingData parts, half3 albedo, half alpha, float z)
{
    return half4(MixFog(CalculateLightingColor(parts, albedo), ComputeFogFactorZ0ToFar(max(-z - _ProjectionParams.y, 0))), alpha);
}

// The main light first, then the others if the shader has their keyword.
#ifdef _ADDITIONAL_LIGHTS
#define SL_FOR_EACH_LIGHT for (int n = -1; n < sl_additional_light_count(); n++)
#else
#define SL_FOR_EACH_LIGHT for (int n = -1; n < 0; n++)
#endif
Light sl_light(int n, InputData given)
{
    if (n < 0) return GetMainLight(given.shadowCoord, given.positionWS, (half4)1);
    return GetAdditionalLight(n, given.positionWS, (half4)1);
}

half4 UniversalFragmentPBR(InputData given, SurfaceData s)
{
    BRDFData surface;
    InitializeBRDFData(s, surface);
    BRDFData coat = CreateClearCoatBRDFData(s, surface);
    half3 normal = given.normalWS, towardsEye = given.viewDirectionWS;
    half3 color = s.emission + GlobalIllumination(surface, coat, s.clearCoatMask, given.bakedGI, s.occlusion, given.positionWS, normal, towardsEye);
    SL_FOR_EACH_LIGHT color += LightingPhysicallyBased(surface, coat, sl_light(n, given), normal, towardsEye, s.clearCoatMask, false);
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    color += given.vertexLighting * surface.diffuse;
#endif
    return half4(color, s.alpha);
}

half4 UniversalFragmentPBR(InputData given, half3 albedo, half metallic, half3 specular, half smoothness, half occlusion, half3 emission, half alpha)
{
    SurfaceData s = { albedo, specular, metallic, smoothness, 0, 0, 1, emission, occlusion, alpha, 0, 1 };
    return UniversalFragmentPBR(given, s);
}

half4 UniversalFragmentBlinnPhong(InputData given, SurfaceData s)
{
    half3 color = s.emission + given.bakedGI * min(s.occlusion, 1) * s.albedo;
    SL_FOR_EACH_LIGHT color += CalculateBlinnPhong(sl_light(n, given), given, s);
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    color += given.vertexLighting * s.albedo;
#endif
    return half4(color, s.alpha);
}

half4 UniversalFragmentBlinnPhong(InputData given, half3 albedo, half4 specular, half smoothness, half3 emission, half alpha, half3 normal = 0)
{
    SurfaceData s = { albedo, specular.rgb, 0, smoothness, normal, emission, 1, alpha, 0, 1 };
    return UniversalFragmentBlinnPhong(given, s);
}

half4 UniversalFragmentBakedLit(InputData given, SurfaceData s)
{
    given.bakedGI *= min(s.occlusion, 1);
    return CalculateFinalColor(CreateLightingData(given, s), sl_unlit_albedo(s.albedo, s.alpha), s.alpha, given.fogCoord);
}

half4 UniversalFragmentBakedLit(InputData given, half3 albedo, half alpha, half3 normal)
{
    SurfaceData s = { albedo, (half3)0, 0, 1, normal, (half3)0, 1, alpha, 0, 1 };
    return UniversalFragmentBakedLit(given, s);
}
