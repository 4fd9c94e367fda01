// The vertex function and the source texture of a full-screen pass.
#pragma once
#include "spaces.hlsl"
#include "samplers.hlsl"

Texture2D _BlitTexture;
float4 _BlitScaleBias, _BlitTexture_TexelSize;
float _BlitMipLevel;

struct Attributes { uint vertexID : SV_VertexID; };
struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0; };

Varyings Vert(Attributes corner)
{
    float2 across = GetFullScreenTriangleTexCoord(corner.vertexID);
    Varyings passed = { GetFullScreenTriangleVertexPosition(corner.vertexID), across * _BlitScaleBias.xy + _BlitScaleBias.zw };
    return passed;
}

float4 FragBlit(Varyings pixel, SamplerState state) { return _BlitTexture.SampleLevel(state, pixel.texcoord, _BlitMipLevel); }
float4 FragNearest(Varyings pixel) : SV_Target { return FragBlit(pixel, sampler_PointClamp); }
float4 FragBilinear(Varyings pixel) : SV_Target { return FragBlit(pixel, sampler_LinearClamp); }
