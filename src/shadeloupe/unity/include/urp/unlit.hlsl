#pragma once
#include "spaces.hlsl"
#include "surface_data.hlsl"

half4 UniversalFragmentUnlit(InputData given, SurfaceData s) { return half4(sl_unlit_albedo(s.albedo, s.alpha) + s.emission, s.alpha); }
half4 UniversalFragmentUnlit(InputData given, half3 color, half alpha) { return half4(sl_unlit_albedo(color, alpha), alpha); }
