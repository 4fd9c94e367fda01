// The Standard shader's two forward passes, which copies of that shader name in their pragmas.
#pragma once

#ifndef UNITY_SETUP_BRDF_INPUT
#define UNITY_SETUP_BRDF_INPUT SpecularSetup
#endif

struct FragmentCommonData { half3 diffColor, specColor; half oneMinusReflectivity, smoothness; float3 normalWorld, eyeVec; half alpha; float3 posWorld; };

FragmentCommonData SpecularSetup(float4 at)
{
    FragmentCommonData s = { Albedo(at), SpecularGloss(at.xy).rgb, 0, SpecularGloss(at.xy).a, (float3)0, (float3)0, 0, (float3)0 };
    s.diffColor = EnergyConservationBetweenDiffuseAndSpecular(s.diffColor, s.specColor, s.oneMinusReflectivity);
    return s;
}

FragmentCommonData MetallicSetup(float4 at)
{
    FragmentCommonData s = (FragmentCommonData)0;
    s.smoothness = MetallicGloss(at.xy).y;
    s.diffColor = DiffuseAndSpecularFromMetallic(Albedo(at), MetallicGloss(at.xy).x, s.specColor, s.oneMinusReflectivity);
    return s;
}

struct VertexOutputForwardBase
{
    float4 pos : SV_POSITION, tex : TEXCOORD0;
    float3 posWorld : TEXCOORD1, ambientOrLightmapUV : TEXCOORD2;
    float3x3 axes : TEXCOORD3;
    UNITY_SHADOW_COORDS(6)
    UNITY_FOG_COORDS(7)
};

VertexOutputForwardBase vertForwardBase(VertexInput v)
{
    VertexOutputForwardBase o = (VertexOutputForwardBase)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.tex = TexCoords(v);
    o.posWorld = sl_to_world(v.vertex);
    o.axes = CreateTangentToWorldPerVertex(UnityObjectToWorldNormal(v.normal), UnityObjectToWorldDir(v.tangent), v.tangent.w);
#ifdef VERTEXLIGHT_ON
    o.ambientOrLightmapUV = sl_four_lights(o.posWorld, o.axes[2]);
#endif
    o.ambientOrLightmapUV = ShadeSHPerVertex(o.axes[2], o.ambientOrLightmapUV);
    UNITY_TRANSFER_SHADOW(o, 0);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

half4 fragForwardBase(VertexOutputForwardBase i) : SV_Target
{
    float3 towardsEye = normalize(UnityWorldSpaceViewDir(i.posWorld));
    float4 at = Parallax(i.tex, mul(i.axes, towardsEye));
#ifdef _ALPHATEST_ON
    clip(Alpha(at.xy) - _Cutoff);
#endif
    FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(at);
    float3 normal = normalize(mul(NormalInTangentSpace(at), i.axes));

    UNITY_LIGHT_ATTENUATION(arriving, i, i.posWorld)
    UnityGIInput given = (UnityGIInput)0;
    given.light.color = _LightColor0.rgb;
    given.light.dir = normalize(UnityWorldSpaceLightDir(i.posWorld));
    given.atten = arriving;
    given.ambient = i.ambientOrLightmapUV;
    given.worldViewDir = towardsEye;
    given.worldPos = i.posWorld;
    sl_describe_probes(given);
#ifdef UNITY_PASS_FORWARDADD
    UnityGI gi = UnityGI_Base(given, 0, normal);
    half3 glow = 0;
#else
    UnityGI gi = UnityGlobalIllumination(given, Occlusion(at.xy), s.smoothness, normal);
    half3 glow = Emission(at.xy);
#endif

    half4 color = sl_physical(s.diffColor, s.specColor, s.oneMinusReflectivity, s.smoothness, Alpha(at.xy), normal, towardsEye, gi);
    color.rgb += glow;
    UNITY_APPLY_FOG(i.fogCoord, color);
#if !defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON)
    color.a = 1;
#endif
    return color;
}

// A further light takes the same way.
typedef VertexOutputForwardBase VertexOutputForwardAdd;
#define SL_PASS(vertex, fragment) \
    VertexOutputForwardBase vertex(VertexInput v) { return vertForwardBase(v); } \
    half4 fragment(VertexOutputForwardBase i) : SV_Target { return fragForwardBase(i); }
SL_PASS(vertBase, fragBase)
SL_PASS(vertAdd, fragAdd)
SL_PASS(vertForwardAdd, fragForwardAdd)
#define fragForwardBaseInternal fragForwardBase
#define fragForwardAddInternal fragForwardBase
