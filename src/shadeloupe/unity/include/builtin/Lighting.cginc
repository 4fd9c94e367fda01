#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED
#include "UnityGlobalIllumination.cginc"
#include "UnityGBuffer.cginc"
#include "sl/simple_models.cginc"
#endif
