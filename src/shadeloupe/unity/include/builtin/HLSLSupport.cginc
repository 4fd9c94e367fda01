#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED
#include "sl/platform.hlsl"
#include "sl/cg_language.cginc"
#endif
