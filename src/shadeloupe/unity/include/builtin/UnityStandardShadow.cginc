#ifndef UNITY_STANDARD_SHADOW_INCLUDED
#define UNITY_STANDARD_SHADOW_INCLUDED
#include "UnityStandardInput.cginc"
#include "sl/standard_caster.cginc"
#endif
