// URP's lighting models. Its highlight is the cheap GGX of Zioma's "Optimizing PBR for Mobile".
#pragma once
#include "lights.hlsl"
#include "surface_data.hlsl"

#define kDielectricSpec half4(0.04, 0.04, 0.04, 0.96)
#define DECLARE_LIGHTMAP_OR_SH(lightmap, harmonics, index) half3 harmonics : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(at, tiling, output)
#define OUTPUT_SH(normal, output) output = 0
#define SAMPLE_GI(lightmap, harmonics, normal) SampleSH(normal)
#define SAMPLE_SHADOWMASK(at) half4(1, 1, 1, 1)

half3 SampleSH(half3 normal)
{
    half3 light = max(sl_linear_harmonics(half4(normal, 1)) + sl_square_harmonics(normal), 0);
#ifdef UNITY_COLORSPACE_GAMMA
    light = LinearToSRGB(light);
#endif
    return light;
}

half3 SampleSHVertex(half3 normal) { return 0; }
half3 SampleSHPixel(half3 carried, half3 normal) { return SampleSH(normal); }
void MixRealtimeAndBakedGI(inout Light light, half3 normal, inout half3 baked, half4 mask = 1) {}

half3 GlossyEnvironmentReflection(half3 ray, half perceptual, half occlusion)
{
#ifdef _ENVIRONMENTREFLECTIONS_OFF
    perceptual = 1;
#endif
    return occlusion * unity_SpecCube0_HDR.x * unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, ray, PerceptualRoughnessToMipmapLevel(perceptual)).rgb;
}

half3 GlossyEnvironmentReflection(half3 ray, float3 position, half perceptual, half occlusion, float2 across = 0)
{
    return GlossyEnvironmentReflection(ray, perceptual, occlusion);
}

struct BRDFData
{
    half3 albedo, diffuse, specular;
    half reflectivity, perceptualRoughness, roughness, roughness2, grazingTerm, normalizationTerm, roughness2MinusOne;
};

half OneMinusReflectivityMetallic(half metallic) { return kDielectricSpec.a * (1 - metallic); }
half ReflectivitySpecular(half3 specular) { return Max3(specular.r, specular.g, specular.b); }

void InitializeBRDFData(half3 albedo, half metallic, half3 specular, half smoothness, inout half alpha, out BRDFData surface)
{
#ifdef _SPECULAR_SETUP
    half reflectivity = ReflectivitySpecular(specular);
#else
    half reflectivity = 1 - OneMinusReflectivityMetallic(metallic);
    specular = lerp(kDielectricSpec.rgb, albedo, metallic);
#endif
    half roughness = max(Sq(1 - smoothness), HALF_MIN_SQRT);
    BRDFData found = {
        albedo, albedo * (1 - reflectivity), specular, reflectivity, 1 - smoothness, roughness, Sq(roughness),
        saturate(smoothness + reflectivity), 4 * roughness + 2, Sq(roughness) - 1
    };
#ifdef _ALPHAPREMULTIPLY_ON
    found.diffuse *= alpha;
#endif
    surface = found;
}

void InitializeBRDFData(inout SurfaceData s, out BRDFData surface)
{
    InitializeBRDFData(s.albedo, s.metallic, s.specular, s.smoothness, s.alpha, surface);
}

half DirectBRDFSpecular(BRDFData surface, half3 normal, half3 towardsLight, half3 towardsEye)
{
    float3 halfway = SafeNormalize(towardsLight + towardsEye);
    float spread = Sq(saturate(dot(normal, halfway))) * surface.roughness2MinusOne + 1.00001;
    return surface.roughness2 / (Sq(spread) * max(Sq(saturate(dot(towardsLight, halfway))), 0.1) * surface.normalizationTerm);
}

half3 DirectBRDF(BRDFData surface, half3 normal, half3 towardsLight, half3 towardsEye)
{
#ifdef _SPECULARHIGHLIGHTS_OFF
    return surface.diffuse;
#else
    return surface.diffuse + surface.specular * DirectBRDFSpecular(surface, normal, towardsLight, towardsEye);
#endif
}

half3 EnvironmentBRDFSpecular(BRDFData surface, half fresnel) { return lerp(surface.specular, surface.grazingTerm, fresnel) / (1 + surface.roughness2); }
half3 EnvironmentBRDF(BRDFData surface, half3 diffuse, half3 specular, half fresnel)
{
    return diffuse * surface.diffuse + specular * EnvironmentBRDFSpecular(surface, fresnel);
}

half3 GlobalIllumination(BRDFData surface, half3 baked, half occlusion, half3 normal, half3 towardsEye)
{
    half3 mirrored = GlossyEnvironmentReflection(reflect(-towardsEye, normal), surface.perceptualRoughness, 1);
    return occlusion * EnvironmentBRDF(surface, baked, mirrored, Pow4(1 - saturate(dot(normal, towardsEye))));
}

half3 GlobalIllumination(BRDFData surface, half3 baked, half occlusion, float3 position, half3 normal, half3 towardsEye)
{
    return GlobalIllumination(surface, baked, occlusion, normal, towardsEye);
}

half3 sl_arriving(Light light) { return light.color * light.distanceAttenuation * light.shadowAttenuation; }
half3 LightingLambert(half3 color, half3 towardsLight, half3 normal) { return color * saturate(dot(normal, towardsLight)); }
half3 LightingSpecular(half3 color, half3 towardsLight, half3 normal, half3 towardsEye, half4 specular, half exponent)
{
    return color * specular.rgb * pow(saturate(dot(normal, SafeNormalize(towardsLight + towardsEye))), exponent);
}

half3 LightingPhysicallyBased(BRDFData surface, Light light, half3 normal, half3 towardsEye)
{
    return DirectBRDF(surface, normal, light.direction, towardsEye) * LightingLambert(sl_arriving(light), light.direction, normal);
}

half3 VertexLighting(float3 position, half3 normal) { return 0; }

// The main light first, then the others if the shader has their keyword.
#ifdef _ADDITIONAL_LIGHTS
#define SL_FOR_EACH_LIGHT for (int n = -1; n < GetAdditionalLightsCount(); n++)
#else
#define SL_FOR_EACH_LIGHT for (int n = -1; n < 0; n++)
#endif
Light sl_light(int n, InputData given)
{
    if (n < 0) return GetMainLight(given.shadowCoord);
    return GetAdditionalLight(n, given.positionWS);
}

half4 UniversalFragmentPBR(InputData given, SurfaceData s)
{
    BRDFData surface;
    InitializeBRDFData(s, surface);
    half3 color = s.emission + GlobalIllumination(surface, given.bakedGI, s.occlusion, given.normalWS, given.viewDirectionWS);
    SL_FOR_EACH_LIGHT color += LightingPhysicallyBased(surface, sl_light(n, given), given.normalWS, given.viewDirectionWS);
    return half4(color, s.alpha);
}

half4 UniversalFragmentPBR(InputData given, half3 albedo, half metallic, half3 specular, half smoothness, half occlusion, half3 emission, half alpha)
{
    SurfaceData s = { albedo, specular, metallic, smoothness, 0, 0, 1, emission, occlusion, alpha, 0, 1 };
    return UniversalFragmentPBR(given, s);
}

half4 UniversalFragmentBlinnPhong(InputData given, SurfaceData s)
{
#ifdef _ALPHAPREMULTIPLY_ON
    s.albedo *= s.alpha;
#endif
    half3 color = s.emission + given.bakedGI * s.albedo;
    SL_FOR_EACH_LIGHT
    {
        Light light = sl_light(n, given);
        color += s.albedo * LightingLambert(sl_arriving(light), light.direction, given.normalWS);
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
        color += LightingSpecular(sl_arriving(light), light.direction, given.normalWS, given.viewDirectionWS, half4(s.specular, 1), exp2(10 * s.smoothness + 1));
#endif
    }
    return half4(color, s.alpha);
}

half4 UniversalFragmentBlinnPhong(InputData given, half3 albedo, half4 specular, half smoothness, half3 emission, half alpha, half3 normal = 0)
{
    SurfaceData s = { albedo, specular.rgb, 0, smoothness, normal, emission, 1, alpha, 0, 1 };
    return UniversalFragmentBlinnPhong(given, s);
}
