// The macros that URP's shaders are written in.
#pragma once
#include "../sl/platform.hlsl"
#include "../sl/instancing.hlsl"

#define VERSION_MAJOR 14
#define VERSION_GREATER_EQUAL(major, minor) (VERSION_MAJOR >= major)
#define VERSION_LOWER(major, minor) (VERSION_MAJOR < major)
#define SHADER_LIBRARY_VERSION_MAJOR VERSION_MAJOR

#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x4 float4x4

#define ZERO_INITIALIZE(Type, variable) variable = (Type)0;
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define IS_FRONT_VFACE(isFront, front, back) ((isFront) ? (front) : (back))
#define VERTEXID_SEMANTIC SV_VertexID

#define SAMPLER(name) SamplerState name
#define SAMPLER_CMP(name) SamplerComparisonState name
#define TEXTURE2D_SHADOW(name) Texture2D name
#define SAMPLE_TEXTURE2D_SHADOW(name, state, at) name.SampleCmpLevelZero(state, (at).xy, (at).z)
#define SAMPLE_TEXTURE2D_BIAS(name, state, at, bias) name.SampleBias(state, at, bias)
#define SAMPLE_TEXTURE2D_GRAD(name, state, at, dx, dy) name.SampleGrad(state, at, dx, dy)
#define SAMPLE_TEXTURE2D_ARRAY(name, state, at, layer) name.Sample(state, float3(at, layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(name, state, at, layer, level) name.SampleLevel(state, float3(at, layer), level)
#define SAMPLE_DEPTH_TEXTURE(name, state, at) name.Sample(state, at).r
#define SAMPLE_DEPTH_TEXTURE_LOD(name, state, at, level) name.SampleLevel(state, at, level).r
#define LOAD_TEXTURE2D(name, at) name.Load(int3(at, 0))
#define LOAD_TEXTURE2D_LOD(name, at, level) name.Load(int3(at, level))
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D

#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_PARAM(name, state) Texture2D name, SamplerState state
#define TEXTURE2D_ARGS(name, state) name, state
#define SAMPLE_TEXTURE2D(name, state, at) name.Sample(state, at)
#define SAMPLE_TEXTURE2D_LOD(name, state, at, level) name.SampleLevel(state, at, level)

#define TEXTURE2D_X(name) Texture2D name
#define TEXTURE2D_X_PARAM(name, state) Texture2D name, SamplerState state
#define TEXTURE2D_X_ARGS(name, state) name, state
#define SAMPLE_TEXTURE2D_X(name, state, at) name.Sample(state, at)
#define SAMPLE_TEXTURE2D_X_LOD(name, state, at, level) name.SampleLevel(state, at, level)

#define TEXTURECUBE(name) TextureCube name
#define TEXTURECUBE_PARAM(name, state) TextureCube name, SamplerState state
#define TEXTURECUBE_ARGS(name, state) name, state
#define SAMPLE_TEXTURECUBE(name, state, at) name.Sample(state, at)
#define SAMPLE_TEXTURECUBE_LOD(name, state, at, level) name.SampleLevel(state, at, level)

#define TEXTURE3D(name) Texture3D name
#define TEXTURE3D_PARAM(name, state) Texture3D name, SamplerState state
#define TEXTURE3D_ARGS(name, state) name, state
#define SAMPLE_TEXTURE3D(name, state, at) name.Sample(state, at)
#define SAMPLE_TEXTURE3D_LOD(name, state, at, level) name.SampleLevel(state, at, level)
