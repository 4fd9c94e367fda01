// Fog. Without a fog keyword, these leave nothing behind.
#pragma once

#define UNITY_CALC_FOG_FACTOR_RAW(distance) float unityFogFactor = sl_through_fog(distance)
#define UNITY_CALC_FOG_FACTOR(z) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(z))
#define UNITY_FOG_LERP_COLOR(color, fog, shown) color.rgb = lerp((fog).rgb, (color).rgb, saturate(shown))
#define UNITY_FOG_COORDS_PACKED(index, Type) Type fogCoord : TEXCOORD##index;

#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
#define UNITY_FOG_COORDS(index) UNITY_FOG_COORDS_PACKED(index, float)
#define UNITY_TRANSFER_FOG(output, clipped) output.fogCoord = (clipped).z
#define UNITY_APPLY_FOG_COLOR(z, color, fog) UNITY_FOG_LERP_COLOR(color, fog, sl_through_fog(UNITY_Z_0_FAR_FROM_CLIPSPACE((z).x)))
#else
#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(output, clipped)
#define UNITY_APPLY_FOG_COLOR(z, color, fog)
#endif

// A further light only fades: the base pass has added the fog's colour.
#ifdef UNITY_PASS_FORWARDADD
#define UNITY_APPLY_FOG(z, color) UNITY_APPLY_FOG_COLOR(z, color, (float4)0)
#else
#define UNITY_APPLY_FOG(z, color) UNITY_APPLY_FOG_COLOR(z, color, unity_FogColor)
#endif
