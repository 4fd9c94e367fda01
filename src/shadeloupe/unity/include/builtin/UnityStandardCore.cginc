#ifndef UNITY_STANDARD_CORE_INCLUDED
#define UNITY_STANDARD_CORE_INCLUDED
#include "UnityStandardInput.cginc"
#include "AutoLight.cginc"
#include "sl/standard_passes.cginc"
#endif
