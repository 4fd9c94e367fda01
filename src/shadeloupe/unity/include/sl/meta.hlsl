// A Meta pass feeds the lightmapper. It is never drawn here, but `check` compiles it.
#pragma once

struct UnityMetaInput { half3 Albedo, Emission, SpecularColor; };
typedef UnityMetaInput MetaInput;

float4 UnityMetaVertexPosition(float3 position, float2 baked, float2 realtime, float4 bakedTiling = 0, float4 realtimeTiling = 0)
{
    return mul(unity_MatrixVP, float4(baked * bakedTiling.xy + bakedTiling.zw, 0, 1));
}

half4 UnityMetaFragment(UnityMetaInput given) { return half4(given.Albedo, 1); }
#define MetaVertexPosition UnityMetaVertexPosition
#define MetaFragment UnityMetaFragment
