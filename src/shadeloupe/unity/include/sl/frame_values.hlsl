// The values that both pipelines give every shader. The code that supplies them is in unity/frame.
#pragma once

float4 _Time, _SinTime, _CosTime, unity_DeltaTime;

float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;
float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;
static const int unity_StereoEyeIndex = 0;

float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams, unity_LODFade;

float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, glstate_lightmodel_ambient;
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
float4 unity_FogColor, unity_FogParams;
float4 unity_LightmapST, unity_DynamicLightmapST, unity_ProbesOcclusion;

TextureCube unity_SpecCube0, unity_SpecCube1;
SamplerState samplerunity_SpecCube0;
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV mul(unity_MatrixV, unity_ObjectToWorld)
#define UNITY_MATRIX_MVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(unity_WorldToObject, unity_MatrixInvV))
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2)
#define TRANSFORM_TEX(at, name) ((at).xy * name##_ST.xy + name##_ST.zw)

float3 sl_linear_harmonics(float4 normal)
{
    return mul(float3x4(unity_SHAr, unity_SHAg, unity_SHAb), normal);
}

float3 sl_square_harmonics(float3 n)
{
    float4 products = float4(n.x * n.y, n.y * n.z, n.z * n.z, n.z * n.x);
    return mul(float3x4(unity_SHBr, unity_SHBg, unity_SHBb), products) + unity_SHC.rgb * (n.x * n.x - n.y * n.y);
}

// From clip space to 0…w across the picture. `up` is the sign that y takes.
float4 sl_across_picture(float4 clipped, float up)
{
    return float4((clipped.xy * float2(1, up) + clipped.w) / 2, clipped.zw);
}

// How much of a surface shows through the fog, at a distance.
float sl_through_fog(float z)
{
#if defined(FOG_LINEAR)
    return z * unity_FogParams.z + unity_FogParams.w;
#elif defined(FOG_EXP)
    return exp2(-z * unity_FogParams.y);
#elif defined(FOG_EXP2)
    return exp2(-pow(z * unity_FogParams.x, 2));
#else
    return 1;
#endif
}
