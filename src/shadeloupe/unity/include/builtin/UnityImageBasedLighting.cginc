#ifndef UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#include "UnityStandardBRDF.cginc"
#include "sl/reflections.cginc"
#endif
