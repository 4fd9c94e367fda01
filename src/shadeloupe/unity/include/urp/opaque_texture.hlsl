#pragma once
#include "spaces.hlsl"

Texture2D _CameraOpaqueTexture;
SamplerState sampler_CameraOpaqueTexture;

float3 SampleSceneColor(float2 across) { return _CameraOpaqueTexture.SampleLevel(sampler_CameraOpaqueTexture, across, 0); }
float3 LoadSceneColor(uint2 pixel) { return _CameraOpaqueTexture[pixel]; }
