// The deferred path is never drawn, but shaders that also support it must compile.
#pragma once

struct UnityStandardData { half3 diffuseColor; half occlusion; half3 specularColor; half smoothness; float3 normalWorld; };

void UnityStandardDataToGbuffer(UnityStandardData s, out half4 diffuse, out half4 specular, out half4 normal)
{
    diffuse = half4(s.diffuseColor, s.occlusion);
    specular = half4(s.specularColor, s.smoothness);
    normal = half4((s.normalWorld + 1) / 2, 1);
}

UnityStandardData UnityStandardDataFromGbuffer(half4 diffuse, half4 specular, half4 normal)
{
    UnityStandardData s = { diffuse, specular, normalize(2 * normal.rgb - 1) };
    return s;
}

void UnityStandardDataApplyWeightToGbuffer(inout half4 diffuse, inout half4 specular, inout half4 normal, half weight)
{
    diffuse.rgb *= weight;
    specular *= weight;
    normal *= weight;
}
