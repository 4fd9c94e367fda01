#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED
#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "sl/material_math.cginc"
#endif
