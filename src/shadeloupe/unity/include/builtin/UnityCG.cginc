#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED
#include "UnityShaderUtilities.cginc"
#include "UnityInstancing.cginc"
#include "sl/constants.cginc"
#include "sl/vertex_data.cginc"
#include "sl/spaces.cginc"
#include "sl/encodings.cginc"
#include "sl/vertex_lighting.cginc"
#include "sl/shadow_casting.cginc"
#include "sl/fog.cginc"
#endif
