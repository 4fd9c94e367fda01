// The Lit shader's forward pass. The shader supplies InitializeStandardLitSurfaceData.
#pragma once
#include "lighting.hlsl"

struct Attributes { float4 positionOS : POSITION; float3 normalOS : NORMAL; float4 tangentOS : TANGENT; float2 texcoord : TEXCOORD0; };
struct Varyings
{
    float2 uv : TEXCOORD0;
    float3 positionWS : TEXCOORD1, normalWS : TEXCOORD2;
    float4 tangentWS : TEXCOORD3, positionCS : SV_POSITION;
};

Varyings LitPassVertex(Attributes v)
{
    Varyings passed = {
        TRANSFORM_TEX(v.texcoord, _BaseMap), TransformObjectToWorld(v.positionOS.xyz), TransformObjectToWorldNormal(v.normalOS),
        TransformObjectToWorldDir(v.tangentOS.xyz), v.tangentOS.w, TransformObjectToHClip(v.positionOS.xyz)
    };
    return passed;
}

void InitializeInputData(Varyings pixel, half3 bump, out InputData given)
{
    given.positionWS = pixel.positionWS;
    given.tangentToWorld = CreateTangentToWorld(pixel.normalWS, pixel.tangentWS.xyz, pixel.tangentWS.w);
    given.normalWS = TransformTangentToWorld(bump, given.tangentToWorld, true);
    given.viewDirectionWS = GetWorldSpaceNormalizeViewDir(pixel.positionWS);
    given.shadowCoord = TransformWorldToShadowCoord(pixel.positionWS);
    given.fogCoord = InitializeInputDataFog(float4(pixel.positionWS, 1), 0);
    given.bakedGI = SampleSH(given.normalWS);
    given.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(pixel.positionCS.xy);
}

half4 LitPassFragment(Varyings pixel) : SV_Target
{
    SurfaceData s;
    InputData given;
    InitializeStandardLitSurfaceData(pixel.uv, s);
    InitializeInputData(pixel, s.normalTS, given);
    half4 color = UniversalFragmentPBR(given, s);
    return half4(MixFog(color.rgb, given.fogCoord), OutputAlpha(color.a, _Surface));
}
