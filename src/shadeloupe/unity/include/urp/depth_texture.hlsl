#pragma once
#include "spaces.hlsl"

Texture2D _CameraDepthTexture;
SamplerState sampler_CameraDepthTexture;

float SampleSceneDepth(float2 across) { return _CameraDepthTexture.SampleLevel(sampler_CameraDepthTexture, across, 0); }
float LoadSceneDepth(uint2 pixel) { return _CameraDepthTexture[pixel]; }
