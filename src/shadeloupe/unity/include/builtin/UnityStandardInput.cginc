#ifndef UNITY_STANDARD_INPUT_INCLUDED
#define UNITY_STANDARD_INPUT_INCLUDED
#include "UnityPBSLighting.cginc"
#include "sl/standard_maps.cginc"
#endif
