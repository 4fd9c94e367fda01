#pragma once
#include "spaces.hlsl"

Texture2D _CameraNormalsTexture;
SamplerState sampler_CameraNormalsTexture;

float3 SampleSceneNormals(float2 across) { return _CameraNormalsTexture.SampleLevel(sampler_CameraNormalsTexture, across, 0); }
float3 LoadSceneNormals(uint2 pixel) { return _CameraNormalsTexture[pixel]; }
