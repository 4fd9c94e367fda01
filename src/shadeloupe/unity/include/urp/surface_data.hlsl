#pragma once

struct SurfaceData
{
    half3 albedo, specular;
    half metallic, smoothness;
    half3 normalTS, emission;
    half occlusion, alpha, clearCoatMask, clearCoatSmoothness;
};
