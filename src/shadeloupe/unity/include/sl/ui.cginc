// For shaders of a Canvas.
#pragma once

// 1 inside a rectangle given as its lowest and highest corners, else 0.
float UnityGet2DClipping(float2 at, float4 rectangle) { return all(at >= rectangle.xy && at <= rectangle.zw); }

fixed4 UnityGetUIDiffuseColor(float2 at, sampler2D color, sampler2D alpha, fixed4 added)
{
    return fixed4(tex2D(color, at).rgb, tex2D(alpha, at).r) + added;
}

half3 UIGammaToLinear(half3 c) { return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4); }
