// How much of a pass's light arrives: its falloff, times its shadow.
//
// Each has two forms. The newer works from a world position in the fragment function. The older carries
// coordinates over from the vertex function, in members whose names shaders rely on.
#pragma once

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

#if !defined(POINT) && !defined(SPOT) && !defined(DIRECTIONAL) && !defined(POINT_COOKIE) && !defined(DIRECTIONAL_COOKIE)
#define DIRECTIONAL 1
#endif
#define SL_VERTEX_IN_WORLD mul(unity_ObjectToWorld, v.vertex)

#if defined(POINT) || defined(SPOT)
sampler2D _LightTexture0;
float4x4 unity_WorldToLight;

#ifdef SPOT
sampler2D _LightTextureB0;
fixed UnitySpotCookie(float4 at) { return tex2D(_LightTexture0, 0.5 + at.xy / at.w).a; }
fixed UnitySpotAttenuate(float3 at) { return tex2D(_LightTextureB0, (float2)dot(at, at)).r; }
float sl_falloff(float4 at) { return at.z > 0 ? UnitySpotCookie(at) * UnitySpotAttenuate(at.xyz) : 0; }
#define DECLARE_LIGHT_COORDS(index) float4 _LightCoord : TEXCOORD##index;
#else
float sl_falloff(float3 at) { return tex2D(_LightTexture0, (float2)dot(at, at)).r; }
#define DECLARE_LIGHT_COORDS(index) float3 _LightCoord : TEXCOORD##index;
#endif

#define COMPUTE_LIGHT_COORDS(output) output._LightCoord = mul(unity_WorldToLight, SL_VERTEX_IN_WORLD);
#define SL_FALLOFF_CARRIED(input) sl_falloff(input._LightCoord)
#define SL_FALLOFF_AT(position) sl_falloff(mul(unity_WorldToLight, float4((position).xyz, 1)))
#else
#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(output)
#define SL_FALLOFF_CARRIED(input) 1.0
#define SL_FALLOFF_AT(position) 1.0
#endif

#if defined(SHADOWS_SCREEN)
sampler2D _ShadowMapTexture;
fixed unitySampleShadow(float4 at) { return tex2Dproj(_ShadowMapTexture, at).r; }
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) output._ShadowCoord = ComputeScreenPos(output.pos);
#define SHADOW_ATTENUATION(input) unitySampleShadow(input._ShadowCoord)
#define UNITY_TRANSFER_SHADOW(output, lightmap) TRANSFER_SHADOW(output)
#define UNITY_SHADOW_ATTENUATION(input, position) SHADOW_ATTENUATION(input)
#elif defined(SHADOWS_DEPTH) && defined(SPOT) || defined(SHADOWS_CUBE)
#ifdef SHADOWS_CUBE
#define SHADOW_COORDS(index) float3 _ShadowCoord : TEXCOORD##index;
#define SL_IN_SHADOW_MAP(position) ((position).xyz - _LightPositionRange.xyz)
#else
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define SL_IN_SHADOW_MAP(position) mul(unity_WorldToShadow[0], float4((position).xyz, 1))
#endif
#define TRANSFER_SHADOW(output) output._ShadowCoord = SL_IN_SHADOW_MAP(SL_VERTEX_IN_WORLD);
#define SHADOW_ATTENUATION(input) UnitySampleShadowmap(input._ShadowCoord)
#define UNITY_TRANSFER_SHADOW(output, lightmap)
#define UNITY_SHADOW_ATTENUATION(input, position) UnitySampleShadowmap(SL_IN_SHADOW_MAP(position))
#else
#define SHADOW_COORDS(index)
#define TRANSFER_SHADOW(output)
#define SHADOW_ATTENUATION(input) 1.0
#define UNITY_TRANSFER_SHADOW(output, lightmap)
#define UNITY_SHADOW_ATTENUATION(input, position) 1.0
#endif

#define UNITY_SHADOW_COORDS(index) SHADOW_COORDS(index)
#define LIGHTING_COORDS(light, shadow) DECLARE_LIGHT_COORDS(light) SHADOW_COORDS(shadow)
#define UNITY_LIGHTING_COORDS(light, shadow) LIGHTING_COORDS(light, shadow)
#define TRANSFER_VERTEX_TO_FRAGMENT(output) COMPUTE_LIGHT_COORDS(output) TRANSFER_SHADOW(output)
#define UNITY_TRANSFER_LIGHTING(output, lightmap) TRANSFER_VERTEX_TO_FRAGMENT(output)
#define LIGHT_ATTENUATION(input) (SL_FALLOFF_CARRIED(input) * SHADOW_ATTENUATION(input))
#define UNITY_LIGHT_ATTENUATION(name, input, position) \
    fixed name = SL_FALLOFF_AT(position) * UNITY_SHADOW_ATTENUATION(input, position);
