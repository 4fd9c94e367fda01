#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED
#include "UnityGlobalIllumination.cginc"
#include "UnityGBuffer.cginc"
#include "sl/standard_models.cginc"
#endif
