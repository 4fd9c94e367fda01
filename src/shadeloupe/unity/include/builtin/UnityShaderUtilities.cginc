#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED
#include "UnityShaderVariables.cginc"
#include "sl/projection.cginc"
#endif
