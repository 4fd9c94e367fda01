// The Standard and StandardSpecular lighting models of surface shaders.
#pragma once

#if !defined(UNITY_BRDF_PBS) && SHADER_TARGET < 30
#define UNITY_BRDF_PBS BRDF3_Unity_PBS
#elif !defined(UNITY_BRDF_PBS)
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif

struct SurfaceOutputStandard { fixed3 Albedo; float3 Normal; half3 Emission; half Metallic, Smoothness, Occlusion; fixed Alpha; };
struct SurfaceOutputStandardSpecular { fixed3 Albedo, Specular; float3 Normal; half3 Emission; half Smoothness, Occlusion; fixed Alpha; };

half4 sl_physical(half3 diffuse, half3 specular, half unreflected, half smoothness, half alpha, float3 normal, float3 towardsEye, UnityGI gi)
{
    half coverage;
    diffuse = PreMultiplyAlpha(diffuse, alpha, unreflected, coverage);
    half4 lit = UNITY_BRDF_PBS(diffuse, specular, unreflected, smoothness, normalize(normal), towardsEye, gi.light, gi.indirect);
    return half4(lit.rgb, coverage);
}

half4 LightingStandard(SurfaceOutputStandard s, float3 towardsEye, UnityGI gi)
{
    half3 specular;
    half unreflected;
    half3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, unreflected);
    return sl_physical(diffuse, specular, unreflected, s.Smoothness, s.Alpha, s.Normal, towardsEye, gi);
}

half4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 towardsEye, UnityGI gi)
{
    half unreflected;
    half3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, unreflected);
    return sl_physical(diffuse, s.Specular, unreflected, s.Smoothness, s.Alpha, s.Normal, towardsEye, gi);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput given, inout UnityGI gi)
{
    gi = UnityGlobalIllumination(given, s.Occlusion, s.Smoothness, s.Normal);
}

void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput given, inout UnityGI gi)
{
    gi = UnityGlobalIllumination(given, s.Occlusion, s.Smoothness, s.Normal);
}
