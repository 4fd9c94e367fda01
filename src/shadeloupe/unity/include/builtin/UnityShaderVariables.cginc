#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED
#include "HLSLSupport.cginc"
#include "sl/frame_values.hlsl"
#include "sl/forward_values.cginc"
#endif
