// Gathers the light on a surface. There are no lightmaps, and one reflection probe.
#pragma once

void ResetUnityLight(out UnityLight light) { light.dir.y = 1; }
void ResetUnityGI(out UnityGI gi) { ResetUnityLight(gi.light); }

UnityGI UnityGI_Base(UnityGIInput given, half occlusion, half3 normal)
{
    UnityGI gi = { given.light, (UnityIndirect)0 };
    gi.light.color *= given.atten;
#if UNITY_SHOULD_SAMPLE_SH
    gi.indirect.diffuse = occlusion * ShadeSHPerPixel(normal, given.ambient, given.worldPos);
#endif
    return gi;
}

half3 UnityGI_IndirectSpecular(UnityGIInput given, half occlusion, Unity_GlossyEnvironmentData surface)
{
#ifdef _GLOSSYREFLECTIONS_OFF
    surface.roughness = 1;
#endif
    return occlusion * Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), given.probeHDR[0], surface);
}

half3 UnityGI_IndirectSpecular(UnityGIInput given, half occlusion, half3 normal, Unity_GlossyEnvironmentData surface)
{
    return UnityGI_IndirectSpecular(given, occlusion, surface);
}

UnityGI UnityGlobalIllumination(UnityGIInput given, half occlusion, half3 normal)
{
    return UnityGI_Base(given, occlusion, normal);
}

UnityGI UnityGlobalIllumination(UnityGIInput given, half occlusion, half3 normal, Unity_GlossyEnvironmentData surface)
{
    UnityGI gi = UnityGI_Base(given, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(given, occlusion, surface);
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput given, half occlusion, half smoothness, half3 normal, bool reflects = true)
{
    if (!reflects) return UnityGI_Base(given, occlusion, normal);
    return UnityGlobalIllumination(given, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, given.worldViewDir, normal, 0));
}

#if UNITY_SHOULD_SAMPLE_SH
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT
#endif
