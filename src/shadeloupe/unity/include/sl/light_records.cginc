// The pass's light, and the structs that lighting functions take.
#pragma once

fixed4 _LightColor0, _SpecColor;

struct UnityLight { half3 color, dir; half ndotl; };
struct UnityIndirect { half3 diffuse, specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };

struct UnityGIInput
{
    UnityLight light;
    float3 worldPos;
    half3 worldViewDir;
    half atten;
    half3 ambient;
    float4 lightmapUV, boxMin[2], boxMax[2], probePosition[2], probeHDR[2];
};
